import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from './subnet';

/** What `Subnet.addReservedIp` takes. */
export interface ReservedIpOptions extends MaasObjectProps {
  /**
   * The address.
   * @default - its key
   */
  readonly ip?: string;
  /** The MAC of the NIC that gets it. */
  readonly mac: string;
  /**
   * Free text.
   * @default - none
   */
  readonly comment?: string;
}

export interface ReservedIpProps extends ReservedIpOptions {
  /** The subnet that it is in. */
  readonly subnet: ISubnet;
}

/**
 * A DHCP reservation, on MAAS 3.6 or later. The provider has no resource for it, so `maastf apply` creates,
 * edits and removes it through the API, and plain OpenTofu leaves it alone. It takes no tokens.
 */
export class ReservedIp extends MaasObject {
  /** Refers to a reservation that the stack has already, by `SUBNET/KEY`. */
  static fromKey(scope: Construct, key: string): ReservedIp {
    return fromKey(scope, ReservedIp, 'reservedIp', key);
  }

  constructor(scope: Construct, id: string, props: ReservedIpProps) {
    const { subnet, ...values } = props;
    const unprefixedName = props.ip === undefined;
    super(scope, id, describe('reservedIp', values, { parent: subnet, unprefixedName }));
  }
}
