import { isDeepStrictEqual } from 'node:util';
import type { WriteOperation } from '../engine/operations';
import { valueAt, powerParameterOf } from '../model/diff';
import { valueOf, withAttrs, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName, Values } from '../model/kind';
import { KINDS } from '../model/kinds';
import { powerParameters, powerSettings, type PowerSettings, type PowerValue } from '../model/power';
import { isSecretRef } from '../model/secret';

/** A write to one object in the model's terms, whoever makes it. It can hold secrets: never print its values. */
export interface ObjectChange {
  readonly address: string;
  readonly via: 'opentofu' | 'api';
  readonly kind: KindName;
  /** A create that takes over an object of MAAS counts as an update. */
  readonly action: 'create' | 'update' | 'replace' | 'delete';
  /** As MAAS has it. It is absent for a new object, and for one that the model cannot hold. */
  readonly found?: Entry;
  /** As it will be, unless it is deleted. What is not known until apply is `unresolved`. */
  readonly wanted?: Entry;
  /** The attributes that get another value than `found` has. */
  readonly attributes: readonly string[];
  /** The provider's attributes that change, and that neither a description nor a rule covers. */
  readonly undescribed: readonly string[];
}

export type Secrets = ReadonlyMap<string, string>;

/** MAAS as the model holds it. */
export interface LiveObjects {
  readonly estate: Estate;
  /** The values of the variables that `estate` refers to. */
  readonly secrets: Secrets;
}

export const revealed = (value: unknown, secrets: Secrets | undefined): unknown =>
  isSecretRef(value) ? (secrets?.get(value.variable) ?? value) : value;

/** A machine's power settings with the values of its secrets, so that those of two machines can be compared. */
export function revealedPower(entry: Entry | undefined, secrets: Secrets | undefined): PowerSettings {
  const power = (entry?.kind === 'machine' && entry.attrs.power) || { type: 'manual' };
  const parameters = Object.entries(powerParameters(power)).map(([name, value]) => [
    name,
    revealed(value, secrets),
  ]);
  return powerSettings(power.type, Object.fromEntries(parameters) as Record<string, PowerValue>);
}

/** The settings after a write. MAAS keeps the parameters that a write leaves out, unless the driver changes. */
export function powerAfter(now: PowerSettings, type: string, sent: Values): PowerSettings {
  const kept = type === now.type ? powerParameters(now) : {};
  return powerSettings(type, { ...kept, ...sent } as Record<string, PowerValue>);
}

/** An object of MAAS in the form that `ObjectChange` holds. */
export function withPowerRevealed(entry: Entry, { secrets }: LiveObjects): Entry {
  return entry.kind === 'machine'
    ? withAttrs(entry, { ...entry.attrs, power: revealedPower(entry, secrets) })
    : entry;
}

/** The entry with these values. `null` is nothing, and `undefined` is not known until apply. */
export function withValues(entry: Entry, values: Values): Entry {
  const attrs = Object.entries({ ...entry.attrs, ...values }).filter(([, value]) => value != null);
  const unresolved = [
    ...(entry.unresolved ?? []).filter((name) => !(name in values)),
    ...Object.keys(values).filter((name) => values[name] === undefined),
  ];
  return { ...withAttrs(entry, Object.fromEntries(attrs)), unresolved };
}

/** Those of `names` for which the two may have different values. */
export function differing(
  found: Entry | undefined,
  wanted: Entry,
  names: readonly string[],
  secrets: Secrets,
): string[] {
  return names.filter((name) => {
    const { canonical } = KINDS[wanted.kind].fields[name];
    const [before, after] = [found, wanted].map((entry) => {
      const value = entry && revealed(valueOf(entry, name), secrets);
      return entry && value != null && canonical ? canonical(value, entry.attrs) : value;
    });
    return after === undefined || !isDeepStrictEqual(before, after);
  });
}

/** `codeSecrets` has the values of the variables that the code refers to. */
export function changeOfWrite(
  { action, entry, attributes: edits }: WriteOperation,
  address: string,
  live: LiveObjects,
  codeSecrets: Secrets | undefined,
): ObjectChange {
  const held: Entry | undefined = live.estate.get(entry.kind, entry.key);
  const found = held && withPowerRevealed(held, live);
  const change = {
    address,
    via: 'api',
    kind: entry.kind,
    action,
    found,
    attributes: [],
    undescribed: [],
  } as const;
  if (action === 'delete') return change;
  if (action === 'create' || !found) return { ...change, wanted: entry };

  const isPower = (attribute: string): boolean => attribute.startsWith('power.');
  const values: Record<string, unknown> = {};
  for (const { attribute, to, members } of edits) {
    if (!isPower(attribute)) values[attribute] = members ? to : (valueOf(entry, attribute) ?? null);
  }
  const parts = edits.map(({ attribute }) => attribute).filter(isPower);
  if (parts.includes('power.type')) values.power = revealedPower(entry, codeSecrets);
  else if (parts.length > 0) {
    const now = revealedPower(found, undefined);
    const sent = parts.map((part) => [
      powerParameterOf(part),
      revealed(valueAt(entry, part), codeSecrets) ?? '',
    ]);
    values.power = powerAfter(now, now.type, Object.fromEntries(sent) as Values);
  }
  return { ...change, wanted: withValues(found, values), attributes: Object.keys(values) };
}
