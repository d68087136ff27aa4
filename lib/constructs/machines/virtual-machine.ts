import type { Construct } from 'constructs';
import type { IDomain } from '../dns/domain';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IResourcePool } from '../organisation/resource-pool';
import type { ITag } from '../organisation/tag';
import type { IZone } from '../organisation/zone';
import type { HostOptions, NodeNic } from './node-options';
import type { IVmHost } from './vm-host';

export interface VmDisk {
  /** Its size. */
  readonly sizeGB: number;
  /**
   * The storage pool of the host that holds it.
   * @default - the host's default
   */
  readonly storagePool?: string;
}

export interface VmNetwork {
  /** The NIC's name. */
  readonly name: string;
  /**
   * The subnet to connect it to.
   * @default - chosen by MAAS
   */
  readonly cidr?: string;
  /**
   * Its static address.
   * @default - chosen by MAAS
   */
  readonly ip?: string;
}

export interface VirtualMachineProps extends MaasObjectProps, HostOptions {
  /**
   * Its hostname.
   * @default - its key
   */
  readonly hostname?: string;
  /** The host that runs it. */
  readonly host: IVmHost;
  /**
   * Its CPU count.
   * @default - as MAAS has it
   */
  readonly cores?: number;
  /**
   * Its memory.
   * @default - as MAAS has it
   */
  readonly memoryMiB?: number;
  /**
   * The disks of a new VM. Later changes are ignored.
   * @default - one, sized by MAAS
   */
  readonly disks?: readonly VmDisk[];
  /**
   * The NICs of a new VM. Later changes are ignored.
   * @default - one, on the boot network
   */
  readonly networks?: readonly VmNetwork[];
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
   * Its DNS domain.
   * @default - as MAAS has it
   */
  readonly domain?: IDomain;
  /**
   * Its manual tags.
   * @default - none
   */
  readonly tags?: readonly ITag[];
  /**
   * Your own label, for outputs and hand-offs.
   * @default - none
   */
  readonly role?: string;
  /**
   * The MAC that it boots from, as recorded.
   * @default - as MAAS has it
   */
  readonly mac?: string;
  /**
   * Its main address, as recorded.
   * @default - as MAAS has it
   */
  readonly ip?: string;
  /**
   * Whether MAAS refuses changes to it. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly locked?: boolean;
  /**
   * Free text. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly description?: string;
  /**
   * Its status when last recorded, such as `Deployed`.
   * @default - as the recorded file has it
   */
  readonly status?: string;
  /**
   * What it runs, as recorded, such as `ubuntu/noble`.
   * @default - as the recorded file has it
   */
  readonly os?: string;
  /**
   * The kernel that it was deployed with, as recorded.
   * @default - as the recorded file has it
   */
  readonly kernel?: string;
  /**
   * Its NICs, as recorded.
   * @default - as MAAS has them
   */
  readonly nics?: readonly NodeNic[];
}

/** A virtual machine that MAAS composes. Changing its cores or memory replaces it. */
export class VirtualMachine extends MaasObject {
  /** Refers to a VM that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): VirtualMachine {
    return fromKey(scope, VirtualMachine, 'vm', key);
  }

  constructor(scope: Construct, id: string, props: VirtualMachineProps) {
    super(scope, id, describe('vm', props));
  }
}
