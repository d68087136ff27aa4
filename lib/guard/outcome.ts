import { valueOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { refText, type ObjectRef } from '../model/object-ref';
import type { MaasIndex } from './maas-index';
import { withValues, type ObjectChange } from './object-change';

/** A change that leaves an object behind. */
export type Write = ObjectChange & { readonly wanted: Entry };

/** A plan's changes, with the estate that they start from and the one that they leave. */
export class Outcome {
  private readonly byObject: ReadonlyMap<string, ObjectChange[]>;
  private readonly memos = new Map<unknown, unknown>();

  /** `unfinished` has, by `refText`, the objects that an interrupted run made and the hosts that it deployed. */
  constructor(
    readonly maas: MaasIndex,
    readonly before: Estate,
    readonly changes: readonly ObjectChange[],
    readonly unfinished: ReadonlySet<string> = new Set(),
    /** What the project declares or records, where there is a project. */
    readonly expected?: Estate,
  ) {
    this.byObject = groupBy(changes, ({ found }) => (found ? refText(found) : ''));
  }

  /** Works a result out once for each key, which keeps a large plan linear. */
  once<T>(key: unknown, work: () => T): T {
    if (!this.memos.has(key)) this.memos.set(key, work());
    return this.memos.get(key) as T;
  }

  /** The changes to an object of MAAS. */
  changesTo(ref: ObjectRef): readonly ObjectChange[] {
    return this.byObject.get(refText(ref)) ?? [];
  }

  /** The change that deletes an object, or the machine that it is part of. */
  deletionOf(entry: Entry): ObjectChange | undefined {
    return [entry, this.before.machineOf(entry)]
      .flatMap((one) => (one ? this.changesTo(one) : []))
      .find(({ action }) => action === 'delete' || action === 'replace');
  }

  get after(): Estate {
    return this.once('after', () => this.with(this.changes));
  }

  /** What MAAS holds when OpenTofu's deletes reach it. OpenTofu updates what refers to an object only afterwards. */
  get atDeletion(): Estate {
    return this.once('atDeletion', () =>
      this.with(
        this.changes.flatMap((change) =>
          change.via === 'api' && change.found
            ? change
            : change.action === 'update'
              ? []
              : { ...change, wanted: undefined },
        ),
      ),
    );
  }

  /**
   * The objects of a kind that a write can meet: as they will be, and for OpenTofu also as they are until it has
   * changed them, since it makes unrelated changes in any order.
   */
  metBy<K extends KindName>(kind: K, via: ObjectChange['via']): Entry<K>[] {
    return this.once(`met ${kind} ${via}`, () => {
      const isPending = (entry: Entry): boolean =>
        this.changesTo(entry).some((change) => change.via === 'opentofu');
      const pending = via === 'opentofu' ? this.before.all(kind).filter(isPending) : [];
      return [...this.after.all(kind), ...pending];
    });
  }

  private with(changes: readonly ObjectChange[]): Estate {
    const estate = new Estate(this.before.entries());
    for (const { found, action } of changes) {
      if (!found || action === 'update') continue;
      for (const gone of found.kind === 'machine' ? estate.family(found) : [found])
        estate.delete(gone.kind, gone.key);
    }
    for (const { wanted, attributes, action } of changes) {
      if (!wanted) continue;
      // OpenTofu and the API writer may each change some attributes of one object.
      const earlier: Entry | undefined = estate.get(wanted.kind, wanted.key);
      if (action !== 'update' || !earlier) estate.set(wanted);
      else estate.set(merged(earlier, wanted, attributes));
    }
    return estate;
  }
}

function merged(earlier: Entry, wanted: Entry, names: readonly string[]): Entry {
  const values = Object.fromEntries(names.map((name) => [name, valueOf(wanted, name)]));
  return { ...withValues(earlier, values), parent: wanted.parent };
}
