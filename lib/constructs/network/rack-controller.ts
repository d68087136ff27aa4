import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject } from '../maas-object';

/** A rack controller that can be referred to. */
export interface IRackController extends IMaasObject {
  /** Its hostname. */
  readonly rackHostname: string;
}

/** A rack controller. Racks register themselves, so one is only ever looked up. */
export class RackController extends MaasObject implements IRackController {
  /** Refers to a rack by its hostname, which outlasts a reinstall where its id does not. */
  static fromHostname(scope: Construct, id: string, hostname: string): IRackController {
    return new RackController(scope, id, hostname);
  }

  private constructor(
    scope: Construct,
    id: string,
    readonly rackHostname: string,
  ) {
    const props = lookedUp({ key: id, hostname: rackHostname });
    super(scope, id, 'rack', props);
  }
}
