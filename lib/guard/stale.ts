import { isEmpty, same, type PlannedChange } from '../engine/planned-change';
import type { Values } from '../tofu';
import { display } from './display';
import { blocked, disruptive, type Reason } from './verdict';

const TAKE_IT = "keep MAAS's value with maastf pull; allow this if an apply has just failed here";

function overwrites(change: PlannedChange, attribute: string, live: unknown, rule: string): Reason {
  const isShown = !change.sensitive.includes(attribute);
  const [now, sent] = [live, change.after[attribute]].map((value) => isShown && display(attribute, value));
  const values = now && sent ? ` to ${now}, and this writes ${sent} over it` : ', and this overwrites it';
  return disruptive(rule, `${attribute} was changed in MAAS${values}`, { attribute, remedy: TAKE_IT });
}

/** Updates that undo what the refresh has just found. */
export function undoneEdits(change: PlannedChange): Reason[] {
  const { remembered, before, changed, unknown } = change;
  if (!remembered) return [];
  return changed
    .filter((name) => !unknown.includes(name) && !same(remembered[name], before[name]))
    .filter((name) => name in remembered && !(remembered[name] === null && !before[name]))
    .map((name) => overwrites(change, name, before[name], 'undoes-edit'));
}

/** An update sends the whole object, with attributes that the provider never refreshes. `live` has those. */
export function staleValues(change: PlannedChange, live: Values): Reason[] {
  const differs = (a: unknown, b: unknown): boolean => String(a ?? '') !== String(b ?? '');
  return Object.entries(live)
    .filter(([name, value]) => differs(change.before[name], value) && differs(change.after[name], value))
    .filter(([name]) => !isEmpty(change.after[name]))
    .map(([name, value]) => overwrites(change, name, value, 'stale-value'));
}

export function otherObject(change: PlannedChange, was: string, now: string): Reason {
  return {
    ...blocked('wrong-object', `state holds id ${change.id} for ${was}, but in this MAAS that id is ${now}`, {
      remedy: 'check MAAS_API_URL; after a reinstall, run maastf restore, which sets the old state aside',
    }),
    rating: 'destructive',
  };
}

/** A new name is a rename, unless the old one now has another id. */
export function checkName(change: PlannedChange, all: readonly { id: number; name: string }[]): Reason[] {
  const name = String((change.remembered ?? change.before).name);
  const holder = all.find(({ id }) => String(id) === change.id);
  const movedOn = holder && holder.name !== name && change.after.name !== holder.name;
  return movedOn && all.some((other) => other.name === name) ? [otherObject(change, name, holder.name)] : [];
}
