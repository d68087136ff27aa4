import { Token } from 'cdktf';
import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import { deviceNames, type FilesystemOptions, type IStorageDevice } from './storage-device';

/** What `Machine.addRaid` takes. */
export interface RaidOptions extends MaasObjectProps, FilesystemOptions {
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

export interface RaidProps extends RaidOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** A software RAID. It cannot be imported: mark one that is there already as `existing`. Needs provider 2.6. */
export class Raid extends MaasObject implements IStorageDevice {
  /** Refers to a RAID that the stack has already, by `MACHINE/NAME`. */
  static fromKey(scope: Construct, key: string): Raid {
    return fromKey(scope, Raid, 'raid', key);
  }

  readonly deviceName: string;

  constructor(scope: Construct, id: string, props: RaidProps) {
    const { machine, ...rest } = props;
    const values = {
      ...rest,
      level: Token.isUnresolved(rest.level) ? Token.asString(rest.level) : rest.level?.toString(),
      members: deviceNames(rest.members),
      spares: deviceNames(rest.spares),
    };
    super(
      scope,
      id,
      describe('raid', values, { parent: machine, ownKey: partKey(props.name), unprefixedName: true }),
    );
    this.deviceName = props.name ?? props.key ?? id;
  }
}
