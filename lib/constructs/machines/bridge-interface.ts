import type { Construct } from 'constructs';
import { NetworkInterface, type INetworkInterface, type NetworkInterfaceProps } from './network-interface';

export interface BridgeInterfaceProps extends NetworkInterfaceProps {
  /** The interface to bridge. */
  readonly parent: INetworkInterface;
  /**
   * Its MAC.
   * @default - a parent's
   */
  readonly mac?: string;
  /**
   * Whether it accepts IPv6 router advertisements.
   * @default - as MAAS has it
   */
  readonly acceptRa?: boolean;
  /**
   * `standard` or `ovs`.
   * @default - as MAAS has it
   */
  readonly bridgeType?: string;
  /**
   * Whether it runs spanning tree.
   * @default false
   */
  readonly bridgeStp?: boolean;
  /**
   * Its forward delay, in seconds.
   * @default - as MAAS has it
   */
  readonly bridgeFd?: number;
}

/** A bridge on one interface. */
export class BridgeInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: BridgeInterfaceProps) {
    const { parent, ...values } = props;
    super(scope, id, 'bridge', values, [parent]);
  }
}
