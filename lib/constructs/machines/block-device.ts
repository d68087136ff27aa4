import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import type { FilesystemOptions, IStorageDevice } from './storage-device';

export interface Partition extends FilesystemOptions {
  /** Its size. Providers before 2.7 read the number as GiB. */
  readonly sizeGB: number;
  /**
   * Whether it has the boot flag.
   * @default false
   */
  readonly bootable?: boolean;
  /**
   * Its filesystem's label.
   * @default - none
   */
  readonly label?: string;
}

/** What `Machine.addBlockDevice` takes. */
export interface BlockDeviceOptions extends MaasObjectProps {
  /**
   * Its name on the machine, such as `sda`. Without an `id`, the provider takes over the disk of this name.
   * @default - its key
   */
  readonly name?: string;
  /** Its size. Providers before 2.7 read the number as GiB. */
  readonly sizeGB: number;
  /**
   * Its block size in bytes.
   * @default 512
   */
  readonly blockSize?: number;
  /**
   * Its stable path under /dev.
   * @default - none; give `model` and `serial` instead
   */
  readonly idPath?: string;
  /**
   * Its model.
   * @default - none
   */
  readonly model?: string;
  /**
   * Its serial number.
   * @default - none
   */
  readonly serial?: string;
  /**
   * Whether the machine boots from it.
   * @default false
   */
  readonly boot?: boolean;
  /**
   * Its tags, which get a resource of their own so that a change spares the partitions.
   * @default - as MAAS has them
   */
  readonly tags?: readonly string[];
  /**
   * Its partitions, in order. Those of an adopted disk are only recorded.
   * @default - as MAAS has them
   */
  readonly partitions?: readonly Partition[];
  /**
   * A filesystem on the whole disk, as recorded.
   * @default - none
   */
  readonly fsType?: string;
  /**
   * Where that filesystem is mounted, as recorded.
   * @default - unmounted
   */
  readonly mountPoint?: string;
  /**
   * Its mount options, as recorded.
   * @default - none
   */
  readonly mountOptions?: string;
  /**
   * Its exact size as recorded, for a restore.
   * @default - as MAAS has it
   */
  readonly sizeBytes?: number;
  /**
   * The exact size of each partition as recorded, for a restore.
   * @default - as MAAS has them
   */
  readonly partitionBytes?: readonly number[];
}

export interface BlockDeviceProps extends BlockDeviceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** A disk. Any update through the provider recreates its partitions, so an adopted disk ignores its size. */
export class BlockDevice extends MaasObject implements IStorageDevice {
  /** Refers to a disk that the stack has already, by `MACHINE/NAME`. */
  static fromKey(scope: Construct, key: string): BlockDevice {
    return fromKey(scope, BlockDevice, 'disk', key);
  }

  readonly deviceName: string;

  constructor(scope: Construct, id: string, props: BlockDeviceProps) {
    const { machine, ...values } = props;
    super(
      scope,
      id,
      describe('disk', values, { parent: machine, ownKey: partKey(props.name), unprefixedName: true }),
    );
    this.deviceName = props.name ?? props.key ?? id;
  }

  /** One of its partitions, counted from 1. */
  partition(number: number): IStorageDevice {
    return { deviceName: `${this.deviceName}-part${number}` };
  }
}
