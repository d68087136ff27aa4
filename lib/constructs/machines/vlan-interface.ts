import type { Construct } from 'constructs';
import type { IVlan } from '../network/vlan';
import { NetworkInterface, type INetworkInterface, type NetworkInterfaceProps } from './network-interface';

export interface VlanInterfaceProps extends NetworkInterfaceProps {
  /** The interface that carries it. */
  readonly parent: INetworkInterface;
  /** The VLAN to tag with. */
  readonly vlan: IVlan;
  /**
   * Whether it accepts IPv6 router advertisements.
   * @default - as MAAS has it
   */
  readonly acceptRa?: boolean;
}

/** An interface that tags its traffic. Provider releases up to 2.7 ignore `name` and call it `PARENT.VID`. */
export class VlanInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: VlanInterfaceProps) {
    const { parent, ...values } = props;
    super(scope, id, 'vlan', values, [parent]);
  }
}
