import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import { IpRange, type IpRangeOptions } from './ip-range';
import { ReservedIp, type ReservedIpOptions } from './reserved-ip';
import { UserReservedIp, type UserReservedIpOptions } from './user-reserved-ip';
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
   * Whether MAAS hands out its addresses. Only `maastf apply` sets it, as the provider cannot.
   * @default true
   */
  readonly managed?: boolean;
  /**
   * Whether MAAS scans it. Only `maastf apply` sets it, as the provider cannot.
   * @default false
   */
  readonly activeDiscovery?: boolean;
  /**
   * Free text. Only `maastf apply` sets it, as the provider cannot.
   * @default - none
   */
  readonly description?: string;
  /**
   * Boot methods that are switched off, such as `pxe`. Only `maastf apply` sets it, as the provider cannot.
   * @default - none
   */
  readonly disabledBootArchitectures?: readonly string[];
}

/** An IPv4 or IPv6 subnet. */
export class Subnet extends MaasObject implements ISubnet {
  /** Refers to a subnet without managing it. */
  static fromCidr(scope: Construct, id: string, cidr: string): ISubnet {
    return new Subnet(scope, id, { cidr, lookup: true });
  }

  /** Refers to a subnet that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Subnet {
    return fromKey(scope, Subnet, 'subnet', key);
  }

  constructor(scope: Construct, id: string, props: SubnetProps) {
    super(scope, id, describe('subnet', props));
  }

  get cidr(): string {
    return this._refs.read(this._entry, 'cidr');
  }

  get gatewayIp(): string {
    return this._refs.read(this._entry, 'gateway_ip');
  }

  /** Adds a dynamic or reserved range. */
  addIpRange(key: string, options: IpRangeOptions): IpRange {
    return addChild(this, IpRange, key, { ...options, subnet: this });
  }

  /** Takes an address out of the subnet, so that MAAS gives it to no host. The key may be the address. */
  addUserReservedIp(key: string, options: UserReservedIpOptions = {}): UserReservedIp {
    return addChild(this, UserReservedIp, key, { ...options, subnet: this });
  }

  /** Adds a DHCP reservation. The key may be its address. */
  addReservedIp(key: string, options: ReservedIpOptions): ReservedIp {
    return addChild(this, ReservedIp, key, { ...options, subnet: this });
  }
}
