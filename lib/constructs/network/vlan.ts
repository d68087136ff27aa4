import { Token } from 'cdktf';
import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IFabric } from './fabric';
import type { ISpace } from './space';
import { VlanDhcp, type VlanDhcpOptions } from './vlan-dhcp';

/** A VLAN that can be referred to. */
export interface IVlan extends IMaasObject {
  /** Its 802.1Q id; 0 is the untagged VLAN. */
  readonly vid: number;
}

/** What `Fabric.addVlan` takes. */
export interface VlanOptions extends MaasObjectProps {
  /**
   * Its name.
   * @default - as MAAS has it
   */
  readonly name?: string;
  /**
   * Its MTU.
   * @default - as MAAS has it: 1500 at first
   */
  readonly mtu?: number;
  /**
   * The space that it is in.
   * @default - as MAAS has it: none at first
   */
  readonly space?: ISpace;
  /**
   * Whether it is the VLAN that came with its fabric, as recorded.
   * @default - true for VID 0
   */
  readonly untagged?: boolean;
}

export interface VlanProps extends VlanOptions {
  /** The fabric that it is in. */
  readonly fabric: IFabric;
  /** Its 802.1Q id. VLAN 0 comes with the fabric, so it needs `id` or `existing`. */
  readonly vid: number;
}

/** A VLAN. DHCP on it is a `VlanDhcp`. */
export class Vlan extends MaasObject implements IVlan {
  /** Refers to a VLAN without managing it. */
  static fromVid(scope: Construct, id: string, fabric: IFabric, vid: number): IVlan {
    return new Vlan(scope, id, { fabric, vid, lookup: true });
  }

  /** Refers to a VLAN that the stack has already, by `FABRIC/VID`. */
  static fromKey(scope: Construct, key: string): Vlan {
    return fromKey(scope, Vlan, 'vlan', key);
  }

  readonly vid: number;

  constructor(scope: Construct, id: string, props: VlanProps) {
    const { fabric, ...values } = props;
    super(
      scope,
      id,
      describe('vlan', values, {
        parent: fabric,
        ownKey: Token.isUnresolved(props.vid) ? undefined : String(props.vid),
        unprefixedName: true,
      }),
    );
    this.vid = props.vid;
  }

  /** Turns DHCP on for it. */
  addDhcp(options: VlanDhcpOptions): VlanDhcp {
    return addChild(this, VlanDhcp, 'dhcp', { ...options, vlan: this });
  }
}
