import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from './subnet';

/** What `Subnet.addUserReservedIp` takes. */
export interface UserReservedIpOptions extends MaasObjectProps {
  /**
   * The address.
   * @default - its key
   */
  readonly ip?: string;
  /**
   * The NIC that DHCP gives it to, as recorded.
   * @default - as MAAS has it
   */
  readonly mac?: string;
  /**
   * The user who holds it, as recorded.
   * @default - as MAAS has it
   */
  readonly owner?: string;
}

export interface UserReservedIpProps extends UserReservedIpOptions {
  /** The subnet that it is in. */
  readonly subnet: ISubnet;
}

/** An address that MAAS gives to no host. Only `maastf apply` writes it, as the provider has no resource for it. */
export class UserReservedIp extends MaasObject {
  /** Refers to one that the stack has already, by `SUBNET/KEY`. */
  static fromKey(scope: Construct, key: string): UserReservedIp {
    return fromKey(scope, UserReservedIp, 'userReservedIp', key);
  }

  constructor(scope: Construct, id: string, props: UserReservedIpProps) {
    const { subnet, ...values } = props;
    const unprefixedName = props.ip === undefined;
    super(scope, id, describe('userReservedIp', values, { parent: subnet, unprefixedName }));
  }
}
