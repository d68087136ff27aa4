import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';

/** A space that can be referred to. */
export interface ISpace extends IMaasObject {
  /** Its name in MAAS. */
  readonly spaceName: string;
}

export interface SpaceProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Free text. The provider cannot hold it, so it is only recorded.
   * @default - none
   */
  readonly description?: string;
}

/** A space: VLANs that can reach one another. */
export class Space extends MaasObject implements ISpace {
  /** Refers to a space without managing it. */
  static fromName(scope: Construct, id: string, name: string): ISpace {
    return new Space(scope, id, lookedUp({ name }));
  }

  constructor(scope: Construct, id: string, props: SpaceProps = {}) {
    super(scope, id, 'space', props);
  }

  get spaceName(): string {
    return this._name;
  }
}
