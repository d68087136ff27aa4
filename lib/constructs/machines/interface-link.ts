import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from '../network/subnet';
import type { INetworkInterface } from './network-interface';

export enum LinkMode {
  /** MAAS picks an address at deployment. */
  AUTO = 'auto',
  DHCP = 'dhcp',
  STATIC = 'static',
  /** Up, without an address. */
  LINK_UP = 'link_up',
}

/** What `NetworkInterface.addLink` takes. */
export interface InterfaceLinkOptions extends MaasObjectProps {
  /** The subnet. */
  readonly subnet: ISubnet;
  /**
   * How it gets its address.
   * @default LinkMode.AUTO
   */
  readonly mode?: LinkMode;
  /**
   * The address of a static link.
   * @default - chosen by MAAS
   */
  readonly ip?: string;
  /**
   * Whether the subnet's gateway is the machine's default.
   * @default false
   */
  readonly defaultGateway?: boolean;
}

export interface InterfaceLinkProps extends InterfaceLinkOptions {
  /** The interface. */
  readonly networkInterface: INetworkInterface;
}

/** An interface's place in a subnet. Creating one removes the interface's other links, and it cannot be imported. */
export class InterfaceLink extends MaasObject {
  /** Refers to a link that the stack has already, by `MACHINE/INTERFACE/KEY`. */
  static fromKey(scope: Construct, key: string): InterfaceLink {
    return fromKey(scope, InterfaceLink, 'link', key);
  }

  constructor(scope: Construct, id: string, props: InterfaceLinkProps) {
    const { networkInterface, ...values } = props;
    super(scope, id, describe('link', values, { parent: networkInterface }));
  }
}
