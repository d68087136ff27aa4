import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';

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
   * Free text. Only `maastf apply` sets it, as the provider cannot.
   * @default - none
   */
  readonly description?: string;
}

/** A space: VLANs that can reach one another. */
export class Space extends MaasObject implements ISpace {
  /** Refers to a space without managing it. */
  static fromName(scope: Construct, id: string, name: string): ISpace {
    return new Space(scope, id, { name, lookup: true });
  }

  /** Refers to a space that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Space {
    return fromKey(scope, Space, 'space', key);
  }

  constructor(scope: Construct, id: string, props: SpaceProps = {}) {
    super(scope, id, describe('space', props));
  }

  get spaceName(): string {
    return this._name;
  }
}
