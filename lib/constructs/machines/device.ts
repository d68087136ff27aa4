import type { Construct } from 'constructs';
import type { IDomain } from '../dns/domain';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ITag } from '../organisation/tag';
import type { IZone } from '../organisation/zone';
import type { IMachine } from './machine';
import type { NodeNic, OwnedNodeOptions } from './node-options';

export interface DeviceProps extends MaasObjectProps, OwnedNodeOptions {
  /**
   * Its hostname.
   * @default - its key
   */
  readonly hostname?: string;
  /** The MACs of its NICs. A change recreates them all. */
  readonly macs: readonly string[];
  /**
   * Free text.
   * @default - none
   */
  readonly description?: string;
  /**
   * Its zone. The provider sets it only on the second apply.
   * @default - as MAAS has it
   */
  readonly zone?: IZone;
  /**
   * Its DNS domain.
   * @default - as MAAS has it
   */
  readonly domain?: IDomain;
  /**
   * Its addresses, as recorded.
   * @default - as MAAS has them
   */
  readonly ips?: readonly string[];
  /**
   * The names and addresses of its NICs. Only `maastf apply` sets them.
   * @default - as MAAS has them
   */
  readonly nics?: readonly NodeNic[];
  /**
   * Its parent. MAAS deletes the device when that machine is released. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly machine?: IMachine;
  /**
   * Its manual tags. Only `maastf apply` sets them.
   * @default - as MAAS has them
   */
  readonly tags?: readonly ITag[];
}

/** Something on the network that MAAS names but does not deploy, such as a PDU. */
export class Device extends MaasObject {
  /** Refers to a device that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Device {
    return fromKey(scope, Device, 'device', key);
  }

  constructor(scope: Construct, id: string, props: DeviceProps) {
    super(scope, id, describe('device', props));
  }
}
