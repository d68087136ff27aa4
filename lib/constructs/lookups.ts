import { resourceNameOf } from '../model/addresses';
import { attrsOf, keyOf, ownKey, valueOf, type Entry } from '../model/entry';
import { compareText, Estate } from '../model/estate';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';

/** Text that is equal for two entries that mean one object in MAAS; `undefined` if that cannot be told. */
export function identityOf(entry: Entry, parent = entry.parent): string | undefined {
  const values = KINDS[entry.kind].identity.map((name) => valueOf(entry, name));
  if (values.length === 0 || values.includes(undefined)) return undefined;
  return JSON.stringify([entry.kind, parent, ...values]);
}

export interface Merged {
  readonly estate: Estate;
  /** The key that a declared object has in `estate`. */
  keyOf(kind: KindName, key: string): string;
  /** Pairs of declared objects that came to share a key, though neither is a lookup. */
  readonly clashes: readonly (readonly [Entry, Entry])[];
}

/**
 * A stack's estate with one key for each object in MAAS, which `maastf` needs to match the two. A lookup takes,
 * by preference, the key of the object's owner in this stack or in `siblings`, the key that the recorded file
 * has for it, or that of its first lookup. What is nested in it or refers to it follows, at the same address.
 */
export function mergeLookups(declared: Estate, siblings: readonly Estate[], recorded: Estate): Merged {
  const newKeys = new Map<string, string>();
  const newKey = (kind: KindName, key: string): string => newKeys.get(`${kind} ${key}`) ?? key;
  const newParent = ({ kind, parent }: Entry): string | undefined => {
    const outer = KINDS[kind].parent;
    return outer && parent !== undefined ? newKey(outer, parent) : undefined;
  };
  const placed = (entry: Entry): string => keyOf(entry.kind, newParent(entry), ownKey(entry));
  const rank = ({ kind, key, lookup }: Entry): number => (lookup ? (recorded.get(kind, key) ? 1 : 2) : 0);

  const keysByIdentity = (kind: KindName): Map<string | undefined, string> => {
    // A sibling's key is of no use where this stack has it for something else.
    const foreign = siblings
      .flatMap((estate) => estate.all(kind))
      .filter((entry) => {
        const own = declared.get(kind, entry.key);
        return !own || identityOf(own) === identityOf(entry);
      });
    const best = [...declared.all(kind), ...foreign].sort(
      (a, b) => rank(a) - rank(b) || compareText(a.key, b.key),
    );
    // Of several pairs with one identity, a map keeps the last.
    const keys = new Map(best.reverse().map((entry) => [identityOf(entry, newParent(entry)), placed(entry)]));
    keys.delete(undefined);
    return keys;
  };

  for (const kind of KIND_NAMES) {
    const entries = declared.all(kind);
    const keys = entries.some(({ lookup }) => lookup) ? keysByIdentity(kind) : undefined;
    for (const entry of entries) {
      const key = (entry.lookup && keys?.get(identityOf(entry, newParent(entry)))) || placed(entry);
      if (key !== entry.key) newKeys.set(`${kind} ${entry.key}`, key);
      // The untagged VLAN comes with its fabric, so it is referred to without being declared.
      if (key !== entry.key && kind === 'fabric') newKeys.set(`vlan ${entry.key}/0`, `${key}/0`);
    }
  }
  if (newKeys.size === 0) return { estate: declared, keyOf: newKey, clashes: [] };

  const estate = new Estate();
  const owners = new Map<string, Entry>();
  const clashes: [Entry, Entry][] = [];
  for (const entry of declared.entries()) {
    const key = newKey(entry.kind, entry.key);
    const owner = owners.get(`${entry.kind} ${key}`);
    if (owner && !entry.lookup) clashes.push([entry, owner]);
    if (owner) continue;
    if (!entry.lookup) owners.set(`${entry.kind} ${key}`, entry);
    const parent = newParent(entry);
    estate.set({
      ...entry,
      key,
      ...(parent !== undefined && { parent }),
      ...(key !== entry.key && !entry.lookup && { resourceName: resourceNameOf(declared, entry) }),
      attrs: withNewKeys(entry, newKey),
    } as Entry);
  }
  return { estate, keyOf: newKey, clashes };
}

function withNewKeys(entry: Entry, newKey: Merged['keyOf']): Record<string, unknown> {
  const attrs = Object.entries(attrsOf(entry)).map(([name, value]) => {
    const { ref, sibling } = KINDS[entry.kind].fields[name];
    if (!ref || sibling) return [name, value];
    if (Array.isArray(value))
      return [name, [...new Set(value.map((key: string) => newKey(ref, key)))].sort()];
    return [name, typeof value === 'string' ? newKey(ref, value) : value];
  });
  return Object.fromEntries(attrs) as Record<string, unknown>;
}
