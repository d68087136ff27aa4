import { listOf, textOf, type PlannedChange } from '../engine/planned-change';
import type { Disk, Machine } from './maas-index';
import {
  EDITABLE_WHILE,
  KEEP_IT,
  ownerOf,
  STAYS_RECORDED,
  untags,
  whileIn,
  type Rule,
  type Rules,
} from './rule';
import { destructive, disruptive, type Reason } from './verdict';

const READY = EDITABLE_WHILE.storage;

/** A create takes over the disk that has its name, path or serial number. */
function diskOf({ id, after }: PlannedChange, machine: Machine): Disk | undefined {
  return machine.blockdevice_set.find((disk) =>
    id === undefined
      ? (['name', 'id_path', 'serial'] as const).some((name) => after[name] && after[name] === disk[name])
      : String(disk.id) === id,
  );
}

function lostPartitions(change: PlannedChange, machine: Machine, verb: string, remedy: string): Reason[] {
  const disk = diskOf(change, machine);
  if (!disk?.partitions.length) return [];
  const mounts = disk.partitions.flatMap(({ filesystem }) => filesystem?.mount_point ?? []);
  const where = `${disk.name} of ${machine.hostname}${mounts.length > 0 ? ` (${mounts.join(', ')})` : ''}`;
  const attribute = change.action === 'update' ? change.changed[0] : undefined;
  // A create lays out what the code says. An update does it unasked, and may fail half-way.
  const harm = change.action === 'update' ? destructive : disruptive;
  return [harm('partitions-lost', `${verb} every partition on ${where}`, { attribute, remedy })];
}

const volume: Rule = {
  covers: ['size_gigabytes', 'uuid'],
  create: whileIn(READY),
  update: whileIn(READY),
  delete: whileIn(READY, ({ before }, machine) => [
    disruptive('volume-deleted', `takes ${textOf(before.name)} out of the layout of ${machine.hostname}`, {
      remedy: KEEP_IT,
    }),
  ]),
  machine: ownerOf,
};

export const storageRules: Rules = {
  maas_block_device: {
    covers: ['path', 'uuid'],
    create: whileIn(READY, (change, machine) =>
      listOf(change.after.partitions).length > 0
        ? lostPartitions(change, machine, 'replaces', 'adopt the disk by its id to keep them')
        : [],
    ),
    update: whileIn(READY, (change, machine) =>
      lostPartitions(
        change,
        machine,
        'deletes, and may fail to make again,',
        'change the disk in MAAS, then run maastf pull; tags are safe as maas_block_device_tag',
      ),
    ),
    delete: whileIn(READY, (change, machine) => [
      destructive(
        'disk-deleted',
        `clears the layout of ${textOf(change.before.name)} on ${machine.hostname}, ${STAYS_RECORDED}`,
        {
          remedy: KEEP_IT,
        },
      ),
    ]),
    machine: ownerOf,
  },
  maas_block_device_tag: { ...volume, delete: whileIn(READY, untags), onlyLabels: true },
  maas_raid: volume,
  maas_volume_group: volume,
  maas_logical_volume: volume,
};
