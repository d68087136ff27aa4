import * as tf from '../../../imports/providers/maas';
import { storageMember } from '../../model/checks/references';
import type { Entry } from '../../model/entry';
import { isAdopted } from '../../model/management';
import type { Builder } from './builder';
import { emitPartTags } from './interfaces';
import type { KindBuilder } from './kind-builder';

interface Members {
  readonly blockDevices?: string[];
  readonly partitions?: string[];
  /** False when some are given by name: MAAS accepts names, but state then holds ids. */
  readonly byId: boolean;
}

function membersOf(
  builder: Builder,
  entry: Entry<'raid' | 'volumeGroup'>,
  names: readonly string[] = [],
): Members {
  const blockDevices: string[] = [];
  const partitions: string[] = [];
  let byId = true;
  for (const name of names) {
    const { disk, partition } = storageMember(builder.estate, entry.parent ?? '', name) ?? {};
    // An adopted disk's partition numbers may have gaps, so only a new one's can be counted on.
    const attribute = partition === undefined ? 'id' : `partitions[${partition}].id`;
    const countable = disk && (partition === undefined || !isAdopted(disk) || disk.created);
    const id = countable ? builder.refs.attribute(disk, attribute) : undefined;
    (partition === undefined ? blockDevices : partitions).push(id ?? name);
    byId &&= id !== undefined;
  }
  const some = (ids: string[]): string[] | undefined => (ids.length > 0 ? ids : undefined);
  return { blockDevices: some(blockDevices), partitions: some(partitions), byId };
}

export const disk: KindBuilder<'disk'> = {
  emit(builder, scope, entry) {
    const { sizeGB, idPath, model, serial, boot, partitions } = builder.declarations.values(entry);
    const bySerial = idPath === undefined && model !== undefined && serial !== undefined;
    const config = {
      machine: builder.refs.id('machine', entry.parent),
      sizeGigabytes: sizeGB,
      ...(bySerial ? { model, serial } : { idPath: idPath ?? '' }),
    };
    const layout = {
      isBootDevice: boot,
      partitions: partitions?.map(({ sizeGB: sizeGigabytes, ...rest }) => ({ sizeGigabytes, ...rest })),
    };
    // The size's unit differs between releases, and the boot flag is never read. Any update would repartition.
    const ignore = isAdopted(entry)
      ? ['size_gigabytes', 'is_boot_device', ...(bySerial || idPath ? [] : ['id_path'])]
      : [];
    const isLaidOut = !isAdopted(entry) || entry.created;
    builder.resource(
      scope,
      entry,
      tf.blockDevice.BlockDevice,
      { ...config, ...(isLaidOut && layout) },
      { ignore },
    );
    emitPartTags(builder, scope, entry);
  },
};

export const raid: KindBuilder<'raid'> = {
  emit(builder, scope, entry) {
    const { byId, ...active } = membersOf(builder, entry, entry.attrs.members);
    const spare = membersOf(builder, entry, entry.attrs.spares);
    const config = {
      machine: builder.refs.id('machine', entry.parent),
      ...active,
      spareDevices: spare.blockDevices,
      sparePartitions: spare.partitions,
    };
    builder.resource(scope, entry, tf.raid.Raid, config, {
      ignore: byId && spare.byId ? [] : ['block_devices', 'partitions', 'spare_devices', 'spare_partitions'],
      after: () => builder.estate.children('disk', entry.parent ?? ''),
    });
  },
};

export const volumeGroup: KindBuilder<'volumeGroup'> = {
  emit(builder, scope, entry) {
    const { estate, refs } = builder;
    const { byId, ...members } = membersOf(builder, entry, entry.attrs.members);
    builder.resource(
      scope,
      entry,
      tf.volumeGroup.VolumeGroup,
      { machine: refs.id('machine', entry.parent), ...members },
      {
        ignore: byId ? [] : ['block_devices', 'partitions'],
        after: () => (['disk', 'raid'] as const).flatMap((kind) => estate.children(kind, entry.parent ?? '')),
      },
    );
  },
};

export const logicalVolume: KindBuilder<'logicalVolume'> = {
  emit(builder, scope, entry) {
    const { refs } = builder;
    builder.resource(scope, entry, tf.logicalVolume.LogicalVolume, {
      machine: refs.id('machine', refs.entry('volumeGroup', entry.parent).parent),
      volumeGroup: refs.id('volumeGroup', entry.parent),
    });
  },
};
