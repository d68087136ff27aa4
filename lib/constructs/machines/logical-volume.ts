import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import { partKey } from './part-key';
import type { FilesystemOptions } from './storage-device';
import type { IVolumeGroup } from './volume-group';

/** What `VolumeGroup.addLogicalVolume` takes. */
export interface LogicalVolumeOptions extends MaasObjectProps, FilesystemOptions {
  /**
   * Its name, without the group's.
   * @default - its key
   */
  readonly name?: string;
  /** Its size. Providers before 2.7 read the number as GiB. */
  readonly sizeGB: number;
  /**
   * Its exact size as recorded, for a restore.
   * @default - as MAAS has it
   */
  readonly sizeBytes?: number;
}

export interface LogicalVolumeProps extends LogicalVolumeOptions {
  /** The group that holds it. */
  readonly volumeGroup: IVolumeGroup;
}

/** An LVM logical volume. It cannot be imported: mark one that is there already as `existing`. */
export class LogicalVolume extends MaasObject {
  /** Refers to a volume that the stack has already, by `MACHINE/GROUP/NAME`. */
  static fromKey(scope: Construct, key: string): LogicalVolume {
    return fromKey(scope, LogicalVolume, 'logicalVolume', key);
  }

  constructor(scope: Construct, id: string, props: LogicalVolumeProps) {
    const { volumeGroup, ...values } = props;
    super(
      scope,
      id,
      describe('logicalVolume', values, {
        parent: volumeGroup,
        ownKey: partKey(props.name),
        unprefixedName: true,
      }),
    );
  }
}
