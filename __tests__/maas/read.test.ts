import fc from 'fast-check';
import { estateFrom, readSnapshot } from '../../lib/maas';
import { checkEstate } from '../../lib/model/checks';
import { ownKey, withoutDefaults } from '../../lib/model/entry';
import { KIND_NAMES } from '../../lib/model/kind';
import { isUntouched, type LiveEstate } from '../../lib/model/live';
import { parseEntry } from '../../lib/model/parse';
import { edit, maas } from './support';

function expectSound({ estate }: LiveEstate) {
  expect(checkEstate(estate)).toEqual([]);
  const problems = estate.entries().flatMap((entry) => {
    const { kind, parent, id, existing, attrs } = entry;
    return parseEntry({ kind, parent, ownKey: ownKey(entry), values: { ...attrs, id, existing } }).problems;
  });
  expect(problems).toEqual([]);
}

/** A snapshot of campus that a test may bend. */
const campus = async (): Promise<any> => readSnapshot((await maas()).client);
const machineOf = (snapshot: any, name: string) =>
  snapshot.machines.find(({ hostname }: any) => hostname === name);
const attrs = ({ estate }: LiveEstate, kind: any, key: string): any =>
  withoutDefaults(estate.get(kind, key)!).attrs;

test.each(['empty', 'lab', 'campus-3.4', 'campus-3.7'])(
  '%s passes every check, and loses no attribute',
  async (name) => {
    const live = await (await maas(name)).read();
    expectSound(live);
    expect(live.estate.entries().filter(({ unresolved }) => unresolved)).toEqual([]);
    expect(live.leftOut.filter(({ kind }) => !['user', 'script', 'bcache'].includes(kind))).toEqual([]);
  },
);

test('campus is read whole, under keys that a person would choose', async () => {
  const { simulator, read } = await maas();
  edit(simulator, 'POST', 'reservedips/', { ip: '10.10.2.5', mac_address: '52:54:00:00:00:05' });
  edit(simulator, 'POST', 'account/prefs/sshkeys/', {
    key: 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA== ops@desk',
  });
  edit(simulator, 'POST', 'account/prefs/sslkeys/', { key: '-----BEGIN CERTIFICATE-----\nAAAA' });
  edit(simulator, 'POST', 'license-keys/', {
    osystem: 'windows',
    distro_series: 'win2022',
    license_key: 'K',
  });
  const live = await read();
  expect(KIND_NAMES.filter((kind) => live.estate.all(kind).length === 0)).toEqual(['layout', 'deployment']);
  expect(attrs(live, 'machine', 'worker-1')).toEqual({
    group: 'k8s',
    hostname: 'worker-1',
    owner: 'admin',
    mac: '52:54:00:3c:38:70',
    ip: '10.10.1.11',
    pool: 'k8s',
    zone: 'rack-b',
    tags: ['worker'],
    status: 'Deployed',
    os: 'ubuntu/jammy',
    kernel: 'ga-22.04',
    cores: 8,
    memoryMiB: 32768,
    power: {
      type: 'redfish',
      address: '10.30.0.21',
      user: 'root',
      password: { variable: 'power_pass_nbaabd' },
    },
  });
  expect(live.hosts.get('nbaabd')).toEqual({
    addresses: ['10.10.1.11', '10.88.88.101', '2001:db8:14::11'],
    tags: ['worker', 'gpu'],
  });
  expect(attrs(live, 'interface', 'worker-1/bond0')).toMatchObject({
    parents: ['eno3', 'eno4'],
    bondMode: '802.3ad',
    mtu: 9000,
  });
  expect(attrs(live, 'link', 'worker-1/br-tenant/tenant')).toEqual({
    subnet: 'tenant',
    mode: 'static',
    ip: '10.88.88.101',
  });
  expect(attrs(live, 'raid', 'ceph-1/md0')).toEqual({ name: 'md0', level: '1', members: ['sdb', 'sdc'] });
  expect(attrs(live, 'logicalVolume', 'ceph-1/vg0/osd')).toEqual({
    name: 'osd',
    sizeGB: 1000,
    sizeBytes: 999997571072,
    fsType: 'xfs',
    mountPoint: '/srv/osd',
  });
  expect(attrs(live, 'dhcp', 'core/14')).toEqual({ relay: 'fabric-0/0' });
  expect(attrs(live, 'subnet', 'net-10-40-0-0-31')).toEqual({
    cidr: '10.40.0.0/31',
    name: '10.40.0.0/31',
    vlan: 'core/40',
  });
  expect(attrs(live, 'dnsRecord', 'campus.example/api')).toEqual({
    name: 'api',
    type: 'A/AAAA',
    data: '10.10.0.5 10.10.0.6',
    ttl: 60,
  });
  expect(attrs(live, 'script', '50-check-psu').content).toBe('#!/bin/sh\necho "${PSU:-ok}"\n');
  expect(attrs(live, 'vm', 'vm-1')).toMatchObject({ host: 'kvm-1', cores: 8 });
  expect(live.estate.get('machine', 'vm-1')).toBeUndefined();
  expect(live.estate.all('user').map(({ key, existing }) => [key, existing])).toEqual([
    ['admin', true],
    ['deploy', undefined],
  ]);
  expect(live.leftOut.map(({ kind, name }) => `${kind} ${name}`)).toEqual(
    expect.arrayContaining(['user MAAS', 'script 30-maas-01-bmc-config']),
  );
});

test('secrets become variables, wherever they are', async () => {
  const { simulator, client } = await maas();
  edit(simulator, 'PUT', 'package-repositories/3/', { url: 'https://ops:hunter2@mirror.example.com/ceph' });
  edit(simulator, 'POST', 'maas/?op=set_config', {
    name: 'http_proxy',
    value: 'http://ops:hunter2@proxy.example.com',
  });
  edit(simulator, 'POST', 'maas/?op=set_config', { name: 'vcenter_password', value: 'hunter2' });
  const snapshot: any = await readSnapshot(client, { settings: ['vcenter_password'] });
  snapshot.power.cahthb = { power_token: 'hunter2', power_on_uri: 'http://ops:hunter2@pdu.example.com/on' };
  const live = estateFrom(snapshot);
  expect(JSON.stringify([live.estate, live.leftOut])).not.toMatch(/hunter2|bmc-secret|virsh-secret|pa\$\$/);
  expect(Object.fromEntries(live.secrets)).toMatchObject({
    power_pass_nbaabd: 'pa$${x}"ss',
    power_token_cahthb: 'hunter2',
    power_on_uri_cahthb: 'http://ops:hunter2@pdu.example.com/on',
    repository_3_url: 'https://ops:hunter2@mirror.example.com/ceph',
    setting_http_proxy: 'http://ops:hunter2@proxy.example.com',
    setting_vcenter_password: 'hunter2',
    vm_host_13_password: 'virsh-secret',
  });
});

test('what a new MAAS makes by itself is untouched, until somebody edits it', async () => {
  const { simulator, read } = await maas('empty');
  const touched = async () => {
    const live = await read();
    return live.estate.entries().flatMap((entry) => (isUntouched(entry, live) ? [] : entry.kind));
  };
  expect(await touched()).toEqual(['user', 'region', 'setting', 'bootSource', 'bootSelection']);
  edit(simulator, 'POST', 'maas/?op=set_config', { name: 'default_distro_series', value: 'focal' });
  edit(simulator, 'PUT', 'zones/default/', { description: 'Ours' });
  expect(await touched()).toEqual([
    'zone',
    'user',
    'region',
    'setting',
    'setting',
    'bootSource',
    'bootSelection',
  ]);
});

test('the order of replies makes no difference', async () => {
  const snapshot = await campus();
  const reversed = Object.entries(snapshot).map(([name, value]) => [
    name,
    Array.isArray(value) ? [...value].reverse() : value,
  ]);
  expect(estateFrom(Object.fromEntries(reversed) as any).estate.entries()).toEqual(
    estateFrom(snapshot).estate.entries(),
  );
});

test('a newer MAAS, and what real hosts report, cost no machine', async () => {
  const snapshot = await campus();
  const [first, second] = [machineOf(snapshot, 'cp-1'), machineOf(snapshot, 'cp-2')];
  Object.assign(first, {
    status_name: 'Teleporting',
    power_type: 'quantum',
    architecture: 'loong64/generic',
    novelty: {},
  });
  Object.assign(second, { boot_interface: null, architecture: null, default_gateways: undefined });
  const link = { mode: 'static', ip_address: '10.10.3.7', subnet: { id: 1 } };
  const bridge = {
    name: 'docker0',
    type: 'bridge',
    mac_address: '02:42:00:00:00:01',
    params: '',
    parents: [],
  };
  first.interface_set.push(
    { ...bridge, id: 901, links: [{ ...link, id: 901 }] },
    { id: 903, name: 'ib0', type: 'infiniband' },
  );
  second.interface_set.push({ ...bridge, id: 902, links: [{ ...link, id: 902 }] });
  snapshot.snippets[0].node = { system_id: snapshot.racks[0].system_id };
  snapshot.vmHosts[0].host.system_id = snapshot.racks[0].system_id;
  snapshot.dnsResources.push({
    id: 90,
    fqdn: 'laptop.maas',
    ip_addresses: [{ ip: '10.10.3.9', alloc_type: 6 }],
  });
  snapshot.dnsRecords.push(
    { id: 91, fqdn: 'campus.example', rrtype: 'CAA', rrdata: 'x' },
    { id: 92, fqdn: 'campus.example', rrtype: 'TXT', rrdata: 'x' },
  );
  snapshot.users.push({ username: 'sso', email: '', is_local: false, is_superuser: false });

  const live = estateFrom(snapshot);
  expectSound(live);
  expect(live.estate.all('machine')).toHaveLength(13);
  expect(attrs(live, 'machine', 'cp-1')).toMatchObject({
    status: 'Teleporting',
    power: { type: 'quantum' },
    ip: '10.10.1.1',
  });
  expect(attrs(live, 'link', 'cp-2/docker0/pxe').ip).toBe('10.10.3.7');
  expect(attrs(live, 'dnsRecord', 'campus.example/@-txt').name).toBe('@');
  expect([live.estate.get('user', 'sso')?.existing, live.estate.get('vmHost', 'kvm-1')?.existing]).toEqual([
    true,
    true,
  ]);
  expect(live.leftOut.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'architecture of cp-1',
      'cp-1/ib0',
      'lease',
      'laptop.maas',
      'campus.example/@-caa',
    ]),
  );
});

test('any names give a sound estate, in which each object is either kept or listed', async () => {
  const snapshot = await campus();
  const name = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom('a/b', 'a-b', '__proto__', 'constructor', '7', 'x'.repeat(255)),
  );
  const lists = ['zones', 'pools', 'spaces', 'fabrics', 'subnets', 'domains', 'repositories'] as const;
  const kinds = ['zone', 'pool', 'space', 'fabric', 'subnet', 'domain', 'repository'] as const;
  const property = fc.property(fc.infiniteStream(name), (names) => {
    const renamed = lists.map((list) => [
      list,
      snapshot[list].map((one: any) => ({ ...one, name: names.next().value })),
    ]);
    const live = estateFrom({ ...snapshot, ...Object.fromEntries(renamed) });
    expectSound(live);
    expect(live.estate.all('machine')).toHaveLength(13);
    kinds.forEach((kind, index) => {
      const listed = live.leftOut.filter((one) => one.kind === kind && one.id !== undefined);
      expect(live.estate.all(kind).length + listed.length).toBe(
        snapshot[lists[index]].filter(({ id }: any) => id >= 0).length,
      );
    });
  });
  fc.assert(property, { seed: 5, numRuns: 25 });
});
