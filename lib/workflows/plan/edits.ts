import { canCreate, canUpdate } from '../../maas';
import { HIDDEN, isIgnored, valueAt, type Difference } from '../../model/diff';
import { attrsOf, referencesOf, withoutDefaults, type Entry } from '../../model/entry';
import { groupBy } from '../../model/group-by';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, isManaged } from '../../model/management';
import type { Comparison } from '../drift';
import { Causes, type Cause } from '../../engine/cause';
import { isEmpty, type PlannedChange } from '../../guard/change';

/** What the provider has no attribute for, or what we keep from it. */
const BEYOND_PROVIDER: Partial<Record<KindName, readonly string[]>> = {
  machine: ['power', 'tags', 'locked', 'description'],
  vm: ['tags', 'locked', 'description'],
  subnet: ['managed', 'activeDiscovery', 'description', 'disabledBootArchitectures'],
  space: ['description'],
};

/** One attribute that OpenTofu will not change, and that `apply` sets through the API or refuses. */
export interface AttributeEdit {
  readonly attribute: string;
  readonly from?: unknown;
  readonly to: unknown;
  /** `code` unless it may overwrite what somebody set in MAAS. */
  readonly cause: Cause;
  /** For `tags`: the memberships that change. The others are left as MAAS has them. */
  readonly members?: { readonly add: readonly string[]; readonly remove: readonly string[] };
}

export interface ObjectEdit {
  readonly entry: Entry;
  /** The object is missing, and OpenTofu does not make it. */
  readonly creates: boolean;
  readonly attributes: readonly AttributeEdit[];
}

/** A difference that `apply` leaves as it is. */
export interface Note {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute?: string;
  readonly message: string;
  readonly remedy: string;
}

export interface EditContext {
  /** The change that OpenTofu makes to an object's own resource. */
  changeOf(entry: Entry): PlannedChange | undefined;
  /** Whether the object is made, made again or taken over in this run, so that it has no past with the code. */
  isNew(entry: Entry): boolean;
  /** Keys of the machines that this run deploys. */
  readonly deployed: ReadonlySet<string | undefined>;
  /** Keys under `--push`. */
  readonly push: readonly string[];
}

const isBeyond = (kind: KindName, name: string): boolean => BEYOND_PROVIDER[kind]?.includes(name) === true;
const without = (all: readonly string[], some: readonly string[]): string[] =>
  all.filter((one) => !some.includes(one));

/** Sorts what differs between code and MAAS into what `apply` sets, and what it leaves. */
export class Edits {
  readonly edits: ObjectEdit[] = [];
  readonly notes: Note[] = [];
  readonly causes: Causes;

  constructor(
    private readonly comparison: Comparison,
    entries: readonly Entry[],
    private readonly context: EditContext,
  ) {
    this.causes = new Causes(comparison);
    const differences = groupBy(
      comparison.differences.filter((one) => !isIgnored(comparison.settings, one)),
      ({ kind, key }) => `${kind} ${key}`,
    );
    for (const entry of entries.filter(({ lookup, kind }) => !lookup && kind !== 'deployment')) {
      const found = differences.get(`${entry.kind} ${entry.key}`) ?? [];
      if (comparison.live.get(entry.kind, entry.key))
        this.add(
          entry,
          found.flatMap((one) => this.ofDifference(entry, one)),
        );
      else this.ofMissing(entry, found[0]);
      if (entry.kind === 'machine') this.noteSeries(entry);
    }
  }

  private add(entry: Entry, attributes: readonly AttributeEdit[], creates = false): void {
    if (creates || attributes.length > 0) this.edits.push({ entry, creates, attributes });
  }

  private ofMissing(entry: Entry, difference: Difference | undefined): void {
    const { kind, key } = entry;
    const { declared } = this.comparison;
    const isUntagged = entry.kind === 'vlan' && entry.attrs.vid === 0;
    if (isManaged(declared, declared.get(kind, key) ?? entry) || isUntagged) {
      // The provider gives a new machine its power settings.
      const isLeftOver = (name: string): boolean =>
        isUntagged ? name !== 'vid' : isBeyond(kind, name) && name !== 'power';
      const written = Object.entries(withoutDefaults(entry).attrs).filter(([name]) => isLeftOver(name));
      return this.add(
        entry,
        written.map(([attribute, to]) => ({
          attribute,
          to,
          cause: 'code',
          ...(attribute === 'tags' && { members: { add: to as string[], remove: [] } }),
        })),
      );
    }
    const wasThere = entry.id !== undefined || this.causes.applied?.get(kind, key) !== undefined;
    const isOnlyOurs = KINDS[kind].resource === undefined && canCreate(kind);
    const isWanted =
      !wasThere && !entry.existing && !entry.lost && (isOnlyOurs || KINDS[kind].aspect !== undefined);
    if (isWanted || (difference && this.context.push.includes(key))) this.add(entry, [], true);
    else if (difference) this.leave(difference, 'MAAS does not have it');
  }

  private ofDifference(entry: Entry, difference: Difference): AttributeEdit[] {
    const { attribute, declared: to, live: from } = difference;
    if (attribute === undefined || attribute === 'id' || this.isOpenTofus(entry, difference)) return [];
    const [name] = attribute.split('.');
    const { kind, key } = entry;
    const { declared, recorded, expected } = this.comparison;
    const has = (holder: Entry | undefined): boolean =>
      holder !== undefined && attrsOf(holder)[name] !== undefined;
    const isWritten = has(declared.get(kind, key));
    const isPushed = this.context.push.includes(key) && canUpdate(kind, attribute) && has(entry);
    const host = expected.machineOf(entry);
    if (this.context.isNew(host ?? entry))
      return isBeyond(kind, name) && has(entry) ? this.ofTakenOver(difference) : [];

    const cause = isPushed ? 'code' : this.causeOf(difference);
    if (name === 'tags' && isBeyond(kind, name) && !isPushed)
      return this.ofTags(entry, difference, isWritten);
    // Only the code is a wish. The recorded file, and a default, merely describe.
    const wasRemoved = cause === 'code' && has(this.causes.applied?.get(kind, key));
    const isWish = isPushed || isWritten || (wasRemoved && !has(recorded.get(kind, key)));
    // A stale password looks just like a new one, so there is no allowing it by address.
    const mayAsk = cause !== 'maas' && to !== HIDDEN && canUpdate(kind, attribute) && !KINDS[kind].aspect;
    if (!isWish || (cause !== 'code' && !mayAsk)) {
      this.leave(difference, cause === 'maas' ? 'was changed in MAAS' : 'differs in MAAS');
      return [];
    }
    const lists = name === 'tags' && isBeyond(kind, name) ? ([to, from] as string[][]) : undefined;
    const members = lists && { add: without(lists[0], lists[1]), remove: without(lists[1], lists[0]) };
    return [{ attribute, from, to, cause, members }];
  }

  /** `apply` copies MAAS's power settings into state, so state cannot show that the code is the newer. */
  private causeOf(difference: Difference): Cause {
    const { kind, key, attribute = '' } = difference;
    const cause = this.causes.of(difference);
    const base: Entry | undefined = this.causes.applied?.get(kind, key);
    const isUnproven = attribute.startsWith('power.') && (!base || base.unresolved?.includes('power'));
    return cause === 'code' && isUnproven ? 'unknown' : cause;
  }

  private isOpenTofus(entry: Entry, { attribute = '', declared }: Difference): boolean {
    const [name] = attribute.split('.');
    const { tf } = KINDS[entry.kind].fields[name];
    if (entry.ignoreChanges?.some((ignored) => ignored === name || ignored === tf)) return true;
    if (entry.kind === 'machine' && name === 'ip' && this.context.deployed.has(entry.key)) return true;
    const change = this.context.changeOf(entry);
    if (!change || isBeyond(entry.kind, name)) return false;
    if (change.action === 'create' || change.action === 'replace') return true;
    if (change.action !== 'update') return false;
    if (tf === undefined) return entry.kind !== 'machine' && entry.kind !== 'vm';
    // The provider sends no empty value, so it cannot clear a field.
    const isDropped = isEmpty(declared) && canUpdate(entry.kind, name) && !KINDS[entry.kind].aspect;
    return change.changed.includes(tf) && !isDropped;
  }

  /** A host that enlisted itself keeps what it found out, such as its BMC's login, unless the code says more. */
  private ofTakenOver({ attribute = '', declared: to, live: from, kind, key }: Difference): AttributeEdit[] {
    if (attribute === 'tags') {
      const add = without(to as string[], from as string[]);
      return add.length > 0 ? [{ attribute, from, to, cause: 'code', members: { add, remove: [] } }] : [];
    }
    const isPower = attribute.startsWith('power.');
    const ours: Entry | undefined = this.comparison.expected.get(kind, key);
    if (isPower && (to === 'manual' || to === null || !ours || valueAt(ours, attribute) === undefined))
      return [];
    const isBlank = !isPower || from === null || from === 'manual';
    if (to === HIDDEN && !isBlank) return [];
    return [{ attribute, from, to, cause: isBlank ? 'code' : 'unknown' }];
  }

  /** Each membership is judged by itself, so a tag that was added in MAAS survives one added in code. */
  private ofTags(entry: Entry, difference: Difference, isWritten: boolean): AttributeEdit[] {
    const [to, from] = [difference.declared, difference.live] as string[][];
    const { applied } = this.causes;
    const base: Entry | undefined = applied?.get(entry.kind, entry.key);
    const isKnown = base !== undefined && !base.unresolved?.includes('tags');
    // A tag that the code has dropped altogether has MAAS's name for a key.
    const agreed = ((base && (attrsOf(base).tags as string[] | undefined)) ?? []).map((key) =>
      this.comparison.expected.get('tag', key) ? key : (applied?.get('tag', key)?.attrs.name ?? key),
    );
    const [missing, extra] = [without(to, from), without(from, to)];
    const members = isKnown
      ? { add: without(missing, agreed), remove: extra.filter((key) => agreed.includes(key)) }
      : { add: isWritten ? missing : [], remove: isWritten ? extra : [] };
    const count = members.add.length + members.remove.length;
    if (count < missing.length + extra.length)
      this.leave(difference, isKnown ? 'were changed in MAAS' : 'differ in MAAS');
    const after = [...without(from, members.remove), ...members.add].sort();
    return count > 0
      ? [{ attribute: 'tags', from, to: after, cause: isKnown ? 'code' : 'unknown', members }]
      : [];
  }

  /** The plan ignores `deploy` on a running host, since heeding it would wipe that host. */
  private noteSeries({ kind, key, attrs: { deploy } }: Entry<'machine'>): void {
    const { os, status } = this.comparison.live.get(kind, key)?.attrs ?? {};
    if (status !== DEPLOYED || !os || !deploy?.series || `/${os}`.endsWith(`/${deploy.series}`)) return;
    const remedy = `to install that, release it in MAAS and use --rebuild ${key}`;
    this.notes.push({
      kind,
      key,
      attribute: 'deploy',
      message: `it runs ${os}, not ${deploy.series}`,
      remedy,
    });
  }

  private leave({ kind, key, attribute, declared, live }: Difference, what: string): void {
    const isReleased =
      attribute === 'status' && declared === DEPLOYED && (live === 'Ready' || live === 'New');
    const canPush = attribute === undefined ? canCreate(kind) : canUpdate(kind, attribute);
    const other = isReleased ? `--rebuild ${key}` : canPush && !KINDS[kind].aspect && `--push ${key}`;
    this.notes.push({
      kind,
      key,
      attribute,
      message: isReleased
        ? 'it was released in MAAS'
        : attribute === undefined
          ? what
          : `${attribute} ${what}`,
      remedy: `take that with maastf pull${other ? `, or undo it with ${other}` : ''}`,
    });
  }
}

/** Whether everything that an object refers to is in MAAS already. */
export function refersToLive({ live }: Comparison, entry: Entry): boolean {
  return referencesOf(entry).every(({ kind, key }) => live.get(kind, key) !== undefined);
}
