import { called, kind, nameField, optional, required } from '../kind';
import { choice, flag, integer, list, matching, record, set, text, word } from '../values';

const deviceName = matching(/^[\w.+-]+$/, 'a device name', 'write one such as sda, md0 or vg0');
const mountPoint = matching(/^(\/.*|none)$/, 'a mount point', 'write an absolute path, or none for swap');

const filesystem = {
  fsType: optional(word, 'Its filesystem, such as `ext4`.', { tf: 'fs_type', default: null }),
  mountPoint: optional(mountPoint, 'Where it is mounted.', { tf: 'mount_point', default: null }),
  mountOptions: optional(text, 'Its mount options.', { tf: 'mount_options', default: null }),
};

const partition = record({
  sizeGB: integer(0),
  bootable: flag.optional(),
  fsType: word.optional(),
  label: text.optional(),
  mountPoint: mountPoint.optional(),
  mountOptions: text.optional(),
});

const MEMBERS = 'by name: a disk such as `sdb`, a partition such as `sda-part2`, or a RAID';

export const disk = kind({
  doc: 'A physical disk of a machine.',
  section: 'disks',
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/blockdevices/',
  fields: {
    name: nameField(deviceName, { blind: true }),
    sizeGB: required(integer(0), 'Its size in GB. Providers before 2.7 read the number as GiB.', {
      blind: true,
    }),
    blockSize: optional(
      integer(512),
      'Its block size in bytes.',
      called('block_size', { default: 512, blind: true }),
    ),
    idPath: optional(word, 'Its stable path under /dev.', { api: 'id_path' }),
    model: optional(word, 'Its model; with `serial`, it stands for `idPath`.', { api: 'model' }),
    serial: optional(word, 'Its serial number.', { api: 'serial' }),
    boot: optional(flag, 'The machine boots from it.', { blind: true, default: false }),
    tags: optional(set(word), 'Its tags.', { api: 'tags', default: [] }),
    partitions: optional(
      list(partition),
      'Its partitions, in order. Those of an adopted disk are only recorded.',
      {
        default: [],
      },
    ),
    fsType: { ...filesystem.fsType, tf: undefined, doc: 'A filesystem on the whole disk, as recorded.' },
    mountPoint: { ...filesystem.mountPoint, tf: undefined },
    mountOptions: { ...filesystem.mountOptions, tf: undefined },
  },
  identity: ['name'],
  resource: () => 'maas_block_device',
  importId: ({ id, attrs, parent }) => parent.id && `${parent.id}:${attrs.name ?? id}`,
});

export const raid = kind({
  doc: 'A software RAID.',
  section: 'raids',
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/raids/',
  fields: {
    name: nameField(deviceName),
    level: required(choice(['0', '1', '5', '6', '10']), 'Its RAID level.', { tf: 'level' }),
    members: required(set(deviceName), `Its active members, ${MEMBERS}.`),
    spares: optional(set(deviceName), 'Its spares.', { default: [] }),
    ...filesystem,
  },
  identity: ['name'],
  resource: () => 'maas_raid',
  since: '2.6',
});

export const volumeGroup = kind({
  doc: 'An LVM volume group.',
  section: 'volumeGroups',
  parent: 'machine',
  aspect: 'storage',
  path: 'nodes/{parent}/volume-groups/',
  fields: {
    name: nameField(deviceName),
    members: required(set(deviceName), `Its physical volumes, ${MEMBERS}.`),
  },
  identity: ['name'],
  resource: () => 'maas_volume_group',
  importId: ({ id, attrs, parent }) => parent.id && `${parent.id}/${attrs.name ?? id}`,
});

export const logicalVolume = kind({
  doc: 'An LVM logical volume.',
  section: 'volumes',
  parent: 'volumeGroup',
  aspect: 'storage',
  fields: {
    name: nameField(deviceName),
    sizeGB: required(integer(0), 'Its size in GB. Providers before 2.7 read the number as GiB.', {
      tf: 'size_gigabytes',
    }),
    ...filesystem,
  },
  identity: ['name'],
  resource: () => 'maas_logical_volume',
});
