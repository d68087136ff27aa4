import { createHash } from 'node:crypto';
import { ownKey, type Entry } from './entry';
import type { Estate } from './estate';
import { KINDS } from './kinds';

/**
 * The Terraform name for a key, given as its parts from the outermost in. Plain keys stand as they are,
 * joined by `_`. Any other gets a digest too, so that no key's name depends on which other keys exist.
 */
export function terraformName(...parts: readonly string[]): string {
  const [first, ...nested] = parts;
  const joined = parts.join('_');
  // An underscore in a nested part would make `a` + `b_c` the same as `a_b` + `c`.
  const plain = /^[A-Za-z_][\w-]*$/.test(first) && nested.every((part) => /^[A-Za-z\d-]+$/.test(part));
  if (plain && !/--[\da-f]{8}$/.test(joined)) return joined;
  const digest = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 8);
  return `${joined.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_')}--${digest}`;
}

/** Text that Terraform does not take for a template. */
export function escapeTemplates(text: string): string {
  return text.replace(/([$%])\{/g, '$1$1{');
}

/** Text as a quoted string of Terraform's native syntax. */
export function hclString(text: string): string {
  return escapeTemplates(JSON.stringify(text));
}

function keyParts(estate: Estate, entry: Entry): string[] {
  const parent = estate.parentOf(entry);
  if (!parent) return [entry.key];
  return KINDS[entry.kind].single ? keyParts(estate, parent) : [...keyParts(estate, parent), ownKey(entry)];
}

/** The name in an object's Terraform address; for a machine, its group's. */
export function resourceNameOf(estate: Estate, entry: Entry): string {
  if (entry.kind === 'machine') return terraformName(entry.attrs.group ?? '');
  return entry.resourceName ?? terraformName(...keyParts(estate, entry));
}

/** The local that holds a group's machines. Inline, OpenTofu would parse the map again for every instance. */
export function machinesLocal(resourceName: string): string {
  return `maas_machines_${resourceName}`;
}

export function machineAddress(group: string, key: string): string {
  return `maas_machine.${terraformName(group)}[${hclString(key)}]`;
}

/** The address that an object has while it is managed. */
export function addressOf(estate: Estate, entry: Entry): string | undefined {
  if (entry.kind === 'machine') return machineAddress(entry.attrs.group ?? '', entry.key);
  const type = KINDS[entry.kind].resource?.(entry.attrs);
  return type && `${type}.${resourceNameOf(estate, entry)}`;
}

const NAME = '[\\p{L}_][\\p{L}\\p{N}_-]*';
const INDEX = '(?:\\[(?:\\d+|"(?:[^"\\\\]|\\\\.)*")\\])?';
const ADDRESS = `(?:module\\.${NAME}${INDEX}\\.)*(maas_\\w+)\\.${NAME}${INDEX}`;
const WHOLE_ADDRESS = new RegExp(`^${ADDRESS}$`, 'u');
const GROUP_ADDRESS = new RegExp(`^(${ADDRESS})(?<!\\])/`, 'u');

/** Whether a `movedFrom` is a resource's whole address, such as `module.net.maas_subnet.pxe`, and not a key. */
export function isAddress(movedFrom: string): boolean {
  return WHOLE_ADDRESS.test(movedFrom);
}

/** The previous key that `movedFrom` gives, unless it gives an address. */
function previousKey({ movedFrom }: Entry): string | undefined {
  return movedFrom === undefined || isAddress(movedFrom) ? undefined : movedFrom;
}

/** Reads a machine's `KEY`, `GROUP/KEY` or `GROUP/`. The group may be the address of a `for_each` resource. */
export function splitPlace(place: string): { group?: string; key: string } {
  const slash = GROUP_ADDRESS.exec(place)?.[1].length ?? place.indexOf('/');
  return slash < 0 ? { key: place } : { group: place.slice(0, slash), key: place.slice(slash + 1) };
}

/** A machine's group and key before it moved. What `movedFrom` leaves out has not changed. */
export function previousPlace(machine: Entry<'machine'>): { group: string; key: string } {
  const { group = machine.attrs.group, key } = splitPlace(previousKey(machine) ?? '');
  return { group, key: key || machine.key };
}

function previousKeyParts(estate: Estate, entry: Entry): string[] {
  if (entry.kind === 'machine') return [previousPlace(entry).key];
  const parent = estate.parentOf(entry);
  if (!parent) return [previousKey(entry) ?? entry.key];
  const outer = previousKeyParts(estate, parent);
  return KINDS[entry.kind].single ? outer : [...outer, previousKey(entry) ?? ownKey(entry)];
}

/** The name that an object had before `movedFrom` on it, or on what it is nested in, was written. */
export function previousResourceName(estate: Estate, entry: Entry): string {
  if (entry.resourceName === undefined) return terraformName(...previousKeyParts(estate, entry));
  const key = previousKey(entry);
  return key === undefined ? entry.resourceName : terraformName(key);
}

/** The address that an object's main resource had before it moved, or has still. */
export function previousAddress(estate: Estate, entry: Entry): string {
  if (entry.movedFrom !== undefined && isAddress(entry.movedFrom)) return entry.movedFrom;
  if (entry.kind !== 'machine') {
    return `${KINDS[entry.kind].resource?.(entry.attrs)}.${previousResourceName(estate, entry)}`;
  }
  const { group = '', key } = previousPlace(entry);
  return isAddress(group) ? `${group}[${hclString(key)}]` : machineAddress(group, key);
}

/** The resource type in an address, if it is one. */
export function resourceTypeIn(address: string): string | undefined {
  return WHOLE_ADDRESS.exec(address)?.[1];
}

/**
 * The precondition of a deployment that only `maastf apply` can prepare. It is unknown in a plan, so plain OpenTofu
 * still plans, and false in an apply. A condition must refer to something, hence `path.module`.
 */
export const GATE_CONDITION = '${timestamp() == path.module}';
