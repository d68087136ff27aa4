import { Token } from 'cdktf';
import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IFabric } from './fabric';
import type { ISpace } from './space';

/** A VLAN that can be referred to. */
export interface IVlan extends IMaasObject {
  /** Its 802.1Q id; 0 is the untagged VLAN. */
  readonly vid: number;
}

export interface VlanProps extends MaasObjectProps {
  /** The fabric that it is in. */
  readonly fabric: IFabric;
  /** Its 802.1Q id. VLAN 0 comes with the fabric, so it needs `id` or `existing`. */
  readonly vid: number;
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
}

/** A VLAN. DHCP on it is a `VlanDhcp`. */
export class Vlan extends MaasObject implements IVlan {
  /** Refers to a VLAN without managing it. */
  static fromVid(scope: Construct, id: string, fabric: IFabric, vid: number): IVlan {
    return new Vlan(scope, id, lookedUp({ fabric, vid }));
  }

  readonly vid: number;

  constructor(scope: Construct, id: string, props: VlanProps) {
    const { fabric, ...values } = props;
    super(scope, id, 'vlan', values, {
      parent: fabric,
      ownKey: Token.isUnresolved(props.vid) ? undefined : String(props.vid),
    });
    this.vid = props.vid;
  }
}
