import { type Checked } from '../check';
import { AT_INSTALLATION, LABEL, ONLY_REPORTED } from '../felt';
import {
  byIdentity,
  called,
  kind,
  MACHINE_FILE,
  nameField,
  optional,
  required,
  withTraits,
  type Owner,
} from '../kind';
import { choice, flag, integer, list, matching, record, set, text, word } from '../values';

const usualName = matching(/^[\w.+-]+$/, 'a device name', 'write one such as sda, md0 or vg0');
const mountPoint = matching(/^(\/.*|none)$/, 'a mount point', 'write an absolute path, or none for swap');

const filesystem = {
  fsType: optional(word, 'Its filesystem, such as `ext4`.', {
    tf: 'fs_type',
    default: null,
    writer: 'providerOrApi',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  mountPoint: optional(mountPoint, 'Where it is mounted.', {
    tf: 'mount_point',
    default: null,
    writer: 'provider',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  mountOptions: optional(text, 'Its mount options.', {
    tf: 'mount_options',
    default: null,
    writer: 'provider',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
};

/** The provider cannot format a whole disk. */
const ONLY_RECORDED = { tf: undefined, writer: 'nobody' } as const;

const partition = record({
  sizeGB: integer(0),
  bootable: flag.optional(),
  fsType: word.optional(),
  label: text.optional(),
  mountPoint: mountPoint.optional(),
  mountOptions: text.optional(),
});

export const specialFilesystems = optional(
  list(record({ fsType: choice(['tmpfs', 'ramfs']), mountPoint, mountOptions: text.optional() })),
  'Its filesystems in memory. MAAS changes them only while it is Ready or Allocated.',
  {
    default: [],
    writer: 'api',
    canonical: (all) =>
      (all as { mountPoint: string }[])
        .toSorted((a, b) => (a.mountPoint < b.mountPoint ? -1 : 1))
        .map(withoutBlanks),
    secrecy: 'public',
    felt: AT_INSTALLATION,
    recordedSince: 2,
  },
);

/** The provider writes whole GB, so exact sizes are compared in those. */
const inGB = (bytes: unknown): number => Math.round(Number(bytes) / 1e9);

const sizeBytes = optional(integer(0), 'Its exact size as recorded, for a restore.', {
  writer: 'nobody',
  canonical: inGB,
  follows: ['sizeGB'],
  secrecy: 'public',
  felt: ONLY_REPORTED,
  recordedSince: 2,
});

const ONLY_WHEN_READY = { phase: 'nextInstallation' } as const;

/** Whether a member of a RAID or a volume group is the device, or one of its partitions. */
const isMember = (member: string, { attrs }: Owner<{ name: string }>): boolean =>
  member === attrs.name || member.replace(/-part\d+$/, '') === attrs.name;

/** A partition less its false and empty values, which mean the same as leaving them out. */
const withoutBlanks = (values: object): object =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value || value === 0));

function checkMount({ has, report }: Checked<unknown>): void {
  if (has('mountPoint') && !has('fsType')) {
    report('mountPoint', 'it has a mountPoint but no filesystem', 'add fsType');
  }
}

export const LEAST_MEMBERS = { 0: 2, 1: 2, 5: 3, 6: 4, 10: 3 };

const MEMBERS = 'by name: a disk such as `sdb`, a partition such as `sda-part2`, or a RAID';

export const disk = kind({
  doc: 'A physical disk of a machine.',
  section: 'disks',
  file: MACHINE_FILE,
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/blockdevices/',
  fields: {
    name: nameField(word, {
      whenNew: usualName,
      blind: true,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    sizeGB: required(integer(0), 'Its size in GB. Providers before 2.7 read the number as GiB.', {
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['size_gigabytes'],
    }),
    sizeBytes,
    blockSize: optional(
      integer(512),
      'Its block size in bytes.',
      called('block_size', {
        default: 512,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: AT_INSTALLATION,
      }),
    ),
    idPath: optional(word, 'Its stable path under /dev.', {
      api: 'id_path',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['id_path'],
    }),
    model: optional(word, 'Its model; with `serial`, it stands for `idPath`.', {
      api: 'model',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['model'],
    }),
    serial: optional(word, 'Its serial number.', {
      api: 'serial',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['serial'],
    }),
    boot: optional(flag, 'The machine boots from it.', {
      blind: true,
      default: false,
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['is_boot_device'],
    }),
    tags: optional(set(word), 'Its tags.', {
      api: 'tags',
      default: [],
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: LABEL,
      providerWritesAs: ['tags'],
    }),
    partitions: optional(
      list(partition),
      'Its partitions, in order. Those of an adopted disk are only recorded.',
      {
        default: [],
        writer: 'provider',
        canonical: (partitions) => (partitions as object[]).map(withoutBlanks),
        secrecy: 'public',
        felt: AT_INSTALLATION,
        providerWritesAs: ['partitions'],
      },
    ),
    partitionBytes: optional(
      list(integer(0)),
      'The exact size of each partition as recorded, for a restore.',
      {
        writer: 'nobody',
        canonical: (sizes) => (sizes as number[]).map(inGB),
        follows: ['partitions'],
        secrecy: 'public',
        felt: ONLY_REPORTED,
        recordedSince: 2,
      },
    ),
    fsType: {
      ...withTraits(filesystem.fsType, ONLY_RECORDED),
      doc: 'A filesystem on the whole disk, as recorded.',
    },
    mountPoint: withTraits(filesystem.mountPoint, ONLY_RECORDED),
    mountOptions: withTraits(filesystem.mountOptions, ONLY_RECORDED),
  },
  identity: ['name'],
  resource: () => 'maas_block_device',
  importId: ({ id, attrs, parent }) => parent.id && `${parent.id}:${attrs.name ?? id}`,
  resourceTypes: ['maas_block_device', 'maas_block_device_tag'],
  matching: byIdentity('blockDevice'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [
    { kind: 'raid', effect: 'cleared', via: 'members', names: isMember, sibling: true },
    { kind: 'raid', effect: 'cleared', via: 'spares', names: isMember, sibling: true },
    { kind: 'volumeGroup', effect: 'cleared', via: 'members', names: isMember, sibling: true },
    { kind: 'bcache', effect: 'cleared', via: 'backing', names: isMember, sibling: true },
    { kind: 'bcache', effect: 'cleared', via: 'cache', names: isMember, sibling: true },
  ],
  outlivesItsResource: () => true,
  restore: { phase: 'machines' },
  check({ isNew, has, report }) {
    if (isNew && !has('idPath') && !(has('model') && has('serial'))) {
      report(undefined, 'the installer could not find this disk', 'add idPath, or model and serial');
    }
  },
});

export const raid = kind({
  doc: 'A software RAID.',
  section: 'raids',
  file: MACHINE_FILE,
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/raids/',
  fields: {
    name: nameField(word, {
      whenNew: usualName,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    // The provider's update never sends a changed level.
    level: required(choice(['0', '1', '5', '6', '10']), 'Its RAID level.', {
      tf: 'level',
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      setOnCreateByProvider: true,
    }),
    members: required(set(word), `Its active members, ${MEMBERS}.`, {
      whenNew: set(usualName),
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['block_devices', 'partitions'],
    }),
    spares: optional(set(word), 'Its spares.', {
      whenNew: set(usualName),
      default: [],
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['spare_devices', 'spare_partitions'],
    }),
    ...filesystem,
  },
  identity: ['name'],
  resource: () => 'maas_raid',
  since: '2.6',
  resourceTypes: ['maas_raid'],
  matching: byIdentity('filesystemGroup'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [
    { kind: 'raid', effect: 'cleared', via: 'members', names: isMember, sibling: true },
    { kind: 'volumeGroup', effect: 'cleared', via: 'members', names: isMember, sibling: true },
    { kind: 'bcache', effect: 'cleared', via: 'backing', names: isMember, sibling: true },
    { kind: 'bcache', effect: 'cleared', via: 'cache', names: isMember, sibling: true },
  ],
  restore: ONLY_WHEN_READY,
  check(object) {
    const { attrs, isNew, report } = object;
    const { level, members } = attrs;
    if (isNew && level && members && members.length < LEAST_MEMBERS[level]) {
      report(
        'members',
        `RAID ${level} needs ${LEAST_MEMBERS[level]} members`,
        'add more, or change the level',
      );
    }
    checkMount(object);
  },
});

export const volumeGroup = kind({
  doc: 'An LVM volume group.',
  section: 'volumeGroups',
  file: MACHINE_FILE,
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/volume-groups/',
  fields: {
    name: nameField(word, {
      whenNew: usualName,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    members: required(set(word), `Its physical volumes, ${MEMBERS}.`, {
      whenNew: set(usualName),
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['block_devices', 'partitions'],
    }),
  },
  identity: ['name'],
  resource: () => 'maas_volume_group',
  importId: ({ id, attrs, parent }) => parent.id && `${parent.id}/${attrs.name ?? id}`,
  resourceTypes: ['maas_volume_group'],
  matching: byIdentity('filesystemGroup'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [{ kind: 'logicalVolume', effect: 'refuses', via: 'parent' }],
  restore: ONLY_WHEN_READY,
});

export const logicalVolume = kind({
  doc: 'An LVM logical volume.',
  section: 'volumes',
  file: MACHINE_FILE,
  parent: 'volumeGroup',
  aspect: 'storage',
  fields: {
    name: nameField(word, {
      whenNew: usualName,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    sizeGB: required(integer(0), 'Its size in GB. Providers before 2.7 read the number as GiB.', {
      tf: 'size_gigabytes',
      writer: 'provider',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    sizeBytes,
    ...filesystem,
  },
  identity: ['name'],
  resource: () => 'maas_logical_volume',
  resourceTypes: ['maas_logical_volume'],
  matching: byIdentity('blockDevice'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [],
  restore: ONLY_WHEN_READY,
  check: checkMount,
});

const FIXED = { writer: 'nobody', secrecy: 'public', felt: AT_INSTALLATION } as const;

export const bcache = kind({
  doc: 'A slow disk behind a fast one. MAAS makes or changes one only on a Ready machine.',
  section: 'bcaches',
  file: MACHINE_FILE,
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/bcaches/',
  fields: {
    name: nameField(word, { ...FIXED, tf: undefined, whenNew: usualName, writer: 'api' }),
    backing: required(word, `The device that holds the data, ${MEMBERS}.`, FIXED),
    cache: required(word, 'The device that caches it. Several bcaches can share one.', FIXED),
    cacheMode: required(choice(['writeback', 'writethrough', 'writearound']), 'How writes are cached.', {
      ...FIXED,
      api: 'cache_mode',
      writer: 'api',
    }),
    fsType: withTraits(filesystem.fsType, ONLY_RECORDED),
    mountPoint: withTraits(filesystem.mountPoint, ONLY_RECORDED),
    mountOptions: withTraits(filesystem.mountOptions, ONLY_RECORDED),
  },
  identity: ['name'],
  resourceTypes: [],
  matching: byIdentity('filesystemGroup'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [{ kind: 'volumeGroup', effect: 'cleared', via: 'members', names: isMember, sibling: true }],
  restore: ONLY_WHEN_READY,
  recordedSince: () => 2,
  check: checkMount,
});
