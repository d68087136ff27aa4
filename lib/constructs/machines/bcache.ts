import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import type { FilesystemOptions } from './storage-device';

export enum BcacheMode {
  WRITEBACK = 'writeback',
  WRITETHROUGH = 'writethrough',
  WRITEAROUND = 'writearound',
}

/** What `Machine.addBcache` takes. */
export interface BcacheOptions extends MaasObjectProps, FilesystemOptions {
  /**
   * Its name, such as `bcache0`.
   * @default - its key
   */
  readonly name?: string;
  /** The `deviceName` of the disk, partition or RAID that holds the data. */
  readonly backing: string;
  /** The `deviceName` of the one that caches it. */
  readonly cache: string;
  /** How writes are cached. */
  readonly cacheMode: BcacheMode;
}

export interface BcacheProps extends BcacheOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** A slow disk behind a fast one. Only `maastf apply` writes it, as the provider has no resource for it. */
export class Bcache extends MaasObject {
  /** Refers to a bcache that the stack has already, by `MACHINE/NAME`. */
  static fromKey(scope: Construct, key: string): Bcache {
    return fromKey(scope, Bcache, 'bcache', key);
  }

  constructor(scope: Construct, id: string, props: BcacheProps) {
    const { machine, ...values } = props;
    super(
      scope,
      id,
      describe('bcache', values, { parent: machine, ownKey: partKey(props.name), unprefixedName: true }),
    );
  }
}
