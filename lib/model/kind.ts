import type { Checked } from './check';
import type { Felt } from './felt';
import type { AttrsOf, Fields, Values } from './field';

export * from './field';

/** Every kind of object, each after the kinds that it can refer to. */
export const KIND_NAMES = [
  'zone',
  'pool',
  'tag',
  'user',
  'sshKeys',
  'sslKey',
  'rack',
  'region',
  'space',
  'fabric',
  'vlan',
  'subnet',
  'ipRange',
  'staticRoute',
  'reservedIp',
  'userReservedIp',
  'dhcp',
  'domain',
  'dnsRecord',
  'setting',
  'repository',
  'script',
  'bootSource',
  'bootSelection',
  'licenseKey',
  'layout',
  'machine',
  'interface',
  'link',
  'disk',
  'raid',
  'volumeGroup',
  'logicalVolume',
  'bcache',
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

/** What an import id is made from. */
export interface ImportSubject<A> {
  readonly id: string;
  readonly attrs: Partial<A>;
  /** The parent's id, and its name where it has one. */
  readonly parent: { readonly id?: string; readonly name?: string };
}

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
  /** The owner's attribute that `via` lists among others, separated by spaces, in place of the owner's key. */
  readonly lists?: string;
  /** It has the same parent as the owner. A `sibling` reference implies this. */
  readonly sibling?: true;
  /** A further condition on the dependent's attributes. `find` gives those of another object. */
  only?(attrs: Values, owner: Owner<A>, find: (kind: KindName, key: string) => Values | undefined): boolean;
}

/**
 * The phases of a restore, in order. It goes on without an object of `users`, `devices`, `beforeDhcp` or `afterDhcp`
 * that MAAS refuses. `nextInstallation` is left to the `apply` that next installs the host.
 */
export type RestorePhase =
  | 'fabrics'
  | 'beforeMachines'
  | 'users'
  | 'machines'
  | 'wiring'
  | 'devices'
  | 'afterMachines'
  | 'beforeDhcp'
  | 'dhcp'
  | 'afterDhcp'
  | 'nextInstallation';

/** When a restore makes objects of a kind, or why it never does. */
export type Restoration = { readonly phase: RestorePhase } | { readonly never: string };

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
  /** The file under `inventory/` that new objects go into; for a nested kind, its parent's. */
  readonly file: string;
  /** Every type of the provider that can hold it or a part of it, such as its tags. */
  readonly resourceTypes: readonly string[];
  readonly matching: Matching<AttrsOf<F>>;
  /** Who feels that one is made. */
  readonly creation: Felt;
  /** Who feels that one is deleted. */
  readonly removal: Felt;
  /** Who feels any write to one object, by its name. This goes before `creation`, `removal` and each `felt`. */
  readonly feltByName?: ReadonlyMap<string, Felt>;
  /**
   * Its users are those of what these attributes name: another object, or a NIC by its MAC. If none has a value,
   * every host uses it. Without this, its users are its host, else those of its dependents or its parent, else all.
   */
  readonly usedThrough?: readonly string[];
  /** What its deletion reaches. The first item that fits an object counts. */
  readonly dependents: readonly Dependent<AttrsOf<F>>[];
  readonly restore: Restoration;
  /** The attribute that a file may write in place of the whole object, as in `KEY: VALUE`. */
  readonly shorthand?: string;
  /** The objects that every new MAAS holds. An estate may refer to them without declaring them. */
  readonly builtIns?: readonly { readonly key: string; readonly id: string; readonly attrs: Values }[];
  /** The attributes on which no two siblings may agree, where that is not `identity`. Empty for none. */
  uniqueBy?(attrs: Partial<AttrsOf<F>>): readonly string[];
  /** MAAS itself lets siblings agree on `identity`, so those with an id may. */
  readonly mayRepeat?: true;
  /** The coverage level that first recorded such an object, if later than 1. See `coverage.ts`. */
  recordedSince?(attrs: Partial<AttrsOf<F>>): number;
  /** Why the provider cannot hold this object, although it holds others of the kind. */
  whyOnlyRecorded?(attrs: Partial<AttrsOf<F>>): string | undefined;
  /** It is hardware, which the provider's delete only disconnects or empties. MAAS keeps it. */
  outlivesItsResource?(attrs: Partial<AttrsOf<F>>): boolean;
  /** MAAS makes one for each word in the `via` of such an object, and keeps it when the word is edited out. */
  readonly leftBehindBy?: { readonly kind: KindName; readonly via: string; readonly lists: string };
  /** Reports the rules that one object breaks by itself. Rules between objects are in `checks/`. */
  check?(object: Checked<AttrsOf<F>>): void;
}

export function kind<F extends Fields>(description: Kind<F>): Kind<F> {
  return description;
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
