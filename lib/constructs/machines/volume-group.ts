import type { Construct } from 'constructs';
import { MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import { deviceNames, type IStorageDevice } from './storage-device';

/** A volume group that can be referred to. */
export interface IVolumeGroup extends IMaasObject {
  /** Its name on the machine. */
  readonly volumeGroupName: string;
}

export interface VolumeGroupProps extends MaasObjectProps {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
  /**
   * Its name, such as `vg0`.
   * @default - its key
   */
  readonly name?: string;
  /** Its physical volumes. */
  readonly members: readonly IStorageDevice[];
}

/** An LVM volume group. */
export class VolumeGroup extends MaasObject implements IVolumeGroup {
  constructor(scope: Construct, id: string, props: VolumeGroupProps) {
    const { machine, ...rest } = props;
    const values = { ...rest, members: deviceNames(rest.members) };
    super(scope, id, 'volumeGroup', values, { parent: machine, ownKey: partKey(props.name) });
  }

  get volumeGroupName(): string {
    return this._name;
  }
}
