/** A physical disk with its partitions. */
import type { Data } from '../engine/data';
import type { Resource } from '../engine/definition';
import { nonZero, type Api, type Form } from '../maas/api';
import { findDisk, getDisk, getMachine, splitId } from '../maas/lookup';
import type { Disk } from '../maas/replies';
import { byId, GIGABYTE, gigabytes, machineId, partPath } from './common';

interface PartitionBlock {
  size_gigabytes: number;
  bootable: boolean;
  tags: string[];
  fs_type: string;
  label: string;
  mount_point: string;
  mount_options: string;
}

function diskForm(data: Data): Form {
  const size = data.number('size_gigabytes') * GIGABYTE;
  return nonZero({ ...data.pick('name', 'block_size', 'model', 'serial', 'id_path'), size });
}

async function deletePartitions(api: Api, path: string, disk: Disk): Promise<void> {
  for (const { id } of disk.partitions) await api.delete(`${path}partition/${id}`);
}

async function removeTags(api: Api, path: string, disk: Disk): Promise<void> {
  for (const tag of disk.tags) await api.post(path, 'remove_tag', { tag });
}

async function createPartition(api: Api, diskPath: string, partition: PartitionBlock): Promise<void> {
  const { size_gigabytes, bootable, tags, fs_type, label, mount_point, mount_options } = partition;
  const form = { ...nonZero({ size: size_gigabytes * GIGABYTE }), bootable };
  const path = `${diskPath}partition/${(await api.post(`${diskPath}partitions/`, '', form)).id}`;
  for (const tag of tags) await api.post(path, 'add_tag', { tag });
  if (!fs_type) return;
  await api.post(path, 'format', { fstype: fs_type, label });
  if (mount_point) await api.post(path, 'mount', { mount_point, mount_options });
}

const blockDevice: Resource = {
  defaults: { block_size: 512 },
  replaces: ['machine'],
  computedBlocks: ['partitions'],
  atLeastOne: ['model', 'id_path'],
  requiredWith: { model: 'serial', serial: 'model' },
  conflicts: { id_path: ['model', 'serial'], model: ['id_path'], serial: ['id_path'] },
  dropsWhenGone: true,
  updatesAfterCreate: true,
  async import(data, api) {
    const [machine, name] = splitId(data.id, 'MACHINE:BLOCK_DEVICE');
    const { system_id } = await getMachine(api, machine);
    const disk = await getDisk(api, system_id, name);
    data.copy(disk, 'id', 'name', 'block_size');
    data.set({ machine: system_id, size_gigabytes: gigabytes(disk.size) });
  },
  async create(data, api) {
    const systemId = await machineId(data, api);
    const existing = await findDisk(api, systemId, data.text('name'));
    data.copy(existing ?? (await api.post(`nodes/${systemId}/blockdevices/`, '', diskForm(data))), 'id');
  },
  async read(data, api) {
    const disk = await api.get<Disk>(await partPath(data, api, 'blockdevices'));
    data.copy(disk, 'model', 'serial', 'id_path', 'tags', 'uuid', 'path');
    const partitions = byId(disk.partitions).map((partition) => ({
      ...partition.filesystem,
      ...partition,
      fs_type: partition.filesystem?.fstype,
      size_gigabytes: gigabytes(partition.size),
    }));
    data.set({ partitions });
  },
  // Tags and partitions are made again whatever changed, from sizes that a read has rounded.
  async update(data, api) {
    const path = await partPath(data, api, 'blockdevices');
    const disk = await api.put<Disk>(path, diskForm(data));
    if (data.has('tags')) {
      await removeTags(api, path, await api.get(path));
      for (const tag of data.list('tags')) await api.post(path, 'add_tag', { tag });
    }
    if (data.has('is_boot_device')) await api.run(path, 'set_boot_disk');
    if (!data.has('partitions')) return;
    await deletePartitions(api, path, disk);
    for (const partition of data.list<PartitionBlock>('partitions'))
      await createPartition(api, path, partition);
  },
  async delete(data, api) {
    const path = await partPath(data, api, 'blockdevices');
    const disk = await api.get<Disk>(path);
    await deletePartitions(api, path, disk);
    await removeTags(api, path, disk);
  },
};

export const resources = { maas_block_device: blockDevice };
