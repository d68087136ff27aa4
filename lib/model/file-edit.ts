import { attrsOf, CONTROL_FIELDS, withAttrs, type Entry } from './entry';
import type { KindName } from './kind';
import { KINDS } from './kinds';

/** One fact to write back. `attribute` may be a control such as `id`, and the value `undefined` removes it. */
export interface SetEdit {
  readonly op: 'set';
  readonly kind: KindName;
  readonly key: string;
  readonly attribute: string;
  readonly value: unknown;
}

/** A change to what a project's files say. */
export type FileEdit =
  | SetEdit
  | { readonly op: 'add'; readonly entry: Entry }
  | { readonly op: 'remove'; readonly kind: KindName; readonly key: string };

const isControl = (name: string): boolean => Object.hasOwn(CONTROL_FIELDS, name);

/** A control or an attribute as it is written, without its default. */
export function writtenValue(entry: Entry | undefined, name: string): unknown {
  return (entry && (isControl(name) ? entry[name as 'id'] : attrsOf(entry)[name])) ?? undefined;
}

/** The entry with a control or an attribute set; `undefined` removes it. */
export function withValue(entry: Entry, name: string, value: unknown): Entry {
  const put = (object: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries({ ...object, [name]: value }).filter(([, item]) => item !== undefined));
  return isControl(name) ? (put(entry) as unknown as Entry) : withAttrs(entry, put(entry.attrs));
}

/** The least that the recorded file can say about a declared object. */
export function outline({ kind, key, parent, attrs }: Entry): Entry {
  const required = Object.entries(attrs).filter(([name]) => KINDS[kind].fields[name].required);
  return { kind, key, ...(parent !== undefined && { parent }), attrs: Object.fromEntries(required) } as Entry;
}
