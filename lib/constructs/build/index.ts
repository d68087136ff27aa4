import type { Construct } from 'constructs';
import type { Entry } from '../../model/entry';
import { isManaged } from '../../model/management';
import type { Builder } from './builder';
import { deployment } from './deployment';
import { emitDescribed } from './described';
import { dnsRecord, domain } from './dns';
import { link, networkInterface } from './interfaces';
import type { KindBuilders } from './kind-builder';
import { device, machine } from './machines';
import { dhcp, fabric, subnet, vlan } from './network';
import { pool, rack, sshKeys, tag, user, zone } from './organisation';
import { bootSelection, bootSource, repository, script } from './settings';
import { disk, logicalVolume, raid, volumeGroup } from './storage';
import { vm, vmHost } from './virtual';

/** Every kind's builder. `{}` is enough where the kind's description says it all. */
export const BUILDERS: KindBuilders = {
  zone,
  pool,
  tag,
  user,
  sshKeys,
  sslKey: {},
  rack,
  region: {},
  space: {},
  fabric,
  vlan,
  subnet,
  ipRange: {},
  staticRoute: {},
  reservedIp: {},
  userReservedIp: {},
  dhcp,
  domain,
  dnsRecord,
  setting: {},
  repository,
  script,
  bootSource,
  bootSelection,
  licenseKey: {},
  layout: {},
  machine,
  interface: networkInterface,
  link,
  disk,
  raid,
  volumeGroup,
  logicalVolume,
  bcache: {},
  deployment,
  device,
  vmHost,
  vm,
  dhcpSnippet: {},
};

/** Writes the resources of one declared object under `scope`. An object that is not managed has none. */
export function build(builder: Builder, scope: Construct, entry: Entry): void {
  const { emit = emitDescribed, emitImplied } = builder.refs.builderOf(entry.kind);
  if (isManaged(builder.estate, entry)) emit(builder, scope, entry);
  emitImplied?.(builder, scope, entry);
}
