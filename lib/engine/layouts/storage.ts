import type { RawMachine } from '../../maas';
import { GB, type HostStorage, type Slice } from '../../model/host-layout';
import type { Attrs } from '../../model/kinds';
import { Misfit, pickDisks } from './pick';

const MIB = 1024 * 1024;
/** What MAAS keeps for a partition table and GRUB, and for each member of a volume group. */
const [TABLE, LVM_HEADER] = [14 * MIB, 8 * MIB];
const SMALLEST = 4 * MIB;

/** For each RAID level, how many members' worth of data it holds. */
const DATA_MEMBERS: Readonly<Record<string, (members: number) => number>> = {
  0: (members) => members,
  1: () => 1,
  5: (members) => members - 1,
  6: (members) => members - 2,
  10: (members) => members / 2,
};

const total = (sizes: readonly number[]): number => sizes.reduce((sum, size) => sum + size, 0);
const inGB = (bytes: number): string => `${Number((bytes / GB).toFixed(2))} GB`;

function sliced<T extends { readonly sizeGB?: number }>({ sizeGB, ...rest }: T): Omit<T, 'sizeGB'> & Slice {
  return { ...rest, ...(sizeGB !== undefined && { bytes: Math.round(sizeGB * GB) }) };
}

/** The size that each slice gets of `room`. */
function shares(holder: string, room: number, slices: readonly Slice[]): number[] {
  const needed = total(slices.map(({ bytes = SMALLEST }) => bytes));
  if (needed > room) throw new Misfit(`${holder} has room for ${inGB(room)}, and needs ${inGB(needed)}`);
  return slices.map(({ bytes }) => bytes ?? room - needed + SMALLEST);
}

function checkRoom({ disks, raids, volumeGroups }: HostStorage, sizes: Map<string, number>): void {
  for (const { name, partitions } of disks.filter((disk) => disk.partitions.length > 0)) {
    shares(name, (sizes.get(name) ?? 0) - TABLE, partitions).forEach((size, index) =>
      sizes.set(`${name}-part${index + 1}`, size),
    );
  }
  const sizeOf = (name: string): number => {
    const raid = raids.find((one) => one.name === name);
    if (!raid) return sizes.get(name) ?? 0;
    return Math.min(...raid.members.map(sizeOf)) * DATA_MEMBERS[raid.level](raid.members.length);
  };
  for (const { name, members, volumes } of volumeGroups)
    shares(name, total(members.map((member) => sizeOf(member) - LVM_HEADER)), volumes);
}

/** A layout's storage on one host's disks. Throws a `Misfit`. */
export function storageFor(machine: RawMachine, layout: Attrs<'layout'>): HostStorage | undefined {
  const { disks, raids = {}, volumeGroups = {} } = layout;
  if (!disks) return undefined;
  if (machine.bcaches?.length || machine.cache_sets?.length)
    throw new Misfit('it has a bcache, which a layout cannot remove');
  const picked = pickDisks(machine, disks);
  const nameOf = (key: string): string => picked.get(key)?.name ?? key;
  const memberOf = (member: string): string =>
    picked.has(member) ? nameOf(member) : member.replace(/^.+(?=-part\d+$)/, nameOf);
  const bootKey = Object.keys(disks).find((key) => disks[key].boot) ?? Object.keys(disks)[0];
  const storage: HostStorage = {
    disks: Object.entries(disks).map(([key, { match: _rule, partitions = [], ...filesystem }]) => ({
      ...filesystem,
      name: nameOf(key),
      boot: key === bootKey,
      partitions: partitions.map(sliced),
    })),
    raids: Object.entries(raids).map(([name, raid]) => ({
      ...raid,
      name,
      members: raid.members.map(memberOf),
      spares: raid.spares?.map(memberOf),
    })),
    volumeGroups: Object.entries(volumeGroups).map(([name, { members, volumes = {} }]) => ({
      name,
      members: members.map(memberOf),
      volumes: Object.entries(volumes)
        .map(([own, volume]) => ({ ...sliced(volume), name: own }))
        .sort((a, b) => Number(a.bytes === undefined) - Number(b.bytes === undefined)),
    })),
  };
  checkRoom(storage, new Map([...picked.values()].map(({ name, size }) => [name, size])));
  return storage;
}
