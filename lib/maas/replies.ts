// The fields of MAAS's replies that we read. A reply has many more, and a newer MAAS adds others.

export interface Named {
  readonly id: number;
  readonly name: string;
}

export interface Described extends Named {
  readonly description?: string | null;
}

export interface RawUser {
  readonly username: string;
  readonly email?: string | null;
  readonly is_superuser: boolean;
  readonly is_local?: boolean;
}

export interface RawVlan {
  readonly id: number;
  readonly vid: number;
  readonly space?: string | null;
  readonly dhcp_on: boolean;
  readonly primary_rack?: string | null;
  readonly secondary_rack?: string | null;
  readonly relay_vlan?: { readonly id: number } | null;
}

export interface RawFabric extends Named {
  readonly vlans: readonly RawVlan[];
}

export interface RawSubnet extends Named {
  readonly cidr: string;
  readonly disabled_boot_architectures?: readonly string[];
  readonly vlan: { readonly id: number };
}

export interface RawRange {
  readonly id: number;
  readonly type: string;
  readonly start_ip: string;
  readonly end_ip: string;
  readonly subnet: { readonly id: number };
}

export interface RawRoute {
  readonly id: number;
  readonly source: Named;
  readonly destination: Named;
}

export interface RawReservedIp {
  readonly id: number;
  readonly ip: string;
  readonly subnet: { readonly id: number };
}

export interface RawDomain extends Named {
  readonly is_default?: boolean;
}

export interface RawSnippet extends Named {
  readonly value: string;
  readonly subnet?: { readonly id: number } | null;
  /** MAAS 3.7 gives most fields of the node, but not its system id. */
  readonly node?: { readonly system_id?: string; readonly hostname?: string } | null;
  readonly global_snippet?: boolean;
}

export interface RawDnsRecord {
  readonly id: number;
  readonly fqdn: string;
  readonly rrtype: string;
  readonly rrdata: string;
  readonly ttl?: number | null;
}

export interface RawDnsResource {
  readonly id: number;
  readonly fqdn: string;
  readonly address_ttl?: number | null;
  readonly ip_addresses?: readonly { readonly ip?: string | null; readonly alloc_type?: number }[];
  readonly resource_records?: readonly object[];
}

export interface RawTag {
  readonly name: string;
  readonly definition?: string | null;
}

export interface RawSshKey {
  readonly id: number;
  readonly key: string;
}

export interface RawRepository extends Named {
  readonly url: string;
  readonly key?: string | null;
}

export interface RawScript extends Named {
  readonly default: boolean;
  readonly type: number;
  readonly hardware_type?: number;
  readonly parallel?: number;
  /** Such as `0:05:00` or `1 day, 1:00:00`. */
  readonly timeout?: string;
  readonly title?: string;
  readonly packages?: object;
  readonly history?: readonly { readonly id: number; readonly data?: string }[];
}

export interface RawBootSource {
  /** In base64. */
  readonly keyring_data?: string | null;
  readonly id: number;
  readonly url: string;
}

export interface RawSelection {
  readonly id: number;
  readonly os: string;
  readonly release: string;
}

export interface RawLink {
  readonly id: number;
  readonly mode: string;
  readonly ip_address?: string | null;
  readonly subnet?: { readonly id: number } | null;
}

export interface RawInterface extends Named {
  readonly type: string;
  readonly mac_address?: string | null;
  readonly parents?: readonly string[];
  readonly vlan?: { readonly id: number } | null;
  readonly effective_mtu?: number;
  /** An empty string on interfaces that were made before MAAS 3.4. */
  readonly params?: Readonly<Record<string, unknown>> | string | null;
  readonly tags?: readonly string[] | null;
  readonly links?: readonly RawLink[];
}

export interface RawFilesystem {
  readonly fstype: string;
  readonly label?: string | null;
  readonly mount_point?: string | null;
  readonly mount_options?: string | null;
}

export interface RawPartition {
  readonly id: number;
  readonly type: 'partition';
  readonly device_id: number;
  readonly path: string;
  readonly size: number;
  readonly bootable?: boolean;
  readonly filesystem?: RawFilesystem | null;
}

export interface RawBlockDevice extends Named {
  readonly type: 'physical' | 'virtual';
  readonly tags?: readonly string[] | null;
  readonly size: number;
  readonly filesystem?: RawFilesystem | null;
  readonly partitions?: readonly RawPartition[];
}

export type RawMember = RawBlockDevice | RawPartition;

export interface RawRaid extends Named {
  readonly level: string;
  readonly devices: readonly RawMember[];
  readonly spare_devices?: readonly RawMember[];
  readonly virtual_device?: RawBlockDevice | null;
}

export interface RawVolumeGroup extends Named {
  readonly devices: readonly RawMember[];
  readonly logical_volumes?: readonly RawBlockDevice[];
}

export interface RawCacheSet extends Named {
  readonly cache_device: RawMember;
}

export interface RawBcache extends Named {
  readonly backing_device: RawMember;
  readonly cache_set: RawCacheSet;
  readonly virtual_device?: RawBlockDevice | null;
}

export interface RawAddress {
  readonly ip: string;
  readonly subnet?: { readonly id: number } | null;
  readonly owner?: { readonly username: string } | null;
  readonly interface_set?: readonly RawInterface[];
}

export interface RawLicenseKey {
  readonly osystem: string;
  readonly distro_series: string;
  readonly license_key: string;
}

export interface RawNode {
  readonly system_id: string;
  readonly hostname: string;
  readonly zone?: Named | null;
  readonly domain?: Named | null;
  /** The system id of the node that a device belongs to. */
  readonly parent?: string | null;
  readonly ip_addresses?: readonly string[];
  readonly tag_names?: readonly string[];
  readonly workload_annotations?: Readonly<Record<string, string>>;
  readonly interface_set?: readonly RawInterface[];
}

type Stubs = readonly { readonly id: number }[];

export interface RawMachine extends RawNode {
  readonly status_name: string;
  readonly locked?: boolean;
  readonly owner?: string | null;
  readonly description?: string | null;
  readonly pool?: Named | null;
  readonly pod?: Named | null;
  readonly osystem?: string | null;
  readonly distro_series?: string | null;
  readonly power_type?: string | null;
  readonly special_filesystems?: readonly RawFilesystem[];
  readonly boot_interface?: RawInterface | null;
  readonly boot_disk?: { readonly id: number } | null;
  readonly default_gateways?: Readonly<Record<string, { readonly link_id?: number | null } | null>>;
  readonly physicalblockdevice_set?: readonly RawBlockDevice[];
  readonly virtualblockdevice_set?: readonly RawBlockDevice[];
  readonly raids?: Stubs;
  readonly volume_groups?: Stubs;
  readonly bcaches?: Stubs;
  readonly cache_sets?: Stubs;
}

export interface RawVmHost extends Named {
  readonly type: string;
  readonly host?: { readonly system_id?: string | null } | null;
  readonly pool?: Named | null;
  readonly zone?: Named | null;
}

/** The power parameters of a machine or a VM host, secrets included. */
export type RawParameters = Readonly<Record<string, unknown>>;

/** The lists that code reads by name. That of a plain adapter is in the snapshot without being named here. */
export interface Lists {
  readonly zones: readonly Described[];
  readonly pools: readonly Described[];
  readonly tags: readonly RawTag[];
  readonly users: readonly RawUser[];
  readonly sshKeys: readonly RawSshKey[];
  readonly racks: readonly RawNode[];
  /** A controller that is a rack too is in both lists. */
  readonly regions: readonly RawNode[];
  readonly licenseKeys: readonly RawLicenseKey[];
  readonly spaces: readonly Described[];
  readonly fabrics: readonly RawFabric[];
  readonly subnets: readonly RawSubnet[];
  readonly ranges: readonly RawRange[];
  readonly routes: readonly RawRoute[];
  readonly reservedIps: readonly RawReservedIp[];
  readonly snippets: readonly RawSnippet[];
  readonly domains: readonly RawDomain[];
  readonly dnsResources: readonly RawDnsResource[];
  readonly dnsRecords: readonly RawDnsRecord[];
  readonly repositories: readonly RawRepository[];
  readonly scripts: readonly RawScript[];
  readonly bootSources: readonly RawBootSource[];
  readonly devices: readonly RawNode[];
  readonly vmHosts: readonly RawVmHost[];
}

/** The replies of one bulk read, as MAAS gave them. It holds passwords: never print or save it. */
export interface MaasSnapshot extends Lists {
  readonly version: { readonly version: string };
  readonly caller: RawUser;
  /** The system ids of the rack and region controllers, sorted. */
  readonly controllerIds: readonly string[];
  /** What the names of the secrets' variables begin with, so that two MAAS of one app share none. */
  readonly variablePrefix?: string;
  /** In the order of their hostnames. Equal parts of them are one object, so never change any. */
  readonly machines: readonly RawMachine[];
  /** Set if not all machines were read: the `filterKey` of each filter whose machines were. */
  readonly narrowedTo?: ReadonlySet<string>;
  /** By system id. */
  readonly power: Readonly<Record<string, RawParameters | undefined>>;
  readonly raids: ReadonlyMap<string, readonly RawRaid[]>;
  readonly volumeGroups: ReadonlyMap<string, readonly RawVolumeGroup[]>;
  readonly bcaches: ReadonlyMap<string, readonly RawBcache[]>;
  /** The addresses that users have reserved, those of DNS records among them. */
  readonly ipAddresses: readonly RawAddress[];
  /** By the id of the VM host. */
  readonly vmHostParameters: ReadonlyMap<string, RawParameters>;
  /** By the id of the boot source. */
  readonly selections: ReadonlyMap<string, readonly RawSelection[]>;
  /** By name. A name that this MAAS does not know is absent. */
  readonly settings: ReadonlyMap<string, unknown>;
}
