import type { z } from 'zod';
import { LABEL, ONLY_IN_CODE, type Felt } from './felt';
import type { KindName } from './kind';
import { text } from './values';

/** The attributes of an object of any kind. */
export type Values = Readonly<Record<string, unknown>>;

/**
 * Who can change an attribute of an object that exists.
 * - `provider`: only OpenTofu, by an update or a replacement.
 * - `providerOrApi`: OpenTofu while it manages the object. Our API writer where the object is only recorded,
 *   or where the provider drops the value.
 * - `api`: only our API writer. The provider has no attribute for it, or we keep it from the provider.
 * - `nobody`: MAAS only reports it, it is fixed at creation, or it is `local`.
 */
export type Writer = 'provider' | 'providerOrApi' | 'api' | 'nobody';

/**
 * - `secret`: always a `SecretRef`.
 * - `mayHoldSecret`: a part of it can be a secret, as a URL's token or one of the power settings is.
 * - `privateText`: a program or configuration text. The code holds it, and no output shows it, since it often has a key.
 */
export type Secrecy = 'public' | 'secret' | 'mayHoldSecret' | 'privateText';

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
  readonly writer: Writer;
  readonly secrecy: Secrecy;
  /** Who feels a change to it. */
  readonly felt: Felt;
  /** A new object that gives it a value is felt in the same way. */
  readonly feltAtCreation?: true;
  /** The least and the most that MAAS takes in a write, where the schema takes more. */
  readonly limits?: readonly [number, number];
  /** No request empties it once it has a value. This says what to do instead. */
  readonly cannotBeCleared?: string;
  /** MAAS cannot update it, so a change deletes the object and makes it again. */
  readonly replaces?: true;
  /**
   * The provider's attributes that hold it, where no `tf` holds it as it is.
   * The list is empty where the resource's type, or its being there, says the value.
   */
  readonly providerWritesAs?: readonly string[];
  /** What every create and update by the provider stores, unless the resource that we write gives a value. */
  readonly providerResetsTo?: unknown;
  /** The provider sends it when it creates the object, although it is not the writer afterwards. */
  readonly setOnCreateByProvider?: true;
  /** The default where it depends on required attributes. `undefined` leaves it to `default`. */
  defaultFor?(attrs: Values): unknown;
  /** One spelling for all those that MAAS takes for the same value. It is used only to compare. */
  canonical?(value: unknown, attrs: Values): unknown;
  /** MAAS stores the text as a file, with the white space at its start and end. */
  readonly storedAsFile?: true;
  /** Values that differ only in letter case name the same object. */
  readonly ignoresCase?: true;
  /** No two objects may share a value, or an item of one, among the attributes that give the same name here. */
  readonly unique?: string;
  /** MAAS itself lets objects share a `unique` value, or spell one `inAnotherCase`, so those with an id may. */
  readonly mayRepeat?: 'always' | 'inAnotherCase';
  /** A stricter schema for an object that is yet to be made. `schema` takes all that MAAS can hold. */
  readonly whenNew?: z.ZodType;
  /** The attributes whose change brings a change of this one along, as a deployment changes the owner. */
  readonly follows?: readonly string[];
  /** The coverage level that first recorded it, if later than 1. See `coverage.ts`. */
  readonly recordedSince?: number;
  /** For a machine: `never` a default of its group, or `usual` if `discover` should make it one where most agree. */
  readonly groupDefault?: 'never' | 'usual';
}

export interface Field<T = unknown, Required extends boolean = boolean> extends FieldTraits {
  readonly schema: z.ZodType<T>;
  readonly doc: string;
  /** Every valid object has it, written or taken from the key. */
  readonly required: Required;
}

export type Fields = Readonly<Record<string, Field>>;

const LISTS = new WeakMap<Fields, readonly (readonly [string, Field])[]>();

/** `Object.entries(fields)`, made once, for the loops that run for every object. */
export function fieldList(fields: Fields): readonly (readonly [name: string, field: Field])[] {
  let list = LISTS.get(fields);
  if (!list) LISTS.set(fields, (list = Object.entries(fields)));
  return list;
}

type ValueOf<F> = F extends Field<infer T> ? T : never;
export type AttrsOf<F extends Fields> = {
  readonly [N in keyof F as F[N]['required'] extends true ? N : never]: ValueOf<F[N]>;
} & {
  readonly [N in keyof F as F[N]['required'] extends true ? never : N]?: ValueOf<F[N]>;
};

export function required<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits): Field<T, true> {
  return { schema, doc, required: true, ...traits };
}

export function optional<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits): Field<T, false> {
  return { schema, doc, required: false, ...traits };
}

/** A field that another kind has too, with the traits that differ here. */
export function withTraits<T, R extends boolean>(
  field: Field<T, R>,
  traits: Partial<FieldTraits>,
): Field<T, R> {
  return { ...field, ...traits };
}

/** A field that says how an object is held, and is no attribute of it in MAAS. */
export function control<T>(schema: z.ZodType<T>, doc: string): Field<T, false> {
  return optional(schema, doc, { writer: 'nobody', secrecy: 'public', felt: ONLY_IN_CODE });
}

/** Traits of an attribute that MAAS and the provider both call `name`. */
export function called(name: string, traits: FieldTraits): FieldTraits {
  return { api: name, tf: name, ...traits };
}

export function nameField(schema: z.ZodType<string>, traits: FieldTraits): Field<string, true> {
  return required(schema, 'Its name in MAAS.', called('name', { fromKey: true, ...traits }));
}

export function descriptionField(traits: Omit<FieldTraits, 'secrecy' | 'felt'>): Field<string, false> {
  return optional(text, 'Free text.', {
    api: 'description',
    default: '',
    secrecy: 'public',
    felt: LABEL,
    ...traits,
  });
}

/** A value as MAAS stores it: text without the white space around it or, in a file, with LF for each line break. */
export function asStored({ storedAsFile, local, ref }: Field, value: unknown): unknown {
  if (typeof value !== 'string' || local || ref) return value;
  return storedAsFile ? value.replace(/\r\n?/g, '\n') : value.trim();
}
