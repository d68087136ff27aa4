import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from './subnet';

export enum IpRangeType {
  /** DHCP hands these addresses out. */
  DYNAMIC = 'dynamic',
  /** MAAS leaves these addresses alone. */
  RESERVED = 'reserved',
}

export interface IpRangeProps extends MaasObjectProps {
  /** The subnet that it is in. */
  readonly subnet: ISubnet;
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

/** A range of a subnet. It is always a resource of its own: a change to a subnet's inline ranges deletes them all. */
export class IpRange extends MaasObject {
  constructor(scope: Construct, id: string, props: IpRangeProps) {
    const { subnet, ...values } = props;
    super(scope, id, 'ipRange', values, { parent: subnet });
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
