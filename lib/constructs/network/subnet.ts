import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IVlan } from './vlan';

/** A subnet that can be referred to. */
export interface ISubnet extends IMaasObject {
  /** Its network. */
  readonly cidr: string;
  /** Its gateway. */
  readonly gatewayIp: string;
}

export interface SubnetProps extends MaasObjectProps {
  /** IPv4 or IPv6 network, such as `10.0.0.0/24`. */
  readonly cidr: string;
  /**
   * Its name. MAAS names the subnets that it finds after their CIDR.
   * @default - its key
   */
  readonly name?: string;
  /**
   * The VLAN that carries it.
   * @default - the default fabric's untagged VLAN
   */
  readonly vlan?: IVlan;
  /**
   * Its gateway.
   * @default - as MAAS has it: none at first
   */
  readonly gatewayIp?: string;
  /**
   * Its DNS servers, in order.
   * @default - as MAAS has them: none at first
   */
  readonly dnsServers?: readonly string[];
  /**
   * Whether its hosts may use MAAS's DNS.
   * @default true
   */
  readonly allowDns?: boolean;
  /**
   * Whether its hosts may use MAAS's proxy.
   * @default true
   */
  readonly allowProxy?: boolean;
  /**
   * Reverse DNS: 0 off, 1 on, 2 on with RFC 2317 glue.
   * @default 2
   */
  readonly rdnsMode?: number;
  /**
   * Whether MAAS hands out its addresses. The provider cannot hold it, so it is only recorded.
   * @default true
   */
  readonly managed?: boolean;
  /**
   * Whether MAAS scans it. The provider cannot hold it, so it is only recorded.
   * @default false
   */
  readonly activeDiscovery?: boolean;
  /**
   * Free text. The provider cannot hold it, so it is only recorded.
   * @default - none
   */
  readonly description?: string;
}

/** An IPv4 or IPv6 subnet. Its ranges are `IpRange` constructs. */
export class Subnet extends MaasObject implements ISubnet {
  /** Refers to a subnet without managing it. */
  static fromCidr(scope: Construct, id: string, cidr: string): ISubnet {
    return new Subnet(scope, id, lookedUp({ cidr }));
  }

  constructor(scope: Construct, id: string, props: SubnetProps) {
    super(scope, id, 'subnet', props);
  }

  get cidr(): string {
    return this._refs.read(this._entry, 'cidr');
  }

  get gatewayIp(): string {
    return this._refs.read(this._entry, 'gateway_ip');
  }
}
