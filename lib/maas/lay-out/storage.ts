import { GB, type Filesystem, type HostDisk, type HostStorage, type Slice } from '../../model/host-layout';
import { byId } from '../builder';
import type { RawBlockDevice, RawMember, RawRaid, RawVolumeGroup } from '../replies';
import { firstStage, isSameSet, post, remove, type HeldHost, type LayoutWrite } from './held';

/** Partitions and logical volumes come in this unit. */
const ALIGNMENT = 4 * 1024 * 1024;

/** MAAS marks the members of a RAID, a volume group or a bcache with a filesystem of these types. */
const MEMBER_MARK = /^(raid|lvm-pv|bcache)/;

const roomIn = (holder: object): number => Number(Reflect.get(holder, 'available_size') ?? 0);
const toleranceOf = ({ isRounded }: Slice): number => (isRounded ? GB / 2 : ALIGNMENT);

function hasSize(slice: Slice, { size }: RawMember, holder: object): boolean {
  if (slice.bytes === undefined) return roomIn(holder) <= 2 * ALIGNMENT;
  return Math.abs(size - slice.bytes) <= toleranceOf(slice);
}

/** The size to ask for. With none, MAAS gives all the room that is left. */
function sizeToAsk(slice: Slice, holder: object, isLast: boolean): number | undefined {
  const { bytes } = slice;
  if (bytes === undefined || (isLast && Math.abs(roomIn(holder) - bytes) <= toleranceOf(slice)))
    return undefined;
  return Math.max(bytes, ALIGNMENT);
}

const pathOf = (volume: RawMember): string =>
  volume.type === 'partition'
    ? `blockdevices/${volume.device_id}/partition/${volume.id}`
    : `blockdevices/${volume.id}/`;

const idsOf = (volumes: readonly RawMember[], arePartitions: boolean): number[] =>
  volumes.filter(({ type }) => (type === 'partition') === arePartitions).map(({ id }) => id);

/** Something that can hold a filesystem, under the name that the layout has for it. */
interface Volume {
  readonly name: string;
  readonly raw: RawMember;
  readonly wanted: Filesystem;
}

/** Works out the writes that give a host its partitions, RAID, LVM and filesystems. */
export class StorageWrites {
  private readonly disks: readonly RawBlockDevice[];

  constructor(
    private readonly held: HeldHost,
    private readonly wanted: HostStorage,
  ) {
    this.disks = byId(held.machine.physicalblockdevice_set);
  }

  /** The disks that the host lacks. */
  missing(): string[] {
    return this.wanted.disks
      .filter((disk) => !this.find(disk))
      .map(({ name, serial }) => `disk ${name}${serial ? ` (${serial})` : ''}`);
  }

  /** The writes that can be made now. There are none once the host matches. */
  next(): readonly LayoutWrite[] {
    const { raids, volumeGroups } = this.held;
    return firstStage([
      () => volumeGroups.flatMap((group) => this.volumeGroupDeletions(group)),
      () =>
        byId(raids.filter((raid) => !this.keepsRaid(raid)))
          .slice(-1)
          .map(({ id, name }) => remove(name, `raid/${id}/`)),
      () => this.disks.flatMap((raw) => this.partitionDeletions(raw)),
      () => this.volumes().flatMap((volume) => this.unformat(volume)),
      () => [...this.bootDisk(), ...this.tags()],
      () => this.wanted.disks.flatMap((disk) => this.nextPartition(disk)),
      () => this.newRaids(),
      () => this.newVolumeGroups(),
      () => this.volumes().flatMap((volume) => this.format(volume)),
    ]);
  }

  private find({ serial, idPath, name }: HostDisk): RawBlockDevice | undefined {
    const [field, value] = serial ? ['serial', serial] : idPath ? ['id_path', idPath] : ['name', name];
    const found = this.disks.filter((raw) => Reflect.get(raw, field) === value);
    // Some controllers give all their disks one serial.
    return found.length > 1 ? found.find((raw) => raw.name === name) : found[0];
  }

  private wantedAs(raw: RawBlockDevice): HostDisk | undefined {
    return this.wanted.disks.find((disk) => this.find(disk) === raw);
  }

  /** How many of a disk's partitions, from the first on, are as wanted. */
  private keptPartitions(raw: RawBlockDevice): number {
    const wanted = this.wantedAs(raw)?.partitions ?? [];
    const held = byId(raw.partitions);
    const wrong = held.findIndex(
      (partition, index) =>
        !wanted[index] ||
        !hasSize(wanted[index], partition, raw) ||
        (wanted[index].bytes === undefined && index < held.length - 1) ||
        Boolean(wanted[index].bootable) !== Boolean(partition.bootable),
    );
    return wrong < 0 ? held.length : wrong;
  }

  /** The layout's name for a member of a RAID or a volume group, unless the member has to go. */
  private keptName(member: RawMember): string | undefined {
    if (member.type === 'virtual') {
      const raid = this.held.raids.find(({ virtual_device: device }) => device?.id === member.id);
      return !raid || this.keepsRaid(raid) ? member.name : undefined;
    }
    const raw = this.disks.find(
      ({ id }) => id === (member.type === 'partition' ? member.device_id : member.id),
    );
    const disk = raw && this.wantedAs(raw);
    if (!disk || member.type !== 'partition') return disk?.name;
    const index = byId(raw.partitions).findIndex(({ id }) => id === member.id);
    return index < this.keptPartitions(raw) ? `${disk.name}-part${index + 1}` : undefined;
  }

  private areKept(names: readonly string[] | undefined, members: readonly RawMember[] = []): boolean {
    return isSameSet(
      names,
      members.map((member) => this.keptName(member)),
    );
  }

  private keepsRaid(raw: RawRaid): boolean {
    const raid = this.wanted.raids.find(({ name }) => name === raw.name);
    return (
      raid !== undefined &&
      raw.level === `raid-${raid.level}` &&
      !(raid.fsType && raw.virtual_device?.partitions?.length) &&
      this.areKept(raid.members, raw.devices) &&
      this.areKept(raid.spares, raw.spare_devices)
    );
  }

  private volumeGroupDeletions(raw: RawVolumeGroup): LayoutWrite[] {
    const group = this.wanted.volumeGroups.find(({ name }) => name === raw.name);
    const isKept = group !== undefined && this.areKept(group.members, raw.devices);
    const held = byId(raw.logical_volumes);
    const isWanted = (volume: RawBlockDevice): boolean =>
      isKept &&
      group.volumes.some((one) => `${raw.name}-${one.name}` === volume.name && hasSize(one, volume, raw));
    // One that took all the room would leave none for a volume that is still to be made.
    const isComplete = isKept && group.volumes.length === held.length && held.every(isWanted);
    const rest = group?.volumes.find(({ bytes }) => bytes === undefined);
    const path = `volume-group/${raw.id}/`;
    return [
      ...held
        .filter((volume) => !isWanted(volume) || (!isComplete && volume.name === `${raw.name}-${rest?.name}`))
        .map(({ id, name }) => post(`delete ${name}`, `${path}?op=delete_logical_volume`, { id })),
      ...(isKept ? [] : [remove(raw.name, path)]),
    ];
  }

  private partitionDeletions(raw: RawBlockDevice): LayoutWrite[] {
    return byId(raw.partitions)
      .map((partition, index) => remove(`partition ${index + 1} of ${raw.name}`, pathOf(partition)))
      .slice(this.keptPartitions(raw))
      .reverse();
  }

  private volumes(): Volume[] {
    const { raids, volumeGroups } = this.held;
    const ofDisks = this.disks.flatMap((raw): Volume[] => {
      const disk = this.wantedAs(raw);
      const partitions = byId(raw.partitions).map((partition, index) => ({
        name: `${disk?.name}-part${index + 1}`,
        raw: partition,
        wanted: disk?.partitions[index] ?? {},
      }));
      return [{ name: disk?.name ?? `unused ${raw.name}`, raw, wanted: disk ?? {} }, ...partitions];
    });
    const ofRaids = this.wanted.raids.flatMap((wanted): Volume[] => {
      const raw = raids.find(({ name }) => name === wanted.name)?.virtual_device;
      return raw ? [{ name: wanted.name, raw, wanted }] : [];
    });
    const logical = volumeGroups.flatMap((group) => group.logical_volumes ?? []);
    const ofGroups = this.wanted.volumeGroups.flatMap((group) =>
      group.volumes.flatMap((wanted): Volume[] => {
        const raw = logical.find(({ name }) => name === `${group.name}-${wanted.name}`);
        return raw ? [{ name: raw.name, raw, wanted }] : [];
      }),
    );
    return [...ofDisks, ...ofRaids, ...ofGroups];
  }

  private unformat({ name, raw, wanted }: Volume): LayoutWrite[] {
    const held = raw.filesystem;
    if (!held || MEMBER_MARK.test(held.fstype)) return [];
    const isKept = held.fstype === wanted.fsType && (!wanted.label || held.label === wanted.label);
    const isMountKept =
      isKept &&
      held.mount_point === mountPointOf(wanted) &&
      (held.mount_options ?? '') === (wanted.mountOptions ?? '');
    return [
      ...(held.mount_point && !isMountKept ? [post(`unmount ${name}`, `${pathOf(raw)}?op=unmount`)] : []),
      ...(isKept ? [] : [post(`unformat ${name}`, `${pathOf(raw)}?op=unformat`)]),
    ];
  }

  private bootDisk(): LayoutWrite[] {
    const disk = this.wanted.disks.find(({ boot }) => boot);
    const raw = disk && this.find(disk);
    if (!raw || raw.id === this.held.machine.boot_disk?.id) return [];
    return [post(`boot from ${raw.name}`, `${pathOf(raw)}?op=set_boot_disk`)];
  }

  private tags(): LayoutWrite[] {
    return this.disks.flatMap((raw) =>
      (this.wantedAs(raw)?.tags ?? [])
        .filter((tag) => !raw.tags?.includes(tag))
        .map((tag) => post(`tag ${raw.name} ${tag}`, `${pathOf(raw)}?op=add_tag`, { tag })),
    );
  }

  private nextPartition(disk: HostDisk): LayoutWrite[] {
    const raw = this.find(disk);
    const index = raw?.partitions?.length ?? 0;
    const partition = disk.partitions[index];
    if (!raw || !partition) return [];
    return [
      post(`create partition ${index + 1} of ${raw.name}`, `${pathOf(raw)}partitions/`, {
        size: sizeToAsk(partition, raw, index === disk.partitions.length - 1),
        bootable: partition.bootable || undefined,
      }),
    ];
  }

  /** The volumes with these names, once MAAS has them all. */
  private named(names: readonly string[] = []): RawMember[] | undefined {
    const volumes = this.volumes();
    const found = names.flatMap((name) => volumes.find((volume) => volume.name === name)?.raw ?? []);
    return found.length === names.length ? found : undefined;
  }

  private newRaids(): LayoutWrite[] {
    return this.wanted.raids.flatMap((raid) => {
      const [members, spares] = [this.named(raid.members), this.named(raid.spares)];
      if (!members || !spares || this.held.raids.some(({ name }) => name === raid.name)) return [];
      return post(`create ${raid.name}`, 'raids/', {
        name: raid.name,
        level: `raid-${raid.level}`,
        block_devices: idsOf(members, false),
        partitions: idsOf(members, true),
        spare_devices: idsOf(spares, false),
        spare_partitions: idsOf(spares, true),
      });
    });
  }

  private newVolumeGroups(): LayoutWrite[] {
    return this.wanted.volumeGroups.flatMap(({ name, members: names, volumes }) => {
      const raw = this.held.volumeGroups.find((group) => group.name === name);
      const members = this.named(names);
      if (!raw) {
        const form = members && { block_devices: idsOf(members, false), partitions: idsOf(members, true) };
        return form ? post(`create ${name}`, 'volume-groups/', { name, ...form }) : [];
      }
      const [next, ...later] = volumes.filter(
        (volume) => !raw.logical_volumes?.some((held) => held.name === `${name}-${volume.name}`),
      );
      if (!next) return [];
      return post(`create ${name}-${next.name}`, `volume-group/${raw.id}/?op=create_logical_volume`, {
        name: next.name,
        size: sizeToAsk(next, raw, later.length === 0),
      });
    });
  }

  private format({ name, raw, wanted }: Volume): LayoutWrite[] {
    const { fsType: fstype, label, mountOptions } = wanted;
    if (fstype === undefined) return [];
    const mountPoint = mountPointOf(wanted);
    const mount = { mount_point: mountPoint, mount_options: mountOptions };
    return [
      ...(raw.filesystem ? [] : [post(`format ${name}`, `${pathOf(raw)}?op=format`, { fstype, label })]),
      ...(mountPoint && !raw.filesystem?.mount_point
        ? [post(`mount ${name} at ${mountPoint}`, `${pathOf(raw)}?op=mount`, mount)]
        : []),
    ];
  }

  /** What the host still lacks although no write can make it, since a member of it does not exist. */
  unmade(): string[] {
    const held = [...this.held.raids, ...this.held.volumeGroups].map(({ name }) => name);
    return [...this.wanted.raids, ...this.wanted.volumeGroups].flatMap(({ name }) =>
      held.includes(name) ? [] : name,
    );
  }
}

/** MAAS mounts swap at `none`, whatever it is given. */
function mountPointOf({ fsType, mountPoint }: Filesystem): string | undefined {
  return fsType === 'swap' && mountPoint ? 'none' : mountPoint;
}
