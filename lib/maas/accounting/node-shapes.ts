// The shapes of machines, devices, controllers and VM hosts, and of their parts.
import type { RawBcache, RawMachine, RawNode } from '../replies';
import { lostAs, type Shape, type Test } from './shape';

const STATUSES =
  'commissioning testing cpu_test interface_test memory_test network_test other_test storage_test'
    .split(' ')
    .map((kind) => `${kind}_status ${kind}_status_name`)
    .join(' ');

const RESULTS = lostAs(
  'results',
  'current_commissioning_result_id current_installation_result_id current_testing_result_id',
);
const NODE_COPIES = { domain: 'domain', zone: 'zone' };

const isNotDefault: Test = (place: { name: string; is_default?: boolean }) =>
  !place.is_default && place.name !== 'default';

const isNoPhysicalMachine: Test = (parent: string | null, _, { machines }) =>
  Boolean(parent) && !machines.some(({ system_id, pod }) => system_id === parent && !pod);

const hasUnusedCacheSet: Test = (sets: RawMachine['cache_sets'], { system_id }, { bcaches }) => {
  const used = bcaches.get(system_id as RawNode['system_id']) ?? [];
  return (sets ?? []).some(({ id }) => !used.some(({ cache_set }: RawBcache) => cache_set.id === id));
};

const controller: Shape = {
  recorded: 'system_id hostname interface_set',
  derived: 'fqdn ip_addresses node_type node_type_name',
  volatile: `${STATUSES} power_state status_action service_set version osystem distro_series`,
  notKept: {
    ...RESULTS,
    ...lostAs('hardware', 'architecture cpu_count cpu_speed memory hardware_info hardware_uuid'),
    ...lostAs('controllerSettings', 'zone domain description tag_names power_type swap_size'),
  },
  tests: {
    zone: isNotDefault,
    domain: isNotDefault,
    tag_names: (names: string[], _, { tags }) =>
      tags.some((tag) => !tag.definition && names.includes(tag.name)),
  },
  parts: { interface_set: 'interface' },
  copies: NODE_COPIES,
};

const DISK_LOSSES = { uuid: 'uuids', firmware_version: 'hardware', numa_node: 'hardware' } as const;
const DISK_DERIVED = 'system_id type path used_for used_size available_size';
const DISK_PARTS = { filesystem: 'filesystem', partitions: 'partition' };
const isMbr: Test = (type: string | null) => Boolean(type) && type !== 'GPT';

const filesystem = (label: 'recorded' | 'lost'): Shape => ({
  recorded: `fstype mount_point mount_options${label === 'recorded' ? ' label' : ''}`,
  notKept: { uuid: 'uuids', ...(label === 'lost' && { label: 'filesystemLabel' }) },
});

export const NODE_SHAPES: Readonly<Record<string, Shape>> = {
  machine: {
    recorded: `system_id hostname description architecture min_hwe_kernel hwe_kernel osystem distro_series status_name
      locked owner pool zone domain tag_names power_type cpu_count memory swap_size is_dpu ephemeral_deploy
      enable_hw_sync enable_kernel_crash_dump workload_annotations special_filesystems interface_set boot_interface
      default_gateways physicalblockdevice_set boot_disk pod`,
    derived: `fqdn ip_addresses node_type node_type_name status owner_data storage blockdevice_set
      virtualblockdevice_set raids volume_groups bcaches cache_sets parent virtualmachine_id disable_ipv4 netboot
      sync_interval`,
    volatile: `${STATUSES} power_state status_action status_message error_description last_sync next_sync
      bios_boot_method`,
    notKept: {
      ...RESULTS,
      ...lostAs('hardware', 'cpu_speed hardware_info hardware_uuid numanode_set'),
      address_ttl: 'addressTtl',
    },
    alsoLost: {
      virtualblockdevice_set: 'datastores',
      cache_sets: 'unusedCacheSet',
      physicalblockdevice_set: 'vmDisks',
    },
    tests: {
      virtualblockdevice_set: (disks: { used_for?: string }[]) =>
        disks.some(({ used_for }) => used_for?.includes('VMFS')),
      cache_sets: hasUnusedCacheSet,
      physicalblockdevice_set: (disks: unknown[], { pod }) => Boolean(pod) && disks.length > 0,
    },
    parts: {
      interface_set: 'interface',
      physicalblockdevice_set: 'disk',
      virtualblockdevice_set: 'virtualDisk',
      special_filesystems: 'filesystem',
      default_gateways: 'gateways',
    },
    copies: {
      ...NODE_COPIES,
      pool: 'pool',
      pod: 'vmHost',
      boot_interface: 'interface',
      boot_disk: 'disk',
      blockdevice_set: 'disk',
      raids: 'stub',
      volume_groups: 'stub',
      bcaches: 'stub',
      cache_sets: 'stub',
    },
  },
  gateways: { recorded: 'ipv4 ipv6', parts: { ipv4: 'gateway', ipv6: 'gateway' } },
  gateway: { recorded: 'link_id', derived: 'gateway_ip' },
  stub: { derived: 'system_id __incomplete__' },
  device: {
    recorded:
      'system_id hostname description zone domain owner parent tag_names workload_annotations interface_set',
    derived: 'fqdn ip_addresses node_type node_type_name owner_data',
    notKept: { address_ttl: 'addressTtl' },
    alsoLost: { parent: 'otherParent' },
    tests: { parent: isNoPhysicalMachine },
    parts: { interface_set: 'interface' },
    copies: NODE_COPIES,
  },
  controller,
  interface: {
    recorded: 'name type mac_address parents vlan params tags enabled links effective_mtu',
    derived: 'system_id children',
    volatile: 'discovered link_connected',
    notKept: lostAs(
      'hardware',
      'vendor product firmware_version interface_speed link_speed numa_node sriov_max_vf',
    ),
    parts: { links: 'link', params: 'interfaceParameters' },
    copies: { vlan: 'vlan' },
  },
  interfaceParameters: {
    // Where this is set, the effective MTU is recorded, which is the same unless a child interface raises it.
    derived: 'mtu',
    recorded: `accept_ra accept-ra bond_mode bond_miimon bond_updelay bond_downdelay bond_lacp_rate
      bond_num_grat_arp bond_xmit_hash_policy bridge_type bridge_stp bridge_fd`,
  },
  link: { recorded: 'mode ip_address subnet', copies: { subnet: 'subnet' } },
  disk: {
    recorded: 'name size block_size id_path model serial tags partitions filesystem',
    derived: DISK_DERIVED,
    notKept: { ...DISK_LOSSES, partition_table_type: 'partitionTable', storage_pool: 'vmDisks' },
    tests: { partition_table_type: isMbr },
    parts: DISK_PARTS,
  },
  virtualDisk: {
    recorded: 'name size filesystem',
    derived: `${DISK_DERIVED} block_size id_path model serial storage_pool partition_table_type`,
    notKept: { ...DISK_LOSSES, tags: 'virtualDiskTags', partitions: 'virtualDiskPartitions' },
    parts: DISK_PARTS,
  },
  partition: {
    recorded: 'size bootable filesystem',
    derived: 'system_id type path device_id used_for',
    notKept: { uuid: 'uuids', tags: 'partitionTags' },
    parts: { filesystem: 'partitionFilesystem' },
  },
  filesystem: filesystem('lost'),
  partitionFilesystem: filesystem('recorded'),
  raid: {
    recorded: 'name level devices spare_devices virtual_device',
    derived: 'system_id size human_size',
    notKept: { uuid: 'uuids' },
    copies: { devices: 'member', spare_devices: 'member', virtual_device: 'virtualDisk' },
  },
  volumeGroup: {
    recorded: 'name devices logical_volumes',
    derived: 'system_id size used_size available_size human_size human_used_size human_available_size',
    notKept: { uuid: 'uuids' },
    copies: { devices: 'member', logical_volumes: 'virtualDisk' },
  },
  bcache: {
    recorded: 'name cache_mode backing_device cache_set virtual_device',
    derived: 'system_id size human_size',
    notKept: { uuid: 'uuids' },
    copies: { backing_device: 'member', cache_set: 'cacheSet', virtual_device: 'virtualDisk' },
  },
  cacheSet: { recorded: 'cache_device', derived: 'system_id name', copies: { cache_device: 'member' } },
  // A disk, a partition or a RAID, which its machine lists too.
  member: {
    derived: `${DISK_DERIVED} name size block_size id_path model serial tags partitions filesystem uuid bootable
      device_id firmware_version numa_node partition_table_type storage_pool`,
  },
  vmHost: {
    recorded:
      'name type host pool zone tags cpu_over_commit_ratio memory_over_commit_ratio default_macvlan_mode',
    volatile: 'architectures capabilities version total used available',
    notKept: { storage_pools: 'vmHostDetails' },
    copies: { host: 'stub', pool: 'pool', zone: 'zone' },
  },
};
