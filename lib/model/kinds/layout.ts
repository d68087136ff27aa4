import { z } from 'zod';
import { AT_INSTALLATION, ONLY_IN_CODE } from '../felt';
import { byIdentity, kind, optional, type Field } from '../kind';
import { choice, flag, integer, list, record, Refusal, scalar, shown, text, word } from '../values';
import { link, networkInterface } from './interfaces';
import { disk, raid } from './storage';

const { fields: nic } = networkInterface;
const deviceName = disk.fields.name.schema;
const mapOf = <T>(item: z.ZodType<T>): z.ZodType<Record<string, T>> => z.record(z.string(), item);

/** A size in GB. `rest` is read as no size. */
const sizeGB = scalar({ type: ['number', 'string'], examples: [0.5, 100, 'rest'] }, (input) => {
  if (/^(the )?rest$/i.test(input.trim())) return undefined;
  return /^\d+(\.\d+)?$/.test(input.trim()) && Number(input) >= 0.01
    ? Number(input)
    : new Refusal(`${shown(input)} is not a size`, 'write a number of GB, such as 0.5 or 100, or rest');
}).optional();

const filesystem = {
  fsType: word.optional(),
  mountPoint: disk.fields.mountPoint.schema.optional(),
  mountOptions: text.optional(),
};

const layoutInterface = record({
  match: record({
    name: word.optional(),
    boot: flag.optional(),
    tag: word.optional(),
    minSpeedMbps: integer(1).optional(),
    maxSpeedMbps: integer(1).optional(),
  }).optional(),
  type: nic.type.schema.optional(),
  parents: list(word).optional(),
  vlan: word.optional(),
  mtu: nic.mtu.schema.optional(),
  acceptRa: flag.optional(),
  bondMode: nic.bondMode.schema.optional(),
  bondMiimon: nic.bondMiimon.schema.optional(),
  bondUpdelay: nic.bondUpdelay.schema.optional(),
  bondDowndelay: nic.bondDowndelay.schema.optional(),
  bondLacpRate: nic.bondLacpRate.schema.optional(),
  bondNumGratArp: nic.bondNumGratArp.schema.optional(),
  bondXmitHashPolicy: nic.bondXmitHashPolicy.schema.optional(),
  bridgeType: nic.bridgeType.schema.optional(),
  bridgeStp: flag.optional(),
  bridgeFd: nic.bridgeFd.schema.optional(),
  links: mapOf(
    record({ mode: link.fields.mode.schema.optional(), defaultGateway: flag.optional() }),
  ).optional(),
});

const layoutDisk = record({
  match: record({
    name: word.optional(),
    tag: word.optional(),
    model: word.optional(),
    minSizeGB: integer(1).optional(),
    maxSizeGB: integer(1).optional(),
    pick: choice(['smallest', 'largest']).optional(),
  }).optional(),
  boot: flag.optional(),
  partitions: list(
    record({ sizeGB, bootable: flag.optional(), label: text.optional(), ...filesystem }),
  ).optional(),
  ...filesystem,
});

const layoutRaid = record({
  level: raid.fields.level.schema,
  members: list(deviceName),
  spares: list(deviceName).optional(),
  ...filesystem,
});

const layoutVolumeGroup = record({
  members: list(deviceName),
  volumes: mapOf(record({ sizeGB, ...filesystem })).optional(),
});

export type LayoutInterface = z.output<typeof layoutInterface>;
export type LayoutDisk = z.output<typeof layoutDisk>;

const part = <T>(item: z.ZodType<T>, doc: string): Field<Record<string, T>, false> =>
  optional(mapOf(item), doc, { local: true, writer: 'nobody', secrecy: 'public', felt: AT_INSTALLATION });

export const layout = kind({
  doc: 'Interfaces and storage that machines share. It exists only in the code: see [the fleet](fleet.md#layouts).',
  section: 'layouts',
  file: 'layouts.yaml',
  fields: {
    interfaces: part(
      layoutInterface,
      'Its NICs, bonds, bridges and VLAN interfaces, each with its `links` by subnet.',
    ),
    disks: part(layoutDisk, 'Its disks, each with its `partitions`.'),
    raids: part(layoutRaid, 'Its software RAIDs.'),
    volumeGroups: part(layoutVolumeGroup, 'Its LVM volume groups, each with its `volumes`.'),
  },
  identity: [],
  resourceTypes: [],
  matching: byIdentity('layout'),
  creation: ONLY_IN_CODE,
  removal: ONLY_IN_CODE,
  dependents: [],
  restore: { never: 'it exists only in the code' },
});
