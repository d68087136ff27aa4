import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import type { IRackController } from './rack-controller';
import type { IVlan } from './vlan';

export interface VlanDhcpProps extends MaasObjectProps {
  /** The VLAN to serve. */
  readonly vlan: IVlan;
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
}

/** DHCP on a VLAN, served or relayed. It cannot be imported: mark DHCP that is on already as `existing`. */
export class VlanDhcp extends MaasObject {
  constructor(scope: Construct, id: string, props: VlanDhcpProps) {
    const { vlan, ...values } = props;
    super(scope, id, 'dhcp', values, { parent: vlan });
  }
}
