import { ownKey, type Entry } from '../model/entry';
import { compareText, inNaturalOrder, type Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { FORMAT_VERSION, type ProjectSettings } from '../model/project';
import { blockMapping, dataAt, Mapping, toData, type Data } from './data';
import { defaultsFor, overrideOf } from './groups';
import {
  fieldOf,
  fileFor,
  followsFromPlace,
  isImplied,
  PROJECT_FILE,
  schemaComment,
  stepsTo,
  valuesOf,
} from './layout';
import { writeYaml } from './yaml/write';

/** A map with its keys in the model's order, however it was built. */
function inOrder(kind: KindName, name: string, value: unknown): unknown {
  return (typeof value === 'object' && fieldOf(kind, name)?.schema.safeParse(value).data) || value;
}

/** The values to write for an object, less those that its group's defaults give. */
export function bodyOf(entry: Entry, defaults?: Mapping): Mapping {
  const values = valuesOf(entry);
  const body = entry.kind === 'machine' ? blockMapping() : new Mapping();
  for (const name of new Set([...Object.keys(values), ...(defaults?.keys() ?? [])])) {
    if (followsFromPlace(entry, name, values[name])) continue;
    const data = overrideOf(defaults?.get(name), toData(inOrder(entry.kind, name, values[name])));
    if (data !== undefined) body.set(name, data);
  }
  return body;
}

/** Where an object is written, from the top of its file. Its parents need not be declared. */
export function pathTo(estate: Estate, entry: Pick<Entry, 'kind' | 'key' | 'parent'>): string[] {
  const { kind, key, parent } = entry;
  const parentKind = KINDS[kind].parent;
  if (!parentKind || parent === undefined) {
    return stepsTo(kind, key, kind === 'machine' ? estate.get(kind, key)?.attrs.group : undefined);
  }
  const outer = KINDS[parentKind].parent && parent.slice(0, parent.lastIndexOf('/'));
  const owner = estate.get(parentKind, parent) ?? { kind: parentKind, key: parent, parent: outer };
  return [...pathTo(estate, owner), ...stepsTo(kind, ownKey(entry))];
}

export function topKind(kind: KindName): KindName {
  const { parent } = KINDS[kind];
  return parent ? topKind(parent) : kind;
}

/** A map with only nested sections is read as an undeclared parent, so such an object writes its name too. */
export function keepDeclared(entry: Entry, body: Mapping): void {
  const { fields } = KINDS[entry.kind];
  const name = Object.keys(fields).find((field) => fields[field].fromKey);
  const declared = [...body].some(([key, value]) => value !== null && key in valuesOf(entry));
  if (name !== undefined && !declared) body.set(name, ownKey(entry));
}

function put(root: Mapping, path: readonly string[], data: Data): void {
  let at = root;
  for (const key of path.slice(0, -1)) {
    if (!(at.get(key) instanceof Mapping)) at.set(key, new Mapping());
    at = Object.assign(at.get(key) as Mapping, { block: true });
  }
  at.set(path[path.length - 1], data);
}

export interface Arrangement {
  /** The top of the file that a kind, or a group of machines, goes into. */
  rootFor(kind: KindName, group: string): Mapping;
  /** Whether the reader would take the object for undeclared if only its nested sections were written. */
  mayBeHolder(entry: Entry): boolean;
}

/** Writes every object into its place. */
export function arrange(estate: Estate, { rootFor, mayBeHolder }: Arrangement): void {
  const all = estate.entries();
  const parents = new Set(all.map(({ kind, parent }) => `${KINDS[kind].parent} ${parent}`));
  for (const kind of new Set(all.map((entry) => entry.kind))) {
    for (const entry of inNaturalOrder(estate.all(kind))) {
      const path = pathTo(estate, entry);
      const root = rootFor(topKind(kind), path[1]);
      const defaults = kind === 'machine' ? dataAt(root, ['groups', path[1]]) : undefined;
      const body = bodyOf(entry, defaults as Mapping | undefined);
      if (parents.has(`${kind} ${entry.key}`) && mayBeHolder(entry)) keepDeclared(entry, body);
      const { shorthand } = KINDS[kind];
      const value = shorthand && body.size === 1 ? body.get(shorthand) : undefined;
      put(root, path, typeof value === 'string' ? value : body);
    }
  }
}

function settingsData(settings: ProjectSettings): Mapping {
  const pairs = [...(toData(settings) as Mapping)];
  return blockMapping(pairs.sort(([a], [b]) => compareText(a, b)));
}

/** The files of an inventory, by their paths under `inventory/`. An estate always gives the same bytes. */
export function renderInventory(estate: Estate, settings: ProjectSettings = {}): Map<string, string> {
  const roots = new Map<string, Mapping>();
  const rootOf = (file: string): Mapping => {
    if (!roots.has(file)) roots.set(file, new Mapping());
    return roots.get(file) as Mapping;
  };

  const project = settingsData(settings);
  rootOf(PROJECT_FILE).set('version', String(FORMAT_VERSION));
  if (project.size > 0) rootOf(PROJECT_FILE).set('project', project);

  const groups = groupBy(estate.all('machine'), ({ attrs }) => attrs.group);
  const groupRoots = new Map([...groups.keys()].map((group) => [group, rootOf(fileFor('machine', group))]));
  for (const [group, machines] of groups) {
    const defaults = blockMapping(defaultsFor(machines));
    if (defaults.size > 0) put(rootOf(fileFor('machine', group)), ['groups', group], defaults);
  }

  arrange(estate, {
    rootFor: (kind, group) => (kind === 'machine' && groupRoots.get(group)) || rootOf(fileFor(kind, group)),
    mayBeHolder: ({ kind, key }) => isImplied(kind, key),
  });
  const files = [...roots.keys()].sort();
  return new Map(files.map((file) => [file, schemaComment(file) + writeYaml(rootOf(file))]));
}
