import { createHash } from 'node:crypto';
import { builtIn } from '../model/built-ins';
import { attrsOf, CONTROL_FIELDS, ownKey, type Controls, type Entry } from '../model/entry';
import { KIND_NAMES, type Field, type KindName } from '../model/kind';
import { childKinds, KINDS } from '../model/kinds';

export const INVENTORY_DIR = 'inventory';
export const PROJECT_FILE = 'project.yaml';
/** A copy of the JSON Schema, so that editors find it wherever the command line is installed. */
export const SCHEMA_FILE = '.schema.json';

const CONTROL_NAMES = Object.keys(CONTROL_FIELDS) as (keyof Controls)[];

const SECTIONS = new Map(
  [undefined, ...KIND_NAMES].map((parent) => [
    parent,
    new Map(childKinds(parent).map((kind) => [KINDS[kind].section, kind])),
  ]),
);

/** The kinds that are written inside `parent`, or at the top level, by the names of their sections. */
export function sectionsOf(parent: KindName | undefined): ReadonlyMap<string, KindName> {
  return SECTIONS.get(parent) ?? new Map();
}

/** Where a new top-level object goes, under `inventory/`. */
export function fileFor(kind: KindName, group = ''): string {
  const { file } = KINDS[kind];
  if (!file.includes('{group}')) return file;
  // Some file systems ignore letter case, so only a lower-case name is safe as it stands.
  const safe = group
    .toLowerCase()
    .replace(/[^\w-]/g, '_')
    .slice(0, 60);
  const digest = createHash('sha256').update(group).digest('hex').slice(0, 8);
  return file.replace('{group}', safe === group ? safe : `${safe}.${digest}`);
}

export function schemaComment(file: string): string {
  return `# yaml-language-server: $schema=${'../'.repeat(file.split('/').length - 1) || './'}${SCHEMA_FILE}\n`;
}

/** The keys that lead to an object from its parent, or from the top of its file. */
export function stepsTo(kind: KindName, key: string, group = ''): string[] {
  const { section, single } = KINDS[kind];
  return single ? [section] : kind === 'machine' ? [section, group, key] : [section, key];
}

/** Whether MAAS makes the object by itself, so that a file may nest things in it without declaring it. */
export function isImplied(kind: KindName, key: string): boolean {
  return builtIn(kind, key) !== undefined || (kind === 'vlan' && key.endsWith('/0'));
}

export function fieldOf(kind: KindName, name: string): Field | undefined {
  const { fields } = KINDS[kind];
  if (Object.hasOwn(fields, name)) return fields[name];
  return Object.hasOwn(CONTROL_FIELDS, name) ? CONTROL_FIELDS[name as keyof Controls] : undefined;
}

/** An object's controls and attributes side by side, in the order in which they are written. */
export function valuesOf(entry: Entry): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  const attrs = attrsOf(entry);
  for (const name of CONTROL_NAMES) if (entry[name] !== undefined) values[name] = entry[name];
  for (const name in KINDS[entry.kind].fields) {
    if (attrs[name] !== undefined && attrs[name] !== null) values[name] = attrs[name];
  }
  return values;
}

/** Whether the object's place in the file already says what the attribute would. */
export function followsFromPlace(entry: Entry, name: string, value: unknown): boolean {
  if (entry.kind === 'machine' && name === 'group') return true;
  return KINDS[entry.kind].fields[name]?.fromKey === true && String(value) === ownKey(entry);
}
