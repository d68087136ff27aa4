import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IRackController } from './rack-controller';
import type { IVlan } from './vlan';

/** What `Vlan.addDhcp` takes. */
export interface VlanDhcpOptions extends MaasObjectProps {
  /**
   * The rack that serves it.
   * @default - none; give `relay` instead
   */
  readonly primaryRack?: IRackController;
  /**
   * The rack that stands by.
   * @default - none
   */
  readonly secondaryRack?: IRackController;
  /**
   * The VLAN whose DHCP server gets the requests.
   * @default - none; give `primaryRack` instead
   */
  readonly relay?: IVlan;
  /**
   * False keeps the choice of racks while DHCP is off.
   * @default true
   */
  readonly enabled?: boolean;
}

export interface VlanDhcpProps extends VlanDhcpOptions {
  /** The VLAN to serve. */
  readonly vlan: IVlan;
}

/**
 * DHCP on a VLAN, served or relayed. It cannot be imported, so mark DHCP that is on already as `existing`.
 * `maastf apply` then edits and removes it through the API.
 */
export class VlanDhcp extends MaasObject {
  /** Refers to DHCP that the stack has already, by `FABRIC/VID`. */
  static fromKey(scope: Construct, key: string): VlanDhcp {
    return fromKey(scope, VlanDhcp, 'dhcp', key);
  }

  constructor(scope: Construct, id: string, props: VlanDhcpProps) {
    const { vlan, ...values } = props;
    super(scope, id, describe('dhcp', values, { parent: vlan }));
  }
}
