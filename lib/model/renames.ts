import { align } from './align';
import type { Entry } from './entry';
import { Estate } from './estate';

/**
 * The record, with what it knows of a renamed object under that object's new key. Otherwise the old key would
 * linger as a second object, and the new one would lose its id, status and hardware.
 */
export function followRenames(declared: Estate, recorded: Estate): Estate {
  const onlyIn = (one: Estate, other: Estate): Entry[] =>
    one.entries().filter(({ kind, key, parent }) => parent === undefined && !other.get(kind, key));
  const unrecorded = onlyIn(declared, recorded).filter(({ lookup }) => !lookup);
  const undeclared = onlyIn(recorded, declared).filter(({ id }) => id !== undefined);
  if (unrecorded.length === 0 || undeclared.length === 0) return recorded;

  const matched = align(new Estate(unrecorded), new Estate(undeclared));
  const byId = new Map(undeclared.map((entry) => [`${entry.kind} ${entry.id}`, entry]));
  const renamed = new Map<Entry | undefined, string>(
    unrecorded.map(({ kind, key }) => [byId.get(`${kind} ${matched.get(kind, key)?.id}`), key]),
  );
  const result = new Estate(recorded.entries());
  for (const [old, key] of renamed) {
    if (!old) continue;
    const rekey = (text: string): string => key + text.slice(old.key.length);
    for (const entry of recorded.family(old)) {
      result.delete(entry.kind, entry.key);
      result.set({
        ...entry,
        key: rekey(entry.key),
        ...(entry.parent !== undefined && { parent: rekey(entry.parent) }),
      });
    }
  }
  return result;
}
