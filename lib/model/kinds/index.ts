import { KIND_NAMES, type AttrsOf, type Kind, type KindName, type RestorePhase } from '../kind';
import { userReservedIp } from './addresses';
import { rack, region } from './controllers';
import { deployment } from './deployment';
import { device } from './devices';
import { dhcp, dhcpSnippet, reservedIp } from './dhcp';
import { dnsRecord, domain } from './dns';
import { link, networkInterface } from './interfaces';
import { layout } from './layout';
import { machine } from './machines';
import { fabric, space, vlan } from './network';
import { pool, sshKeys, sslKey, tag, user, zone } from './organisation';
import { script } from './scripts';
import { bootSelection, bootSource, licenseKey, repository, setting } from './settings';
import { bcache, disk, logicalVolume, raid, volumeGroup } from './storage';
import { ipRange, staticRoute, subnet } from './subnets';
import { vm, vmHost } from './virtual';

const DESCRIPTIONS = {
  zone,
  pool,
  tag,
  user,
  sshKeys,
  sslKey,
  rack,
  region,
  space,
  fabric,
  vlan,
  subnet,
  ipRange,
  staticRoute,
  reservedIp,
  userReservedIp,
  dhcp,
  domain,
  dnsRecord,
  setting,
  repository,
  script,
  bootSource,
  bootSelection,
  licenseKey,
  layout,
  machine,
  interface: networkInterface,
  link,
  disk,
  raid,
  volumeGroup,
  logicalVolume,
  bcache,
  deployment,
  device,
  vmHost,
  vm,
  dhcpSnippet,
};

/** The attributes of an object of one kind. */
export type Attrs<K extends KindName> = AttrsOf<(typeof DESCRIPTIONS)[K]['fields']>;

/** The name of an attribute of one kind. */
export type Attribute<K extends KindName> = keyof (typeof DESCRIPTIONS)[K]['fields'] & string;

export const KINDS: Readonly<Record<KindName, Kind>> = DESCRIPTIONS;

/** The kinds that nest in `parent`, or the top-level ones. */
export function childKinds(parent: KindName | undefined): KindName[] {
  return KIND_NAMES.filter((name) => KINDS[name].parent === parent);
}

const KIND_OF_TYPE = new Map(
  KIND_NAMES.flatMap((name) => KINDS[name].resourceTypes.map((type) => [type, name] as const)),
);

/** The kind that a resource type of the provider holds, whole or in part. */
export function kindOfResourceType(type: string): KindName | undefined {
  return KIND_OF_TYPE.get(type);
}

/** Whether our API writer can change an attribute, or a part of one such as `power.address`. */
export function isApiWritable(kind: KindName, attribute: string): boolean {
  const writer = KINDS[kind].fields[attribute.split('.')[0]]?.writer;
  return writer === 'api' || writer === 'providerOrApi';
}

/** The provider's attributes that hold one of ours. */
export function providerAttributes(kind: KindName, attribute: string): readonly string[] {
  const { tf, providerWritesAs = [] } = KINDS[kind].fields[attribute] ?? {};
  return tf === undefined ? providerWritesAs : [tf];
}

/** The kinds that a restore makes in one phase, in order. */
export function restoredIn(phase: RestorePhase): KindName[] {
  return KIND_NAMES.filter((name) => {
    const { restore } = KINDS[name];
    return 'phase' in restore && restore.phase === phase;
  });
}
