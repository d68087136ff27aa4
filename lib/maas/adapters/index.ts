import type { KindName } from '../../model/kind';
import { NO_WRITES, type Adapter, type List } from '../adapter';
import { userReservedIp } from './addresses';
import { bcache } from './bcache';
import { rack, region } from './controllers';
import { device } from './devices';
import { dhcp, dhcpSnippet, reservedIp } from './dhcp';
import { dnsRecord, domain } from './dns';
import { link, networkInterface } from './interfaces';
import { deployment, machine } from './machines';
import { fabric, ipRange, space, staticRoute, subnet, vlan } from './network';
import { pool, sshKeys, sslKey, tag, user, zone } from './organisation';
import { script } from './scripts';
import { bootSelection, bootSource, licenseKey, repository, setting } from './settings';
import { disk, logicalVolume, raid, volumeGroup } from './storage';
import { vm, vmHost } from './virtual';

export const ADAPTERS: { readonly [K in KindName]: Adapter<K> } = {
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
  // It exists only in the code.
  layout: { ...NO_WRITES, read: () => undefined },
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

/** The lists of all adapters, by their field in the snapshot. */
export const LISTS: Readonly<Record<string, List>> = Object.fromEntries(
  Object.values(ADAPTERS).flatMap(({ lists = {} }) => Object.entries(lists)),
);
