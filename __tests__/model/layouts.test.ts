import { join } from 'node:path';
import { Testing } from 'cdktf';
import * as lib from '../../lib';
import { pickDisks, pickNics } from '../../lib/engine/layouts/pick';
import { storageFor } from '../../lib/engine/layouts/storage';
import { synth } from '../constructs/synth';
import { clean, problems } from '../inventory/project';

const NETWORK =
  'fabrics: { dc: { vlans: { 14: {} } } }\nsubnets: { lan: { cidr: 10.0.0.0/24 }, app: { cidr: 10.14.0.0/24, vlan: dc/14 } }\n';
const ROOT = '{ fsType: ext4, mountPoint: / }';
const MACHINE = 'mac: 52:54:00:00:00:01';

test.each([
  ['interfaces: { eno1: { links: { lam: } } }', /lam is not a known subnet.*did you mean lan/],
  ['interfaces: { eno1: { links: { lan: , app: } } }', /several VLANs/],
  [
    'interfaces: { eno1: { links: { lan: } }, bond0: { type: bond, parents: eno1 } }',
    /member of bond0, and has links/,
  ],
  ['interfaces: { a: { type: bond, parents: b }, b: { type: bridge, parents: a } }', /built on itself/],
  ['interfaces: { eno1: { bondMode: 802.3ad } }', /is for a bond/],
  ['interfaces: { eno1: { mach: {} } }', /mach is not a field.*did you mean match/],
  ['disks: { sda: { partitions: [{ fsType: ext4, mountPoint: /srv }] } }', /nothing is mounted at \//],
  [`disks: { sda: ${ROOT} }`, /boots from sda, which has no partitions/],
  [`disks: { sda: { partitions: [{ sizeGB: rest }, ${ROOT}] } }`, /only the last partition/],
  [`disks: { sda: { partitions: [{ sizeGB: 10G }] } }`, /10G is not a size/],
  [
    `disks: { sda: { partitions: [${ROOT}] }, sdb: }, raids: { md0: { level: 1, members: [sdb, sda-part1] } }`,
    /sda-part1 is in use/,
  ],
  [`disks: { sda: { partitions: [${ROOT}] } }, volumeGroups: { vg: { members: sdb } }`, /sdb is no disk/],
])('a layout with %s is refused', (body, message) => {
  expect(problems({ 'a.yaml': `${NETWORK}layouts:\n  l: { ${body} }\n` }).join('\n')).toMatch(message);
});

test.each([
  ['ip: 10.14.0.9', /has no link that could take 10.14.0.9/],
  [`deploy: {}, interfaces: { eth0: { ${MACHINE} } }`, /which layout l would replace/],
  [
    'deploy: { userDataTemplate: "#cloud-config\\na: <% rak %>" }, vars: { rack: 1 }',
    /a.yaml:5.*rak, which is not known.*did you mean rack/,
  ],
  ['deploy: { userDataTemplate: absent.tpl }', /absent.tpl cannot be read/],
])('a machine with %s is refused', (body, message) => {
  const layout = 'layouts: { l: { interfaces: { eth0: { links: { lan: } } } } }';
  const text = `${NETWORK}${layout}\nmachines:\n  g: { m: { ${MACHINE}, layout: l, ${body} } }\n`;
  expect(problems({ 'a.yaml': text }).join('\n')).toMatch(message);
});

test('a CSV column chooses a layout, and only a template takes the other columns', () => {
  const estate = clean({
    'a.yaml':
      'layouts: { l: {}, m: {} }\ngroups: { a: { layout: l, deploy: { userDataTemplate: "#cloud-config\\n" } } }',
    'a.csv': 'hostname,mac,group,Layout,Rack Unit\none,52:54:00:00:00:01,,,07\ntwo,52:54:00:00:00:02,b,m,08',
  });
  expect(estate.all('machine').map(({ attrs: { layout, vars } }) => [layout, vars])).toEqual([
    ['l', { rack_unit: '07' }],
    ['m', undefined],
  ]);
});

describe('picking', () => {
  const disk = (name: string, gb: number, ...tags: string[]) => ({ name, size: gb * 1e9, tags });
  const nic = (id: number, name: string, interface_speed: number) => ({
    id,
    name,
    interface_speed,
    type: 'physical',
  });
  const host: any = {
    boot_interface: { id: 3 },
    interface_set: [nic(1, 'ens10', 25000), nic(2, 'ens2', 25000), nic(3, 'eno1', 1000)],
    physicalblockdevice_set: [
      disk('sda', 100, 'rotary'),
      disk('sdb', 960, 'ssd'),
      disk('sdc', 240, 'ssd'),
      disk('sdd', 240, 'ssd'),
    ],
  };
  const names = (picked: Map<string, { name: string }>) =>
    Object.fromEntries([...picked].map(([key, { name }]) => [key, name]));
  const ssd = { match: { tag: 'ssd' } };

  test('the two smallest SSDs, and the largest disk', () => {
    expect(names(pickDisks(host, { a: ssd, b: ssd, c: { match: { pick: 'largest' } } }))).toEqual({
      a: 'sdc',
      b: 'sdd',
      c: 'sdb',
    });
  });

  test('a loose rule leaves a name or a stricter rule what it needs', () => {
    expect(names(pickDisks(host, { a: ssd, sdc: {} }))).toEqual({ a: 'sdd', sdc: 'sdc' });
    const fast = { match: { minSpeedMbps: 25000 } };
    expect(names(pickNics(host, { any: { match: {} }, pxe: { match: { boot: true } }, up: fast }))).toEqual({
      any: 'ens2',
      pxe: 'eno1',
      up: 'ens10',
    });
    expect(() => pickNics(host, { a: fast, b: fast, c: fast })).toThrow(
      'no NIC is left for c (minSpeedMbps 25000)',
    );
  });

  test('volumes that a mirror has no room for', () => {
    const layout: any = {
      disks: { a: { ...ssd, partitions: [{ sizeGB: 40 }, {}] }, b: ssd },
      raids: { md0: { level: '1', members: ['a-part2', 'b'] } },
      volumeGroups: { vg: { members: ['md0'], volumes: { root: { sizeGB: 201 } } } },
    };
    expect(() => storageFor(host, layout)).toThrow('vg has room for 199.98 GB, and needs 201 GB');
  });
});

test('the example rack is the same as constructs', () => {
  const projectDir = join(__dirname, '../../examples/web-rack');
  const stack = new lib.MaasStack(Testing.app(), 'maas', { projectDir });
  const pxe = new lib.Subnet(stack, 'web-pxe', { cidr: '10.20.0.0/24' });
  const app = new lib.Subnet(stack, 'web-app', { cidr: '10.20.14.0/24' });
  const mirror = (mountPoint?: string) => ({
    match: { tag: 'ssd', pick: lib.DiskPick.SMALLEST },
    partitions: [{ sizeGB: 0.5, bootable: true, fsType: 'fat32', mountPoint }, {}],
  });
  const { BOND, VLAN } = lib.LayoutInterfaceType;
  const layout = new lib.Layout(stack, 'mirrored', {
    interfaces: {
      first: { match: { boot: true } },
      second: { match: { boot: false } },
      bond0: {
        type: BOND,
        parents: ['first', 'second'],
        bondMode: '802.3ad',
        links: [{ subnet: pxe, mode: lib.LinkMode.AUTO }],
      },
      'bond0.14': {
        type: VLAN,
        parents: ['bond0'],
        links: [{ subnet: app, mode: lib.LinkMode.STATIC, defaultGateway: true }],
      },
    },
    disks: { a: mirror('/boot/efi'), b: mirror() },
    raids: { md0: { level: 1, members: ['a-part2', 'b-part2'], fsType: 'ext4', mountPoint: '/' } },
  });
  new lib.MachineGroup(stack, 'web', {
    layout,
    deploy: { series: 'jammy', userDataTemplate: 'cloud-init.tpl' },
    machines: { 'web-1': { mac: '52:54:00:20:00:01', vars: { rack_unit: '01' } } },
  });
  const inventory = new lib.EstateStack(Testing.app(), 'maas', { projectDir });
  const layoutOf = ({ _builder }: lib.MaasStack) => _builder.estate.get('layout', 'mirrored');
  expect(layoutOf(stack)).toEqual(layoutOf(inventory));
  expect(lib.Layout.fromKey(inventory, 'mirrored').id).toBe('mirrored');
  expect(synth(stack).resource.maas_instance['web-1']).toEqual(
    synth(inventory).resource.maas_instance['web-1'],
  );
});

test('a count makes the same deployments as constructs and as an inventory', () => {
  const stack = new lib.MaasStack(Testing.app(), 'maas');
  const zone = new lib.Zone(stack, 'z');
  new lib.Deployment(stack, 'web', { zone, count: 3, spreadBy: lib.SpreadBy.ZONE });
  lib.Deployment.fromKey(stack, 'web');
  const estate = clean({
    'a.yaml': 'zones: { z: }\ndeployments: { web: { zone: z, count: 3, spreadBy: zone } }',
  });
  expect(stack._builder.estate.all('deployment')).toEqual(estate.all('deployment'));
  expect(Object.keys(synth(stack).resource.maas_instance)).toEqual(['web', 'web_2', 'web_3']);
});
