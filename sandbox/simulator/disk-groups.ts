import {
  addDisk,
  alignDown,
  ALIGNMENT,
  newFilesystem,
  removeGroup,
  removeVolume,
  renderDisk,
  renderVolume,
  totalSize,
  volumesOf,
} from './disk-layout';
import { checkReady } from './disks';
import { found } from './errors';
import { machineOfCall } from './nodes';
import { aliased, type Call, collection, type Routes, withUri } from './routing';
import type { Store } from './store';
import type { DiskGroup, Json, Node, Volume } from './types';

const RAID_SUPERBLOCK = 128 * 1024;

/** For each level, the fewest members, and how many of them hold data. */
const RAID_LEVELS: Record<string, [number, (members: number) => number]> = {
  'raid-0': [2, (members) => members],
  'raid-1': [2, () => 1],
  'raid-5': [3, (members) => members - 1],
  'raid-6': [4, (members) => members - 2],
  'raid-10': [3, (members) => members / 2],
};

function humanSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${(bytes / 1000 ** power).toFixed(1)} ${['bytes', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

function sizeOf({ kind, level, members }: DiskGroup): number {
  if (kind === 'volume-group') return alignDown(totalSize(members)) - members.length * ALIGNMENT;
  if (!level) return totalSize(members);
  if (level === 'raid-0') return totalSize(members) - RAID_SUPERBLOCK * members.length;
  const smallest = Math.min(...members.map(({ size }) => size));
  return Math.floor(smallest * RAID_LEVELS[level][1](members.length)) - RAID_SUPERBLOCK;
}

function renderGroup(group: DiskGroup): Json {
  const { id, kind, name, uuid, members, disks } = group;
  const { system_id } = group.node.fields;
  const base = withUri({ id, name, system_id }, `nodes/${system_id}/${kind}/${id}/`);
  const devices = members.map(renderVolume);
  if (kind === 'bcache-cache-set') return { ...base, cache_device: devices[0] };

  const size = sizeOf(group);
  const sized = { ...base, uuid, size, human_size: humanSize(size) };
  if (kind === 'volume-group') {
    const used = totalSize(disks);
    return {
      ...sized,
      devices,
      logical_volumes: disks.map(renderDisk),
      used_size: used,
      human_used_size: humanSize(used),
      available_size: size - used,
      human_available_size: humanSize(size - used),
    };
  }
  const details =
    kind === 'raid'
      ? { level: group.level, devices, spare_devices: group.spares.map(renderVolume) }
      : {
          backing_device: devices[0],
          cache_mode: group.cacheMode,
          cache_set: group.cacheSet && renderGroup(group.cacheSet),
        };
  return { ...sized, ...details, virtual_device: renderDisk(disks[0]) };
}

/** The members after a write: on create those listed, on update the old ones with `add_` and `remove_`. */
function readMembers(
  { form }: Call,
  node: Node,
  keys: [disks: string, partitions: string],
  before?: Volume[],
  taken: Volume[] = [],
): Volume[] {
  const read = (prefix: string, allowed: Volume[]): Volume[] =>
    keys.flatMap((key, index) =>
      form.references(prefix + key, (id) =>
        allowed.find(
          (volume) =>
            (volume.type === 'partition') === (index === 1) &&
            (String(volume.id) === id || ('name' in volume && volume.name === id)),
        ),
      ),
    );
  const free = volumesOf(node).filter(
    (volume) => !volume.filesystem && (volume.type === 'partition' || !volume.partition_table_type),
  );
  if (!before) return read('', free);
  const removed = read('remove_', before);
  return [
    ...new Set([
      ...before.filter((volume) => !removed.includes(volume)),
      ...read('add_', [...free, ...taken]),
    ]),
  ];
}

function saveGroup(
  store: Store,
  values: Pick<DiskGroup, 'kind' | 'node' | 'name' | 'members' | 'spares' | 'level'>,
  existing?: DiskGroup,
): DiskGroup {
  for (const volume of existing ? [...existing.members, ...existing.spares] : []) volume.filesystem = null;
  for (const volume of values.members)
    volume.filesystem = newFilesystem(store, values.kind === 'raid' ? 'raid' : 'lvm-pv');
  for (const volume of values.spares) volume.filesystem = newFilesystem(store, 'raid-spare');
  if (existing) return Object.assign(existing, values);
  const group = { ...values, id: store.ids.group.next(), uuid: store.newUuid(), disks: [] };
  values.node.groups.push(group);
  return group;
}

function saveRaid(call: Call, existing?: DiskGroup): DiskGroup {
  const { store, form } = call;
  const node = machineOfCall(call, 'write');
  checkReady(node, `${existing ? 'update' : 'create'} RAID`);
  const level = existing?.level ?? form.need('level', form.oneOf('level', Object.keys(RAID_LEVELS)));
  const taken = existing && [...existing.members, ...existing.spares];
  const members = readMembers(call, node, ['block_devices', 'partitions'], existing?.members, taken);
  const spares = readMembers(call, node, ['spare_devices', 'spare_partitions'], existing?.spares, taken);
  const [fewest] = RAID_LEVELS[level];
  if (members.length < fewest || (level === 'raid-0' && spares.length > 0)) {
    const allowedSpares = level === 'raid-0' ? 'no' : 'any number of';
    form.fail(
      '__all__',
      `RAID level ${level.slice(5)} must have at least ${fewest} raid devices and ${allowedSpares} spares.`,
    );
  }
  form.check();
  const name =
    form.text('name') || existing?.name || `md${node.groups.filter(({ kind }) => kind === 'raid').length}`;
  const raid = saveGroup(store, { kind: 'raid', node, name, level, members, spares }, existing);
  const device = { name, size: sizeOf(raid) };
  raid.disks = [
    existing ? Object.assign(raid.disks[0], device) : addDisk(store, node, { ...device, type: 'virtual' }),
  ];
  return raid;
}

function saveVolumeGroup(call: Call, existing?: DiskGroup): DiskGroup {
  const { store, form } = call;
  const node = machineOfCall(call, 'write');
  checkReady(node, `${existing ? 'update' : 'create'} volume group`);
  const name = form.required('name', existing?.name);
  const members = readMembers(
    call,
    node,
    ['block_devices', 'partitions'],
    existing?.members,
    existing?.members,
  );
  if (members.length === 0) form.fail('__all__', 'At least one valid block device or partition is required.');
  form.check();
  for (const disk of existing?.disks ?? []) disk.name = name + disk.name.slice(existing?.name.length);
  return saveGroup(store, { kind: 'volume-group', node, name, members, spares: [] }, existing);
}

/** The one disk or partition that a form gives under `ROLE_device` or `ROLE_partition`. */
function readDevice(call: Call, node: Node, role: string, fstype: string): Volume[] {
  const members = readMembers(call, node, [`${role}_device`, `${role}_partition`]);
  if (members.length !== 1)
    call.form.fail('__all__', `Either ${role}_device or ${role}_partition must be specified.`);
  call.form.check();
  members[0].filesystem = newFilesystem(call.store, fstype);
  return members;
}

function addGroup({ store }: Call, values: Pick<DiskGroup, 'kind' | 'node' | 'name' | 'members'>): DiskGroup {
  const group = { ...values, id: store.ids.group.next(), uuid: store.newUuid(), spares: [], disks: [] };
  values.node.groups.push(group);
  return group;
}

function createCacheSet(call: Call): Json {
  const [node, kind] = [machineOfCall(call, 'write'), 'bcache-cache-set'] as const;
  checkReady(node, 'create cache set');
  const name = `cache${groupsOf(call, kind).length}`;
  return renderGroup(
    addGroup(call, { kind, node, name, members: readDevice(call, node, 'cache', 'bcache-cache') }),
  );
}

function saveBcache(call: Call, existing?: DiskGroup): DiskGroup {
  const { store, form } = call;
  const node = machineOfCall(call, 'write');
  checkReady(node, `${existing ? 'update' : 'create'} Bcache`);
  const name = form.text('name') || existing?.name || `bcache${groupsOf(call, 'bcache').length}`;
  const modes = ['writeback', 'writethrough', 'writearound'];
  const cacheMode = form.need('cache_mode', form.oneOf('cache_mode', modes) ?? existing?.cacheMode);
  const named = form.reference('cache_set', (key) =>
    groupsOf(call, 'bcache-cache-set').find(({ id }) => String(id) === key),
  );
  const cacheSet = form.need('cache_set', named ?? existing?.cacheSet);
  form.check();
  const bcache =
    existing ??
    addGroup(call, {
      kind: 'bcache',
      node,
      name,
      members: readDevice(call, node, 'backing', 'bcache-backing'),
    });
  if (!existing) bcache.disks.push(addDisk(store, node, { name, size: sizeOf(bcache), type: 'virtual' }));
  bcache.disks[0].name = name;
  return Object.assign(bcache, { name, cacheMode, cacheSet });
}

const groupsOf = (call: Call, kind: DiskGroup['kind'], access: 'read' | 'write' = 'read'): DiskGroup[] =>
  machineOfCall(call, access).groups.filter((group) => group.kind === kind);

const MODELS = {
  raid: 'RAID',
  'volume-group': 'VolumeGroup',
  bcache: 'Bcache',
  'bcache-cache-set': 'CacheSet',
};

const groupOfCall = (call: Call, kind: DiskGroup['kind'], access?: 'write'): DiskGroup =>
  found(
    groupsOf(call, kind, access).find(({ id }) => String(id) === call.params[1]),
    MODELS[kind],
  );

const editableRoutes = (
  kind: DiskGroup['kind'],
  save: (call: Call, existing?: DiskGroup) => DiskGroup,
): Routes =>
  collection<DiskGroup>(`nodes/{node}/${kind}s/`, `nodes/{node}/${kind}/{id}/`, {
    list: (call) => groupsOf(call, kind),
    find: (call) => groupOfCall(call, kind),
    render: renderGroup,
    save,
    remove(group, call) {
      checkReady(
        machineOfCall(call, 'write'),
        `delete ${kind === 'volume-group' ? 'volume group' : MODELS[kind]}`,
      );
      removeGroup(group);
    },
  });

const readOnlyRoutes = (kind: DiskGroup['kind']): Routes => ({
  [`GET nodes/{node}/${kind}s/`]: (call) => groupsOf(call, kind).map(renderGroup),
  [`GET nodes/{node}/${kind}/{id}/`]: (call) => renderGroup(groupOfCall(call, kind)),
});

function createLogicalVolume(call: Call): Json {
  const { store, form } = call;
  const group = groupOfCall(call, 'volume-group', 'write');
  checkReady(group.node, 'create logical volume');
  const free = sizeOf(group) - totalSize(group.disks);
  const name = `${group.name}-${form.required('name')}`;
  const size = alignDown(form.integer('size', ALIGNMENT) ?? free);
  if (size > free) form.fail('size', `Ensure this value is less than or equal to ${free}.`);
  if (group.disks.some((disk) => disk.name === name))
    form.fail('name', 'A logical volume with this name already exists.');
  form.check();
  const disk = addDisk(store, group.node, { type: 'virtual', name, size, block_size: 4096 });
  group.disks.push(disk);
  return renderDisk(disk);
}

function deleteLogicalVolume(call: Call): void {
  const group = groupOfCall(call, 'volume-group', 'write');
  checkReady(group.node, 'delete logical volume');
  const disk = group.disks.find(({ id }) => String(id) === call.form.text('id'));
  if (disk) removeVolume(disk);
}

export const diskGroupRoutes: Routes = {
  ...editableRoutes('raid', saveRaid),
  ...aliased(
    {
      ...editableRoutes('volume-group', saveVolumeGroup),
      'POST nodes/{node}/volume-group/{id}/ create_logical_volume': createLogicalVolume,
      'POST nodes/{node}/volume-group/{id}/ delete_logical_volume': deleteLogicalVolume,
    },
    'volume-group/',
    'volume-groups/',
  ),
  ...editableRoutes('bcache', saveBcache),
  'POST nodes/{node}/bcache-cache-sets/': createCacheSet,
  ...readOnlyRoutes('bcache-cache-set'),
};
