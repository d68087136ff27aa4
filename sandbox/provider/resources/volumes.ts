/** RAID and LVM. */
import type { Data } from '../engine/data';
import { crash, type Resource } from '../engine/definition';
import { oneOf } from '../engine/validate';
import { explain, nonZero, type Api, type Form } from '../maas/api';
import { fail, find, getMachine, splitId } from '../maas/lookup';
import type { Disk, Machine, Named } from '../maas/replies';
import { GIGABYTE, gigabytes, machineId, partPath, without } from './common';

interface Member extends Named {
  type: string;
  /** Only a partition has one. */
  device_id?: number;
}

interface Group extends Named {
  system_id: string;
  size: number;
  devices: Member[];
}

interface Raid extends Group {
  level: string;
  spare_devices: Member[];
  virtual_device: Disk;
}

function requireFilesystem(data: Data): void {
  if (data.has('mount_point') && !data.has('fs_type')) {
    fail('invalid block device mount configuration: fs_type must be specified when mount_point is set');
  }
}

async function formatAndMount(data: Data, api: Api, { system_id, id }: Disk): Promise<void> {
  const path = `nodes/${system_id}/blockdevices/${id}/`;
  if (data.has('fs_type')) {
    await api
      .post(path, 'format', { fstype: data.get('fs_type') })
      .catch(explain('failed to format block device'));
  }
  if (data.has('mount_point')) {
    const form = data.pick('mount_point', 'mount_options');
    await api.post(path, 'mount', form).catch(explain('failed to mount block device'));
  }
}

function copyFilesystem(data: Data, { filesystem }: Disk): void {
  data.copy({ ...filesystem, fs_type: filesystem?.fstype }, 'fs_type', 'mount_point', 'mount_options');
}

function added(data: Data, name: string): string[] {
  return without(data.list(name), data.previous(name));
}

function removed(data: Data, name: string): string[] {
  return without(data.previous(name), data.list(name));
}

async function getGroup(api: Api, systemId: string, identifier: string): Promise<Group> {
  const group = await find<Group>(api, `nodes/${systemId}/volume-groups/`, identifier, ['id', 'name']);
  return group ?? crash('a volume group does not exist');
}

const volumeGroup: Resource = {
  replaces: ['machine'],
  atLeastOne: ['block_devices', 'partitions'],
  dropsWhenGone: true,
  async import(data, api) {
    const [machine, name] = splitId(data.id, 'MACHINE_ID/VOLUME_GROUP_ID');
    const { system_id } = await getMachine(api, machine);
    data.set({ machine: system_id, id: (await getGroup(api, system_id, name)).id });
  },
  async create(data, api) {
    const { system_id, boot_disk: boot } = await getMachine(api, data.text('machine'));
    if (boot && data.list('block_devices').includes(String(boot.id))) {
      fail(
        `Cannot add the boot disk ${boot.id} (${boot.name}) as a block device, ` +
          'provide partitions on top of it instead.',
      );
    }
    const group = await api
      .post(
        `nodes/${system_id}/volume-groups/`,
        '',
        nonZero(data.pick('name', 'block_devices', 'partitions')),
      )
      .catch(explain('Could not create volume group'));
    data.copy(group, 'id');
  },
  async read(data, api) {
    const group = await api.get<Group>(await partPath(data, api, 'volume-groups'));
    data.copy(group, 'name', 'uuid');
    data.set({
      machine: group.system_id,
      size_gigabytes: gigabytes(group.size),
      block_devices: group.devices.filter((member) => !('device_id' in member)).map(({ id }) => id),
      partitions: group.devices.filter((member) => 'device_id' in member).map(({ id }) => id),
    });
  },
  async update(data, api) {
    const form = data.pick('name');
    for (const name of ['block_devices', 'partitions']) {
      form[`add_${name}`] = added(data, name);
      form[`remove_${name}`] = removed(data, name);
    }
    await api.put(await partPath(data, api, 'volume-groups'), nonZero(form));
  },
  delete: async (data, api) => api.delete(await partPath(data, api, 'volume-groups')),
};

function volumeForm(data: Data): Form {
  return nonZero({ name: data.get('name'), size: data.number('size_gigabytes') * GIGABYTE });
}

async function parentGroup(data: Data, api: Api): Promise<Group & { path: string }> {
  const systemId = await machineId(data, api);
  const group = await getGroup(api, systemId, data.text('volume_group'));
  return { ...group, path: `nodes/${systemId}/volume-groups/${group.id}/` };
}

const logicalVolume: Resource = {
  replaces: ['machine', 'volume_group'],
  dropsWhenGone: true,
  async create(data, api) {
    requireFilesystem(data);
    const { path } = await parentGroup(data, api);
    const volume = await api.post<Disk>(path, 'create_logical_volume', volumeForm(data));
    await formatAndMount(data, api, volume);
    data.copy(volume, 'id');
  },
  async read(data, api) {
    const group = await parentGroup(data, api);
    const volume = await api.get<Disk>(`nodes/${group.system_id}/blockdevices/${data.id}/`);
    copyFilesystem(data, volume);
    data.set({
      machine: group.system_id,
      volume_group: group.id,
      name: volume.name.replaceAll(`${group.name}-`, ''),
      size_gigabytes: gigabytes(volume.size),
    });
  },
  update: async (data, api) =>
    formatAndMount(data, api, await api.put(await partPath(data, api, 'blockdevices'), volumeForm(data))),
  delete: async (data, api) =>
    api.run((await parentGroup(data, api)).path, 'delete_logical_volume', { id: data.id }),
};

const ACTIVE = ['block_devices', 'partitions'];
const SPARE = ['spare_devices', 'spare_partitions'];
const LEAST_ACTIVE: Record<string, [number, string]> = { 5: [3, 'three'], 6: [4, 'four'], 10: [3, 'three'] };

function checkRaidDisks(data: Data, { boot_disk: boot, blockdevice_set: disks }: Machine): void {
  const [whole, parts] = [0, 1].map((kind) => [...data.list(ACTIVE[kind]), ...data.list(SPARE[kind])]);
  const isWhole = (disk: Disk): boolean => whole.includes(String(disk.id));
  const takesPart = (disk: Disk): boolean =>
    isWhole(disk) || disk.partitions.some(({ id }) => parts.includes(String(id)));
  if (boot && whole.length > 0 && disks.some((disk) => disk.id === boot.id && takesPart(disk))) {
    fail(
      `cannot construct a RAID with block devices if the boot disk ${boot.id} (${boot.name}) is participating. ` +
        'Provide partitions on top of provided block devices instead',
    );
  }
  for (const { name } of disks.filter((disk) => isWhole(disk) && disk.partitions.length > 0)) {
    fail(
      `cannot create a RAID from a block device with partitions, supply the partitions for ${name} instead`,
    );
  }
}

function checkRaidLevel(data: Data): void {
  const level = data.text('level');
  const [active, spare] = [ACTIVE, SPARE].map((names) => names.flatMap((name) => data.list(name)).length);
  const [least, inWords] = LEAST_ACTIVE[level] ?? [2];
  if (active < 2) fail('RAIDs require at least two active disks');
  if (active < least) fail(`RAID level ${level} requires at least ${inWords} active disks`);
  if (level === '0' && spare > 0) fail('RAID level 0 cannot use hot spares, supply active disks only');
  ['block device', 'partition'].forEach((noun, kind) => {
    const twice = data.list(ACTIVE[kind]).find((id) => data.list(SPARE[kind]).includes(id));
    if (!twice) return;
    fail(
      `cannot include ${noun} ${twice} as both active and spare, specify only a single location for the disk`,
    );
  });
}

async function checkedMachine(data: Data, api: Api): Promise<string> {
  const machine = await getMachine(api, data.text('machine'));
  checkRaidDisks(data, machine);
  checkRaidLevel(data);
  return machine.system_id;
}

/** The forms of an update, in an order that never has a member active and spare at once. */
function raidSteps(data: Data): Form[] {
  const all = [...ACTIVE, ...SPARE];
  const otherRole = (name: string): string[] => data.previous(all[(all.indexOf(name) + 2) % all.length]);
  const step = (verb: string, names: string[], members: (name: string) => string[]): Form =>
    nonZero(Object.fromEntries(names.map((name) => [`${verb}_${name}`, members(name)])));
  const moved = (name: string): string[] => added(data, name).filter((id) => otherRole(name).includes(id));
  return [
    { ...data.pick('name'), ...step('add', all, (name) => without(added(data, name), otherRole(name))) },
    step('remove', SPARE, (name) => removed(data, name)),
    step('add', ACTIVE, moved),
    step('remove', ACTIVE, (name) => removed(data, name)),
    step('add', SPARE, moved),
  ].filter((form) => Object.keys(form).length > 0);
}

function copyMembers(data: Data, [disks, partitions]: string[], members: Member[]): void {
  for (const { name, type } of members) {
    if (type !== 'physical' && type !== 'partition') fail(`device ${name} has an unknown type: ${type}`);
  }
  const ids = (kind: string): number[] => members.filter(({ type }) => type === kind).map(({ id }) => id);
  data.set({ [disks]: ids('physical'), [partitions]: ids('partition') });
}

const raid: Resource = {
  replaces: ['machine'],
  atLeastOne: ACTIVE,
  checks: { level: oneOf(['0', '1', '5', '6', '10']) },
  dropsWhenGone: true,
  async create(data, api) {
    requireFilesystem(data);
    const form = nonZero({ ...data.pick('name', ...ACTIVE, ...SPARE), level: `raid-${data.text('level')}` });
    const path = `nodes/${await checkedMachine(data, api)}/raids/`;
    const created = await api.post<Raid>(path, '', form).catch(explain('Could not create RAID'));
    await formatAndMount(data, api, created.virtual_device);
    data.copy(created, 'id');
  },
  async read(data, api) {
    const found = await api.get<Raid>(await partPath(data, api, 'raid'));
    copyMembers(data, ACTIVE, found.devices);
    copyMembers(data, SPARE, found.spare_devices);
    copyFilesystem(data, found.virtual_device);
    data.set({
      machine: found.system_id,
      name: found.name,
      level: found.level.replace('raid-', ''),
      size_gigabytes: gigabytes(found.size),
    });
  },
  async update(data, api) {
    const path = `nodes/${await checkedMachine(data, api)}/raid/${data.id}/`;
    const [first, ...rest] = raidSteps(data);
    const { virtual_device } = await api.put<Raid>(path, first);
    for (const form of rest) await api.put(path, form);
    await formatAndMount(data, api, virtual_device);
  },
  delete: async (data, api) => api.delete(await partPath(data, api, 'raid')),
};

export const resources = {
  maas_volume_group: volumeGroup,
  maas_logical_volume: logicalVolume,
  maas_raid: raid,
};
