import { align } from './align';
import type { Entry } from './entry';
import { Estate } from './estate';

/** The new key of each recorded object that the code now declares under another key. */
function newKeys(
  unrecorded: readonly Entry[],
  undeclared: readonly Entry[],
  recorded: Estate,
): Map<Entry, string> {
  // `align` changes keys, so its results are found by id. A record without one gets a placeholder.
  const idOf = ({ id, key }: Entry): string => id ?? `of ${key}`;
  const matched = align(
    new Estate(unrecorded),
    new Estate(undeclared.map((entry) => ({ ...entry, id: idOf(entry) }))),
  );
  const byId = new Map(undeclared.map((entry) => [`${entry.kind} ${idOf(entry)}`, entry]));
  // The record of a CSV row has neither its id nor its MAC, but does have its NICs.
  const byMac = new Map(
    undeclared
      .filter(({ kind }) => kind === 'machine')
      .flatMap((entry) =>
        recorded.children('interface', entry.key).map(({ attrs }) => [attrs.mac, entry] as const),
      ),
  );
  return new Map(
    unrecorded.flatMap((entry) => {
      const { kind, key } = entry;
      const mac = entry.kind === 'machine' ? entry.attrs.mac : undefined;
      const old = byId.get(`${kind} ${matched.get(kind, key)?.id}`) ?? (mac && byMac.get(mac));
      return old ? [[old, key] as const] : [];
    }),
  );
}

/**
 * The record, with what it knows of a renamed object under that object's new key. Otherwise the old key would
 * linger as a second object, and the new one would lose its id, status and hardware.
 */
export function followRenames(declared: Estate, recorded: Estate): Estate {
  const onlyIn = (one: Estate, other: Estate): Entry[] =>
    one.entries().filter(({ kind, key, parent }) => parent === undefined && !other.get(kind, key));
  const unrecorded = onlyIn(declared, recorded).filter(({ lookup }) => !lookup);
  const undeclared = onlyIn(recorded, declared);
  if (unrecorded.length === 0 || undeclared.length === 0) return recorded;

  const result = new Estate(recorded.entries());
  for (const [old, key] of newKeys(unrecorded, undeclared, recorded)) {
    const rekey = (text: string): string => key + text.slice(old.key.length);
    for (const entry of recorded.family(old)) {
      const parent = entry.parent === undefined ? {} : { parent: rekey(entry.parent) };
      result.delete(entry.kind, entry.key);
      result.set({ ...entry, key: rekey(entry.key), ...parent });
    }
  }
  return result;
}
