import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from './subnet';

export enum IpRangeType {
  /** DHCP hands these addresses out. */
  DYNAMIC = 'dynamic',
  /** MAAS leaves these addresses alone. */
  RESERVED = 'reserved',
}

/** What `Subnet.addIpRange` takes. */
export interface IpRangeOptions extends MaasObjectProps {
  /** What it is for. */
  readonly type: IpRangeType;
  /** Its first address. */
  readonly start: string;
  /** Its last address. */
  readonly end: string;
  /**
   * Free text.
   * @default - as MAAS has it
   */
  readonly comment?: string;
}

export interface IpRangeProps extends IpRangeOptions {
  /** The subnet that it is in. */
  readonly subnet: ISubnet;
}

/** A range of a subnet. It is always a resource of its own: a change to a subnet's inline ranges deletes them all. */
export class IpRange extends MaasObject {
  /** Refers to a range that the stack has already, by `SUBNET/KEY`. */
  static fromKey(scope: Construct, key: string): IpRange {
    return fromKey(scope, IpRange, 'ipRange', key);
  }

  constructor(scope: Construct, id: string, props: IpRangeProps) {
    const { subnet, ...values } = props;
    super(scope, id, describe('ipRange', values, { parent: subnet }));
  }

  /** Its first address. */
  get start(): string {
    return this._refs.read(this._entry, 'start_ip');
  }

  /** Its last address. */
  get end(): string {
    return this._refs.read(this._entry, 'end_ip');
  }
}
