/** The fields of MAAS's replies that are used by name. Those only copied to state are not listed. */

export interface Named {
  id: number;
  name: string;
}

export interface Vlan extends Named {
  vid: number;
  fabric: string;
  fabric_id: number;
  primary_rack: string | null;
  secondary_rack: string | null;
  relay_vlan: Vlan | null;
}

export interface Subnet extends Named {
  cidr: string;
  vlan: Vlan;
}

export interface IpRange {
  id: number;
  type: string;
  start_ip: string;
  end_ip: string;
  subnet: Subnet;
}

export interface Nic extends Named {
  system_id: string;
  type: string;
  mac_address: string | null;
  effective_mtu: number;
  vlan: Vlan | null;
  parents: string[];
  tags: string[] | null;
  params: Record<string, unknown> | string;
  links: { id: number; ip_address?: string; subnet?: Subnet }[];
}

export interface Filesystem {
  fstype: string;
  label: string | null;
  mount_point: string | null;
  mount_options: string | null;
}

export interface Partition {
  id: number;
  size: number;
  filesystem: Filesystem | null;
}

export interface Disk extends Named {
  system_id: string;
  size: number;
  path: string;
  id_path: string | null;
  tags: string[];
  partitions: Partition[];
  filesystem: Filesystem | null;
}

export interface Node {
  system_id: string;
  hostname: string;
  fqdn: string;
  description: string;
  domain: Named | null;
  zone: Named | null;
  pool: Named | null;
  interface_set: Nic[];
}

export interface Machine extends Node {
  status_name: string;
  power_type: string;
  cpu_count: number;
  tag_names: string[];
  boot_interface: Nic | null;
  boot_disk: Disk | null;
  blockdevice_set: Disk[];
  pod: Named | null;
}

export interface VmHost extends Named {
  type: string;
  zone: Named | null;
  pool: Named | null;
  host: { system_id: string | null } | null;
  total: { cores: number; memory: number; local_storage: number };
}
