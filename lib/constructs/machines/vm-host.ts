import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IResourcePool } from '../organisation/resource-pool';
import type { IZone } from '../organisation/zone';
import type { Secret } from '../secret';
import type { IMachine } from './machine';

export enum VmHostType {
  LXD = 'lxd',
  VIRSH = 'virsh',
}

/** A VM host that can be referred to. */
export interface IVmHost extends IMaasObject {
  /** Its name in MAAS. */
  readonly vmHostName: string;
}

export interface VmHostProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /** Its hypervisor. */
  readonly type: VmHostType;
  /**
   * The machine that it runs on. A new host is deployed there.
   * @default - none; give `address` instead
   */
  readonly machine?: IMachine;
  /**
   * The URL of a hypervisor that already runs.
   * @default - none; give `machine` instead
   */
  readonly address?: string;
  /**
   * A URL with a password in it.
   * @default - none
   */
  readonly secretAddress?: Secret;
  /**
   * The libvirt user.
   * @default - none
   */
  readonly user?: string;
  /**
   * The libvirt password, or the LXD trust password, which needs provider 2.6.
   * @default - none
   */
  readonly password?: Secret;
  /**
   * The LXD client certificate. Needs provider 2.6.
   * @default - none
   */
  readonly certificate?: Secret;
  /**
   * The certificate's key. Needs provider 2.6.
   * @default - none
   */
  readonly privateKey?: Secret;
  /**
   * The LXD project. Needs provider 2.6.
   * @default - as MAAS has it
   */
  readonly project?: string;
  /**
   * Its resource pool.
   * @default - as MAAS has it
   */
  readonly pool?: IResourcePool;
  /**
   * Its zone.
   * @default - as MAAS has it
   */
  readonly zone?: IZone;
  /**
   * Its tags.
   * @default - as MAAS has them
   */
  readonly tags?: readonly string[];
  /**
   * Its CPU overcommit ratio.
   * @default - as MAAS has it
   */
  readonly cpuOverCommit?: number;
  /**
   * Its memory overcommit ratio.
   * @default - as MAAS has it
   */
  readonly memoryOverCommit?: number;
  /**
   * The macvlan mode of its VMs: `bridge`, `passthru`, `private` or `vepa`.
   * @default - as MAAS has it
   */
  readonly macvlanMode?: string;
}

/** An LXD or libvirt host. Destroying it removes its VMs and releases its machine. */
export class VmHost extends MaasObject implements IVmHost {
  /** Refers to a VM host without managing it. Needs provider 2.6, whose lookup puts its secrets into state. */
  static fromName(scope: Construct, id: string, name: string): IVmHost {
    return new VmHost(scope, id, { name, lookup: true } as VmHostProps);
  }

  /** Refers to a VM host that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): VmHost {
    return fromKey(scope, VmHost, 'vmHost', key);
  }

  constructor(scope: Construct, id: string, props: VmHostProps) {
    const { secretAddress, ...rest } = props;
    super(scope, id, describe('vmHost', { ...rest, address: secretAddress ?? rest.address }));
  }

  get vmHostName(): string {
    return this._name;
  }
}
