import type { KindName } from '../../lib/model/kind';

/** An object to create in the campus estate, to edit in every way, and to delete. */
export interface Sample {
  readonly kind: KindName;
  readonly key: string;
  /** What it is created with. Left out, the object is there already, or `prepare` makes it. */
  readonly attrs?: Record<string, unknown>;
  readonly prepare?: (send: (method: any, path: string, form?: any) => Promise<any>) => Promise<unknown>;
  /** The value to set, where text, a flag or a number that the schema accepts will not do. */
  readonly values?: Record<string, unknown>;
  /** Attributes to try, where other samples of the kind try the rest. */
  readonly only?: RegExp;
  /** `ATTRIBUTE`, `clear ATTRIBUTE` or `delete`, each with the reason not to try it. */
  readonly skip?: Record<string, string>;
  /** Differences, as `KIND KEY ATTRIBUTE`, that MAAS makes besides the one asked for. */
  readonly sideEffects?: RegExp;
}

export const LINES = 'First: é & "co" + 100%\n  second = line';
const KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFJ0ZXN0LWtleS1mb3ItdGhlLXdyaXRlLXN3ZWVwLTAx ops@desk';
/** The Ready machine `spare-arm`. */
const SPARE = 'nodes/6qk48p';

const annotations = { team: 'db', 'a.b': LINES };
const certificate = (body: string): string =>
  `-----BEGIN CERTIFICATE-----\n${body}\n-----END CERTIFICATE-----`;

const script = (body: string, description: string): string =>
  `#!/bin/sh\n# --- Start MAAS 1.0 script metadata ---\n# name: sweep\n# script_type: testing\n# description: ${description}\n# --- End MAAS 1.0 script metadata ---\n${body}\n`;

const addDisks = (send: any, ...names: string[]): Promise<number[]> =>
  names.reduce(async (ids: Promise<number[]>, name) => {
    const form = { name, size: 100e9, block_size: 512, id_path: `/dev/${name}` };
    return [...(await ids), (await send('POST', `${SPARE}/blockdevices/`, form)).id];
  }, Promise.resolve([]));

const addNics = async (send: any, ...numbers: number[]): Promise<void> => {
  for (const number of numbers) {
    const form = { name: `eth${number}`, mac_address: `52:54:00:aa:01:0${number}`, vlan: 5002 };
    await send('POST', `${SPARE}/interfaces/?op=create_physical`, form);
  }
};

const placement = { pool: 'k8s', zone: 'rack-a', domain: 'campus.example' };
const NOT_DEPLOYED = 'only a deployed machine can be locked';

export const SAMPLES: Sample[] = [
  { kind: 'zone', key: 'sweep', attrs: { name: 'sweep one', description: LINES } },
  { kind: 'pool', key: 'sweep', attrs: { name: 'sweep one', description: LINES } },
  { kind: 'tag', key: 'sweep', attrs: { name: 'sweep', comment: LINES }, values: { definition: '//node' } },
  {
    kind: 'user',
    key: 'sweep',
    attrs: { name: 'sweep', email: 'a@example.com', admin: true, password: { variable: 'secret' } },
  },
  { kind: 'sshKeys', key: 'sweep', attrs: { keys: [KEY] } },
  { kind: 'space', key: 'sweep', attrs: { name: 'sweep', description: LINES } },
  {
    kind: 'fabric',
    key: 'sweep',
    attrs: { name: 'sweep' },
    values: { classType: '10g' },
    sideEffects: /^vlan \S+\/0 /,
  },
  { kind: 'vlan', key: 'core/77', attrs: { vid: 77 }, values: { name: 'other', space: 'oob' } },
  {
    kind: 'subnet',
    key: 'sweep',
    attrs: {
      name: 'sweep',
      cidr: '10.77.0.0/24',
      managed: false,
      allowDns: false,
      disabledBootArchitectures: ['pxe', 'uefi_amd64_tftp'],
    },
    values: {
      cidr: '10.77.0.0/23',
      vlan: 'core/40',
      gatewayIp: '10.77.0.1',
      dnsServers: ['10.77.0.3', '10.77.0.2'],
      disabledBootArchitectures: ['ipxe', 'pxe'],
    },
  },
  {
    kind: 'ipRange',
    key: 'ceph/sweep',
    attrs: { type: 'reserved', start: '10.20.0.200', end: '10.20.0.210' },
    values: { type: 'dynamic', start: '10.20.0.201', end: '10.20.0.211' },
    skip: { 'clear comment': 'MAAS cannot' },
  },
  {
    kind: 'staticRoute',
    key: 'sweep',
    attrs: { source: 'pxe', destination: 'ceph', gatewayIp: '10.10.0.1' },
    values: { destination: 'bmc', gatewayIp: '10.10.0.9' },
    skip: { source: 'the gateway must move with it' },
  },
  {
    kind: 'reservedIp',
    key: 'pxe/sweep',
    attrs: { ip: '10.10.2.5', mac: '52:54:00:aa:00:05', comment: 'kept' },
    values: { ip: '10.10.2.6', mac: '52:54:00:aa:00:06', comment: 'other' },
  },
  { kind: 'dhcp', key: 'core/40', attrs: { relay: 'fabric-0/0' }, only: /^$/ },
  {
    kind: 'domain',
    key: 'sweep',
    attrs: { name: 'sweep.example', ttl: 60 },
    skip: { isDefault: 'it changes another domain' },
  },
  {
    kind: 'dnsRecord',
    key: 'campus.example/sweep',
    attrs: { name: 'sweep', type: 'A/AAAA', data: '10.10.0.7' },
    values: { data: '10.10.0.8 10.10.0.9' },
    sideEffects: /^userReservedIp \S+ missing$/,
  },
  // This name has MX records, which must outlast its addresses.
  {
    kind: 'dnsRecord',
    key: 'campus.example/mail',
    attrs: { name: 'mail', type: 'A/AAAA', data: '10.10.0.7', ttl: 5 },
    values: { data: '10.10.0.10 10.10.0.11' },
  },
  {
    kind: 'dnsRecord',
    key: 'campus.example/note',
    attrs: { name: 'note', type: 'TXT', data: 'a b' },
    values: { data: 'c=d + e' },
  },
  {
    kind: 'setting',
    key: 'kernel_opts',
    values: { value: 'quiet a=b' },
    skip: { name: 'another name is another setting' },
  },
  {
    kind: 'repository',
    key: 'sweep',
    attrs: { name: 'sweep', url: 'http://mirror.example.com/a', arches: ['amd64'] },
    values: {
      url: 'http://mirror.example.com/b',
      arches: ['amd64', 'arm64'],
      distributions: ['jammy', 'noble'],
      components: ['main', 'universe'],
      disabledPockets: ['backports', 'updates'],
    },
    skip: { disabledComponents: 'it is for the Ubuntu archives' },
  },
  {
    kind: 'repository',
    key: 'ports_archive',
    only: /^disabled/,
    values: { disabledComponents: ['multiverse', 'universe'], disabledPockets: ['backports', 'updates'] },
    skip: { delete: 'MAAS keeps its archives' },
  },
  {
    kind: 'script',
    key: 'sweep',
    attrs: { name: 'sweep', content: script('true', 'one'), type: 'commissioning', description: 'Ours' },
    values: {
      content: script('  echo "a+b"\n', 'two'),
      type: 'release',
      title: 'Other',
      tags: ['noauto', 'x'],
      hardwareType: 'storage',
      parallel: 'any',
      timeoutSeconds: 335,
      forHardware: ['pci:8086:1918'],
      packages: '{"apt":["a"]}',
    },
  },
  {
    kind: 'bootSource',
    key: 'sweep',
    attrs: { url: 'http://a.example.com/', keyringData: 'AAH+/w0KCg==' },
    values: { url: 'http://b.example.com/', keyringData: 'mQINBA==' },
    only: /^(url|keyringData)$/,
    skip: { 'clear keyringData': 'a source needs one of the two keyrings' },
  },
  {
    kind: 'bootSource',
    key: 'sweep-2',
    attrs: { url: 'http://c.example.com/', keyringFilename: '/a.gpg' },
    values: { keyringFilename: '/b.gpg' },
    only: /^keyringFilename$/,
    skip: { 'clear keyringFilename': 'a source needs one of the two keyrings' },
  },
  {
    kind: 'bootSelection',
    key: 'images.maas.io/jammy',
    attrs: { release: 'jammy' },
    values: { release: 'focal', arches: ['amd64', 'arm64'], subarches: ['generic'], labels: ['stable'] },
    skip: { os: 'the source has only Ubuntu' },
  },
  {
    kind: 'machine',
    key: 'sweep',
    attrs: { group: 'default', hostname: 'sweep', mac: '52:54:00:aa:00:01', description: LINES },
    values: {
      ...placement,
      tags: ['control-plane', 'worker'],
      architecture: 'arm64/generic',
      minKernel: 'ga-24.04',
      power: { type: 'redfish', address: '10.30.0.99', user: 'root', password: { variable: 'secret' } },
    },
    skip: {
      locked: NOT_DEPLOYED,
      annotations: NOT_DEPLOYED,
      specialFilesystems: 'it is not Ready',
      isDpu: 'it has no HWE kernel',
      kernelCrashDump: 'it has too little memory',
    },
    sideEffects: /^interface sweep\//,
  },
  {
    kind: 'machine',
    key: 'spare-arm',
    only: /^(specialFilesystems|isDpu)$/,
    values: {
      specialFilesystems: [
        { fsType: 'tmpfs', mountPoint: '/a', mountOptions: 'size=1G' },
        { fsType: 'ramfs', mountPoint: '/b' },
      ],
    },
    skip: { delete: 'other samples use it' },
    sideEffects: /^machine spare-arm minKernel$/,
  },
  {
    kind: 'machine',
    key: 'cp-2',
    only: /^(locked|description|annotations|kernelCrashDump)$/,
    values: { annotations },
    skip: { delete: 'it is deployed' },
  },
  {
    kind: 'interface',
    key: 'spare-arm/eth0',
    attrs: { name: 'eth0', mac: '52:54:00:aa:01:00', tags: ['a', 'b'] },
    values: { mac: '52:54:00:aa:01:09', vlan: 'core/20', mtu: 1400, tags: ['c', 'd'] },
    only: /^(?!bond|bridge)/,
  },
  {
    kind: 'interface',
    key: 'spare-arm/bond0',
    prepare: (send) => addNics(send, 1, 2),
    attrs: {
      name: 'bond0',
      type: 'bond',
      parents: ['eth1', 'eth2'],
      vlan: 'core/0',
      bondMode: '802.3ad',
      bondMiimon: 50,
    },
    values: { bondMode: 'active-backup', bondLacpRate: 'slow', bondXmitHashPolicy: 'layer3+4' },
    only: /^(bond|name)/,
  },
  {
    kind: 'interface',
    key: 'spare-arm/br0',
    prepare: (send) => addNics(send, 3),
    attrs: { name: 'br0', type: 'bridge', parents: ['eth3'], vlan: 'core/0' },
    values: { bridgeType: 'ovs' },
    only: /^(bridge|name)/,
  },
  {
    kind: 'interface',
    key: 'spare-arm/eth4.14',
    prepare: (send) => addNics(send, 4),
    attrs: { name: 'eth4.14', type: 'vlan', parents: ['eth4'], vlan: 'core/14' },
    values: { tags: ['c', 'd'] },
    only: /^(tags|acceptRa)$/,
  },
  {
    kind: 'link',
    key: 'worker-2/eno2/pxe',
    attrs: { subnet: 'pxe', mode: 'static', ip: '10.10.2.9' },
    sideEffects: /^machine worker-2 ip$/,
  },
  {
    kind: 'disk',
    key: 'spare-arm/sdb',
    prepare: (send) => addDisks(send, 'sdb'),
    values: { blockSize: 4096, idPath: '/dev/other', tags: ['a', 'b'] },
  },
  {
    kind: 'raid',
    key: 'spare-arm/md0',
    values: { fsType: 'xfs' },
    prepare: async (send) =>
      send('POST', `${SPARE}/raids/`, {
        name: 'md0',
        level: 'raid-1',
        block_devices: await addDisks(send, 'sdc', 'sdd'),
      }),
  },
  {
    kind: 'logicalVolume',
    key: 'spare-arm/vg0/data',
    values: { fsType: 'xfs' },
    prepare: async (send) => {
      const { id } = await send('POST', `${SPARE}/volume-groups/`, {
        name: 'vg0',
        block_devices: await addDisks(send, 'sde'),
      });
      await send('POST', `${SPARE}/volume-group/${id}/?op=create_logical_volume`, {
        name: 'data',
        size: 10e9,
      });
    },
  },
  {
    kind: 'volumeGroup',
    key: 'spare-arm/vg1',
    prepare: async (send) =>
      send('POST', `${SPARE}/volume-groups/`, { name: 'vg1', block_devices: await addDisks(send, 'sdf') }),
  },
  {
    kind: 'device',
    key: 'sweep',
    attrs: { hostname: 'sweep', macs: ['52:54:00:aa:02:01', '52:54:00:aa:02:02'] },
    values: {
      ...placement,
      annotations,
      tags: ['worker'],
      machine: 'cp-2',
      nics: [
        { name: 'eth1', mac: '52:54:00:aa:02:01', ips: ['10.10.2.8'] },
        { name: 'eth0', mac: '52:54:00:aa:02:02' },
      ],
    },
    sideEffects: /^device sweep ips$/,
  },
  {
    kind: 'device',
    key: 'child',
    prepare: (send) =>
      send('POST', 'devices/', { hostname: 'child', mac_addresses: '52:54:00:aa:02:03', parent: 'nbaabd' }),
    values: { ...placement, machine: 'cp-2' },
    only: /^(?!nics|tags|annotations)/,
  },
  {
    kind: 'dhcpSnippet',
    key: 'sweep',
    attrs: { name: 'sweep', value: 'option a 1;\n  option b 2;\n', enabled: false },
    values: { value: '  option c 3;\n\n', subnet: 'pxe', machine: 'fresh' },
    // MAAS takes a snippet only for a machine that it has never commissioned.
    prepare: (send) =>
      send('POST', 'machines/', {
        hostname: 'fresh',
        architecture: 'amd64/generic',
        power_type: 'manual',
        mac_addresses: '02:00:00:00:0f:01',
        commission: false,
      }),
    sideEffects: /^dhcpSnippet sweep subnet$/,
  },
  {
    kind: 'vm',
    key: 'vm-1',
    values: { ...placement, tags: ['worker'] },
    skip: { locked: NOT_DEPLOYED, annotations: NOT_DEPLOYED },
  },
  { kind: 'userReservedIp', key: 'pxe/sweep', attrs: { ip: '10.10.2.15' }, values: { ip: '10.10.2.16' } },
  {
    kind: 'sslKey',
    key: 'sweep',
    attrs: { certificate: certificate('AAAA') },
    values: { certificate: certificate('BBBB') },
  },
  {
    kind: 'licenseKey',
    key: 'sweep',
    attrs: { os: 'windows', release: 'win2022', licenseKey: { variable: 'secret' } },
    values: { licenseKey: { variable: 'other' } },
  },
  {
    kind: 'bcache',
    key: 'spare-arm/bcache0',
    prepare: (send) => addDisks(send, 'sdg', 'sdh'),
    attrs: {
      name: 'bcache0',
      backing: 'sdg',
      cache: 'sdh',
      cacheMode: 'writeback',
      fsType: 'xfs',
      mountPoint: '/srv',
    },
    values: { cacheMode: 'writearound' },
  },
  {
    kind: 'vmHost',
    key: 'kvm-1',
    values: { ...placement, tags: ['a', 'b'], macvlanMode: 'vepa' },
    sideEffects: /^vm vm-1 missing$/,
  },
];
