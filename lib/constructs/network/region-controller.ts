import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { NodeNic } from '../machines/node-options';

export interface RegionControllerProps extends MaasObjectProps {
  /**
   * Its hostname.
   * @default - its key
   */
  readonly hostname?: string;
  /**
   * Its NICs, as recorded.
   * @default - as MAAS has them
   */
  readonly nics?: readonly NodeNic[];
}

/** A region controller that is no rack controller too. It registers itself, so it is only ever recorded. */
export class RegionController extends MaasObject {
  /** Refers to a region controller that the stack has already. */
  static fromKey(scope: Construct, key: string): RegionController {
    return fromKey(scope, RegionController, 'region', key);
  }

  constructor(scope: Construct, id: string, props: RegionControllerProps = {}) {
    super(scope, id, describe('region', props, { unprefixedName: true }));
  }
}
