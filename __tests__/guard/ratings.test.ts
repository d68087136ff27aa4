import { exactAddressFor, isAllowed, RULES } from '../../lib/guard';
import { settingDefault } from '../../lib/maas';
import { kindOfResourceType, KINDS, providerAttributes } from '../../lib/model/kinds';
import { FELT_BY_SETTING } from '../../lib/model/kinds/settings-felt';
import schema from '../../sandbox/recordings/provider-schema';
import { loadEstate } from '../../sandbox/simulator';
import { create, readEstate, remove, resource, update } from './plans';

type Estate = Awaited<ReturnType<typeof readEstate>>;
let campus: Estate;
let odd: Estate;

beforeAll(async () => {
  campus = await readEstate(
    'campus-3.7',
    [
      ['POST', 'dnsresources/', { fqdn: 'store.campus.example', ip_addresses: '10.20.0.9' }],
      ['POST', 'reservedips/', { ip: '10.20.0.10', mac_address: '02:00:00:00:00:10' }],
      ['POST', 'dhcp-snippets/', { name: 'jumbo', value: 'option interface-mtu 9000;', subnet: 4 }],
    ],
    ['theme', 'node_timeout', 'remote_syslog'],
  );
  odd = await readEstate('odd');
});

const FLAGS = { allow_dns: true, allow_proxy: true, rdns_mode: 2 };
const PXE = { id: '1', cidr: '10.10.0.0/22', name: 'pxe', fabric: '0', vlan: '0', ...FLAGS };
const UNUSED = { id: '6', cidr: '10.40.0.0/31', name: '10.40.0.0/31', ...FLAGS };
const CP_2 = { id: '87n866', hostname: 'cp-2', power_type: 'ipmi', power_parameters: '{}', pool: 'k8s' };
const WWW = { id: '1', type: 'CNAME', fqdn: 'www.campus.example' };
const setting = (key: string, value: string) => [create('maas_configuration.a', { key, value })];
const power = (id: string, type: string, parameters: object, name = 'a') => {
  const { power: held } = (type === 'apc' ? odd : campus).snapshot;
  const before = { id, power_type: type, power_parameters: JSON.stringify(held[id]) };
  return update(`maas_machine.${name}`, before, {
    power_parameters: JSON.stringify({ ...held[id], ...parameters }),
  });
};
const deploy = (allocate: object, distro_series?: string, name = 'a') =>
  create(`maas_instance.${name}`, {
    allocate_params: [{ system_id: null, hostname: null, ...allocate }],
    deploy_params: [{ distro_series }],
  });
const range = (type: string, start_ip: string, end_ip: string, subnet = '1') =>
  create('maas_subnet_ip_range.a', { type, start_ip, end_ip, subnet });

/** The rating of the first change, and all that is said of it. */
function said(changes: any[], estate = campus) {
  const [{ rating, blocked, reasons }] = estate.judge(changes);
  return `${blocked ? 'blocked' : rating}: ${reasons.map(({ message }) => message).join(' | ')}`;
}

describe('an update that hosts feel says who they are', () => {
  test.each<[string, unknown]>([
    ['gateway_ip', '10.10.0.9'],
    ['dns_servers', ['10.10.0.9']],
    ['allow_dns', false],
    ['allow_proxy', false],
  ])("a subnet's %s", (attribute, value) => {
    expect(said([update('maas_subnet.a', PXE, { [attribute]: value })])).toMatch(
      /^disruptive: .*affects 6 Deployed hosts, such as ceph-1$/,
    );
  });

  test.each<[string, () => any[], RegExp]>([
    [
      'an MTU',
      () => [update('maas_vlan.a', { id: '5001', vid: 0 }, { mtu: 1400 })],
      /MTU .*6 Deployed hosts/,
    ],
    ['a hostname', () => [update('maas_machine.a', CP_2, { hostname: 'x' })], /1 Deployed host, cp-2/],
    ['a BMC', () => [power('87n866', 'ipmi', { power_address: '10.30.0.99' })], /which BMC .* cp-2/],
    ['a route', () => [update('maas_static_route.a', { id: '1' }, { metric: 77 })], /route .* Deployed host/],
    [
      'a repository',
      () => [update('maas_package_repository.a', { id: '1' }, { url: 'http://a/' })],
      /package/,
    ],
    ['a record', () => [remove('maas_dns_record.a', WWW)], /1 name that resolves today, www.campus.example/],
    [
      'a setting',
      () => setting('upstream_dns', '10.9.9.9'),
      /resolves names .*6 Deployed hosts.* 1 host in Rescue mode/,
    ],
    [
      'a default domain',
      () => [create('maas_dns_domain.a', { name: 'b.example', is_default: true })],
      /search domain/,
    ],
    [
      'a record under the name of a host',
      () => [create('maas_dns_record.a', { type: 'A/AAAA', fqdn: 'cp-1.campus.example', data: '10.10.0.9' })],
      /the name of a host/,
    ],
    [
      'an attribute without a description',
      () => [update('maas_zone.a', { id: '2' }, { shape: 'x' })],
      /does not know/,
    ],
  ])('%s', (_, changes, expected) => {
    expect(said(changes())).toMatch(/^disruptive: /);
    expect(said(changes())).toMatch(expected);
  });
});

test.each<[string, () => any[]]>([
  ['a description', () => [update('maas_zone.a', { id: '2' }, { description: 'x' })]],
  ['a pool move', () => [update('maas_machine.a', CP_2, { pool: 'ceph' })]],
  ['a new password', () => [power('87n866', 'ipmi', { power_pass: 'new' })]],
  ['a new subnet', () => [create('maas_subnet.a', { cidr: '10.50.0.0/24', gateway_ip: '10.50.0.1' })]],
  [
    'a new record',
    () => [create('maas_dns_record.a', { type: 'TXT', fqdn: 'api.campus.example', data: 'x' })],
  ],
  ['a new range', () => [range('dynamic', '10.10.2.1', '10.10.2.9')]],
  ['a subnet that nothing uses', () => [update('maas_subnet.a', UNUSED, { dns_servers: ['10.9.9.9'] })]],
  ['the same VLAN by another spelling', () => [update('maas_subnet.a', PXE, { vlan: '5001' })]],
  ['a setting of MAAS itself', () => setting('theme', 'red')],
  [
    'a setting that has this value',
    () => setting('dnssec_validation', String(campus.snapshot.settings.get('dnssec_validation'))),
  ],
  [
    'forgetting a setting',
    () => [remove('maas_configuration.a', { id: 'upstream_dns', key: 'upstream_dns' })],
  ],
  [
    'renaming a Ready host without an address',
    () => [update('maas_machine.a', { ...CP_2, id: '6qk48p', power_type: '' }, { hostname: 'x' })],
  ],
])('%s stays safe', (_, changes) => {
  expect(said(changes())).toMatch(/^safe: /);
});

describe('a delete', () => {
  test('names each thing that MAAS takes with a subnet', () => {
    const text = said([remove('maas_subnet.a', { id: '4', cidr: '10.20.0.0/24' })]);
    expect(text).toMatch(/^destructive: /);
    for (const name of ['store.campus.example', 'reservedIp 10.20.0.10', 'dhcpSnippet jumbo'])
      expect(text).toContain(name);
  });

  test("names the addresses that go with a VLAN's interfaces, also when HCL only spells its fabric anew", () => {
    const vlan = { id: '5004', vid: 14, fabric: 'core' };
    const replaced = resource(
      'maas_vlan.a',
      ['delete', 'create'],
      vlan,
      { vid: 14, fabric: '1' },
      { replace_paths: [['fabric']] },
    );
    expect(said([replaced])).toMatch(/^destructive: .*deletes with it link worker-1\/br-tenant/);
  });

  test('of a host covers its parts, and no other host', () => {
    const verdicts = campus.judge([
      remove('maas_machine.a', { id: '4r7kb6' }),
      remove('maas_block_device.a', { id: String(diskOf('4r7kb6')), machine: '4r7kb6' }),
      remove('maas_instance.b', { id: 'nbaabd' }),
      resource('maas_machine.b', ['no-op'], { id: 'nbaabd' }, { id: 'nbaabd' }),
    ]);
    expect(verdicts.map(({ rating }) => rating)).toEqual(['destructive', 'destructive', 'destructive']);
    expect(verdicts.map((one) => isAllowed(one, ['maas_machine.a', 'maas_machine.b']))).toEqual([
      true,
      true,
      false,
    ]);
    expect(verdicts.map((one) => isAllowed(one, ['maas_machine.*']))).toEqual([false, false, false]);
    expect(verdicts.map(exactAddressFor)).toEqual(['maas_machine.a', 'maas_machine.a', 'maas_instance.b']);
  });
});

const diskOf = (id: string) =>
  campus.snapshot.machines.find((one) => one.system_id === id)!.physicalblockdevice_set![0].id;

test.each<[string, () => any[], string]>([
  ['VLAN 0', () => [create('maas_vlan.a', { fabric: '1', vid: 0 })], 'comes with VLAN 0'],
  ['a VID that is taken', () => [create('maas_vlan.a', { fabric: 'core', vid: 14 })], 'already has this vid'],
  ['a name that is taken', () => [create('maas_resource_pool.a', { name: 'ceph' })], 'already has this name'],
  [
    'a name that the same plan frees',
    () => [
      create('maas_space.a', { name: campus.snapshot.spaces[0].name }),
      remove('maas_space.b', { ...campus.snapshot.spaces[0] }),
    ],
    'only afterwards',
  ],
  ["a controller's hostname", () => [update('maas_machine.a', CP_2, { hostname: 'infra-1' })], 'on infra-1'],
  [
    'a subnet inside another',
    () => [create('maas_subnet.a', { cidr: '10.10.1.0/24' })],
    'overlaps 10.10.0.0/22',
  ],
  ['a gateway outside', () => [update('maas_subnet.a', PXE, { gateway_ip: '10.9.9.9' })], 'is outside'],
  [
    'a range over another',
    () => [range('reserved', '10.10.3.9', '10.10.3.10')],
    'overlaps the dynamic range',
  ],
  ['a dynamic range over a host', () => [range('dynamic', '10.10.1.1', '10.10.1.2')], '10.10.1.1 of cp-1'],
  [
    'a dynamic range in an unmanaged subnet',
    () => [range('dynamic', '10.30.0.200', '10.30.0.210', '5')],
    'not managed',
  ],
  [
    'a range at the start of an IPv6 /64',
    () => [
      range(
        'reserved',
        '2001:db8:14::400',
        '2001:db8:14::700',
        String(campus.snapshot.subnets.find(({ cidr }) => cidr === '2001:db8:14::/64')!.id),
      ),
    ],
    'keeps the start of every /64',
  ],
  [
    'DHCP without a range',
    () => [create('maas_vlan_dhcp.a', { fabric: 1, vlan: 0, primary_rack_controller: 'n7fhst' })],
    'needs a dynamic range',
  ],
  [
    'a record beside a CNAME',
    () => [create('maas_dns_record.a', { ...WWW, id: null, type: 'TXT', data: 'x' })],
    'must be alone',
  ],
  [
    "another host's address",
    () => [
      create('maas_network_interface_link.a', {
        machine: 'worker-2',
        network_interface: 'eno2',
        subnet: '1',
        mode: 'STATIC',
        ip_address: '10.10.1.1',
      }),
    ],
    'cp-1 has this address',
  ],
  [
    '/ on a second disk',
    () => [
      create('maas_block_device.a', {
        machine: 'worker-2',
        name: 'sdz',
        partitions: [{ size_gigabytes: 5, mount_point: '/' }],
      }),
    ],
    '/ is mounted from',
  ],
  [
    'clearing the comment of a range',
    () => [update('maas_subnet_ip_range.a', { id: '1', subnet: '1', comment: 'old' }, { comment: '' })],
    'clear comment',
  ],
  [
    'a domain with a TTL of a year',
    () => [create('maas_dns_domain.a', { name: 'b.example', ttl: 31536000 })],
    'from 1 to 604800',
  ],
  ['an unknown setting', () => setting('upstream_dsn', '10.9.9.9'), 'has no setting'],
  ['a word for a number', () => setting('node_timeout', 'long'), 'a whole number'],
  [
    'deleting the default zone',
    () => [remove('maas_zone.a', { id: '1', name: 'default' })],
    'does not delete its own zone',
  ],
  ['deleting an untagged VLAN', () => [remove('maas_vlan.a', { id: '5002', vid: 0 })], 'untagged VLAN'],
  ['deleting the caller', () => [remove('maas_user.a', { id: 'admin', name: 'admin' })], 'whose API key'],
  [
    'a series without an image',
    () => [deploy({ system_id: '4r7kb6' }, 'zesty')],
    'no image of ubuntu/zesty for amd64',
  ],
  ['a host on no network', () => [deploy({ system_id: '6qk48p' })], 'linked to a subnet'],
  ['constraints that no host meets', () => [deploy({ min_cpu_count: 4096 })], 'no Ready machine meets'],
  [
    'two deployments for one host',
    () => ['a', 'b'].map((name) => deploy({ tags: ['gpu'] }, 'noble', name)),
    'only 1 of',
  ],
  [
    'the BMC of another host',
    () => [power('87n866', 'ipmi', { power_address: '10.30.0.13' })],
    'cp-3 (Deployed) has this BMC',
  ],
])('%s is blocked', (_, changes, expected) => {
  expect(said(changes())).toMatch(/^blocked: /);
  expect(said(changes())).toContain(expected);
});

test('a deployment that a host and an image fit goes ahead', () => {
  expect(said([deploy({ tags: ['gpu'] }, 'noble')])).toMatch(
    /^disruptive: takes any Ready machine that fits[^|]*$/,
  );
});

describe('hosts on one PDU', () => {
  const moved = (id: string) => power(id, 'apc', { power_address: '10.0.9.201' }, id);

  test('get a new address together, or not at all', () => {
    expect(said([moved('b9sa7w')], odd)).toMatch(/^blocked: .*would change pdu-host-5 \(Deployed\) too/);
    expect(said([moved('b9sa7w'), moved('tkgkkb')], odd)).toMatch(
      /^disruptive: .*shares its PDU .* pdu-host-5/,
    );
  });

  test('change their outlets alone, and never to one that another has', () => {
    expect(said([power('b9sa7w', 'apc', { node_outlet: '6' })], odd)).toMatch(/^disruptive: [^|]*$/);
    expect(said([power('b9sa7w', 'apc', { node_outlet: '5' })], odd)).toMatch(/^blocked: .*pdu-host-5/);
  });
});

test('every setting of the recorded MAAS has a rating of its own', () => {
  const names = Object.keys(loadEstate('odd')).flatMap(
    (path) => /get_config&name=(\w+)/.exec(path)?.[1] ?? [],
  );
  expect(names.length).toBeGreaterThan(60);
  expect(names.filter((name) => !FELT_BY_SETTING.has(name))).toEqual([]);
  expect([...FELT_BY_SETTING.keys()].filter((name) => settingDefault('3.7', name) === undefined)).toEqual([
    'maas_name',
  ]);
});

test('no attribute that the provider only reports makes an update unsafe', () => {
  const [{ resource_schemas: types }] = Object.values<any>((schema as any).provider_schemas);
  const unexplained = [...RULES].flatMap(([type, { covers = [], onlyLabels }]) => {
    const kind = kindOfResourceType(type)!;
    const described = Object.keys(KINDS[kind].fields).flatMap((name) => providerAttributes(kind, name));
    const reported = Object.entries<any>(types[type].block.attributes).filter(
      ([, one]) => !one.optional && !one.required,
    );
    const isKnown = (name: string) =>
      onlyLabels || kind === 'deployment' || ['id', ...described, ...covers].includes(name);
    return reported.flatMap(([name]) => (isKnown(name) ? [] : `${type}.${name}`));
  });
  expect(unexplained).toEqual([]);
});
