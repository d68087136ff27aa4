import { attrsOf, ownKey, type Entry } from './entry';
import type { Attrs } from './kinds';

export interface Filesystem {
  readonly fsType?: string;
  readonly label?: string;
  readonly mountPoint?: string;
  readonly mountOptions?: string;
}

/** A partition or a logical volume. */
export interface Slice extends Filesystem {
  /** Absent for all the room that is left. */
  readonly bytes?: number;
  /** The size was rounded to whole GB. */
  readonly isRounded?: boolean;
}

/** A static link without `ip` takes the next free address, and keeps the one that it has. */
export type HostLink = Attrs<'link'>;

/** A physical one is found by its `mac`, else by its name. `parents` are names. */
export type HostInterface = Attrs<'interface'> & { readonly links: readonly HostLink[] };

/** It is found by its `serial`, else its `idPath`, else its name. */
export interface HostDisk extends Filesystem {
  readonly name: string;
  readonly serial?: string;
  readonly idPath?: string;
  readonly boot?: boolean;
  /** They are added to those that it has. */
  readonly tags?: readonly string[];
  readonly partitions: readonly (Slice & { readonly bootable?: boolean })[];
}

export interface HostRaid extends Filesystem {
  readonly name: string;
  readonly level: string;
  /** Names such as `sdb`, `sda-part2` or `md0`. */
  readonly members: readonly string[];
  readonly spares?: readonly string[];
}

export interface HostVolumeGroup {
  readonly name: string;
  readonly members: readonly string[];
  /** One without a size comes last. */
  readonly volumes: readonly (Slice & { readonly name: string })[];
}

export interface HostStorage {
  readonly disks: readonly HostDisk[];
  readonly raids: readonly HostRaid[];
  readonly volumeGroups: readonly HostVolumeGroup[];
}

/** How one host is to be laid out, with references by key. An absent half is left as MAAS has it. */
export interface HostLayout {
  /** Other bonds, bridges and VLAN interfaces are deleted. Other physical NICs are left alone. */
  readonly interfaces?: readonly HostInterface[];
  /** Other disks are left without partitions and filesystems. */
  readonly storage?: HostStorage;
}

export const GB = 1e9;

const sized = (sizeGB: number, exact: unknown): Pick<Slice, 'bytes' | 'isRounded'> =>
  typeof exact === 'number' && Math.round(exact / GB) === sizeGB
    ? { bytes: exact }
    : { bytes: sizeGB * GB, isRounded: true };

/** The layout that the entries nested in one machine describe. */
export function hostLayoutOf(parts: readonly Entry[]): HostLayout {
  const all = <K extends Entry['kind']>(kind: K, parent?: string): Entry<K>[] =>
    parts.filter(
      (part): part is Entry<K> => part.kind === kind && (parent === undefined || part.parent === parent),
    );
  const names = new Map(all('interface').map((nic) => [ownKey(nic), nic.attrs.name]));
  const interfaces = all('interface').map(({ key, attrs }) => ({
    ...attrs,
    parents: attrs.parents?.map((parent) => names.get(parent) ?? parent),
    links: all('link', key).map((link) => link.attrs),
  }));
  const disks = all('disk').map((disk) => ({
    ...disk.attrs,
    partitions: (disk.attrs.partitions ?? []).map((partition, index) => ({
      ...partition,
      ...sized(partition.sizeGB, (attrsOf(disk).partitionBytes as unknown[] | undefined)?.[index]),
    })),
  }));
  const volumeGroups = all('volumeGroup').map(({ key, attrs }) => ({
    ...attrs,
    volumes: all('logicalVolume', key).map((volume) => ({
      ...volume.attrs,
      ...sized(volume.attrs.sizeGB, attrsOf(volume).sizeBytes),
    })),
  }));
  const raids = all('raid').map(({ attrs }) => attrs);
  return {
    ...(interfaces.length > 0 && { interfaces }),
    ...(disks.length > 0 && { storage: { disks, raids, volumeGroups } }),
  };
}
