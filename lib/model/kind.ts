import type { z } from 'zod';
import { LABEL, ONLY_IN_CODE, type Felt } from './felt';
import { text } from './values';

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

/**
 * Who can change an attribute of an object that exists.
 * - `provider`: only OpenTofu, by an update or a replacement.
 * - `providerOrApi`: OpenTofu while it manages the object. Our API writer where the object is only recorded,
 *   or where the provider drops the value.
 * - `api`: only our API writer. The provider has no attribute for it, or we keep it from the provider.
 * - `nobody`: MAAS only reports it, it is fixed at creation, or it is `local`.
 */
export type Writer = 'provider' | 'providerOrApi' | 'api' | 'nobody';

/** A `secret` is always a `SecretRef`. Text that `mayHoldSecret`, such as a URL or a script, can contain one. */
export type Secrecy = 'public' | 'secret' | 'mayHoldSecret';

export interface FieldTraits {
  readonly writer: Writer;
  readonly secrecy: Secrecy;
  /** Who feels a change to it. */
  readonly felt: Felt;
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

/** The attributes of an object of any kind. */
export type Values = Readonly<Record<string, unknown>>;

/** Attributes that tell an object from its siblings. */
export interface Mark<A> {
  readonly attributes: readonly string[];
  /** The objects that it holds for; without this, all. */
  only?(attrs: Partial<A>): boolean;
}

/** How an object of the code is recognised in MAAS. Its id is tried first. */
export interface Matching<A> {
  /** The ways to recognise it without an id, the surest first. */
  readonly marks: readonly (Mark<A> | 'identity')[];
  /** An id names one object only among those of the same space. */
  idSpace(attrs: Partial<A>): string;
  /** Whether the id in state is the `same` as the one that MAAS lists the object under, or the provider's `own`. */
  readonly stateId: 'same' | 'own';
}

/** The object whose deletion is in question. */
export interface Owner<A> {
  readonly key: string;
  readonly attrs: Partial<A>;
}

/**
 * What MAAS does to a dependent when its owner is deleted. It is `deleted` too, is `moved` to a default such as
 * the default zone, or has the owner `cleared` from its attribute; or MAAS `refuses` while it is there.
 */
export type Effect = 'deleted' | 'moved' | 'cleared' | 'refuses';

/** The objects of one kind that depend on an owner in one way. */
export interface Dependent<A> {
  readonly kind: KindName;
  readonly effect: Effect;
  /** `parent` for those nested in the owner, else their attribute that names it. */
  readonly via: string;
  /** Whether a value of `via`, or an item of it, means the owner. Without this, it is the owner's key. */
  names?(value: string, owner: Owner<A>): boolean;
  /** It has the same parent as the owner. A `sibling` reference implies this. */
  readonly sibling?: true;
  /** A further condition on the dependent's attributes. `find` gives those of another object. */
  only?(attrs: Values, owner: Owner<A>, find: (kind: KindName, key: string) => Values | undefined): boolean;
}

/** The phases of a restore, in order. */
export type RestorePhase =
  'fabrics' | 'beforeMachines' | 'users' | 'machines' | 'wiring' | 'afterMachines' | 'dhcp';

/** When a restore makes objects of a kind, or why it never does. `last` puts it at the end of its phase. */
export type Restoration = { readonly phase: RestorePhase; readonly last?: true } | { readonly never: string };

/** All that is known about one kind of object, for the loops that serve every kind. */
export interface Kind<F extends Fields = Fields> {
  readonly doc: string;
  /** The inventory's map of these objects: at the top level, or inside each parent. */
  readonly section: string;
  /** The file under `inventory/` that new objects go into; for a nested kind, its parent's. */
  readonly file: string;
  readonly parent?: KindName;
  /** A parent has at most one, which shares the parent's key. */
  readonly single?: true;
  /** It is managed only where its machine's `manage` holds this. */
  readonly aspect?: Aspect;
  readonly fields: F;
  /** The attributes that tell it from its siblings on any MAAS, whatever its id there. */
  readonly identity: readonly string[];
  readonly matching: Matching<AttrsOf<F>>;
  /** Who feels that one is made. */
  readonly creation: Felt;
  /** Who feels that one is deleted. */
  readonly removal: Felt;
  /** What its deletion reaches. The first item that fits an object counts. */
  readonly dependents: readonly Dependent<AttrsOf<F>>[];
  readonly restore: Restoration;
  /** The API path that lists and creates it; `{parent}` stands for the parent's id. */
  readonly path?: string;
  /** The provider's resource type. Without one, the kind is only ever recorded. */
  resource?(attrs: Partial<AttrsOf<F>>): string;
  /** Every type of the provider that can hold it or a part of it, such as its tags. */
  readonly resourceTypes: readonly string[];
  /** The release of the provider that brought the resource type, if later than 2.5. */
  readonly since?: '2.6';
  /** The id for an import block. Without this, the provider cannot import the kind. */
  importId?(subject: ImportSubject<AttrsOf<F>>): string | undefined;
}

export function kind<F extends Fields>(description: Kind<F>): Kind<F> {
  return description;
}

export function required<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits): Field<T, true> {
  return { schema, doc, required: true, ...traits };
}

export function optional<T>(schema: z.ZodType<T>, doc: string, traits: FieldTraits): Field<T, false> {
  return { schema, doc, required: false, ...traits };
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

/** The file of a machine and its parts. Each group has its own. */
export const MACHINE_FILE = 'machines/{group}.yaml';

/** The id space of machines, VMs, devices and controllers. */
export const SYSTEM_IDS = 'node';

/** The matching of a kind that is recognised by its id or its `identity`, and by nothing else. */
export function byIdentity(idSpace: string): Matching<unknown> {
  return { marks: ['identity'], idSpace: () => idSpace, stateId: 'same' };
}

/**
 * Imports by name, which still means the same object after a reinstall.
 * The provider also takes digits for an id, so a name of digits alone would be ambiguous.
 */
export function byName({ id, attrs }: ImportSubject<{ name: string }>): string {
  return attrs.name === undefined || /^\d+$/.test(attrs.name) ? id : attrs.name;
}
