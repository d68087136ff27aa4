import type { Construct } from 'constructs';
import type { IMachine } from './machine';
import { NetworkInterface, type INetworkInterface, type NetworkInterfaceOptions } from './network-interface';

/** What `Machine.addBond` takes. */
export interface BondInterfaceOptions extends NetworkInterfaceOptions {
  /** The interfaces to bond. */
  readonly parents: readonly INetworkInterface[];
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
   * Its mode, such as `802.3ad` or `active-backup`.
   * @default - as MAAS has it
   */
  readonly bondMode?: string;
  /**
   * Milliseconds between link checks.
   * @default - as MAAS has it
   */
  readonly bondMiimon?: number;
  /**
   * Milliseconds before a link counts as up.
   * @default - as MAAS has it
   */
  readonly bondUpdelay?: number;
  /**
   * Milliseconds before a link counts as down.
   * @default - as MAAS has it
   */
  readonly bondDowndelay?: number;
  /**
   * `fast` or `slow`.
   * @default - as MAAS has it
   */
  readonly bondLacpRate?: string;
  /**
   * Announcements after a failover.
   * @default - as MAAS has it
   */
  readonly bondNumGratArp?: number;
  /**
   * How traffic is spread, such as `layer3+4`.
   * @default - as MAAS has it
   */
  readonly bondXmitHashPolicy?: string;
}

export interface BondInterfaceProps extends BondInterfaceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** A bond of several interfaces. */
export class BondInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: BondInterfaceProps) {
    const { parents, ...values } = props;
    super(scope, id, 'bond', values, parents);
  }
}
