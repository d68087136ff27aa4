import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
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

export interface InterfaceLinkProps extends MaasObjectProps {
  /** The interface. */
  readonly networkInterface: INetworkInterface;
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

/** An interface's place in a subnet. Creating one removes the interface's other links, and it cannot be imported. */
export class InterfaceLink extends MaasObject {
  constructor(scope: Construct, id: string, props: InterfaceLinkProps) {
    const { networkInterface, ...values } = props;
    super(scope, id, 'link', values, { parent: networkInterface });
  }
}
