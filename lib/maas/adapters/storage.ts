import type { Entry } from '../../model/entry';
import { PLAIN_WRITES, type Adapter, type Fetcher } from '../adapter';
import { byId } from '../builder';
import type {
  RawBlockDevice,
  RawFilesystem,
  RawMachine,
  RawMember,
  RawRaid,
  RawVolumeGroup,
} from '../replies';
import type { WriteContext } from '../write-context';
import { machinesIn } from './nodes';

const sizeGB = ({ size }: RawMember): number => Math.round(size / 1e9);

/** Leaves out the marks that MAAS puts on members of a RAID, a volume group or a bcache. */
export function filesystemValues(filesystem: RawFilesystem | null | undefined): Record<string, string> {
  if (!filesystem || /^(raid|lvm-pv|bcache)/.test(filesystem.fstype)) return {};
  return {
    fsType: filesystem.fstype,
    ...(filesystem.mount_point && { mountPoint: filesystem.mount_point }),
    ...(filesystem.mount_options && { mountOptions: filesystem.mount_options }),
  };
}

function partitionsOf(disk: RawBlockDevice): object[] {
  return byId(disk.partitions).map((partition) => ({
    sizeGB: sizeGB(partition),
    ...(partition.bootable && { bootable: true }),
    ...(partition.filesystem?.label && { label: partition.filesystem.label }),
    ...filesystemValues(partition.filesystem),
  }));
}

/** Partitions are counted as the disk's entry lists them; MAAS's own numbers can start at 2. */
export function memberName(machine: RawMachine, member: RawMember): string {
  if (member.type !== 'partition') return member.name;
  const disk = machine.physicalblockdevice_set?.find(({ id }) => id === member.device_id);
  const index = byId(disk?.partitions).findIndex(({ id }) => id === member.id);
  return disk && index >= 0 ? `${disk.name}-part${index + 1}` : member.path.replace(/.*\//, '');
}

const memberNames = (machine: RawMachine, members: readonly RawMember[] = []): string[] =>
  members.map((member) => memberName(machine, member));

/** A machine's reply gives only the ids of its RAIDs, volume groups and bcaches, so those that have any are asked. */
export async function fetchGroups<T>(
  { each, list }: Fetcher,
  field: 'raids' | 'volume_groups' | 'bcaches',
  path: string,
): Promise<Map<string, T[]>> {
  const ids = (await list('machines'))
    .filter((machine) => machine[field]?.length)
    .map(({ system_id }) => system_id);
  return each(ids, (id) => `nodes/${id}/${path}/`);
}

/** Updates a RAID or a logical volume. The provider formats one, but never takes its filesystem away. */
function withFilesystem<E extends Entry<'raid' | 'logicalVolume'>>(
  deviceOf: (api: WriteContext, entry: E) => Promise<RawBlockDevice | null | undefined>,
): (api: WriteContext, entry: E, attributes: readonly string[]) => Promise<void> {
  return async (api, entry, attributes) => {
    const others = attributes.filter((name) => name !== 'fsType');
    if (others.length > 0) await PLAIN_WRITES.update(api, entry, others);
    if (!attributes.includes('fsType')) return;
    const { id, filesystem } = (await deviceOf(api, entry)) ?? {};
    const host = api.live('machine', entry.key.split('/')[0]).id;
    const { fsType, mountPoint, mountOptions = '' } = entry.attrs;
    const post = (operation: string, form = {}): Promise<unknown> =>
      api.client.send('POST', `nodes/${host}/blockdevices/${id}/?op=${operation}`, form);
    if (filesystem?.mount_point) await post('unmount');
    if (filesystem) await post('unformat');
    if (fsType) await post('format', { fstype: fsType });
    if (fsType && mountPoint) await post('mount', { mount_point: mountPoint, mount_options: mountOptions });
  };
}

export const disk: Adapter<'disk'> = {
  ...PLAIN_WRITES,
  read(snapshot, builder) {
    for (const [machine, parent] of machinesIn(snapshot, builder)) {
      for (const raw of byId(machine.physicalblockdevice_set)) {
        const values = {
          sizeGB: sizeGB(raw),
          sizeBytes: raw.size,
          partitionBytes: raw.partitions?.length ? byId(raw.partitions).map(({ size }) => size) : undefined,
          boot: raw.id === machine.boot_disk?.id,
          partitions: partitionsOf(raw),
          ...filesystemValues(raw.filesystem),
        };
        builder.add('disk', { id: raw.id, name: raw.name, parent, raw, values });
      }
    }
  },
  serve(snapshot, routes) {
    for (const machine of snapshot.machines) {
      const disks = [...(machine.physicalblockdevice_set ?? []), ...(machine.virtualblockdevice_set ?? [])];
      routes.collection(`nodes/${machine.system_id}/blockdevices/`, byId(disks));
    }
  },
  create: null,
  async update(api, entry, attributes) {
    const others = attributes.filter((name) => name !== 'tags');
    if (others.length > 0) await PLAIN_WRITES.update(api, entry, others);
    if (!attributes.includes('tags')) return;
    // A PUT ignores tags.
    const [wanted, held] = [entry.attrs.tags ?? [], (await api.get<RawBlockDevice>(entry)).tags ?? []];
    const change = (operation: string, tag: string): Promise<unknown> =>
      api.client.send('POST', `${api.pathByKey(entry)}?op=${operation}`, { tag });
    for (const tag of wanted) if (!held.includes(tag)) await change('add_tag', tag);
    for (const tag of held) if (!wanted.includes(tag)) await change('remove_tag', tag);
  },
};

export const raid: Adapter<'raid'> = {
  ...PLAIN_WRITES,
  fetch: async (fetcher) => ({ raids: await fetchGroups<RawRaid>(fetcher, 'raids', 'raids') }),
  read(snapshot, builder) {
    for (const [machine, parent] of machinesIn(snapshot, builder)) {
      const raids = snapshot.raids.get(machine.system_id);
      if (machine.raids?.length && !raids) builder.gap(`the RAIDs of ${machine.hostname}`);
      for (const raw of byId(raids)) {
        const values = {
          level: raw.level.replace('raid-', ''),
          members: memberNames(machine, raw.devices),
          spares: memberNames(machine, raw.spare_devices),
          ...filesystemValues(raw.virtual_device?.filesystem),
        };
        builder.add('raid', { id: raw.id, name: raw.name, parent, raw, values });
        if (raw.virtual_device?.partitions?.length) {
          builder.leaveOut(
            'raid',
            `partitions of ${parent}/${raw.name}`,
            'the provider cannot partition a RAID',
          );
        }
      }
    }
  },
  serve(snapshot, routes) {
    for (const { system_id: id } of snapshot.machines) {
      const raids = snapshot.raids.get(id) ?? [];
      routes.set(`nodes/${id}/raids/`, raids);
      for (const raw of raids) routes.set(`nodes/${id}/raid/${raw.id}/`, raw);
    }
  },
  path: (api, { id, parent }) => `nodes/${api.live('machine', parent).id}/raid/${id}/`,
  create: null,
  update: withFilesystem(async (api, entry) => (await api.get<RawRaid>(entry)).virtual_device),
};

export const volumeGroup: Adapter<'volumeGroup'> = {
  ...PLAIN_WRITES,
  fetch: async (fetcher) => ({
    volumeGroups: await fetchGroups<RawVolumeGroup>(fetcher, 'volume_groups', 'volume-groups'),
  }),
  read(snapshot, builder) {
    for (const [machine, parent] of machinesIn(snapshot, builder)) {
      const groups = snapshot.volumeGroups.get(machine.system_id);
      if (machine.volume_groups?.length && !groups) builder.gap(`the volume groups of ${machine.hostname}`);
      for (const raw of byId(groups)) {
        const values = { members: memberNames(machine, raw.devices) };
        builder.add('volumeGroup', { id: raw.id, name: raw.name, parent, raw, values });
      }
    }
  },
  serve({ machines, volumeGroups }, routes) {
    for (const { system_id: id } of machines)
      routes.collection(`nodes/${id}/volume-groups/`, volumeGroups.get(id));
  },
  create: null,
};

/** A logical volume is a block device of the machine, named after its group and then itself. */
export const logicalVolume: Adapter<'logicalVolume'> = {
  ...PLAIN_WRITES,
  read(snapshot, builder) {
    for (const group of byId([...snapshot.volumeGroups.values()].flat())) {
      const parent = builder.find('volumeGroup', group.id);
      for (const raw of parent === undefined ? [] : byId(group.logical_volumes)) {
        const name = raw.name.startsWith(`${group.name}-`) ? raw.name.slice(group.name.length + 1) : raw.name;
        const values = {
          name,
          sizeGB: sizeGB(raw),
          sizeBytes: raw.size,
          ...filesystemValues(raw.filesystem),
        };
        builder.add('logicalVolume', { id: raw.id, name, parent, values });
      }
    }
  },
  path(api, { id, parent }) {
    const machine = api.live('machine', api.live('volumeGroup', parent).parent);
    return `nodes/${machine.id}/blockdevices/${id}/`;
  },
  create: null,
  update: withFilesystem((api, entry) => api.get(entry)),
};
