import type { Construct } from 'constructs';
import type { IMachine } from './machine';
import { NetworkInterface, type INetworkInterface, type NetworkInterfaceOptions } from './network-interface';

/** What `Machine.addBridge` takes. */
export interface BridgeInterfaceOptions extends NetworkInterfaceOptions {
  /**
   * The interface to bridge.
   * @default - none, which only a bridge that is there already may have
   */
  readonly parent?: INetworkInterface;
  /**
   * Further ports of an `existing` bridge. The provider holds only one.
   * @default - none
   */
  readonly otherParents?: readonly INetworkInterface[];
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

export interface BridgeInterfaceProps extends BridgeInterfaceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
  /** The interface to bridge. */
  readonly parent: INetworkInterface;
}

/** A bridge on one interface. */
export class BridgeInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: BridgeInterfaceProps) {
    const { parent, otherParents = [], ...values } = props;
    super(scope, id, 'bridge', values, parent ? [parent, ...otherParents] : otherParents);
  }
}
