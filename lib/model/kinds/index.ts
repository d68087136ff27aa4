import { KIND_NAMES, type AttrsOf, type Kind, type KindName } from '../kind';
import { dnsRecord, domain } from './dns';
import { link, networkInterface } from './interfaces';
import { deployment, device, machine } from './machines';
import { dhcp, dhcpSnippet, fabric, ipRange, reservedIp, space, staticRoute, subnet, vlan } from './network';
import { pool, rack, sshKeys, tag, user, zone } from './organisation';
import { bootSelection, bootSource, repository, script, setting } from './settings';
import { disk, logicalVolume, raid, volumeGroup } from './storage';
import { vm, vmHost } from './virtual';

const DESCRIPTIONS = {
  zone,
  pool,
  tag,
  user,
  sshKeys,
  rack,
  space,
  fabric,
  vlan,
  subnet,
  ipRange,
  staticRoute,
  reservedIp,
  dhcp,
  domain,
  dnsRecord,
  setting,
  repository,
  script,
  bootSource,
  bootSelection,
  machine,
  interface: networkInterface,
  link,
  disk,
  raid,
  volumeGroup,
  logicalVolume,
  deployment,
  device,
  vmHost,
  vm,
  dhcpSnippet,
};

/** The attributes of an object of one kind. */
export type Attrs<K extends KindName> = AttrsOf<(typeof DESCRIPTIONS)[K]['fields']>;

export const KINDS: Readonly<Record<KindName, Kind>> = DESCRIPTIONS;

/** The kinds that nest in `parent`, or the top-level ones. */
export function childKinds(parent: KindName | undefined): KindName[] {
  return KIND_NAMES.filter((name) => KINDS[name].parent === parent);
}
