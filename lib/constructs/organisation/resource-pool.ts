import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';

/** A pool that can be referred to. */
export interface IResourcePool extends IMaasObject {
  /** Its name in MAAS. */
  readonly poolName: string;
}

export interface ResourcePoolProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Free text.
   * @default - none
   */
  readonly description?: string;
}

/** A resource pool. */
export class ResourcePool extends MaasObject implements IResourcePool {
  /** Refers to a pool without managing it. */
  static fromName(scope: Construct, id: string, name: string): IResourcePool {
    return new ResourcePool(scope, id, { name, lookup: true });
  }

  /** Refers to a pool that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): ResourcePool {
    return fromKey(scope, ResourcePool, 'pool', key);
  }

  constructor(scope: Construct, id: string, props: ResourcePoolProps = {}) {
    super(scope, id, describe('pool', props));
  }

  get poolName(): string {
    return this._name;
  }
}
