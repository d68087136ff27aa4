import type { z } from 'zod';
import { text, word } from './values';

/** Every kind of object, each after the kinds that it can refer to. */
export const KIND_NAMES = [
  'zone',
  'pool',
  'tag',
  'user',
  'sshKeys',
  'rack',
  'space',
  'fabric',
  'vlan',
  'subnet',
  'ipRange',
  'staticRoute',
  'reservedIp',
  'dhcp',
  'domain',
  'dnsRecord',
  'setting',
  'repository',
  'script',
  'bootSource',
  'bootSelection',
  'machine',
  'interface',
  'link',
  'disk',
  'raid',
  'volumeGroup',
  'logicalVolume',
  'deployment',
  'device',
  'vmHost',
  'vm',
  'dhcpSnippet',
] as const;

export type KindName = (typeof KIND_NAMES)[number];

/** The parts of a machine that are always recorded, and managed only on request. */
export const ASPECTS = ['interfaces', 'storage', 'os'] as const;
export type Aspect = (typeof ASPECTS)[number];

export interface FieldTraits {
  /**
   * What MAAS holds when the attribute is left out; `null` for nothing.
   * Without a default, an attribute that is left out is unknown, and is never compared.
   */
  readonly default?: unknown;
  /** Left out, the attribute is the object's own key. */
  readonly fromKey?: true;
  /** The value, or each item of it, is the key of an object of this kind. */
  readonly ref?: KindName;
  /** The reference is to an object under the same parent, and leaves the parent's key out. */
  readonly sibling?: true;
  /** Its name in MAAS's replies and forms, where the value needs no more than a reference resolved. */
  readonly api?: string;
  /** The provider's attribute that holds the same value; for a reference, the other object's name. */
  readonly tf?: string;
  /** The provider never refreshes it, so a plan misses a change and state goes stale. */
  readonly blind?: true;
  /** It exists only in code, or only steers creation: MAAS has nothing to compare it with. */
  readonly local?: true;
}

export interface Field<T = unknown, Required extends boolean = boolean> extends FieldTraits {
  readonly schema: z.ZodType<T>;
  readonly doc: string;
  /** Every valid object has it, written or taken from the key. */
  readonly required: Required;
}

export type Fields = Readonly<Record<string, Field>>;

type ValueOf<F> = F extends Field<infer T> ? T : never;
export type AttrsOf<F extends Fields> = {
  readonly [N in keyof F as F[N]['required'] extends true ? N : never]: ValueOf<F[N]>;
} & {
  readonly [N in keyof F as F[N]['required'] extends true ? never : N]?: ValueOf<F[N]>;
};

/** What an import id is made from. */
export interface ImportSubject<A> {
  readonly id: string;
  readonly attrs: Partial<A>;
  /** The parent's id, and its name where it has one. */
  readonly parent: { readonly id?: string; readonly name?: string };
}

/** All that is known about one kind of object, for the loops that serve every kind. */
export interface Kind<F extends Fields = Fields> {
  readonly doc: string;
  /** The inventory's map of these objects: at the top level, or inside each parent. */
  readonly section: string;
  readonly parent?: KindName;
  /** A parent has at most one, which shares the parent's key. */
  readonly single?: true;
  /** It is managed only where its machine's `manage` holds this. */
  readonly aspect?: Aspect;
  readonly fields: F;
  /** The attributes that tell it from its siblings on any MAAS, whatever its id there. */
  readonly identity: readonly string[];
  /** The API path that lists and creates it; `{parent}` stands for the parent's id. */
  readonly path?: string;
  /** The provider's resource type. Without one, the kind is only ever recorded. */
  resource?(attrs: Partial<AttrsOf<F>>): string;
  /** The release of the provider that brought the resource type, if later than 2.5. */
  readonly since?: '2.6';
  /** The id for an import block. Without this, the provider cannot import the kind. */
  importId?(subject: ImportSubject<AttrsOf<F>>): string | undefined;
}

export function kind<F extends Fields>(description: Kind<F>): Kind<F> {
  return description;
}

export function required<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits = {}): Field<T, true> {
  return { schema, doc, required: true, ...traits };
}

export function optional<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits = {}): Field<T, false> {
  return { schema, doc, required: false, ...traits };
}

/** Traits of an attribute that MAAS and the provider both call `name`. */
export function called(name: string, traits: FieldTraits = {}): FieldTraits {
  return { api: name, tf: name, ...traits };
}

export function nameField(schema: z.ZodType<string> = word, traits: FieldTraits = {}): Field<string, true> {
  return required(schema, 'Its name in MAAS.', called('name', { fromKey: true, ...traits }));
}

export function descriptionField(traits: FieldTraits = {}): Field<string, false> {
  return optional(text, 'Free text.', { api: 'description', default: '', ...traits });
}

/**
 * Imports by name, which still means the same object after a reinstall.
 * The provider also takes digits for an id, so a name of digits alone would be ambiguous.
 */
export function byName({ id, attrs }: ImportSubject<{ name: string }>): string {
  return attrs.name === undefined || /^\d+$/.test(attrs.name) ? id : attrs.name;
}
