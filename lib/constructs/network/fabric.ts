import type { Construct } from 'constructs';
import { Handle, MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IVlan } from './vlan';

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
}

class UntaggedVlan extends Handle implements IVlan {
  readonly vid = 0;
}

/** A fabric: a set of connected switches. */
export class Fabric extends MaasObject implements IFabric {
  /** Refers to a fabric without managing it. */
  static fromName(scope: Construct, id: string, name: string): IFabric {
    return new Fabric(scope, id, lookedUp({ name }));
  }

  constructor(scope: Construct, id: string, props: FabricProps = {}) {
    super(scope, id, 'fabric', props);
  }

  get fabricName(): string {
    return this._name;
  }

  get untaggedVlan(): IVlan {
    return new UntaggedVlan({ stack: this._origin.stack, kind: 'vlan', key: `${this.key}/0` });
  }
}
