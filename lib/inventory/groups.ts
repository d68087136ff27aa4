import { attrsOf, type Entry } from '../model/entry';
import type { Field } from '../model/kind';
import { KINDS } from '../model/kinds';
import { isNothing, Mapping, sameData, toData, type Data } from './data';

function machineAttributes(wanted: Field['groupDefault']): string[] {
  const { fields } = KINDS.machine;
  return Object.keys(fields).filter((name) => fields[name].groupDefault === wanted);
}

/** What tells one machine from another, and so cannot be a group's default. */
export const NEVER_SHARED: readonly string[] = ['id', ...machineAttributes('never'), 'resourceName'];

/** A machine with another kind of power has no use for its group's login. */
function blends(base: Mapping, own: Mapping): boolean {
  const [shared, type] = [base.get('type'), own.get('type')];
  return (
    typeof shared !== 'string' || typeof type !== 'string' || shared.toLowerCase() === type.toLowerCase()
  );
}

/** A value laid over its group's. Maps blend key by key; anything else, even `~`, replaces. */
export function withDefaults(base: Data | undefined, own: Data): Data {
  if (!(base instanceof Mapping && own instanceof Mapping && blends(base, own))) return own;
  const blended = new Mapping(base);
  for (const [key, value] of own) blended.set(key, withDefaults(base.get(key), value));
  return blended;
}

/** The least that a machine must write for `withDefaults` to give `wanted`; `undefined` for nothing. */
export function overrideOf(base: Data | undefined, wanted: Data | undefined): Data | undefined {
  if (isNothing(wanted)) return isNothing(base) ? undefined : null;
  if (sameData(base, wanted)) return undefined;
  if (!(base instanceof Mapping && wanted instanceof Mapping && blends(base, wanted))) return wanted;
  const own = new Mapping();
  for (const key of new Set([...wanted.keys(), ...base.keys()])) {
    const value = overrideOf(base.get(key), wanted.get(key));
    if (value !== undefined) own.set(key, value);
  }
  return own.size > 0 ? own : undefined;
}

/** The value that more than half have. There is none if any machine lacks the attribute, as it would need a `~`. */
function usual(values: readonly unknown[]): unknown {
  if (values.length < 2 || values.includes(undefined)) return undefined;
  const counts = new Map<string, number>();
  for (const value of values) {
    const spelling = JSON.stringify(value);
    const count = (counts.get(spelling) ?? 0) + 1;
    if (count > values.length / 2) return value;
    counts.set(spelling, count);
  }
  return undefined;
}

function usualPower(machines: readonly Entry<'machine'>[]): object | undefined {
  const type = usual(machines.map(({ attrs }) => attrs.power?.type));
  if (type === undefined) return undefined;
  const alike = machines.flatMap(({ attrs: { power } }) => (power && power.type === type ? [power] : []));
  const shared = (['user', 'password', 'parameters'] as const).map((name) => [
    name,
    usual(alike.map((power) => power[name])),
  ]);
  return { type, ...Object.fromEntries(shared) };
}

/** The defaults that make a group's machines shortest to write. */
export function defaultsFor(machines: readonly Entry<'machine'>[]): Mapping {
  const defaults = new Mapping();
  for (const name of machineAttributes('usual')) {
    const value =
      name === 'power' ? usualPower(machines) : usual(machines.map((machine) => attrsOf(machine)[name]));
    if (value !== undefined) defaults.set(name, toData(value));
  }
  return defaults;
}
