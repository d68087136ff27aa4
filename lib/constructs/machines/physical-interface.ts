import type { Construct } from 'constructs';
import type { IMachine } from './machine';
import { NetworkInterface, type NetworkInterfaceOptions } from './network-interface';

/** What `Machine.addPhysicalInterface` takes. */
export interface PhysicalInterfaceOptions extends NetworkInterfaceOptions {
  /** Its MAC. */
  readonly mac: string;
  /**
   * Whether it accepts IPv6 router advertisements. The provider cannot set it on a NIC.
   * @default - as MAAS has it
   */
  readonly acceptRa?: boolean;
}

export interface PhysicalInterfaceProps extends PhysicalInterfaceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** A NIC. Without an `id`, the provider takes over the NIC with this MAC, or adds one. */
export class PhysicalInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: PhysicalInterfaceProps) {
    super(scope, id, 'physical', props);
  }
}
