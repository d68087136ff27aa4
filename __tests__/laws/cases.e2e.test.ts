/** Edits that need more than one write to converge. Random draws meet each of them only now and then. */
import type { KindName } from '../../lib/model/kind';
import type { Step, Values } from './code';
import { applyAndCheck, plan } from './converges';
import type { Edit } from './draw';
import { checkResuming } from './resumes';
import { simulatedMaas, Site } from './site';

jest.setTimeout(600_000);

const create = (kind: KindName, key: string, values: Values = {}): Step => ({
  op: 'create',
  kind,
  key,
  values,
});
const set = (kind: KindName, key: string, values: Values): Step => ({ op: 'set', kind, key, values });
const remove = (kind: KindName, key: string): Step => ({ op: 'remove', kind, key });
const editsOf = (steps: Step[]): Edit[] =>
  steps.map((step) => ({ move: `${step.kind} ${step.key}`, steps: [step] }));

const nic = (name: string, last: string, values: Values = {}) =>
  create('interface', `law-bench-1/${name}`, {
    mac: `02:00:00:00:09:${last}`,
    vlan: 'law-core/0',
    ...values,
  });
const disk = (name: string, values: Values = {}) =>
  create('disk', `law-bench-1/${name}`, { sizeGB: 100, idPath: `/dev/disk/by-id/${name}`, ...values });

let site: Site;
let rewind: () => Promise<void>;

/** Applies the steps under the laws "It converges" and "The plan is the whole truth". */
async function converge(steps: Step[]) {
  const before = await site.now();
  const planned = await plan(site, before.code, editsOf(steps));
  expect(planned.refused).toEqual([]);
  await applyAndCheck(site, before, planned, []);
  return (await site.now()).code;
}

beforeAll(async () => {
  site = await Site.open(await simulatedMaas());
  await site.begin();
  await converge([
    nic('lawa', '01', { tags: ['fast'] }),
    nic('lawb', '02', { mtu: 1400 }),
    nic('lawc', '03'),
    ...['lawd', 'lawe'].map((name) => disk(name)),
    disk('lawf', { tags: ['ssd'] }),
    disk('lawg', { partitions: [{ sizeGB: 5 }] }),
    create('raid', 'law-bench-1/lawr', {
      level: '1',
      members: ['lawd', 'lawe'],
      fsType: 'ext4',
      mountPoint: '/srv',
    }),
    create('device', 'law-in-host', { macs: ['02:00:00:00:09:04'], zone: 'law-b', machine: 'law-bench-2' }),
    create('device', 'law-switch', { macs: ['02:00:00:00:09:05'], zone: 'default' }),
    create('vmHost', 'law-kvm', { type: 'virsh', address: 'qemu+ssh://law.invalid/system', zone: 'law-a' }),
    create('vm', 'law-guest', { host: 'law-kvm', cores: 1, memoryMiB: 2048, description: 'Builds' }),
    set('domain', 'law.example', { isDefault: true }),
    set('subnet', 'law-storage', { disabledBootArchitectures: ['ipxe', 'pxe'] }),
  ]);
  rewind = site.bookmark();
});
afterEach(() => rewind());
afterAll(() => site.close());

test('NICs and disks that are taken out stay in MAAS as recorded, and cleared values are cleared', async () => {
  const code = await converge([
    remove('interface', 'law-bench-1/lawc'),
    remove('disk', 'law-bench-1/lawg'),
    set('interface', 'law-bench-1/lawa', { tags: null, enabled: false }),
    set('interface', 'law-bench-1/lawb', { mtu: null }),
    set('disk', 'law-bench-1/lawf', { tags: null }),
    set('raid', 'law-bench-1/lawr', { fsType: null, mountPoint: null }),
  ]);
  expect(code.get('interface', 'law-bench-1/lawc')?.data).toEqual({
    id: expect.anything(),
    existing: true,
    mac: '02:00:00:00:09:03',
  });
  expect(code.get('disk', 'law-bench-1/lawg')?.data).toMatchObject({ existing: true });
  expect(code.get('disk', 'law-bench-1/lawg')?.data.partitions).toBeUndefined();
});

test('what MAAS chooses for a new object is recorded, and a replaced one gets all its values again', async () => {
  const [{ boot_interface }] = await site.maas.api.get('machines/?hostname=law-guest');
  (await site.now()).code
    .after([set('vm', 'law-guest', { mac: boot_interface.mac_address })])
    .write(site.project);
  const code = await converge([
    create('machine', 'law-new', { mac: '02:00:00:00:09:06' }),
    create('vmHost', 'law-on-spare', { type: 'virsh', machine: 'law-spare-1' }),
    set('machine', 'law-spare-1', {}),
    set('vm', 'law-guest', { memoryMiB: 4096 }),
    set('device', 'law-switch', { macs: ['02:00:00:00:09:07'] }),
  ]);
  expect(code.get('machine', 'law-new')?.data.domain).toBe('law.example');
  expect(code.get('vm', 'law-guest')?.data).toMatchObject({ zone: 'law-a', description: 'Builds' });
  expect(code.get('machine', 'law-spare-1')?.data.status).toBe('Deployed');
});

test('a rename reaches what refers to the object, and DHCP swaps its racks and keeps them when it is turned off', async () => {
  await converge([
    set('zone', 'law-b', { name: 'law-hall' }),
    set('subnet', 'law-storage', { name: 'law-san' }),
    set('staticRoute', 'law-pxe-to-law-bmc', { source: 'law-storage', gatewayIp: '192.0.2.67' }),
    set('tag', 'law-b', { name: 'law-renamed' }),
    set('machine', 'law-bench-2', { tags: ['law-b'] }),
    create('fabric', 'law-edge'),
    create('subnet', 'law-edge', { cidr: '203.0.113.0/27', vlan: 'law-edge/0' }),
    create('ipRange', 'law-edge/law-pool', { type: 'dynamic', start: '203.0.113.4', end: '203.0.113.7' }),
    create('dhcp', 'law-edge/0', { primaryRack: 'rack-1' }),
  ]);
  await converge([set('dhcp', 'law-edge/0', { primaryRack: 'rack-2', secondaryRack: 'rack-1' })]);
  const code = await converge([set('dhcp', 'law-edge/0', { enabled: false })]);
  expect(code.get('dhcp', 'law-edge/0')?.data.primaryRack).toBe('rack-2');
});

test('code that takes back what the API writer wrote is not mistaken for a hand edit', async () => {
  await converge([create('device', 'law-camera', { macs: ['02:00:00:00:09:0a'], zone: 'law-a' })]);
  await converge([set('device', 'law-camera', { zone: null })]);
  const [camera] = await site.maas.api.get('devices/?hostname=law-camera');
  expect(camera.zone.name).toBe('default');
});

test('a deployed machine that is taken out is released before it is deleted, while another is deployed', async () => {
  const deployed = (last: string) => ({ mac: `02:00:00:00:09:${last}`, deploy: { series: 'noble' } });
  await converge([create('machine', 'law-old', deployed('0b'))]);
  const [{ system_id }] = await site.maas.api.get('machines/?hostname=law-old');
  const before = await site.now();
  const annotated = [set('machine', 'law-old', { deploy: null, annotations: { team: 'a' } })];
  const { refused } = await plan(site, before.code, editsOf(annotated));
  expect(refused.map(({ why }) => why)).toEqual([
    'blocked: this run releases law-old, which clears annotations',
  ]);

  const steps = [
    remove('machine', 'law-old'),
    create('machine', 'law-next', { ...deployed('0c'), description: 'Takes over' }),
  ];
  await applyAndCheck(site, before, await plan(site, before.code, editsOf(steps)), []);
  const writes = site.proxy.writes.filter(({ path }) => path.startsWith(`machines/${system_id}/`));
  expect(writes.map(({ method, path }) => path.split('op=')[1] ?? method)).toEqual(['release', 'DELETE']);
});

test('an interface with no MTU in the code still follows its VLAN after writes to it and to those above it', async () => {
  const bond = { type: 'bond', parents: ['lawj', 'lawk'], vlan: 'law-core/0', mtu: 9000 };
  const bridge = { type: 'bridge', parents: ['lawl'], vlan: 'law-core/0', mtu: 4000 };
  await converge([
    ...[nic('lawj', '0d'), nic('lawk', '0e'), nic('lawl', '0f')],
    create('interface', 'law-bench-1/lawbond', bond),
    create('interface', 'law-bench-1/lawbridge', bridge),
  ]);
  await converge([
    set('interface', 'law-bench-1/lawc', { name: 'lawz' }),
    set('interface', 'law-bench-1/lawbond', { mtu: null }),
    remove('interface', 'law-bench-1/lawbridge'),
  ]);
  const [{ interface_set }] = await site.maas.api.get('machines/?hostname=law-bench-1');
  const withOwnMtu = interface_set.filter(({ params }: any) => params.mtu).map(({ name }: any) => name);
  expect(withOwnMtu).toEqual(['lawb']);
});

test('a new VM keeps the zone that MAAS chose, when the run that made it is killed', async () => {
  const steps = [create('vm', 'law-second', { host: 'law-kvm', description: 'Tests' })];
  const { faults, writes } = await checkResuming(site, editsOf(steps), ['kill']);
  expect([faults.kill, (await site.now()).code.get('vm', 'law-second')?.data.zone]).toEqual([
    writes,
    'law-a',
  ]);
});

test('a new default domain leaves the hosts and devices of the project where they are', async () => {
  const domains = async () => {
    const nodes = [...(await site.maas.api.get('machines/')), ...(await site.maas.api.get('devices/'))];
    return nodes.flatMap(({ hostname, fqdn }: any) => (hostname.startsWith('law-') ? fqdn : []));
  };
  const before = await domains();
  await converge([
    set('domain', 'law.example', { isDefault: null }),
    create('domain', 'law.test', { isDefault: true }),
  ]);
  expect(before).toEqual(expect.arrayContaining(['law-switch.law.example', 'law-bench-1.maas']));
  expect(await domains()).toEqual(before);
});

test('a hand edit of a URL, which may hold a secret, is still known as one after an apply', async () => {
  const url = 'http://law-mirror.invalid/ubuntu';
  const before = await site.now();
  const object = before.code.get('repository', 'law-packages')!;
  const { uri, fields } = before.held(object)!;
  await site.maas.api.put(uri!, { url, enabled: fields.enabled, disable_sources: fields.disableSources });
  const edited = await site.now();
  const planned = await plan(site, edited.code, editsOf([create('zone', 'law-new')]));
  await applyAndCheck(site, edited, planned, [{ object, attribute: 'url', value: url }]);
  expect((await site.now()).code.get('repository', 'law-packages')?.data.url).toBe(url);
});

test('what could not converge is refused before any write', async () => {
  const { refused, edits } = await plan(
    site,
    (await site.now()).code,
    editsOf([
      set('interface', 'law-bench-1/lawc', { mac: '02:00:00:00:09:08', name: 'lawy' }),
      set('vlan', 'law-core/20', { vid: 21 }),
      create('dhcpSnippet', 'law-host', { value: 'default-lease-time 60;', machine: 'law-bench-1' }),
      set('machine', 'law-running-1', { kernelCrashDump: true }),
      create('vm', 'law-small', { host: 'law-kvm', memoryMiB: 8192, kernelCrashDump: true }),
      create('domain', 'law.test', { isDefault: true }),
    ]),
  );
  expect(edits).toEqual([]);
  expect(refused.map(({ why }) => why).sort()).toEqual([
    expect.stringContaining('MAAS keeps crash dumps off'),
    expect.stringContaining('MAAS keeps crash dumps off'),
    expect.stringContaining('fails on a snippet for a machine'),
    expect.stringContaining('MAAS has one default'),
    expect.stringContaining('nothing would put back what the project still has: dhcp law-core/20'),
    expect.stringContaining('leaves the old NIC in MAAS'),
  ]);
});

test("a record's new type does not make it the record of that type which has the same number", async () => {
  const steps = [
    remove('dnsRecord', 'law.example/www'),
    set('dnsRecord', 'law.example/api', { type: 'TXT', data: 'v=1' }),
  ];
  const { refused } = await plan(site, (await site.now()).code, editsOf(steps));
  expect(refused[0].why).toBe('blocked: with its new type, id 1 means www');
  await rewind();
  await converge([steps[0], set('dnsRecord', 'law.example/api', { ...steps[1].values, id: null })]);
});

test('values that the API writer adds to a write of the provider survive its failure', async () => {
  const steps = [
    set('dnsRecord', 'law.example/api', { ttl: null, data: '198.51.100.18' }),
    nic('lawh', '09', { acceptRa: true, tags: ['slow'] }),
    disk('lawi', { partitions: [{ sizeGB: 5, fsType: 'ext4' }] }),
    create('script', 'law-burn', {
      content:
        '#!/bin/sh\n# --- Start MAAS 1.0 script metadata ---\n# name: law-burn\n# --- End MAAS 1.0 script metadata ---\n',
      title: 'Burn-in',
    }),
    // The first write fails before OpenTofu has come to the setting.
    set('zone', 'law-a', { description: '' }),
    create('setting', 'default_dns_ttl', { value: '3600' }),
  ];
  const { edits, faults, writes } = await checkResuming(site, editsOf(steps), ['fail']);
  expect(edits).toHaveLength(steps.length);
  expect(faults.fail).toBe(writes);
});
