/** Values as OpenTofu sends them, and the looser view that the legacy plugin SDK has of them. */
import { decode, encode, ExtData } from '@msgpack/msgpack';
import { crc32 } from 'node:zlib';
import type { WireValue } from './messages';
import type { Block, ValueType } from './schema';

export const UNKNOWN = Symbol('known after apply');
export type Primitive = string | number | boolean;
export type Value = Primitive | null | typeof UNKNOWN | Value[] | Values;
export interface Values {
  [name: string]: Value;
}

interface Traits {
  computed?: boolean;
  required?: boolean;
  configurable?: boolean;
  /** Written as blocks, so that none at all is an empty collection and never null. */
  block?: boolean;
}
export type ObjectField = Traits & { kind: 'object'; fields: Record<string, Field> };
export type CollectionField = Traits & { kind: 'list' | 'set'; element: Field };
export type Field =
  | ObjectField
  | CollectionField
  | (Traits & { kind: 'map' })
  | (Traits & { kind: 'string' | 'number' | 'bool' });

export function mapValues<A, B>(
  record: Record<string, A>,
  convert: (value: A, name: string) => B,
): Record<string, B> {
  const result: Record<string, B> = {};
  for (const name in record) result[name] = convert(record[name], name);
  return result;
}

function typeField(type: ValueType): Field {
  if (typeof type === 'string') return { kind: type };
  if (type[0] === 'object') return { kind: 'object', fields: mapValues(type[1], typeField) };
  return type[0] === 'map' ? { kind: 'map' } : { kind: type[0], element: typeField(type[1]) };
}

export function blockField(block: Block): ObjectField {
  const attributes = mapValues(block.attributes ?? {}, ({ type, computed, optional, required }) => ({
    ...typeField(type),
    computed,
    required,
    configurable: optional || required,
  }));
  const blocks = mapValues(block.block_types ?? {}, ({ nesting_mode: kind, block: inner }): Field => {
    const element = blockField(inner);
    return kind === 'single' ? element : { kind, element, block: true, configurable: true };
  });
  return { kind: 'object', fields: { ...attributes, ...blocks } };
}

export function isCollection(field: Field): field is CollectionField {
  return field.kind === 'list' || field.kind === 'set';
}

export function isKnown(value: Value): boolean {
  if (value === UNKNOWN) return false;
  return value === null || typeof value !== 'object' || Object.values(value).every(isKnown);
}

/** Rebuilds a value with exactly its field's attributes, passing all else through `leaf`. */
function walk(field: Field, value: unknown, leaf: (value: unknown, field: Field) => unknown): unknown {
  if (value == null) return field.block ? [] : null;
  if (value === UNKNOWN || value instanceof ExtData) return leaf(value, field);
  if (isCollection(field)) return (value as unknown[]).map((item) => walk(field.element, item, leaf));
  const record = value as Record<string, unknown>;
  if (field.kind === 'object') return mapValues(field.fields, (f, name) => walk(f, record[name], leaf));
  if (field.kind === 'map') return mapValues(record, (item) => walk({ kind: 'string' }, item, leaf));
  return leaf(value, field);
}

// A fraction travels as text, because OpenTofu holds it more exactly than a double does.
export function fromJson(field: ObjectField, json: unknown): Values | null {
  return walk(field, json, (value, { kind }) => {
    if (value === UNKNOWN || value instanceof ExtData) return UNKNOWN;
    return kind === 'number' ? Number(value) : value;
  }) as Values | null;
}

export function fromWire(field: ObjectField, wire: WireValue): Values | null {
  return fromJson(field, decode(wire.msgpack));
}

const WIRE_UNKNOWN = new ExtData(0, new Uint8Array(1));

export function toWire(field: ObjectField, values: Values | null): WireValue {
  const plain = walk(field, values, (value) => {
    if (value === UNKNOWN) return WIRE_UNKNOWN;
    return typeof value === 'number' && !Number.isInteger(value) ? String(value) : value;
  });
  return { msgpack: encode(plain) };
}

function hashText(field: Field, value: Value): string {
  if (field.kind !== 'object') return `${String(value)};`;
  const names = Object.keys(field.fields).sort();
  const written = names.filter((name) => field.fields[name].configurable);
  return (written.length > 0 ? written : names)
    .map((name) => `${name}:${hashText(field.fields[name], (value as Values)[name])}`)
    .join('');
}

/** The SDK's identity of a set's member. Its order is the order of the provider's requests. */
export function memberCode(element: Field, member: Value): string {
  return String(crc32(hashText(element, filled(element, member))));
}

const ZERO = { string: '', number: 0, bool: false };

/** A value as the provider's own code sees it: whatever is null or unknown is zero, and sets are in order. */
export function filled(field: Field, given: unknown): Value {
  const value = given === UNKNOWN ? null : given;
  switch (field.kind) {
    case 'object':
      return mapValues(field.fields, (inner, name) => filled(inner, (value as Values | null)?.[name]));
    case 'map':
      return (value ?? {}) as Values;
    case 'list':
      return ((value ?? []) as unknown[]).map((item) => filled(field.element, item));
    case 'set': {
      const members = ((value ?? []) as unknown[]).map((item) => filled(field.element, item));
      const byCode = new Map(members.map((member) => [memberCode(field.element, member), member]));
      return [...byCode.keys()].sort().map((code) => byCode.get(code) as Value);
    }
    default:
      if (value == null) return ZERO[field.kind];
      return field.kind === 'string' ? String(value) : (value as Primitive);
  }
}

export function isZero(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** The SDK cannot tell null from empty, so it takes that difference from what OpenTofu expects. */
export function reconcile(field: Field, result: Value, expected: Value, applying: boolean): Value {
  if (result === UNKNOWN || expected === UNKNOWN) return result;
  const many = isCollection(field) || field.kind === 'map';
  if (applying && many && isZero(result) && isZero(expected)) return expected;
  if (expected === null) return result;
  if (result === null)
    return expected === '' || (field.kind === 'list' && isZero(expected)) ? expected : null;
  if (field.kind === 'object') {
    return mapValues(field.fields, (inner, name) =>
      reconcile(inner, (result as Values)[name] ?? null, (expected as Values)[name], applying),
    );
  }
  if (field.kind === 'set' && applying && isKnown(expected)) return expected;
  const [items, wanted] = [result, expected] as Value[][];
  if (field.kind !== 'list' || items.length !== wanted.length) return result;
  return items.map((item, index) => reconcile(field.element, item, wanted[index], applying));
}
