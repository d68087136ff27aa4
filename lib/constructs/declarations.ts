import { checkRelations } from '../model/checks';
import { attrsOf, keyOf, ownKey, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import type { Problem } from '../model/problem';
import { identityOf, mergeLookups } from './lookups';
import { literal, literalAroundTokens, mapStrings } from './text';

const slot = (kind: KindName | string | undefined, key: string | undefined): string => `${kind} ${key}`;

/** What a stack declares, with one key for each object in MAAS. */
export interface Settled {
  readonly estate: Estate;
  /** The key that a declared object has in `estate`. */
  keyOf(kind: KindName, key: string): string;
  /** The construct behind each object, under `KIND KEY`. */
  readonly paths: Record<string, string>;
  /** Every problem between objects, with the path of its construct. */
  problems(): Problem[];
}

function clash({ kind, key }: Entry, path?: string, otherPath = 'an object of the inventory'): Problem {
  const remedy = 'give each its own key; to use a construct of your own twice, make it extend KeyScope';
  return { kind, key, path, message: `its key is also that of ${otherPath}`, remedy };
}

/** What one stack's constructs have declared: the estate, and what only a program can add to it. */
export class Declarations {
  readonly estate = new Estate();
  /** The construct behind each object, under `KIND KEY`. */
  private readonly paths: Record<string, string> = {};
  /** Keys that were declared twice. */
  private readonly clashes: Problem[] = [];
  /** The key of each object that is not a lookup, under its identity. */
  private readonly owners = new Map<string | undefined, string>();
  /** The owner's key for each lookup that found one, under `KIND KEY`. */
  private readonly aliases = new Map<string, string>();
  private recordedKeys?: Map<string | undefined, string>;
  private readonly tokens = new Map<string, Readonly<Record<string, unknown>>>();

  constructor(readonly recorded: Estate) {}

  /** What the recorded file holds of an object, which need not be declared yet. */
  recordOf(place: Pick<Entry, 'kind' | 'key' | 'parent'>): Entry | undefined {
    const { kind, key } = place;
    return (
      this.recorded.get(kind, key) ??
      this.recorded.get(kind, keyOf(kind, this.recordedParent(place), ownKey(place)))
    );
  }

  /** The id that MAAS last gave the object. It wins over the code's, which a restore leaves behind. */
  recordedId(place: Pick<Entry, 'kind' | 'key' | 'parent'>): string | undefined {
    return KINDS[place.kind].importId ? this.recordOf(place)?.id : undefined;
  }

  /** The object that a key means: a declared one, one that MAAS makes by itself, or the owner of a lookup. */
  resolve<K extends KindName>(kind: K, key: string): Entry<K> | undefined {
    return this.estate.get(kind, key) ?? this.estate.resolve(kind, this.aliases.get(slot(kind, key)) ?? key);
  }

  /** For a lookup of an object that the stack has declared already, that object's key. It then serves for both. */
  linkToOwner(entry: Entry): string | undefined {
    const identity = entry.lookup ? identityOf(entry) : undefined;
    const key = identity === undefined ? undefined : this.owners.get(identity);
    if (key !== undefined) this.aliases.set(slot(entry.kind, entry.key), key);
    return key;
  }

  /** Adds an object, and says whether it is new. Any number of lookups may stand beside one owner. */
  add(entry: Entry, path?: string, tokens?: Readonly<Record<string, unknown>>): boolean {
    const { kind, key } = entry;
    const first = this.estate.get(kind, key);
    if (first && !(first.lookup && !entry.lookup && this.isSameObject(first, entry))) {
      if (!entry.lookup || !this.isSameObject(first, entry)) {
        this.clashes.push(clash(entry, path, this.paths[slot(kind, key)]));
      }
      return false;
    }
    this.estate.set(entry);
    if (!entry.lookup) this.owners.set(identityOf(entry), key);
    if (path !== undefined) this.paths[slot(kind, key)] = path;
    if (tokens) this.tokens.set(slot(kind, key), tokens);
    return true;
  }

  locate(problem: Problem): Problem {
    return { path: this.paths[slot(problem.kind, problem.key)], ...problem };
  }

  /** Call it at synth, when everything is declared. `siblings` are the other stacks of the same MAAS. */
  settle(siblings: readonly Declarations[]): Settled {
    const merged = mergeLookups(
      this.estate,
      siblings.map(({ estate }) => estate),
      this.recorded,
    );
    const pathOf = ({ kind, key }: Entry): string | undefined => this.paths[slot(kind, key)];
    const paths: Record<string, string> = {};
    for (const entry of this.estate.entries()) {
      const [place, path] = [slot(entry.kind, merged.keyOf(entry.kind, entry.key)), pathOf(entry)];
      const isShadowed =
        entry.lookup && !merged.estate.get(entry.kind, merged.keyOf(entry.kind, entry.key))?.lookup;
      if (path !== undefined && !isShadowed) paths[place] ??= path;
    }
    const problems = (): Problem[] => [
      ...this.clashes,
      ...merged.clashes.map(([entry, other]) => clash(entry, pathOf(entry), pathOf(other))),
      ...checkRelations(merged.estate).map((problem) => ({
        path: paths[slot(problem.kind, problem.key)],
        ...problem,
      })),
    ];
    return { estate: merged.estate, keyOf: merged.keyOf, paths, problems };
  }

  /** An object's attributes, ready for Terraform: its text is escaped and its tokens are back in place. */
  values<E extends Entry>(entry: E): E['attrs'] & { readonly id?: string } {
    const tokens = this.tokensOf(entry);
    return {
      ...mapStrings(attrsOf(entry), literal),
      ...mapStrings(tokens, literalAroundTokens),
    } as E['attrs'];
  }

  tokensOf({ kind, key }: Entry): Readonly<Record<string, unknown>> {
    return this.tokens.get(slot(kind, key)) ?? {};
  }

  /** The key of an object's parent in the recorded file, where a lookup is under its owner's key. */
  private recordedParent({ kind, parent }: Pick<Entry, 'kind' | 'parent'>): string | undefined {
    const outerKind = KINDS[kind].parent;
    const outer = outerKind && parent !== undefined ? this.estate.resolve(outerKind, parent) : undefined;
    if (!outer) return parent;
    const around = this.recordedParent(outer);
    const identity = outer.lookup ? identityOf(outer, around) : undefined;
    if (identity === undefined) return keyOf(outer.kind, around, ownKey(outer));
    this.recordedKeys ??= new Map(this.recorded.entries().map((entry) => [identityOf(entry), entry.key]));
    return this.recordedKeys.get(identity) ?? keyOf(outer.kind, around, ownKey(outer));
  }

  private isSameObject(a: Entry, b: Entry): boolean {
    return KINDS[a.kind].identity.every((name) => attrsOf(a)[name] === attrsOf(b)[name]);
  }
}
