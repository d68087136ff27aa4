import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import { deviceNames, type FilesystemOptions, type IStorageDevice } from './storage-device';

export interface RaidProps extends MaasObjectProps, FilesystemOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
  /**
   * Its name, such as `md0`.
   * @default - its key
   */
  readonly name?: string;
  /** 0, 1, 5, 6 or 10. */
  readonly level: number;
  /** Its active disks and partitions. */
  readonly members: readonly IStorageDevice[];
  /**
   * Its spares.
   * @default - none
   */
  readonly spares?: readonly IStorageDevice[];
}

/** A software RAID. It cannot be imported: mark one that is there already as `existing`. Needs provider 2.6. */
export class Raid extends MaasObject implements IStorageDevice {
  readonly deviceName: string;

  constructor(scope: Construct, id: string, props: RaidProps) {
    const { machine, ...rest } = props;
    const values = { ...rest, members: deviceNames(rest.members), spares: deviceNames(rest.spares) };
    super(scope, id, 'raid', values, { parent: machine, ownKey: partKey(props.name) });
    this.deviceName = props.name ?? props.key ?? id;
  }
}
