import { Token } from 'cdktf';
import type { Construct } from 'constructs';
import { UserError } from '../../model/problem';
import { describe } from '../description';
import {
  addChild,
  fromKey,
  Handle,
  MaasObject,
  type IMaasObject,
  type MaasObjectProps,
} from '../maas-object';
import { Vlan, type IVlan, type VlanOptions } from './vlan';

/** A fabric that can be referred to. */
export interface IFabric extends IMaasObject {
  /** Its name in MAAS. */
  readonly fabricName: string;
  /** The VLAN that comes with it. To change that VLAN, adopt it as a `Vlan` with VID 0. */
  readonly untaggedVlan: IVlan;
}

export interface FabricProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Its class, such as `10g`. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly classType?: string;
}

class UntaggedVlan extends Handle implements IVlan {
  readonly vid = 0;
}

/** A fabric: a set of connected switches. */
export class Fabric extends MaasObject implements IFabric {
  /** Refers to a fabric without managing it. */
  static fromName(scope: Construct, id: string, name: string): IFabric {
    return new Fabric(scope, id, { name, lookup: true });
  }

  /** Refers to a fabric that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Fabric {
    return fromKey(scope, Fabric, 'fabric', key);
  }

  constructor(scope: Construct, id: string, props: FabricProps = {}) {
    super(scope, id, describe('fabric', props));
  }

  get fabricName(): string {
    return this._name;
  }

  get untaggedVlan(): IVlan {
    return new UntaggedVlan({ stack: this._origin.stack, kind: 'vlan', key: `${this.key}/0` });
  }

  /** Adds a VLAN, whose key is `FABRIC/VID`. VLAN 0 comes with the fabric, so it needs `id` or `existing`. */
  addVlan(vid: number, options: VlanOptions = {}): Vlan {
    if (Token.isUnresolved(vid) && options.key === undefined) {
      const message = 'a VID that is a token cannot be a key';
      throw new UserError({ path: this.node.path, message, remedy: 'give the VLAN a key' });
    }
    return addChild(this, Vlan, String(vid), { ...options, vid, fabric: this });
  }
}
