import { TerraformStack, Testing } from 'cdktf';
import * as maas from '../../lib';
import { synthOf } from './synth';

const { DYNAMIC, RESERVED } = maas.IpRangeType;
const subnet = (props: object) => (stack: maas.MaasStack) =>
  new maas.Subnet(stack, 's', { cidr: '10.0.0.0/24', ...props });
const range = (cidr: string, start: string, end: string) => (stack: maas.MaasStack) =>
  new maas.IpRange(stack, 'r', { subnet: subnet({ cidr })(stack), type: RESERVED, start, end });
const machines = (members: Record<string, object>) => (stack: maas.MaasStack) =>
  new maas.MachineGroup(stack, 'g', { machines: members });
const MAC = '52:54:00:00:00:01';

test.each<[string, (stack: maas.MaasStack) => unknown]>([
  ['test/s: subnet s: cidr 10.0.0.0/33 is not a CIDR', subnet({ cidr: '10.0.0.0/33' })],
  ['cidr 10.0.0.5/24 has host bits set; the network is 10.0.0.0/24', subnet({ cidr: '10.0.0.5/24' })],
  [
    'gatewayIp 10.0.1.1 is outside 10.0.0.0/24; choose an address from 10.0.0.1 to 10.0.0.254',
    subnet({ gatewayIp: '10.0.1.1' }),
  ],
  ['gatewayIp 10.0.0.255 is not a host address', subnet({ gatewayIp: '10.0.0.255' })],
  [
    'gatewayIp 2001:db9::1 is outside 2001:db8::/64',
    subnet({ cidr: '2001:db8::/64', gatewayIp: '2001:DB9::1' }),
  ],
  ['gatway is not a field; did you mean gatewayIp?', subnet({ gatway: '10.0.0.1' })],
  ['end 10.0.0.9 comes before start 10.0.0.10', range('10.0.0.0/24', '10.0.0.10', '10.0.0.9')],
  ['end 10.0.1.9 is outside 10.0.0.0/24', range('10.0.0.0/24', '10.0.0.10', '10.0.1.9')],
  ['start 2001:db9::1 is outside 2001:db8::/64', range('2001:db8::/64', '2001:db9::1', '2001:db9::2')],
  ['machine a: it has neither id nor mac', machines({ a: {} })],
  ['mac 00:00:00:00:00:00 is a placeholder', machines({ a: { mac: '00:00:00:00:00:00' } })],
  ['mac 52:54:00 is not a MAC address', machines({ a: { mac: '52:54:00' } })],
  ['hostname a_b is not a hostname', machines({ a_b: { mac: MAC } })],
  [
    `machine b: mac ${MAC} is also that of machine a`,
    machines({ a: { mac: MAC }, b: { mac: '5254.0000.0001' } }),
  ],
  [
    'machine b: hostname a is also that of machine a',
    machines({ a: { id: 'x' }, b: { mac: MAC, hostname: 'A' } }),
  ],
  ['machine b: id x is also that of machine a', machines({ a: { id: 'x' }, b: { id: 'x' } })],
  ['ipmi power lacks address', machines({ a: { mac: MAC, power: maas.Power.ipmi({}) } })],
  ['MAAS would install any free machine', (stack) => new maas.Deployment(stack, 'd', { series: 'noble' })],
  [
    'the untagged VLAN comes with its fabric',
    (stack) => new maas.Vlan(stack, 'v', { fabric: new maas.Fabric(stack, 'f'), vid: 0, mtu: 9000 }),
  ],
  ['every MAAS has default already', (stack) => new maas.Zone(stack, 'default')],
  [
    'zone z: its key is also that of test/one',
    (stack) => ['one', 'two'].map((id) => new maas.Zone(stack, id, { key: 'z', name: id })),
  ],
  [
    'cidr 10.0.0.128/25 overlaps 10.0.0.0/24 of subnet s',
    (stack) => [subnet({})(stack), new maas.Subnet(stack, 't', { cidr: '10.0.0.128/25' })],
  ],
  [
    'ip 10.0.0.50 is inside the dynamic range s/r',
    (stack) => [
      new maas.IpRange(stack, 'r', {
        subnet: subnet({})(stack),
        type: DYNAMIC,
        start: '10.0.0.10',
        end: '10.0.0.100',
      }),
      machines({ a: { id: 'x', ip: '10.0.0.50' } })(stack),
    ],
  ],
  [
    'tag gpu is automatic',
    (stack) =>
      machines({ a: { id: 'x', tags: [new maas.Tag(stack, 'gpu', { definition: '//node' })] } })(stack),
  ],
  [
    'userDataFile absent.yaml cannot be read',
    machines({ a: { mac: MAC, deploy: { userDataFile: 'absent.yaml' } } }),
  ],
])('refused: %s', (message, fill) => {
  expect(() => synthOf(fill)).toThrow(message);
});

test.each([
  ['10.40.0.0/31', '10.40.0.0'],
  ['2001:db8::/64', 'fe80::1'],
  ['10.0.0.0/24', '10.0.0.254'],
])('%s may have the gateway %s', (cidr, gatewayIp) => {
  expect(synthOf(subnet({ cidr, gatewayIp })).resource.maas_subnet.s.gateway_ip).toBe(gatewayIp);
});

test("a group's problems come all at once", () => {
  const fill = machines({ a: {}, b: { mac: 'nope', ip: '10.0.0.256' } });
  expect(() => synthOf(fill)).toThrow(/neither id nor mac.*\n.*not a MAC address.*\n.*not an IP address/);
});

test.each<[string, (stack: maas.MaasStack) => unknown]>([
  ['a power password', () => maas.Power.ipmi({ password: 'hunter2' as any })],
  ['a power parameter', () => maas.Power.ipmi({ parameters: { k_g: 'hunter2' } })],
  [
    "a user's password",
    (stack) => new maas.User(stack, 'u', { email: 'u@example.com', password: 'hunter2' as any }),
  ],
  [
    'a URL',
    (stack) => new maas.PackageRepository(stack, 'r', { url: 'http://u:hunter2@mirror.example.com/' }),
  ],
])('a secret in clear as %s is refused, and not repeated', (_, fill) => {
  expect(() => synthOf(fill)).toThrow(/^(?!.*hunter2).*(is a secret|holds a password)/s);
});

test('a URL that ends in /api/2.0 is refused with the remedy', () => {
  expect(() => new maas.MaasStack(Testing.app(), 's', { apiUrl: 'http://maas:5240/MAAS/api/2.0/' })).toThrow(
    'drop /api/2.0',
  );
});

test('a construct outside a MaasStack says so', () => {
  expect(() => new maas.Zone(new TerraformStack(Testing.app(), 's'), 'z')).toThrow(
    's/z: it is not in a MaasStack',
  );
});
