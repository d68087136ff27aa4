import { Testing } from 'cdktf';
import * as maas from '../../lib';
import { TestProject } from '../support';
import { synth, synthOf } from './synth';

const subnet = (movedFrom: string) =>
  synthOf((stack) => new maas.Subnet(stack, 'pxe', { cidr: '10.0.0.0/24', movedFrom }));

test.each([
  'module.net.maas_subnet.pxe',
  'module.site["a/b"].module.net[0].maas_subnet.all["10.0.0.0/24"]',
  'maas_subnet.all[2]',
  'maas_subnet.old',
])('movedFrom %s is the start of the moved block', (from) => {
  expect(subnet(from).moved).toEqual([{ from, to: 'maas_subnet.pxe' }]);
});

test.each([
  ['module.net.maas_vlan.pxe', 'movedFrom names a maas_vlan, and this is a maas_subnet'],
  ['module.net.maas_subnet', 'is not the address of a resource'],
  ['module.net.maas_subnet.all[pxe]', 'is not the address of a resource'],
])('movedFrom %s is refused', (from, message) => {
  expect(() => subnet(from)).toThrow(message);
});

test('a key that only starts like an address is still a key', () => {
  expect(subnet('module.example.com').moved[0].from).toMatch(/^maas_subnet\.module_example_com--/);
});

test('in an inventory, an address moves that one resource, and not those nested in it', async () => {
  const project = new TestProject().write({
    'inventory/site.yaml': `
subnets:
  pxe:
    cidr: 10.0.0.0/24
    movedFrom: module.net.maas_subnet.pxe
    ranges:
      kept: { type: reserved, start: 10.0.0.2, end: 10.0.0.9 }
      dhcp: { type: dynamic, start: 10.0.0.10, end: 10.0.0.20, movedFrom: module.net.maas_subnet_ip_range.r }
machines:
  g:
    a: { id: x, status: Deployed, manage: [os], movedFrom: 'module.hosts.maas_machine.node["r1/a"]' }
    b: { id: y, movedFrom: module.hosts.maas_machine.node/ }
`,
  });
  expect(synth(new maas.EstateStack(Testing.app(), 's', { projectDir: project.dir })).moved).toEqual([
    { from: 'module.hosts.maas_machine.node["r1/a"]', to: 'maas_machine.g["a"]' },
    { from: 'module.hosts.maas_machine.node["b"]', to: 'maas_machine.g["b"]' },
    { from: 'module.net.maas_subnet.pxe', to: 'maas_subnet.pxe' },
    { from: 'module.net.maas_subnet_ip_range.r', to: 'maas_subnet_ip_range.pxe_dhcp' },
  ]);
  await project.close();
});

test('a group moves from the address of a for_each resource, and a machine may say otherwise', () => {
  const machines = {
    a: { id: 'x' },
    b: { id: 'y', movedFrom: 'old' },
    c: { id: 'z', movedFrom: 'maas_machine.one' },
  };
  const { moved } = synthOf(
    (stack) => new maas.MachineGroup(stack, 'g', { movedFrom: 'module.m["r/1"].maas_machine.n', machines }),
  );
  expect(moved.map(({ from }: any) => from)).toEqual([
    'module.m["r/1"].maas_machine.n["a"]',
    'module.m["r/1"].maas_machine.n["old"]',
    'maas_machine.one',
  ]);
});
