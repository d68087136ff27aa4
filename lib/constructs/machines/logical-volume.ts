import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import { partKey } from './part-key';
import type { FilesystemOptions } from './storage-device';
import type { IVolumeGroup } from './volume-group';

export interface LogicalVolumeProps extends MaasObjectProps, FilesystemOptions {
  /** The group that holds it. */
  readonly volumeGroup: IVolumeGroup;
  /**
   * Its name, without the group's.
   * @default - its key
   */
  readonly name?: string;
  /** Its size. Providers before 2.7 read the number as GiB. */
  readonly sizeGB: number;
}

/** An LVM logical volume. It cannot be imported: mark one that is there already as `existing`. */
export class LogicalVolume extends MaasObject {
  constructor(scope: Construct, id: string, props: LogicalVolumeProps) {
    const { volumeGroup, ...values } = props;
    super(scope, id, 'logicalVolume', values, { parent: volumeGroup, ownKey: partKey(props.name) });
  }
}
