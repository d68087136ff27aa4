import { isDeepStrictEqual } from 'node:util';
import { CATALOG } from '../constructs/catalog';
import { attrsOf, ownKey, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { writtenValue } from '../model/file-edit';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { data, print, printProperty, propertyName, quoted, type Names, type Props } from './expression';
import type { ConstructIds } from './naming';
import { methodOf, propSources, propsFor, propsOf } from './props';

/** A place in a program where objects are declared. */
export interface Place {
  readonly names: Names;
  /** The objects that the program declares. */
  readonly code: Estate;
  readonly ids: ConstructIds;
  readonly quote: string;
  /** The width at which Prettier breaks a line. */
  readonly width: number;
  /** The expression for the construct that holds new ones. */
  scope(): string;
}

/** What a group gives its machines, by attribute. */
export type Defaults = ReadonlyMap<string, unknown>;

const REFERABLE: ReadonlySet<KindName | undefined> = new Set(
  KIND_NAMES.flatMap((kind) => [
    KINDS[kind].parent,
    ...Object.values(KINDS[kind].fields).map(({ ref }) => ref),
  ]),
);

/** Whether an object gets an exported constant even before anything refers to it. */
export function isExported(kind: KindName): boolean {
  return REFERABLE.has(kind) && KINDS[kind].aspect === undefined && kind !== 'machine';
}

function printArguments(first: readonly string[], props: Props, { names, quote }: Place): string {
  const last = Object.keys(props).length > 0 ? [print({ type: 'object', props }, names, quote)] : [];
  return [...first, ...last].join(', ');
}

/** The call that declares any object but a machine. */
export function declaration(entry: Entry, place: Place): string {
  const { parent, single } = KINDS[entry.kind];
  const { construct = '', argument } = CATALOG[entry.kind] ?? {};
  const key = ownKey(entry);
  const props = propsOf(entry, place.code);
  if (!parent) {
    const id = place.ids.take(key, entry.kind);
    const all = { ...(id !== key && { key: data(key) }), ...props };
    const given = printArguments([place.scope(), quoted(id, place.quote)], all, place);
    return `new ${place.names.library(construct)}(${given})`;
  }
  const first = argument === undefined ? key : attrsOf(entry)[argument];
  const all = { ...(String(first) !== key && { key: data(key) }), ...props };
  const leading = single ? [] : [print(data(first), place.names, place.quote)];
  const receiver = place.names.object(parent, entry.parent ?? '', true);
  // A method's options are optional only where it takes an `argument`.
  const empty = Object.keys(all).length === 0 && argument === undefined ? ['{}'] : [];
  return `${receiver}.${methodOf(entry)}(${printArguments([...leading, ...empty], all, place)})`;
}

/** The attributes that are worth writing once for a group. */
const SHARED = [
  'role',
  'pool',
  'zone',
  'domain',
  'tags',
  'architecture',
  'minKernel',
  'power',
  'manage',
  'deploy',
];

/** The values that most machines of a group have, provided that none would have to cancel one. */
export function defaultsOf(machines: readonly Entry<'machine'>[]): Defaults {
  const defaults = new Map<string, unknown>();
  for (const name of SHARED) {
    const values = machines.map((machine) => attrsOf(machine)[name]);
    if (values.includes(undefined) || (name === 'power' && values.length < 2)) continue;
    const counts = new Map<string, number>();
    for (const value of values) {
      const count = (counts.get(JSON.stringify(value)) ?? 0) + 1;
      counts.set(JSON.stringify(value), count);
      if (count > values.length / 2) defaults.set(name, value);
    }
  }
  return defaults;
}

/** What a machine must write for an attribute, given its group's defaults. */
export function ownValue(machine: Entry, name: string, defaults: Defaults): unknown {
  if (!defaults.has(name)) return writtenValue(machine, name);
  const value = valueOf(machine, name) ?? undefined;
  return isDeepStrictEqual(value, defaults.get(name)) ? undefined : value;
}

/** One line of a group's `machines`. */
export function machineLine(machine: Entry, defaults: Defaults, place: Place): string {
  const each = propSources(machine)
    // A machine's address comes from its group and its key.
    .filter((name) => name !== 'resourceName')
    .map((name) => propsFor(machine, name, ownValue(machine, name, defaults), place.code));
  const options = print({ type: 'object', props: Object.assign({}, ...each) }, place.names, place.quote);
  return `${propertyName(machine.key, place.quote)}: ${options}`;
}

/** The call that declares a group with its machines. */
export function groupDeclaration(machines: readonly Entry<'machine'>[], place: Place): string {
  const { names, quote, code } = place;
  const [first] = machines;
  const key = first.attrs.group;
  const id = place.ids.take(key, 'machines');
  const defaults = defaultsOf(machines);
  const shared = [...defaults].map(([name, value]) => propsFor(first, name, value, code));
  const props = Object.assign({}, id !== key && { key: data(key) }, ...shared) as Props;
  const lines = machines.map((machine) => `    ${machineLine(machine, defaults, place)},`);
  return [
    `new ${names.library('MachineGroup')}(${place.scope()}, ${quoted(id, quote)}, {`,
    ...Object.entries(props).map(([name, value]) => `  ${printProperty(name, value, names, quote)},`),
    // Prettier would spread a long machine over many lines, and the group would no longer read as a table.
    ...(lines.some(({ length }) => length > place.width) ? ['  // prettier-ignore'] : []),
    '  machines: {',
    ...lines,
    '  },',
    '})',
  ].join('\n');
}

/** Refers to an object that has no constant, such as one that every MAAS starts with. */
export function byKey(kind: KindName, key: string, { names, scope, quote }: Place): string {
  return `${names.library(CATALOG[kind]?.construct ?? '')}.fromKey(${scope()}, ${quoted(key, quote)})`;
}
