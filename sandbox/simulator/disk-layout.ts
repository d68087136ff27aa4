import { withUri } from './routing';
import type { Store } from './store';
import type { Disk, DiskGroup, Filesystem, Json, Node, Partition, Volume } from './types';

const MIB = 1024 * 1024;

/** Partitions and LVM extents both come in this unit. */
export const ALIGNMENT = 4 * MIB;
export const alignDown = (size: number): number => Math.floor(size / ALIGNMENT) * ALIGNMENT;
export const totalSize = (volumes: Volume[]): number => volumes.reduce((total, { size }) => total + size, 0);

export const volumesOf = (node: Node): Volume[] => node.disks.flatMap((disk) => [disk, ...disk.partitions]);
export const diskOf = (volume: Volume): Disk => (volume.type === 'partition' ? volume.disk : volume);

export const groupUsing = (volume: Volume): DiskGroup | undefined =>
  diskOf(volume).node.groups.find((group) => group.members.includes(volume) || group.spares.includes(volume));

/** What a partition table takes, with room for GRUB where the firmware needs it. */
function tableOverhead({ fields }: Node): number {
  return (fields.architecture?.startsWith('amd64') && fields.bios_boot_method !== 'uefi' ? 6 : 5) * MIB;
}

export const freeSpace = (disk: Disk): number =>
  disk.filesystem
    ? 0
    : Math.max(0, alignDown(disk.size - totalSize(disk.partitions) - tableOverhead(disk.node)));

function usedFor(volume: Volume): string {
  const group = groupUsing(volume);
  if (group) {
    const role = {
      raid: `${group.spares.includes(volume) ? 'Spare' : 'Active'} ${group.level} device`,
      'volume-group': 'LVM volume',
      bcache: 'Backing device',
      'bcache-cache-set': 'Cache device',
    }[group.kind];
    return `${role} for ${group.name}`;
  }
  if (volume.filesystem) {
    const { fstype, mount_point } = volume.filesystem;
    return mount_point
      ? `${fstype} formatted filesystem mounted at ${mount_point}`
      : `Unmounted ${fstype} formatted filesystem`;
  }
  if (volume.type === 'partition' || !volume.partition_table_type) return 'Unused';
  const count = volume.partitions.length;
  return `${volume.partition_table_type} partitioned with ${count} partition${count === 1 ? '' : 's'}`;
}

export function renderPartition(partition: Partition): Json {
  const { disk, ...fields } = partition;
  const { system_id } = disk.node.fields;
  return withUri(
    {
      ...fields,
      system_id,
      device_id: disk.id,
      path: `/dev/disk/by-dname/${disk.name}-part${disk.partitions.indexOf(partition) + 1}`,
      used_for: usedFor(partition),
    },
    `nodes/${system_id}/blockdevices/${disk.id}/partition/${partition.id}`,
  );
}

export function renderDisk(disk: Disk): Json {
  const { node, ...fields } = disk;
  const { system_id } = node.fields;
  const partitioned = disk.partition_table_type ? totalSize(disk.partitions) + tableOverhead(node) : 0;
  return withUri(
    {
      ...fields,
      system_id,
      path: `/dev/disk/by-dname/${disk.name}`,
      partitions: disk.partitions.map(renderPartition),
      used_for: usedFor(disk),
      used_size: disk.filesystem ? disk.size : partitioned,
      available_size: freeSpace(disk),
    },
    `nodes/${system_id}/blockdevices/${disk.id}/`,
  );
}

export const renderVolume = (volume: Volume): Json =>
  volume.type === 'partition' ? renderPartition(volume) : renderDisk(volume);

export const newFilesystem = (store: Store, fstype: string, label: string | null = null): Filesystem => ({
  fstype,
  label,
  uuid: store.newUuid(),
  mount_point: null,
  mount_options: null,
});

export function addDisk(store: Store, node: Node, values: Pick<Disk, 'name' | 'size'> & Partial<Disk>): Disk {
  const id = store.ids.disk.next();
  const byType =
    values.type === 'virtual'
      ? { uuid: store.newUuid(), model: null, serial: null, id_path: null, numa_node: null }
      : {
          uuid: null,
          model: '',
          serial: '',
          id_path: `/dev/disk/by-id/wwn-0x5002${id.toString(16).padStart(8, '0')}`,
          numa_node: 0,
          firmware_version: null,
        };
  const defaults = {
    type: 'physical' as const,
    block_size: 512,
    tags: [],
    filesystem: null,
    partition_table_type: null,
    storage_pool: null,
  };
  const disk = { ...defaults, ...byType, ...values, id, node, partitions: [] };
  node.disks.push(disk);
  return disk;
}

export function addPartition(store: Store, disk: Disk, size: number, bootable = false): Partition {
  const id = store.ids.partition.next();
  const partition: Partition = {
    id,
    type: 'partition',
    disk,
    uuid: store.newUuid(),
    size,
    bootable,
    tags: [],
    filesystem: null,
  };
  disk.partition_table_type ??= 'GPT';
  disk.partitions.push(partition);
  return partition;
}

/** A first disk with MAAS's flat layout: an EFI partition, and the rest for root. */
export function addBootDisk(store: Store, node: Node, size = 512_110_190_592): void {
  const disk = addDisk(store, node, { name: 'sda', size, tags: ['ssd'] });
  const efi = addPartition(store, disk, 512 * MIB, true);
  efi.filesystem = { ...newFilesystem(store, 'fat32', 'efi'), mount_point: '/boot/efi' };
  const root = addPartition(store, disk, freeSpace(disk));
  root.filesystem = { ...newFilesystem(store, 'ext4', 'root'), mount_point: '/' };
}

/** Frees the group's members, and removes whatever was built on it. */
export function removeGroup(group: DiskGroup): void {
  group.node.groups = group.node.groups.filter((other) => other !== group);
  for (const volume of [...group.members, ...group.spares]) volume.filesystem = null;
  for (const disk of group.disks) removeVolume(disk);
}

export function removeVolume(volume: Volume): void {
  const consumer = groupUsing(volume);
  if (consumer) removeGroup(consumer);
  if (volume.type === 'partition') {
    const { disk } = volume;
    disk.partitions = disk.partitions.filter((other) => other !== volume);
    if (disk.partitions.length === 0) disk.partition_table_type = null;
    return;
  }
  const { node } = volume;
  for (const partition of volume.partitions) removeVolume(partition);
  node.disks = node.disks.filter((other) => other !== volume);
  if (node.bootDisk === volume) node.bootDisk = undefined;
  const maker = node.groups.find((group) => group.disks.includes(volume));
  if (!maker) return;
  maker.disks = maker.disks.filter((other) => other !== volume);
  if (maker.kind !== 'volume-group') removeGroup(maker);
}
