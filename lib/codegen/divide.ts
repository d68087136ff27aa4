import { isDeepStrictEqual } from 'node:util';
import { CATALOG } from '../constructs/catalog';
import { attrsOf, referencesOf, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { outline, withValue } from '../model/file-edit';
import { KINDS } from '../model/kinds';
import { DEPLOYED, isAdopted, isManaged } from '../model/management';
import { POWER_DRIVERS, type PowerSettings } from '../model/power';
import { isSecretRef, secretVariables } from '../model/secret';
import { isControlProp, methodOf } from './props';

/** An estate as a program holds it. Laid over `recorded`, `code` gives the whole again. */
export interface Division {
  readonly code: Estate;
  readonly recorded: Estate;
}

const pick = (values: object, keep: (name: string) => boolean): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== undefined && keep(name)));

/** A prop can be a secret, but only `power` has a way to hold one inside a larger value. */
export function fitsProp(name: string, value: unknown): boolean {
  return value !== null && (name === 'power' || isSecretRef(value) || secretVariables(value).length === 0);
}

/** Whether a person would write the attribute. What MAAS only reports, such as a CPU count, is a fact. */
export function belongsInCode(entry: Entry, name: string): boolean {
  const { fields, aspect } = KINDS[entry.kind];
  if (!Object.hasOwn(fields, name)) return isControlProp(name);
  if (CATALOG[entry.kind]?.withoutProp?.includes(name)) return false;
  const { writer, local, required, tf, ref, setOnCreateByProvider } = fields[name];
  if (writer !== 'nobody' || local || required || tf || ref || aspect) return true;
  // Creating a machine, or installing one, reads its MAC from the code.
  const isSetUp = isAdopted(entry) && attrsOf(entry).deploy === undefined;
  // A host's address is how people know it, and outputs and hand-offs read it from the code.
  return name === 'ip' || (setOnCreateByProvider === true && !isSetUp);
}

/** What the code says of a machine's power: all for a new machine, and else the driver and where it connects. */
export function powerInCode(machine: Entry, power: PowerSettings): PowerSettings {
  if (!isAdopted(machine)) return power;
  const needed = POWER_DRIVERS.get(power.type)?.required ?? [];
  const parameters = pick(power.parameters ?? {}, (name) => needed.includes(name));
  return {
    type: power.type,
    ...(power.address && { address: power.address }),
    ...(Object.keys(parameters).length > 0 && { parameters: parameters as PowerSettings['parameters'] }),
  };
}

export function hasConstruct(entry: Entry): boolean {
  return CATALOG[entry.kind] !== undefined && (!KINDS[entry.kind].parent || methodOf(entry) !== undefined);
}

/** A machine's NICs and disks are facts, unless OpenTofu holds them or an installation is yet to read them. */
export function isWantedInCode(estate: Estate, entry: Entry): boolean {
  const { aspect } = KINDS[entry.kind];
  // A `count` declares its further members itself.
  if (!hasConstruct(entry) || attrsOf(entry).memberOf !== undefined) return false;
  if (!aspect || isManaged(estate, entry)) return true;
  const { manage, deploy, status } = estate.machineOf(entry)?.attrs ?? {};
  return manage?.includes(aspect) === true || (deploy !== undefined && status !== DEPLOYED);
}

/** What the code says of an object that it declares. */
export function codePart(estate: Estate, entry: Entry): Entry {
  const { kind, key, parent } = entry;
  const attrs = pick(
    entry.attrs,
    (name) => belongsInCode(entry, name) && fitsProp(name, attrsOf(entry)[name]),
  );
  if (entry.kind === 'machine' && entry.attrs.power) attrs.power = powerInCode(entry, entry.attrs.power);
  // Without the mark, declaring a part would put all the parts of its sort under management.
  const isOnlyNamed = KINDS[kind].aspect !== undefined && !entry.lookup && !isManaged(estate, entry);
  const controls = { ...pick(entry, isControlProp), ...(isOnlyNamed && { existing: true }) };
  return { kind, key, ...(parent !== undefined && { parent }), ...controls, attrs } as Entry;
}

/** The id lets the record follow an object to a new key. */
function outlineWithId(entry: Entry): Entry {
  return withValue(outline(entry), 'id', entry.id);
}

/** What the recorded file must hold of an object beside what the code says, if anything. */
export function recordedPart(entry: Entry, inCode: Entry): Entry | undefined {
  const facts = pick(entry.attrs, (name) => !isDeepStrictEqual(attrsOf(entry)[name], attrsOf(inCode)[name]));
  const marks = pick(entry, (name) => !(name in inCode) && !isControlProp(name));
  if (Object.keys({ ...facts, ...marks }).length === 0) return undefined;
  const least = outlineWithId(entry);
  return withAttrs({ ...least, ...marks }, { ...attrsOf(least), ...facts });
}

/** Divides an estate into what a program declares and what stays in the recorded file. Nothing is dropped. */
export function divide(estate: Estate): Division {
  const [code, recorded] = [new Estate(), new Estate()];
  const declare = (entry: Entry | undefined): void => {
    if (!entry || code.get(entry.kind, entry.key) || !estate.get(entry.kind, entry.key)) return;
    code.set(codePart(estate, entry));
    declare(estate.parentOf(entry));
    for (const { kind, key } of referencesOf(entry)) declare(estate.get(kind, key));
  };
  const record = (entry: Entry): void => {
    recorded.set(entry);
    const parent = estate.parentOf(entry);
    if (parent && estate.get(parent.kind, parent.key) && !recorded.get(parent.kind, parent.key)) {
      record(outlineWithId(parent));
    }
  };

  const entries = estate.entries();
  for (const entry of entries) if (isWantedInCode(estate, entry)) declare(entry);
  for (const entry of entries) {
    const inCode: Entry | undefined = code.get(entry.kind, entry.key);
    const rest = inCode ? recordedPart(entry, inCode) : entry;
    if (rest) record(rest);
  }
  return { code, recorded };
}
