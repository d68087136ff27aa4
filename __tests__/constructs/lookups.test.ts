import { join } from 'node:path';
import { Testing } from 'cdktf';
import * as maas from '../../lib';
import { saveRecorded } from '../../lib/inventory';
import { Estate } from '../../lib/model/estate';
import { addressesOf } from '../../lib/testing';
import { TestProject } from '../support';
import { synth } from './synth';

const TXT = { type: maas.DnsRecordType.TXT, data: 'hello' };
const URL = 'http://images.example.com/';
const keysOf = (stack: maas.MaasStack, kind: string) =>
  stack._record().entries.flatMap((entry) => (entry.kind === kind ? entry.key : []));
const newStack = (props = {}) => new maas.MaasStack(Testing.app(), 's', props);

type Make = (stack: maas.MaasStack) => maas.IMaasObject;
const key = { key: 'owner', id: '7', name: 'x' };
const fabric = (stack: maas.MaasStack, id: string) => maas.Fabric.fromName(stack, id, 'f');
const CASES: [string, Make, Make][] = [
  ['zone', (s) => new maas.Zone(s, 'o', key), (s) => maas.Zone.fromName(s, 'l', 'x')],
  ['pool', (s) => new maas.ResourcePool(s, 'o', key), (s) => maas.ResourcePool.fromName(s, 'l', 'x')],
  ['tag', (s) => new maas.Tag(s, 'o', key), (s) => maas.Tag.fromName(s, 'l', 'x')],
  ['space', (s) => new maas.Space(s, 'o', key), (s) => maas.Space.fromName(s, 'l', 'x')],
  ['fabric', (s) => new maas.Fabric(s, 'o', key), (s) => maas.Fabric.fromName(s, 'l', 'x')],
  ['domain', (s) => new maas.Domain(s, 'o', key), (s) => maas.Domain.fromName(s, 'l', 'x')],
  [
    'vmHost',
    (s) => new maas.VmHost(s, 'o', { ...key, type: maas.VmHostType.LXD }),
    (s) => maas.VmHost.fromName(s, 'l', 'x'),
  ],
  [
    'vlan',
    (s) => new maas.Vlan(s, 'o', { fabric: fabric(s, 'a'), vid: 5 }),
    (s) => maas.Vlan.fromVid(s, 'l', fabric(s, 'b'), 5),
  ],
  [
    'subnet',
    (s) => new maas.Subnet(s, 'o', { cidr: '2001:db8::/64' }),
    (s) => maas.Subnet.fromCidr(s, 'l', '2001:DB8:0::/64'),
  ],
  [
    'rack',
    (s) => new maas.RackController(s, 'o', { hostname: 'x' }),
    (s) => maas.RackController.fromHostname(s, 'l', 'x'),
  ],
  [
    'bootSource',
    (s) => new maas.BootSource(s, 'o', { url: URL, existing: true }),
    (s) => maas.BootSource.fromUrl(s, 'l', URL),
  ],
  [
    'machine',
    (s) => new maas.MachineGroup(s, 'g').addMachine('o', { id: '7', hostname: 'x' }),
    (s) => maas.Machine.fromHostname(s, 'l', 'x'),
  ],
];

describe.each(['after', 'before'])('a lookup %s its owner is one object with it', (order) => {
  test.each(CASES)('%s', (kind, own, lookUp) => {
    const stack = newStack();
    if (order === 'before') lookUp(stack);
    const owner = own(stack);
    if (order === 'after') lookUp(stack);
    synth(stack);
    const entries = stack._record().entries.filter((entry) => entry.kind === kind);
    expect(entries.map(({ key, lookup }) => [key, lookup])).toEqual([[owner.key, undefined]]);
  });
});

test('in an EstateStack, a record under Domain.fromName is in the domain of the inventory', () => {
  const estate = new Estate([{ kind: 'domain', key: 'corp.example', attrs: { name: 'corp.example' } }]);
  const stack = new maas.EstateStack(Testing.app(), 's', { estate });
  new maas.DnsRecord(stack, 'note', { domain: maas.Domain.fromName(stack, 'corp', 'corp.example'), ...TXT });
  expect([keysOf(stack, 'domain'), keysOf(stack, 'dnsRecord')]).toEqual([
    ['corp.example'],
    ['corp.example/note'],
  ]);
  expect(synth(stack).resource.maas_dns_record.note.fqdn).toMatch(
    /^note\.\$\{maas_dns_domain\.corp_example--\w+\.name\}$/,
  );
});

test('two lookups become one, and what is nested in them or refers to them keeps its address', () => {
  const stack = newStack();
  const [a, b] = ['a', 'b'].map((id) => new maas.Domain(stack, id, { name: 'x', lookup: true }));
  a.addRecord('one', TXT);
  b.addRecord('two', TXT);
  new maas.Device(stack, 'pdu', { macs: ['52:54:00:00:00:01'], domain: b });
  const { entries, resources, paths } = stack._record();
  expect(entries).toMatchObject([
    { key: 'a' },
    { key: 'a/one' },
    { key: 'a/two', parent: 'a', resourceName: 'b_two' },
    { key: 'pdu', attrs: { domain: 'a' } },
  ]);
  expect(resources[1]).toMatchObject({ address: 'maas_dns_record.b_two', key: 'a/two' });
  expect(paths['dnsRecord a/two']).toBe('s/b/DnsRecord two');
  expect(addressesOf(stack)).toContain('maas_dns_record.b_two');
});

test('objects that then share a key are reported, not dropped', () => {
  const stack = newStack();
  for (const id of ['a', 'b'])
    new maas.Domain(stack, id, { name: 'x', lookup: true }).addRecord('one', { ...TXT, data: id });
  expect(() => synth(stack)).toThrow('dnsRecord b/one: its key is also that of s/a/DnsRecord one');
});

test('a lookup takes the key of its owner in another stack, unless that is for another MAAS', () => {
  const app = Testing.app();
  new maas.Domain(new maas.MaasStack(app, 'base'), 'owner', { name: 'x' });
  const keys = [{}, { apiUrl: 'http://other.example/MAAS' }].map((props, index) => {
    const stack = new maas.MaasStack(app, `s${index}`, props);
    maas.Domain.fromName(stack, 'mine', 'x');
    return keysOf(stack, 'domain');
  });
  expect(keys).toEqual([['owner'], ['mine']]);
});

test("an id that is recorded under the owner's key reaches what is declared under an earlier lookup", async () => {
  const project = new TestProject();
  saveRecorded(
    join(project.dir, 'maas.recorded.yaml'),
    new Estate([
      { kind: 'domain', key: 'owner', attrs: { name: 'x' } },
      { kind: 'dnsRecord', key: 'owner/note', parent: 'owner', id: '9', attrs: { name: 'note', ...TXT } },
    ]),
  );
  const stack = newStack({ projectDir: project.dir });
  new maas.DnsRecord(stack, 'note', { domain: maas.Domain.fromName(stack, 'early', 'x'), ...TXT });
  new maas.Domain(stack, 'owner', { name: 'x' });
  expect(synth(stack).import).toEqual([{ to: 'maas_dns_record.note', id: 'TXT:9' }]);
  await project.close();
});
