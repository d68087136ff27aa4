import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import { LogicalVolume, type LogicalVolumeOptions } from './logical-volume';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import { deviceNames, type IStorageDevice } from './storage-device';

/** A volume group that can be referred to. */
export interface IVolumeGroup extends IMaasObject {
  /** Its name on the machine. */
  readonly volumeGroupName: string;
}

/** What `Machine.addVolumeGroup` takes. */
export interface VolumeGroupOptions extends MaasObjectProps {
  /**
   * Its name, such as `vg0`.
   * @default - its key
   */
  readonly name?: string;
  /** Its physical volumes. */
  readonly members: readonly IStorageDevice[];
}

export interface VolumeGroupProps extends VolumeGroupOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** An LVM volume group. */
export class VolumeGroup extends MaasObject implements IVolumeGroup {
  /** Refers to a volume group that the stack has already, by `MACHINE/NAME`. */
  static fromKey(scope: Construct, key: string): VolumeGroup {
    return fromKey(scope, VolumeGroup, 'volumeGroup', key);
  }

  constructor(scope: Construct, id: string, props: VolumeGroupProps) {
    const { machine, ...rest } = props;
    const values = { ...rest, members: deviceNames(rest.members) };
    super(
      scope,
      id,
      describe('volumeGroup', values, { parent: machine, ownKey: partKey(props.name), unprefixedName: true }),
    );
  }

  get volumeGroupName(): string {
    return this._name;
  }

  /** Adds a logical volume, which is named after its key by default. */
  addLogicalVolume(key: string, options: LogicalVolumeOptions): LogicalVolume {
    return addChild(this, LogicalVolume, key, { ...options, volumeGroup: this });
  }
}
