/** One host that is laid out in several ways, on any MAAS. */
import { setTimeout as sleep } from 'node:timers/promises';
import { estateFrom, firstDifference, layOut, readHost, readSnapshot, type MaasClient } from '../../lib/maas';
import { hostLayoutOf, type HostLayout } from '../../lib/model/host-layout';

const ext4 = (mountPoint: string) => ({ fsType: 'ext4', mountPoint });
const efi = { bytes: 512 * 2 ** 20, bootable: true, fsType: 'fat32', label: 'efi' };

export async function bareHost(client: MaasClient) {
  const send = (path: string, form?: any) => client.send<any>('POST', path, form);
  const fabric = await send('fabrics/', { name: 'lay' });
  const tagged = await send(`fabrics/${fabric.id}/vlans/`, { vid: 14 });
  await send('subnets/', { name: 'lay-pxe', cidr: '10.71.0.0/24', vlan: fabric.vlans[0].id });
  await send('subnets/', {
    name: 'lay-app',
    cidr: '10.71.14.0/24',
    vlan: tagged.id,
    gateway_ip: '10.71.14.1',
  });
  const { system_id: id } = await send('machines/', {
    hostname: 'lay-1',
    architecture: 'amd64/generic',
    power_type: 'manual',
    mac_addresses: ['52:54:00:71:00:01', '52:54:00:71:00:02'],
    commission: true,
  });
  while ((await client.get<any>(`machines/${id}/`)).status_name !== 'Ready') await sleep(100);
  for (const name of ['sdb', 'sdc', 'sdd'])
    await send(`nodes/${id}/blockdevices/`, { name, size: 240e9, block_size: 512, id_path: `/dev/${name}` });
  const read = async () => estateFrom(await readSnapshot(client)).estate;
  return { id, read, live: await read() };
}

export const MIRRORED: HostLayout = {
  interfaces: [
    { name: 'eno1', mac: '52:54:00:71:00:01', links: [] },
    { name: 'eth0', mac: '52:54:00:71:00:02', links: [] },
    {
      name: 'bond0',
      type: 'bond',
      parents: ['eno1', 'eth0'],
      vlan: 'lay/0',
      bondMode: '802.3ad',
      mtu: 9000,
      links: [{ subnet: 'lay-pxe' }],
    },
    {
      name: 'bond0.14',
      type: 'vlan',
      parents: ['bond0'],
      vlan: 'lay/14',
      links: [{ subnet: 'lay-app', mode: 'static', ip: '10.71.14.9', defaultGateway: true }],
    },
  ],
  storage: {
    disks: [
      { name: 'sdb', boot: true, partitions: [{ ...efi, mountPoint: '/boot/efi' }, { bytes: 50e9 }, {}] },
      { name: 'sdc', partitions: [efi, { bytes: 50e9 }, {}] },
      {
        name: 'sdd',
        partitions: [],
        tags: ['scratch'],
        fsType: 'xfs',
        mountPoint: '/scratch',
        mountOptions: 'noatime',
      },
    ],
    raids: [
      { name: 'md0', level: '1', members: ['sdb-part2', 'sdc-part2'], ...ext4('/') },
      { name: 'md1', level: '1', members: ['sdb-part3', 'sdc-part3'] },
    ],
    volumeGroups: [
      {
        name: 'vg0',
        members: ['md1'],
        volumes: [
          { name: 'swap', bytes: 8e9, fsType: 'swap', mountPoint: 'none' },
          { name: 'var', ...ext4('/var') },
        ],
      },
    ],
  },
};

export const PLAIN: HostLayout = {
  interfaces: [
    { name: 'eno1', vlan: 'lay/14', links: [] },
    {
      name: 'br0',
      type: 'bridge',
      parents: ['eno1'],
      vlan: 'lay/14',
      links: [{ subnet: 'lay-app', mode: 'static' }],
    },
  ],
  storage: {
    disks: [{ name: 'sda', boot: true, partitions: [{ ...efi, mountPoint: '/boot/efi' }, ext4('/')] }],
    raids: [],
    volumeGroups: [],
  },
};

/** What MAAS says that each interface and volume is for. */
export async function summary(client: MaasClient, id: string) {
  const machine = await client.get<any>(`machines/${id}/`);
  const nics = machine.interface_set.map(({ name, parents, vlan, links }: any) => {
    const linked = links.filter(({ mode }: any) => mode !== 'link_up');
    return [
      name,
      ...parents.sort(),
      vlan?.vid,
      ...linked.flatMap((link: any) => [link.mode, link.ip_address]),
    ]
      .join(' ')
      .trim();
  });
  const volumes = [...machine.physicalblockdevice_set, ...machine.virtualblockdevice_set].flatMap(
    (disk: any) =>
      [disk, ...disk.partitions.sort((a: any, b: any) => a.id - b.id)].flatMap(
        ({ filesystem }: any, index) =>
          filesystem
            ? `${disk.name}/${index} ${filesystem.fstype} ${filesystem.mount_point ?? ''}`.trim()
            : [],
      ),
  );
  return [...nics, ...volumes, `boots from ${machine.boot_disk.name}`].sort();
}

export const AS_MIRRORED = [
  'bond0 eno1 eth0 0 auto',
  'bond0.14 bond0 14 static 10.71.14.9',
  'boots from sdb',
  'eno1 0',
  'eth0 0',
  'md0/0 ext4 /',
  'md1/0 lvm-pv',
  'sdb/1 fat32 /boot/efi',
  'sdb/2 raid',
  'sdb/3 raid',
  'sdc/1 fat32',
  'sdc/2 raid',
  'sdc/3 raid',
  'sdd/0 xfs /scratch',
  'vg0-swap/0 swap none',
  'vg0-var/0 ext4 /var',
];

export async function layOutInTurn(client: MaasClient) {
  const { id, live, read } = await bareHost(client);
  const target = { client, live };
  await layOut(target, id, MIRRORED);
  expect(await summary(client, id)).toEqual(AS_MIRRORED);
  expect(await layOut(target, id, MIRRORED)).toEqual([]);
  const estate = await read();
  const recorded = hostLayoutOf(estate.family(estate.get('machine', 'lay-1')!));
  expect(await layOut(target, id, recorded)).toEqual([]);

  expect(firstDifference(await readHost(client, id), PLAIN, live)).toBe('delete bond0.14');
  await layOut(target, id, PLAIN);
  expect(await summary(client, id)).toEqual([
    'boots from sda',
    expect.stringMatching(/^br0 eno1 14 static 10\.71\.14\.\d+$/),
    'eno1 14',
    'eth0 0',
    'sda/1 fat32 /boot/efi',
    'sda/2 ext4 /',
  ]);
  expect(await layOut(target, id, PLAIN)).toEqual([]);

  await layOut(target, id, recorded);
  expect(await summary(client, id)).toEqual(AS_MIRRORED);
}
