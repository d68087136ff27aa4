/** A reply for each request path under `api/2.0/`, as in `recordings/maas`. */
export type EstateFile = Record<string, unknown>;

export type Json = Record<string, unknown>;

// Rows carry MAAS's field names and point at each other, so that an edit shows in every embedded copy.
// A recorded field that is not declared here rides along unchanged. Arrays and plain values that came
// from an estate file are replaced, never edited, since the caller still owns that file.

export interface Fabric {
  id: number;
  name: string;
  class_type: string | null;
}

/** A zone, a resource pool or a space. */
export interface Named {
  id: number;
  name: string;
  description: string;
}

export interface Vlan {
  id: number;
  vid: number;
  name: string | null;
  mtu: number;
  dhcp_on: boolean;
  external_dhcp: string | null;
  primary_rack: string | null;
  secondary_rack: string | null;
  fabric: Fabric;
  space: Named | null;
  relay_vlan: Vlan | null;
}

export interface Subnet {
  id: number;
  name: string;
  description: string;
  cidr: string;
  vlan: Vlan;
  gateway_ip: string | null;
  dns_servers: string[];
  rdns_mode: number;
  allow_dns: boolean;
  allow_proxy: boolean;
  managed: boolean;
  active_discovery: boolean;
  disabled_boot_architectures: string[];
}

export interface IpRange {
  id: number;
  type: string;
  start_ip: string;
  end_ip: string;
  comment: string;
  subnet: Subnet;
  user: User | null;
}

export interface StaticRoute {
  id: number;
  source: Subnet;
  destination: Subnet;
  gateway_ip: string;
  metric: number;
}

/** A NIC's link, a BMC's address, or an address that a user reserved. They share one id sequence. */
export interface Address {
  id: number;
  mode: 'auto' | 'dhcp' | 'static' | 'link_up' | 'reserved';
  ip: string | null;
  subnet: Subnet | null;
  nic?: Nic;
  owner?: User;
  created?: string;
}

export interface ReservedIp {
  id: number;
  ip: string;
  mac_address: string;
  comment: string;
  subnet: Subnet;
}

export interface DhcpSnippet {
  id: number;
  name: string;
  value: string;
  description: string;
  enabled: boolean;
  history: { id: number; value: string; created: string }[];
  node: Node | null;
  subnet: Subnet | null;
}

export interface Domain {
  id: number;
  name: string;
  ttl: number | null;
  authoritative: boolean;
  is_default: boolean;
  resource_record_count: number;
}

export interface DnsName {
  id: number;
  name: string;
  domain: Domain;
  address_ttl: number | null;
  addresses: Address[];
}

export interface DnsRecord {
  id: number;
  owner: DnsName;
  rrtype: string;
  rrdata: string;
  ttl: number | null;
}

export interface Tag {
  name: string;
  comment: string;
  definition: string;
  kernel_opts: string;
}

export interface User {
  username: string;
  email: string;
  is_local: boolean;
  is_superuser: boolean;
}

export interface SshKey {
  id: number;
  key: string;
  keysource: string | null;
  owner: User;
}

export interface Repository {
  id: number;
  name: string;
  url: string;
  key: string;
  enabled: boolean;
  disable_sources: boolean;
}

export interface Script {
  id: number;
  name: string;
  default: boolean;
  tags: string[];
  history: { id: number; comment: string | null; created: string; data?: string }[];
}

export interface BootSource {
  id: number;
  url: string;
  keyring_filename: string;
  keyring_data: string;
  created: string;
  updated: string;
}

export interface Selection {
  id: number;
  boot_source_id: number;
  os: string;
  release: string;
  arches: string[];
  subarches: string[];
  labels: string[];
}

export interface Image {
  id: number;
  name: string;
  architecture: string;
  type: string;
}

export interface Nic {
  id: number;
  node: Node;
  name: string;
  type: string;
  mac_address: string;
  enabled: boolean;
  link_connected: boolean;
  params: Json;
  tags: string[];
  vlan: Vlan | null;
  parents: Nic[];
  links: Address[];
}

export interface Filesystem {
  fstype: string;
  label: string | null;
  uuid: string;
  mount_point: string | null;
  mount_options: string | null;
}

export interface Partition {
  id: number;
  type: 'partition';
  disk: Disk;
  uuid: string;
  size: number;
  bootable: boolean;
  tags: string[];
  filesystem: Filesystem | null;
}

export interface Disk {
  id: number;
  type: 'physical' | 'virtual';
  node: Node;
  name: string;
  uuid: string | null;
  size: number;
  block_size: number;
  model: string | null;
  serial: string | null;
  id_path: string | null;
  tags: string[];
  filesystem: Filesystem | null;
  partition_table_type: string | null;
  partitions: Partition[];
}

export type Volume = Disk | Partition;

/** A RAID, volume group, bcache or cache set: it consumes volumes and offers virtual disks. */
export interface DiskGroup {
  id: number;
  kind: 'raid' | 'volume-group' | 'bcache' | 'bcache-cache-set';
  node: Node;
  name: string;
  uuid?: string;
  members: Volume[];
  spares: Volume[];
  disks: Disk[];
  level?: string;
  cacheMode?: string;
  cacheSet?: DiskGroup;
}

/** The plain values of a node's reply. Devices and controllers lack some of them. */
export interface NodeFields extends Json {
  system_id: string;
  hostname: string;
  node_type: number;
  description: string;
  architecture?: string | null;
  status?: number;
  status_name?: string;
  owner?: string | null;
  locked?: boolean;
  osystem?: string;
  distro_series?: string;
  power_type?: string;
  cpu_count?: number;
  memory?: number;
}

/** A machine, device or controller. */
export interface Node {
  fields: NodeFields;
  domain: Domain;
  zone: Named;
  pool?: Named;
  tags: Tag[];
  nics: Nic[];
  disks: Disk[];
  groups: DiskGroup[];
  power: Json;
  gatewayLinks: { ipv4?: number | null; ipv6?: number | null };
  bootNic?: Nic;
  bootDisk?: Disk;
  bmcAddress?: Address;
  /** The VM host that runs this machine. */
  pod?: Pod;
  /** Where `mark_fixed` and leaving rescue mode go back to. */
  previousStatus?: string;
}

export interface Resources {
  cores: number;
  memory: number;
  local_storage: number;
}

export interface Pod {
  id: number;
  name: string;
  type: string;
  zone: Named;
  pool: Named;
  tags: string[];
  total: Resources;
  used: Resources;
  cpu_over_commit_ratio: number;
  memory_over_commit_ratio: number;
  default_macvlan_mode: string | null;
  host: { system_id: string | null; __incomplete__: true };
  parameters: Json;
}

/** Something that MAAS did to a server, and not merely to its record. */
export interface HardwareAction {
  action: 'commission' | 'deploy' | 'release' | 'erase' | 'power' | 'rescue' | 'destroy';
  systemId: string;
  hostname: string;
  /** Whether the server had an installed system in service. */
  wasRunning: boolean;
}

export interface SslKey {
  id: number;
  key: string;
}

export interface LicenseKey {
  osystem: string;
  distro_series: string;
  license_key: string;
}
