/** Two editions of a configuration for the `campus` estate, which write every type but the boot source. */

type Entry = [type: string, name: string, first: object, changes?: object];

const base64 = (text: string) => Buffer.from(text).toString('base64');
const script = (title: string) =>
  base64(
    [
      '#!/bin/sh',
      '# --- Start MAAS 1.0 script metadata ---',
      '# name: check-fans',
      `# title: ${title}`,
      '# script_type: testing',
      '# --- End MAAS 1.0 script metadata ---',
      '',
    ].join('\n'),
  );

const SSH_KEY =
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f ops@example';
const SPARE = '6qk48p';

const disk = (name: string, more = {}, changes = {}): Entry => [
  'block_device',
  name,
  { machine: SPARE, name, id_path: `/dev/disk/by-id/${name}`, size_gigabytes: 100, ...more },
  changes,
];
const diskId = (name: string) => `\${maas_block_device.${name}.id}`;
const nic = (index: number, changes = {}): Entry => [
  'network_interface_physical',
  `eth${index}`,
  { machine: SPARE, name: `eth${index}`, mac_address: `52:54:00:aa:00:0${index}`, vlan: 5002 },
  changes,
];
const range = (start: number, more = {}) => ({
  type: 'reserved',
  start_ip: `10.50.0.${start}`,
  end_ip: `10.50.0.${start + 5}`,
  ...more,
});

const RECORDS: Entry[] = [
  ['fabric', 'it', { name: 'edge' }, { name: 'rim' }],
  ['space', 'it', { name: 'dmz' }, { name: 'outer' }],
  ['vlan', 'it', { fabric: '${maas_fabric.it.id}', vid: 50 }, { mtu: 9000, space: '${maas_space.it.name}' }],
  [
    'subnet',
    'it',
    {
      cidr: '10.50.0.0/24',
      fabric: '${maas_fabric.it.id}',
      vlan: '50',
      name: 'edge',
      ip_ranges: [range(10)],
    },
    { dns_servers: ['10.50.0.2', '10.50.0.3'], ip_ranges: [range(10), range(20, { comment: 'switches' })] },
  ],
  [
    'subnet_ip_range',
    'it',
    { subnet: '10.20.0.0/24', type: 'dynamic', start_ip: '10.20.0.200', end_ip: '10.20.0.220' },
    { comment: 'installers' },
  ],
  [
    'vlan_dhcp',
    'it',
    { fabric: 1, vlan: 20, relay_vlan: 5001, ip_ranges: ['${maas_subnet_ip_range.it.id}'], subnets: [4] },
  ],
  ['static_route', 'it', { source: 'edge', destination: 'ceph', gateway_ip: '10.50.0.1' }, { metric: 5 }],
  ['dns_domain', 'it', { name: 'edge.example', ttl: 60 }, { authoritative: true, ttl: undefined }],
  ['dns_record', 'address', { type: 'A/AAAA', fqdn: 'www.edge.example', data: '10.50.0.80' }, { ttl: 30 }],
  ['dns_record', 'text', { type: 'TXT', name: 'note', domain: 'edge.example', data: 'one' }, { data: 'two' }],
  ['zone', 'it', { name: 'edge' }, { name: 'rim', description: 'Far away' }],
  ['resource_pool', 'it', { name: 'edge', description: 'Near' }, { description: 'Far' }],
  ['tag', 'it', { name: 'edge', machines: ['cp-2', 'cp-3'] }, { comment: 'Fewer', machines: ['cp-3'] }],
  [
    'user',
    'it',
    { name: 'robot', password: 'invented', email: 'robot@example.com', transfer_to_user: 'admin' },
    { is_admin: true },
  ],
  ['ssh_keys', 'it', { keys: [SSH_KEY] }],
  ['configuration', 'it', { key: 'kernel_opts', value: 'quiet' }, { value: 'console=ttyS0' }],
  [
    'package_repository',
    'it',
    { name: 'tools', url: 'http://tools.example/', enabled: true, components: ['main', 'extra'] },
    { arches: ['amd64', 'arm64'], distributions: ['noble'] },
  ],
  ['node_script', 'it', { script: script('Fans') }, { script: script('All fans') }],
  [
    'boot_source_selection',
    'it',
    { boot_source: 1, os: 'ubuntu', release: 'focal', arches: ['amd64'] },
    { arches: ['amd64', 'arm64'] },
  ],
  [
    'device',
    'it',
    { hostname: 'pdu-b', network_interfaces: [{ mac_address: '52:54:00:bb:00:01' }] },
    { zone: 'rack-a', network_interfaces: [{ mac_address: '52:54:00:bb:00:02' }] },
  ],
];

const HARDWARE: Entry[] = [
  nic(1),
  nic(2),
  nic(3, { mtu: 1400, tags: ['slow', 'spare'] }),
  [
    'network_interface_bond',
    'it',
    { machine: SPARE, name: 'bond0', parents: ['eth1', 'eth2'], bond_mode: '802.3ad', vlan: 5002 },
    { bond_miimon: 200 },
  ],
  [
    'network_interface_vlan',
    'it',
    { machine: SPARE, parent: 'bond0', fabric: '1', vlan: 5004 },
    { tags: ['tenant'] },
  ],
  [
    'network_interface_bridge',
    'it',
    { machine: SPARE, name: 'br0', parent: 'bond0.14' },
    { bridge_stp: true },
  ],
  [
    'network_interface_link',
    'it',
    {
      machine: SPARE,
      network_interface: 'br0',
      subnet: '10.88.88.0/24',
      mode: 'STATIC',
      ip_address: '10.88.88.77',
    },
    { default_gateway: true },
  ],
  [
    'network_interface_tag',
    'it',
    { machine: SPARE, interface_id: 24, tags: ['pxe', 'one'] },
    { tags: ['pxe', 'two'] },
  ],
  disk(
    'sdb',
    { partitions: [{ size_gigabytes: 10, fs_type: 'ext4', mount_point: '/srv', tags: ['data'] }] },
    { tags: ['fast'], partitions: [{ size_gigabytes: 20, fs_type: 'ext4' }, { size_gigabytes: 5 }] },
  ),
  ...['sdc', 'sdd', 'sde', 'sdf', 'sdg'].map((name) => disk(name)),
  ['block_device_tag', 'it', { machine: SPARE, block_device_id: 17, tags: ['boot'] }, { tags: ['root'] }],
  [
    'raid',
    'it',
    {
      machine: SPARE,
      name: 'md0',
      level: '1',
      block_devices: [diskId('sdc'), diskId('sdd')],
      fs_type: 'ext4',
    },
    { spare_devices: [diskId('sde')], mount_point: '/data' },
  ],
  [
    'volume_group',
    'it',
    { machine: SPARE, name: 'vg0', block_devices: [diskId('sdf')] },
    { block_devices: [diskId('sdf'), diskId('sdg')] },
  ],
  [
    'logical_volume',
    'it',
    { machine: SPARE, name: 'lv0', volume_group: '${maas_volume_group.it.id}', size_gigabytes: 10 },
    { fs_type: 'xfs', mount_point: '/var' },
  ],
];

const SERVERS: Entry[] = [
  [
    'vm_host',
    'it',
    {
      type: 'virsh',
      name: 'kvm-2',
      power_address: 'qemu+ssh://10.10.0.99/system',
      cpu_over_commit_ratio: 1.1,
    },
    { tags: ['big', 'virsh', 'pod-console-logging'], zone: 'rack-a' },
  ],
  [
    'vm_host_machine',
    'it',
    {
      vm_host: '${maas_vm_host.it.id}',
      hostname: 'vm-2',
      cores: 2,
      memory: 2048,
      storage_disks: [{ size_gigabytes: 10 }],
    },
    { zone: 'rack-a' },
  ],
  [
    'machine',
    'it',
    {
      hostname: 'fresh',
      pxe_mac_address: '52:54:00:cc:00:01',
      power_type: 'ipmi',
      power_parameters: '{ "power_user": "<ops>", "power_address": "10.30.0.99", "retries": 3 }',
    },
    { zone: 'rack-a' },
  ],
  [
    'instance',
    'it',
    {
      allocate_params: { hostname: 'fresh' },
      deploy_params: { distro_series: 'noble', user_data: '#cloud-config\n' },
      network_interfaces: [{ name: '52:54:00:cc:00:01', subnet_cidr: '10.10.0.0/22' }],
    },
    { release_params: { comment: 'done' } },
  ],
];

export const GROUPS = { servers: SERVERS, records: RECORDS, hardware: HARDWARE };

/** Each resource depends on the one before it, so that MAAS hands out the same ids on every run. */
export function configuration(entries: Entry[], edition: 1 | 2) {
  const resource: Record<string, Record<string, object>> = {};
  let depends_on: string[] = [];
  for (const [type, name, first, changes] of entries) {
    (resource[`maas_${type}`] ??= {})[name] = { ...first, ...(edition === 2 && changes), depends_on };
    depends_on = [`maas_${type}.${name}`];
  }
  return { resource };
}

export const DATA_SOURCES = {
  boot_resources: { os: 'ubuntu', release: 'noble' },
  boot_source_selection: { boot_source: 1, os: 'ubuntu', release: 'noble' },
  configuration: { key: 'ntp_servers' },
  device: { hostname: 'pdu-a' },
  devices: {},
  fabric: { name: 'fabric-0' },
  machine: { hostname: 'cp-1' },
  machines: {},
  network_interface_physical: { machine: SPARE, name: 'eno1' },
  package_repository: { name: 'main_archive' },
  rack_controller: { hostname: 'infra-1' },
  rack_controllers: {},
  resource_pool: { name: 'default' },
  subnet: { cidr: '10.88.88.0/24' },
  vlan: { fabric: '1', vlan: '14' },
  vm_host: { name: 'kvm-1' },
  zone: { name: 'rack-a' },
};
