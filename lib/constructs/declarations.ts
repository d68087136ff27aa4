import type { Entry } from '../model/entry';
import { attrsOf } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import type { Problem } from '../model/problem';
import { literal, literalAroundTokens, mapStrings } from './text';

const slot = (kind: KindName | string | undefined, key: string | undefined): string => `${kind} ${key}`;

/** What one stack's constructs have declared: the estate, and what only a program can add to it. */
export class Declarations {
  readonly estate = new Estate();
  /** The construct behind each object, under `KIND KEY`. */
  readonly paths: Record<string, string> = {};
  /** Keys that were declared twice. */
  readonly clashes: Problem[] = [];
  private readonly tokens = new Map<string, Readonly<Record<string, unknown>>>();

  constructor(readonly recorded: Estate) {}

  /** The id that MAAS last gave the object. It wins over the code's, which a restore leaves behind. */
  recordedId(kind: KindName, key: string): string | undefined {
    return KINDS[kind].importId ? this.recorded.get(kind, key)?.id : undefined;
  }

  /** Adds an object, and says whether it is new. Any number of lookups may stand beside one owner. */
  add(entry: Entry, path?: string, tokens?: Readonly<Record<string, unknown>>): boolean {
    const { kind, key } = entry;
    const first = this.estate.get(kind, key);
    if (first && !(first.lookup && !entry.lookup && this.isSameObject(first, entry))) {
      if (!entry.lookup || !this.isSameObject(first, entry)) {
        const message = `its key is also that of ${this.paths[slot(kind, key)] ?? 'an object of the inventory'}`;
        this.clashes.push({ kind, key, path, message, remedy: 'give each its own key' });
      }
      return false;
    }
    this.estate.set(entry);
    if (path !== undefined) this.paths[slot(kind, key)] = path;
    if (tokens) this.tokens.set(slot(kind, key), tokens);
    return true;
  }

  locate(problem: Problem): Problem {
    return { path: this.paths[slot(problem.kind, problem.key)], ...problem };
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

  private isSameObject(a: Entry, b: Entry): boolean {
    return KINDS[a.kind].identity.every((name) => attrsOf(a)[name] === attrsOf(b)[name]);
  }
}
