import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { NodeNic } from '../machines/node-options';

/** A rack controller that can be referred to. */
export interface IRackController extends IMaasObject {
  /** Its hostname. */
  readonly rackHostname: string;
}

export interface RackControllerProps extends MaasObjectProps {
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

/** A rack controller. Racks register themselves, so one is recorded or looked up, and never created. */
export class RackController extends MaasObject implements IRackController {
  /** Refers to a rack by its hostname, which outlasts a reinstall where its id does not. */
  static fromHostname(scope: Construct, id: string, hostname: string): IRackController {
    return new RackController(scope, id, { hostname, lookup: true });
  }

  /** Refers to a rack that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): RackController {
    return fromKey(scope, RackController, 'rack', key);
  }

  readonly rackHostname: string;

  constructor(scope: Construct, id: string, props: RackControllerProps = {}) {
    super(scope, id, describe('rack', props, { unprefixedName: true }));
    this.rackHostname = props.hostname ?? props.key ?? id;
  }
}
