import { ownKey, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import type { Dependent, Effect, Values } from './kind';
import { KINDS } from './kinds';

/** An object that the deletion of another reaches. */
export interface Affected {
  readonly entry: Entry;
  readonly effect: Effect;
  /** `parent`, or its attribute that names `owner`. */
  readonly via: string;
  /** What it depends on: the object that is to be deleted, or one that MAAS deletes with it. */
  readonly owner: Entry;
}

function objectsUnder(estate: Estate, owner: Entry, rule: Dependent<Values>): readonly Entry[] {
  if (rule.via === 'parent') return estate.children(rule.kind, owner.key);
  const isSibling = rule.sibling ?? KINDS[rule.kind].fields[rule.via].sibling;
  const key = isSibling ? ownKey(owner) : owner.key;
  const candidates: readonly Entry[] = isSibling
    ? estate.children(rule.kind, owner.parent ?? '')
    : estate.all(rule.kind);
  const namesOwner = (value: unknown): boolean =>
    typeof value === 'string' && (rule.names ? rule.names(value, owner) : value === key);
  return candidates.filter((entry) => [valueOf(entry, rule.via)].flat().some(namesOwner));
}

/**
 * What deleting an object does to the others of an estate, nearest first. It follows what MAAS deletes in turn,
 * and lists each object once.
 */
export function dependentsOf(estate: Estate, entry: Entry): Affected[] {
  const slot = ({ kind, key }: Entry): string => `${kind} ${key}`;
  const affected = new Map<string, Affected>();
  const deleted = [entry];
  for (const owner of deleted) {
    for (const rule of KINDS[owner.kind].dependents) {
      // MAAS refuses only the delete that it is asked for. A cascade takes nested objects along.
      const isCascade = owner !== entry && rule.effect === 'refuses' && rule.via === 'parent';
      const effect = isCascade ? 'deleted' : rule.effect;
      for (const dependent of objectsUnder(estate, owner, rule)) {
        if (slot(dependent) === slot(entry)) continue;
        if (rule.only?.(dependent.attrs, owner, (kind, key) => estate.get(kind, key)?.attrs) === false)
          continue;
        const before = affected.get(slot(dependent))?.effect;
        if (before === 'deleted' || before === 'refuses' || (before && effect !== 'deleted')) continue;
        affected.set(slot(dependent), { entry: dependent, effect, via: rule.via, owner });
        if (effect === 'deleted') deleted.push(dependent);
      }
    }
  }
  return [...affected.values()];
}
