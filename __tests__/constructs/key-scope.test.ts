import { Testing } from 'cdktf';
import { Construct } from 'constructs';
import { racks } from '../../examples/racks/main';
import * as maas from '../../lib';
import { nameOf } from '../../lib/model/entry';
import { addressesOf } from '../../lib/testing';
import { synth, synthOf } from './synth';

const namesOf = (stack: maas.MaasStack) => stack._record().entries.flatMap((entry) => nameOf(entry) ?? []);
const newStack = () => new maas.MaasStack(Testing.app(), 's');

test('the example uses its Rack twice, with distinct addresses and names', () => {
  const stack = racks(Testing.app());
  expect(addressesOf(stack)).toEqual([
    'maas_dns_record.maas_rack-a-switch',
    'maas_dns_record.maas_rack-b-switch',
    'maas_fabric.core',
    'maas_machine.rack-a-servers["rack-a-node1"]',
    'maas_machine.rack-a-servers["rack-a-node2"]',
    'maas_machine.rack-b-servers["rack-b-node1"]',
    'maas_subnet.rack-a-net',
    'maas_subnet.rack-b-net',
    'maas_subnet_ip_range.rack-a-net_switches',
    'maas_subnet_ip_range.rack-b-net_switches',
    'maas_vlan.core_101',
    'maas_vlan.core_102',
    'maas_zone.rack-a-zone',
    'maas_zone.rack-b-zone',
  ]);
  expect(namesOf(stack).filter((name) => name.includes('rack-b'))).toEqual([
    'rack-b',
    'rack-b-net',
    'rack-b-switch',
    'rack-b-node1',
  ]);
});

test('a plain construct that is used twice is told about KeyScope', () => {
  const twice = (stack: maas.MaasStack) =>
    ['a', 'b'].map((id) => new maas.Zone(new Construct(stack, id), 'z'));
  expect(() => synthOf(twice)).toThrow(/its key is also that of test\/a\/z.*extend KeyScope/);
});

test('scopes nest, take a prefix of their own, and a group answers to the keys that it was given', () => {
  const stack = newStack();
  const inner = new maas.KeyScope(
    new Construct(new maas.KeyScope(stack, 'Hall 1', { prefix: 'h1' }), 'plain'),
    'r2',
  );
  const group = new maas.MachineGroup(inner, 'g', { machines: { n: { id: 'x' } } });
  expect(addressesOf(stack)).toEqual(['maas_machine.h1-r2-g["h1-r2-n"]']);
  expect([group.machine('n').key, maas.Machine.fromKey(inner, inner.prefixed('n')).key]).toEqual([
    'h1-r2-n',
    'h1-r2-n',
  ]);
  expect(() => new maas.KeyScope(stack, 'a/b', { prefix: 'a/b' })).toThrow(
    'its prefix cannot be part of a key',
  );
});

test('a name with a meaning of its own gets no prefix, though its address does', () => {
  const stack = newStack();
  const scope = new maas.KeyScope(stack, 'p');
  new maas.Configuration(scope, 'upstream_dns', { value: '9.9.9.9' });
  new maas.Domain(scope, 'example').addRecord('api', { type: maas.DnsRecordType.TXT, data: 'x' });
  const machine = new maas.MachineGroup(scope, 'g').addMachine('n', { id: 'x' });
  new maas.PhysicalInterface(scope, 'eno1', { machine, mac: '52:54:00:00:00:01' });
  expect(namesOf(stack)).toEqual(['example', 'api', 'upstream_dns', 'p-n', 'eno1']);
  expect(addressesOf(stack)).toEqual([
    'maas_configuration.p-upstream_dns',
    'maas_dns_domain.p-example',
    'maas_dns_record.p-example_api',
    'maas_machine.p-g["p-n"]',
    'maas_network_interface_physical.p-eno1',
  ]);
});

test('two scopes may each look up the same subnet, and their ranges are checked against each other', () => {
  const twice = (starts: number[]) => {
    const stack = newStack();
    starts.forEach((start, index) => {
      const scope = new maas.KeyScope(stack, `r${index}`);
      const subnet = maas.Subnet.fromCidr(scope, 'pxe', '10.0.0.0/24');
      new maas.IpRange(scope, 'bmcs', {
        subnet,
        type: maas.IpRangeType.RESERVED,
        start: `10.0.0.${start}`,
        end: `10.0.0.${start + 9}`,
      });
    });
    return stack;
  };
  expect(
    twice([10, 20])
      ._record()
      .entries.map(({ key }) => key),
  ).toEqual(['r0-pxe', 'r0-pxe/r0-bmcs', 'r0-pxe/r1-bmcs']);
  expect(() => synth(twice([10, 15]))).toThrow(/s\/r1\/bmcs.*overlaps/);
});

test('movedFrom is a key of the same scope, unless it is an address', () => {
  const { moved } = synthOf((stack) => {
    const scope = new maas.KeyScope(stack, 'p');
    new maas.Zone(scope, 'a', { movedFrom: 'old' });
    new maas.Zone(scope, 'b', { movedFrom: 'maas_zone.b' });
    new maas.MachineGroup(scope, 'g', { movedFrom: 'was', machines: { n: { id: 'x', movedFrom: 'old' } } });
    new maas.MachineGroup(scope, 'h', { movedFrom: 'maas_machine.h', machines: { m: { id: 'y' } } });
  });
  expect(moved).toEqual([
    { from: 'maas_machine.p-was["p-old"]', to: 'maas_machine.p-g["p-n"]' },
    { from: 'maas_machine.h["m"]', to: 'maas_machine.p-h["p-m"]' },
    { from: 'maas_zone.p-old', to: 'maas_zone.p-a' },
    { from: 'maas_zone.b', to: 'maas_zone.p-b' },
  ]);
});
