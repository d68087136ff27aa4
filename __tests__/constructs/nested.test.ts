import { TerraformVariable, Testing } from 'cdktf';
import * as maas from '../../lib';
import { addressesOf } from '../../lib/testing';
import { synth } from './synth';

const RANGE = { type: maas.IpRangeType.DYNAMIC, start: '10.0.0.100', end: '10.0.0.200' };
const MAC = '52:54:00:00:00:01';
let stack: maas.MaasStack;
let pxe: maas.Subnet;
beforeEach(() => {
  stack = new maas.MaasStack(Testing.app(), 's');
  pxe = new maas.Subnet(stack, 'pxe', { cidr: '10.0.0.0/24' });
});
const entries = (kind: string) => stack._record().entries.filter((entry) => entry.kind === kind);

test("addXxx gives an inventory's address, and a constructor keeps the bare key", () => {
  pxe.addIpRange('dhcp', RANGE);
  new maas.IpRange(stack, 'kept', { subnet: pxe, ...RANGE, start: '10.0.0.10', end: '10.0.0.20' });
  new maas.Fabric(stack, 'core').addVlan(14).addDhcp({ relay: maas.Vlan.fromKey(stack, 'fabric-0/0') });
  expect(addressesOf(stack)).toEqual([
    'maas_fabric.core',
    'maas_subnet.pxe',
    'maas_subnet_ip_range.kept',
    'maas_subnet_ip_range.pxe_dhcp',
    'maas_vlan.core_14',
    'maas_vlan_dhcp.core_14',
  ]);
});

test('a key that a parent has already is refused by name', () => {
  pxe.addIpRange('dhcp', RANGE);
  expect(() => pxe.addIpRange('dhcp', RANGE)).toThrow('s/pxe: it has the IpRange dhcp already');
});

test('snippets, reservations and adopted DHCP are declared for maastf, and have no resource', () => {
  pxe.addReservedIp('10.0.0.5', { mac: MAC });
  new maas.ReservedIp(stack, 'printer', { subnet: pxe, ip: '10.0.0.6', mac: '52:54:00:00:00:02' });
  new maas.DhcpSnippet(stack, 'ntp', { value: 'option ntp-servers ${x};', subnet: pxe, enabled: false });
  maas.Vlan.fromKey(stack, 'fabric-0/0').addDhcp({ existing: true, enabled: false });
  expect(addressesOf(stack)).toEqual(['maas_subnet.pxe']);
  expect(entries('reservedIp')).toMatchObject([
    { key: 'pxe/10.0.0.5', attrs: { ip: '10.0.0.5', mac: MAC } },
    { key: 'pxe/printer', attrs: { ip: '10.0.0.6' } },
  ]);
  expect(entries('dhcpSnippet')[0].attrs).toEqual({
    name: 'ntp',
    value: 'option ntp-servers ${x};',
    subnet: 'pxe',
    enabled: false,
  });
  expect(entries('dhcp')).toMatchObject([{ key: 'fabric-0/0', existing: true, attrs: { enabled: false } }]);
});

test('a token is refused where OpenTofu would never resolve it', () => {
  const value = new TerraformVariable(stack, 'v', {}).stringValue;
  expect(() => new maas.DhcpSnippet(stack, 'ntp', { value })).toThrow('value holds a token');
  expect(() => new maas.Tag(stack, 't', { exclusive: value as any })).toThrow('exclusive holds a token');
});

test("a RAID's level may still be a token", () => {
  const machine = maas.Machine.of(new maas.MachineGroup(stack, 'g').addMachine('m', { mac: MAC }));
  const members = ['sda', 'sdb'].map((name) =>
    machine.addBlockDevice(name, { sizeGB: 1, idPath: `/dev/${name}` }),
  );
  machine.addRaid('md0', { level: new TerraformVariable(stack, 'v', {}).numberValue, members });
  expect(synth(stack).resource.maas_raid.m_md0.level).toBe('${var.v}');
});

test('fromKey gives the same resource, however often it is called, and suggests a near key', () => {
  expect(maas.Subnet.fromKey(stack, 'pxe')).toBe(maas.Subnet.fromKey(stack, 'pxe'));
  expect(maas.Subnet.fromKey(stack, 'pxe').resource).toBe(pxe.resource);
  expect(maas.Vlan.fromKey(stack, 'fabric-0/0').vid).toBe(0);
  expect(() => maas.Subnet.fromKey(stack, 'pxee')).toThrow('it is not in this stack; did you mean pxe?');
});

describe("a caller's own ISubnet", () => {
  const own = (key: string): maas.ISubnet => ({ key, id: '7', cidr: '10.0.0.0/24', gatewayIp: '10.0.0.1' });

  test('stands for the subnet with its key', () => {
    new maas.IpRange(stack, 'r', { subnet: own('pxe'), ...RANGE });
    expect(synth(stack).resource.maas_subnet_ip_range.r.subnet).toBe('${maas_subnet.pxe.id}');
  });

  test.each<[string, (subnet: any) => unknown]>([
    ['its subnet', (subnet) => new maas.IpRange(stack, 'r', { subnet, ...RANGE })],
    [
      'source',
      (source) => new maas.StaticRoute(stack, 'r', { source, destination: pxe, gatewayIp: '10.0.0.1' }),
    ],
    ['tags', (tag) => new maas.MachineGroup(stack, 'g', { tags: [tag], machines: { m: { id: 'x' } } })],
  ])('with an unknown key, as %s, gets one clear line', (prop, use) => {
    const line = `^[^\\n[]*: ${prop} is not an object of this library, and its key mine is that of no \\w+ in the stack; pass a construct[^\\n]*$`;
    expect(() => use(own('mine'))).toThrow(new RegExp(line));
  });
});
