import { isDeepStrictEqual } from 'node:util';
import { control, type Field, type KindName } from './kind';
import { KINDS, type Attrs } from './kinds';
import { flag, matching, set, word } from './values';

/** How an object is held, as opposed to what it is. Every kind takes these. */
export interface Controls {
  readonly id?: string;
  readonly existing?: boolean;
  readonly lookup?: boolean;
  readonly lost?: boolean;
  readonly created?: boolean;
  readonly movedFrom?: string;
  readonly resourceName?: string;
  readonly ignoreChanges?: readonly string[];
  readonly preventDestroy?: boolean;
}

export const CONTROL_FIELDS = {
  id: control(word, 'Its identity in MAAS. With an id the object is imported, not created.'),
  existing: control(flag, 'It is in MAAS already, and is recorded without an OpenTofu resource.'),
  lookup: control(flag, 'It belongs to someone else: it can be referred to, and nothing more.'),
  created: control(flag, '`maastf apply` made it, so it keeps its resource although it has an id.'),
  lost: control(
    flag,
    'A restore could not bring it back. It stays as a record, without an OpenTofu resource.',
  ),
  movedFrom: control(
    word,
    'Its previous key, or a whole address such as `module.net.maas_subnet.pxe`. It becomes a `moved` block. A machine takes `GROUP/KEY` too.',
  ),
  resourceName: control(
    matching(/^[A-Za-z_][\w-]*$/, 'a Terraform name', 'use letters, digits, - and _, starting with a letter'),
    'The name in its Terraform address, in place of the one made from its key.',
  ),
  ignoreChanges: control(
    set(matching(/^[a-z]\w*$/i, "an attribute's name", 'write one such as gateway_ip')),
    'Provider attributes for `ignore_changes`. For a machine they hold for its whole group.',
  ),
  preventDestroy: control(
    flag,
    'Whether plain OpenTofu refuses to destroy it. Adopted objects default to true.',
  ),
} satisfies Record<keyof Controls, unknown>;

export interface EntryOf<K extends KindName> extends Controls {
  readonly kind: K;
  /** Unique in its kind. A nested object's key is its parent's, a slash, and its own. */
  readonly key: string;
  /** The parent's key, for a nested kind. */
  readonly parent?: string;
  readonly attrs: Attrs<K>;
  /**
   * Attributes that were written but whose value is not known: a CDKTF token, or a value that was refused.
   * They are absent from `attrs`, even required ones, and take no default.
   */
  readonly unresolved?: readonly string[];
  /** Of a live object: MAAS made it for another, which brings it back, so nobody needs to declare it. */
  readonly implied?: true;
}

/** One object of an estate. */
export type Entry<K extends KindName = KindName> = K extends KindName ? EntryOf<K> : never;

export interface Reference {
  readonly attribute: string;
  readonly kind: KindName;
  readonly key: string;
}

export function keyOf(kind: KindName, parent: string | undefined, ownKey: string): string {
  if (parent === undefined) return ownKey;
  return KINDS[kind].single ? parent : `${parent}/${ownKey}`;
}

/** The last part of a key: the one written in the inventory. */
export function ownKey({ key, parent }: Pick<Entry, 'key' | 'parent'>): string {
  return parent === undefined ? key : key.slice(parent.length + 1);
}

/** The key itself if it is free, else the first free one with a number after it. */
export function freeKey(wanted: string, isTaken: (key: string) => boolean): string {
  let key = wanted;
  for (let number = 2; isTaken(key); number++) key = `${wanted}-${number}`;
  return key;
}

/** The attributes, for code that serves every kind. */
export function attrsOf(entry: Entry): Readonly<Record<string, unknown>> {
  return entry.attrs;
}

export function withAttrs<E extends Entry>(entry: E, attrs: Readonly<Record<string, unknown>>): E {
  return { ...entry, attrs };
}

/** An attribute as written, else its default (`null` for nothing), else `undefined` for unknown. */
export function valueOf(entry: Entry, attribute: string): unknown {
  const written = attrsOf(entry)[attribute];
  if (written !== undefined || entry.unresolved?.includes(attribute)) return written;
  const field = KINDS[entry.kind].fields[attribute];
  return field?.defaultFor?.(entry.attrs) ?? field?.default;
}

/** The entry less the attributes that say only what their default says. */
export function withoutDefaults<E extends Entry>(entry: E): E {
  const { fields } = KINDS[entry.kind];
  const differs = ([name, value]: [string, unknown]): boolean => {
    const field: Field | undefined = fields[name];
    if (field?.required) return true;
    const isUnknown = entry.unresolved?.includes(name);
    const usual = isUnknown ? null : (field?.defaultFor?.(entry.attrs) ?? field?.default ?? null);
    return usual === null ? (value ?? null) !== null : !isDeepStrictEqual(value, usual);
  };
  return withAttrs(entry, Object.fromEntries(Object.entries(entry.attrs).filter(differs)));
}

/** What MAAS calls the object, where it has a name. */
export function nameOf(entry: Entry): string | undefined {
  const { name, hostname } = attrsOf(entry);
  return (name ?? hostname) as string | undefined;
}

/** The objects that an entry's attributes refer to, by full key. Its parent is not among them. */
export function referencesOf(entry: Entry): Reference[] {
  const { fields } = KINDS[entry.kind];
  const attrs = attrsOf(entry);
  const references: Reference[] = [];
  for (const attribute in attrs) {
    const kind = fields[attribute]?.ref;
    const value = kind && (attrs[attribute] as string | string[] | null | undefined);
    if (kind === undefined || value === undefined || value === null) continue;
    for (const key of Array.isArray(value) ? value : [value])
      references.push({
        attribute,
        kind,
        key: fields[attribute].sibling ? keyOf(kind, entry.parent, key) : key,
      });
  }
  return references;
}
