import { nameOf, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { POWER_DRIVERS, powerParameters, type PowerSettings } from '../model/power';
import { UserError } from '../model/problem';
import { isSecretRef } from '../model/secret';
import type { Form, MaasClient } from './client';

/** Where writes go, and what gives keys and variables their meaning there. */
export interface WriteTarget {
  readonly client: MaasClient;
  /** MAAS's objects with their ids, under the keys of the entries that are written. */
  readonly live: Estate;
  readonly secrets: ReadonlyMap<string, string>;
}

/** Forms name these, and number the rest. */
const BY_NAME: readonly KindName[] = ['pool', 'zone', 'domain', 'space', 'tag'];

export function liveObject<K extends KindName>(
  { live }: WriteTarget,
  kind: K,
  key: string,
): Entry<K> & { id: string } {
  const found = live.get(kind, key);
  if (found?.id !== undefined) return found as Entry<K> & { id: string };
  throw new UserError({ kind, key, message: 'MAAS does not have it', remedy: 'run maastf drift to see why' });
}

/** How a form spells a reference. */
export function spell(target: WriteTarget, kind: KindName, key: string): string {
  const found: Entry & { id: string } = liveObject(target, kind, key);
  return (BY_NAME.includes(kind) && nameOf(found)) || found.id;
}

function reveal({ secrets }: WriteTarget, { kind, key }: Entry, value: unknown): unknown {
  if (!isSecretRef(value)) return value;
  const secret = secrets.get(value.variable);
  if (secret !== undefined) return secret;
  const remedy = `set TF_VAR_${value.variable}`;
  throw new UserError({ kind, key, message: `the variable ${value.variable} has no value`, remedy });
}

/** One attribute as a form spells it. Nothing is the empty string, which clears a field. */
export function formValue(target: WriteTarget, entry: Entry, attribute: string): string | string[] {
  const { ref } = KINDS[entry.kind].fields[attribute];
  const value = reveal(target, entry, valueOf(entry, attribute));
  const items = [value ?? []].flat().map((item) => (ref ? spell(target, ref, String(item)) : String(item)));
  // Only an image selection takes a list as a repeated field.
  return entry.kind === 'bootSelection' ? items : items.join(',');
}

/** The form for those of `attributes` that have an `api` name. */
export function formOf(target: WriteTarget, entry: Entry, attributes: readonly string[]): Form {
  const { fields } = KINDS[entry.kind];
  return Object.fromEntries(
    attributes.flatMap((name) =>
      fields[name]?.api ? [[fields[name].api, formValue(target, entry, name)]] : [],
    ),
  );
}

/** The form for a machine's power settings, or only for the parameters named. MAAS keeps those left out. */
export function powerForm(target: WriteTarget, entry: Entry, only?: readonly string[]): Form {
  const power = valueOf(entry, 'power') as PowerSettings;
  const parameters = powerParameters(power);
  const defaults = POWER_DRIVERS.get(power.type)?.defaults ?? {};
  const fields = (only ?? Object.keys(parameters)).map((name) => [
    `power_parameters_${name}`,
    reveal(target, entry, parameters[name] ?? defaults[name] ?? ''),
  ]);
  return { power_type: power.type, ...Object.fromEntries(fields) };
}
