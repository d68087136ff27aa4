import type { Store } from './store';
import type { Json, NodeFields } from './types';

const HARDWARE_INFO = Object.fromEntries(
  `chassis_serial chassis_type chassis_vendor chassis_version cpu_model mainboard_firmware_date
  mainboard_firmware_vendor mainboard_firmware_version mainboard_product mainboard_serial mainboard_vendor
  mainboard_version system_family system_product system_serial system_sku system_vendor system_version`
    .split(/\s+/)
    .map((key) => [key, 'Unknown']),
);

const NO_RESULTS: Json = Object.fromEntries(
  'commissioning testing cpu_test interface_test memory_test network_test other_test storage_test'
    .split(' ')
    .flatMap((kind): [string, unknown][] => [
      [`${kind}_status`, -1],
      [`${kind}_status_name`, 'Unknown'],
    ]),
);

const RACK_SERVICES = [
  'rackd',
  'dhcpd',
  'dhcpd6',
  'tftp',
  'http',
  'ntp_rack',
  'proxy_rack',
  'syslog_rack',
  'agent',
];

export const COMMISSIONING_PENDING = { commissioning_status: 0, commissioning_status_name: 'Pending' };
export const COMMISSIONING_PASSED = { commissioning_status: 2, commissioning_status_name: 'Passed' };

const identity = (
  store: Store,
  hostname: string,
): Pick<NodeFields, 'system_id' | 'hostname' | 'description'> => ({
  system_id: store.newSystemId(hostname),
  hostname,
  description: '',
});

const COMPUTER: Json = {
  ...NO_RESULTS,
  architecture: 'amd64/generic',
  cpu_count: 0,
  cpu_speed: 0,
  memory: 0,
  swap_size: null,
  hardware_info: HARDWARE_INFO,
  hardware_uuid: null,
  current_commissioning_result_id: null,
  current_installation_result_id: null,
  current_testing_result_id: null,
  osystem: '',
  distro_series: '',
  power_state: 'unknown',
  power_type: '',
  status_action: null,
};

const OWNABLE: Json = {
  address_ttl: null,
  owner: null,
  owner_data: {},
  workload_annotations: {},
  parent: null,
};

export const machineFields = (store: Store, hostname: string): NodeFields => ({
  ...COMPUTER,
  ...OWNABLE,
  ...identity(store, hostname),
  ...(store.since(6) && { is_dpu: false, enable_kernel_crash_dump: false, error_description: '' }),
  node_type: 0,
  node_type_name: 'Machine',
  status: 0,
  status_name: 'New',
  status_message: null,
  bios_boot_method: null,
  disable_ipv4: false,
  enable_hw_sync: false,
  ephemeral_deploy: false,
  hwe_kernel: null,
  min_hwe_kernel: '',
  last_sync: null,
  next_sync: null,
  sync_interval: null,
  locked: false,
  netboot: true,
  numanode_set: [],
  special_filesystems: [],
  virtualmachine_id: null,
});

export const sizeFields = (cores: number, memory: number): Json => ({
  cpu_count: cores,
  memory,
  numanode_set: [{ index: 0, memory, cores: [...Array(cores).keys()], hugepages_set: [] }],
});

export const deviceFields = (store: Store, hostname: string): NodeFields => ({
  ...OWNABLE,
  ...identity(store, hostname),
  node_type: 1,
  node_type_name: 'Device',
});

export const rackFields = (store: Store, hostname: string): NodeFields => ({
  ...COMPUTER,
  ...identity(store, hostname),
  node_type: 2,
  node_type_name: 'Rack controller',
  version: store.version.version,
  service_set: RACK_SERVICES.map((name) => ({ name, status: 'unknown', status_info: '' })),
});
