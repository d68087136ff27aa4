import type { KindName } from '../model/kind';
import type { Attribute } from '../model/kinds';

/**
 * How a program declares objects of one kind. A prop has its attribute's name and type unless this says otherwise.
 * It is plain data, so that code can be generated where CDKTF is not installed yet.
 */
export interface CatalogEntry<A extends string = string> {
  /** The exported class. It has `fromKey`, and is made with `new` unless there is a `method`. */
  readonly construct: string;
  /** The parent's method that adds one, or the method for each value of the attribute `type`. */
  readonly method?: string | Readonly<Record<string, string>>;
  /** The attribute that the method takes in place of the key. */
  readonly argument?: A;
  /** The exported enum of each prop that has one. A member is its value in capitals, or is in `ENUM_MEMBERS`. */
  readonly enums?: Readonly<Partial<Record<A, string>>>;
  /** Props that take a number for an attribute that is text. */
  readonly numbers?: readonly A[];
  /** Props that take `IStorageDevice`s for an attribute that lists names. */
  readonly storageDevices?: readonly A[];
  /** Required props that take `''` for an attribute that is not set. */
  readonly neverLeftOut?: readonly A[];
  /** Attributes that are `omitted` from the props. They stay in the recorded file. */
  readonly withoutProp?: readonly A[];
}

export const ENUM_MEMBERS: ReadonlyMap<string, string> = new Map([['A/AAAA', 'ADDRESS']]);

const ENTRIES: { readonly [K in KindName]: CatalogEntry<Attribute<K>> | undefined } = {
  zone: { construct: 'Zone' },
  pool: { construct: 'ResourcePool' },
  tag: { construct: 'Tag' },
  user: { construct: 'User', neverLeftOut: ['email'] },
  sshKeys: { construct: 'SshKeys' },
  sslKey: { construct: 'SslKey' },
  rack: { construct: 'RackController' },
  region: { construct: 'RegionController' },
  space: { construct: 'Space' },
  fabric: { construct: 'Fabric' },
  vlan: { construct: 'Vlan', method: 'addVlan', argument: 'vid' },
  subnet: { construct: 'Subnet' },
  ipRange: { construct: 'IpRange', method: 'addIpRange', enums: { type: 'IpRangeType' } },
  staticRoute: { construct: 'StaticRoute' },
  reservedIp: { construct: 'ReservedIp', method: 'addReservedIp' },
  userReservedIp: { construct: 'UserReservedIp', method: 'addUserReservedIp' },
  dhcp: { construct: 'VlanDhcp', method: 'addDhcp' },
  domain: { construct: 'Domain' },
  dnsRecord: { construct: 'DnsRecord', method: 'addRecord', enums: { type: 'DnsRecordType' } },
  setting: { construct: 'Configuration' },
  repository: { construct: 'PackageRepository' },
  script: {
    construct: 'NodeScript',
    enums: { type: 'NodeScriptType', hardwareType: 'ScriptHardwareType', parallel: 'ScriptParallel' },
  },
  bootSource: { construct: 'BootSource' },
  bootSelection: { construct: 'BootSelection', method: 'addSelection' },
  licenseKey: { construct: 'LicenseKey' },
  layout: { construct: 'Layout' },
  machine: { construct: 'Machine', enums: { manage: 'MachinePart' } },
  interface: {
    construct: 'NetworkInterface',
    method: {
      physical: 'addPhysicalInterface',
      bond: 'addBond',
      bridge: 'addBridge',
      vlan: 'addVlanInterface',
    },
  },
  link: { construct: 'InterfaceLink', method: 'addLink', enums: { mode: 'LinkMode' } },
  disk: { construct: 'BlockDevice', method: 'addBlockDevice' },
  raid: { construct: 'Raid', method: 'addRaid', numbers: ['level'], storageDevices: ['members', 'spares'] },
  volumeGroup: { construct: 'VolumeGroup', method: 'addVolumeGroup', storageDevices: ['members'] },
  logicalVolume: { construct: 'LogicalVolume', method: 'addLogicalVolume' },
  bcache: { construct: 'Bcache', method: 'addBcache', enums: { cacheMode: 'BcacheMode' } },
  deployment: { construct: 'Deployment', enums: { spreadBy: 'SpreadBy' }, withoutProp: ['memberOf'] },
  device: { construct: 'Device' },
  vmHost: { construct: 'VmHost', enums: { type: 'VmHostType' } },
  vm: { construct: 'VirtualMachine' },
  dhcpSnippet: { construct: 'DhcpSnippet' },
};

/** The construct of each kind. The objects of a kind that has none stay in the recorded file. */
export const CATALOG: Readonly<Record<KindName, CatalogEntry | undefined>> = ENTRIES;
