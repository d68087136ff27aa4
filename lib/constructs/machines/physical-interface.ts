import type { Construct } from 'constructs';
import { NetworkInterface, type NetworkInterfaceProps } from './network-interface';

export interface PhysicalInterfaceProps extends NetworkInterfaceProps {
  /** Its MAC. */
  readonly mac: string;
}

/** A NIC. Without an `id`, the provider takes over the NIC with this MAC, or adds one. */
export class PhysicalInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: PhysicalInterfaceProps) {
    super(scope, id, 'physical', props);
  }
}
