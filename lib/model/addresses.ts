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

/** A machine's group and key before it moved. `GROUP/` alone keeps the key. */
export function previousPlace(machine: Entry<'machine'>): { group: string; key: string } {
  const from = machine.movedFrom ?? machine.key;
  const slash = machine.movedFrom?.indexOf('/') ?? -1;
  if (slash < 0) return { group: machine.attrs.group, key: from };
  return { group: from.slice(0, slash), key: from.slice(slash + 1) || machine.key };
}

function previousKeyParts(estate: Estate, entry: Entry): string[] {
  if (entry.kind === 'machine') return [previousPlace(entry).key];
  const parent = estate.parentOf(entry);
  if (!parent) return [entry.movedFrom ?? entry.key];
  const outer = previousKeyParts(estate, parent);
  return KINDS[entry.kind].single ? outer : [...outer, entry.movedFrom ?? ownKey(entry)];
}

/** The name that an object had before `movedFrom` on it, or on what it is nested in, was written. */
export function previousResourceName(estate: Estate, entry: Entry): string {
  if (entry.resourceName !== undefined) {
    return entry.movedFrom === undefined ? entry.resourceName : terraformName(entry.movedFrom);
  }
  return terraformName(...previousKeyParts(estate, entry));
}
