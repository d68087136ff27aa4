import { ownKey, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import { groupBy } from './group-by';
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

type Rule = Dependent<Values>;

function valuesOf(entry: Entry, rule: Rule): string[] {
  const values = [valueOf(entry, rule.via)].flat().filter((value) => typeof value === 'string');
  return rule.lists === undefined ? values : values.flatMap((value) => value.split(' '));
}

/** Finds the objects that a rule ties to an owner. It reads each kind once, however many owners a cascade has. */
function finder(estate: Estate): (owner: Entry, rule: Rule) => readonly Entry[] {
  const indexes = new Map<Rule, Map<unknown, { entry: Entry }[]>>();
  return (owner, rule) => {
    if (rule.via === 'parent') return estate.children(rule.kind, owner.key);
    const isSibling = rule.sibling ?? KINDS[rule.kind].fields[rule.via].sibling;
    if (isSibling || rule.names) {
      const candidates: Entry[] = isSibling
        ? estate.children(rule.kind, owner.parent ?? '')
        : estate.all(rule.kind);
      const namesOwner = (value: string): boolean => rule.names?.(value, owner) ?? value === ownKey(owner);
      return candidates.filter((entry) => valuesOf(entry, rule).some(namesOwner));
    }
    const index =
      indexes.get(rule) ??
      groupBy(
        estate.all(rule.kind).flatMap((entry) => valuesOf(entry, rule).map((value) => ({ value, entry }))),
        ({ value }) => value,
      );
    indexes.set(rule, index);
    const wanted = rule.lists === undefined ? owner.key : valueOf(owner, rule.lists);
    return index.get(wanted)?.map(({ entry }) => entry) ?? [];
  };
}

/**
 * What deleting an object does to the others of an estate, nearest first. It follows what MAAS deletes in turn,
 * and lists each object once.
 */
export function dependentsOf(estate: Estate, entry: Entry): Affected[] {
  const slot = ({ kind, key }: Entry): string => `${kind} ${key}`;
  const affected = new Map<string, Affected>();
  const find = finder(estate);
  const deleted = [entry];
  for (const owner of deleted) {
    for (const rule of KINDS[owner.kind].dependents) {
      // MAAS refuses only the delete that it is asked for. A cascade takes nested objects along.
      const isCascade = owner !== entry && rule.effect === 'refuses' && rule.via === 'parent';
      const effect = isCascade ? 'deleted' : rule.effect;
      for (const dependent of find(owner, rule)) {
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
