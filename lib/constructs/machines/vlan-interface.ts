import type { Construct } from 'constructs';
import type { IVlan } from '../network/vlan';
import type { IMachine } from './machine';
import { NetworkInterface, type INetworkInterface, type NetworkInterfaceOptions } from './network-interface';

/** What `Machine.addVlanInterface` takes. */
export interface VlanInterfaceOptions extends NetworkInterfaceOptions {
  /** The interface that carries it. */
  readonly parent: INetworkInterface;
  /** The VLAN to tag with. */
  readonly vlan: IVlan;
  /**
   * Whether it accepts IPv6 router advertisements.
   * @default - as MAAS has it
   */
  readonly acceptRa?: boolean;
  /**
   * Its MAC, as recorded.
   * @default - its parent's
   */
  readonly mac?: string;
}

export interface VlanInterfaceProps extends VlanInterfaceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** An interface that tags its traffic. Provider releases up to 2.7 ignore `name` and call it `PARENT.VID`. */
export class VlanInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: VlanInterfaceProps) {
    const { parent, ...values } = props;
    super(scope, id, 'vlan', values, [parent]);
  }
}
