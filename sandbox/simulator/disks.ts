import {
  addDisk,
  addPartition,
  alignDown,
  ALIGNMENT,
  diskOf,
  freeSpace,
  groupUsing,
  newFilesystem,
  removeVolume,
  renderDisk,
  renderPartition,
  renderVolume,
  volumesOf,
} from './disk-layout';
import { badRequest, conflict, found, Refusal } from './errors';
import { addTag, removeTag } from './form';
import { hasStatus, machineOfCall } from './nodes';
import { aliased, type Call, type Handler, PlainText, type Routes } from './routing';
import type { Disk, Json, Node, Partition, Volume } from './types';

const FILESYSTEMS = ['ext2', 'ext4', 'xfs', 'fat32', 'vfat', 'swap', 'btrfs', 'zfsroot'];

/** @param operation Its name in the refusal. */
export function checkReady(node: Node, operation: string, ...alsoWhen: string[]): void {
  if (!hasStatus(node, 'Ready', ...alsoWhen))
    throw conflict(`Cannot ${operation} because the machine is not Ready.`);
}

function diskOfCall(call: Call, access: 'read' | 'write'): Disk {
  const { disks } = machineOfCall(call, access);
  return found(
    disks.find((disk) => [String(disk.id), disk.name].includes(call.params[1])),
    'BlockDevice',
  );
}

const partitionOfCall = (call: Call, access: 'read' | 'write'): Partition =>
  found(
    diskOfCall(call, access).partitions.find(({ id }) => String(id) === call.params[2]),
    'Partition',
  );

function readIdentity(
  { form }: Call,
  node: Node,
  existing?: Disk,
): Pick<Disk, 'name' | 'model' | 'serial' | 'id_path'> {
  const values = {
    name: form.required('name', existing?.name),
    model: form.text('model') ?? existing?.model ?? '',
    serial: form.text('serial') ?? existing?.serial ?? '',
    id_path: form.nullable('id_path', existing?.id_path),
  };
  if (!values.id_path && !(values.model && values.serial)) {
    form.fail('__all__', 'serial/model are required if id_path is not provided.');
  }
  if (node.disks.some((other) => other !== existing && other.name === values.name)) {
    form.fail('__all__', 'Block device with this Node config and Name already exists.');
  }
  return values;
}

function createDisk(call: Call): Json {
  const { store, form } = call;
  const node = machineOfCall(call, 'write');
  const values = {
    ...readIdentity(call, node),
    size: form.need('size', form.integer('size', ALIGNMENT)),
    block_size: form.need('block_size', form.integer('block_size', 512)),
  };
  form.check();
  return renderDisk(addDisk(store, node, values));
}

function updateDisk(call: Call): Json {
  const { form } = call;
  const disk = diskOfCall(call, 'write');
  const { node } = disk;
  checkReady(node, 'update block device', 'Deployed');
  const size = form.integer('size', ALIGNMENT) ?? disk.size;
  const group = node.groups.find((other) => other.disks.includes(disk));
  let values: Partial<Disk>;
  if (group?.kind === 'volume-group') {
    const name = form.text('name');
    values = {
      name: name && name !== disk.name ? `${group.name}-${name}` : disk.name,
      size: alignDown(size),
    };
  } else if (group) values = { name: form.text('name') || disk.name };
  else {
    const geometry = { size, block_size: form.integer('block_size', 512) ?? disk.block_size };
    // On a deployed machine MAAS accepts a new size and drops it.
    values = { ...readIdentity(call, node, disk), ...(hasStatus(node, 'Ready') && geometry) };
  }
  form.check();
  return renderDisk(Object.assign(disk, values));
}

function createPartition(call: Call): Json {
  const { store, form } = call;
  const disk = diskOfCall(call, 'write');
  checkReady(disk.node, 'create partition');
  const size = alignDown(form.integer('size', ALIGNMENT) ?? freeSpace(disk));
  if (disk.filesystem) form.fail('__all__', 'Cannot add a partition to a formatted block device.');
  else if (size === 0 || size > freeSpace(disk)) {
    form.fail('size', 'Partition cannot be saved; not enough free space on the block device.');
  }
  form.check();
  return renderPartition(addPartition(store, disk, size, form.flag('bootable')));
}

function format(volume: Volume, { store, form }: Call): void {
  const fstype = form.need('fstype', form.oneOf('fstype', FILESYSTEMS));
  if (volume.type !== 'partition' && volume.partition_table_type) {
    throw badRequest({ __all__: ['Cannot format block device with a partition table.'] });
  }
  checkNotAMember(volume);
  volume.filesystem = newFilesystem(store, fstype, form.text('label') ?? '');
}

function checkNotAMember(volume: Volume): void {
  if (groupUsing(volume)) throw badRequest('Filesystem is part of a filesystem group.');
}

function unformat(volume: Volume): void {
  if (!volume.filesystem) throw badRequest('Block device is not formatted.');
  if (volume.filesystem.mount_point) throw badRequest('Filesystem is mounted and cannot be unformatted.');
  checkNotAMember(volume);
  volume.filesystem = null;
}

function mount(volume: Volume, { form }: Call): void {
  const { filesystem } = volume;
  if (!filesystem) throw badRequest({ __all__: ['Cannot mount an unformatted partition or block device.'] });
  checkNotAMember(volume);
  const mount_point = filesystem.fstype === 'swap' ? 'none' : form.required('mount_point');
  if (!/^(\/|none$|$)/.test(mount_point)) form.fail('mount_point', 'Enter a valid value.');
  form.check();
  const isThere = (other: Volume): boolean =>
    other !== volume && other.filesystem?.mount_point === mount_point;
  if (mount_point !== 'none' && volumesOf(diskOf(volume).node).some(isThere)) {
    throw badRequest({ __all__: [`Another filesystem is already mounted at ${mount_point}.`] });
  }
  volume.filesystem = { ...filesystem, mount_point, mount_options: form.text('mount_options') ?? '' };
}

function unmount(volume: Volume): void {
  if (!volume.filesystem?.mount_point) throw badRequest('Filesystem is already unmounted.');
  volume.filesystem = { ...volume.filesystem, mount_point: null, mount_options: null };
}

/** What disks and partitions can both do. */
function volumeRoutes(path: string, find: (call: Call, access: 'read' | 'write') => Volume): Routes {
  const edit =
    (operation: string, act: (volume: Volume, call: Call) => void, ...alsoWhen: string[]): Handler =>
    (call) => {
      const volume = find(call, 'write');
      checkReady(diskOf(volume).node, `${operation} block device`, ...alsoWhen);
      act(volume, call);
      return renderVolume(volume);
    };
  return {
    [`GET ${path}`]: (call) => renderVolume(find(call, 'read')),
    [`DELETE ${path}`]: (call) => {
      const volume = find(call, 'write');
      if (!hasStatus(diskOf(volume).node, 'Ready')) {
        throw conflict(
          `Cannot delete block device because the ${volume.type === 'partition' ? 'node' : 'machine'} is not Ready.`,
        );
      }
      removeVolume(volume);
    },
    [`POST ${path} add_tag`]: edit('update', (volume, { form }) => addTag(volume, form)),
    [`POST ${path} remove_tag`]: edit('update', (volume, { form }) => removeTag(volume, form)),
    [`POST ${path} format`]: edit('format', format, 'Allocated'),
    [`POST ${path} unformat`]: edit('unformat', unformat, 'Allocated'),
    [`POST ${path} mount`]: edit('mount', mount, 'Allocated'),
    [`POST ${path} unmount`]: edit('unmount', unmount, 'Allocated'),
  };
}

const LIST = 'nodes/{node}/blockdevices/';
const DISK = `${LIST}{id}/`;

export const diskRoutes: Routes = {
  [`GET ${LIST}`]: (call) => machineOfCall(call, 'read').disks.map(renderDisk),
  [`POST ${LIST}`]: createDisk,
  [`PUT ${DISK}`]: updateDisk,
  [`POST ${DISK} set_boot_disk`]: (call) => {
    const disk = diskOfCall(call, 'write');
    checkReady(disk.node, 'set as boot disk');
    if (disk.type !== 'physical') throw badRequest('Cannot set a virtual block device as the boot disk.');
    disk.node.bootDisk = disk;
    return new PlainText('OK');
  },
  [`GET ${DISK}partitions/`]: (call) => {
    const disk = diskOfCall(call, 'read');
    if (!disk.partition_table_type) throw new Refusal(500, 'PartitionTable matching query does not exist.');
    return disk.partitions.map(renderPartition);
  },
  [`POST ${DISK}partitions/`]: createPartition,
  ...volumeRoutes(DISK, diskOfCall),
  ...aliased(volumeRoutes(`${DISK}partition/{partition}`, partitionOfCall), 'partition/', 'partitions/'),
};
