import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';

/** A zone that can be referred to. */
export interface IZone extends IMaasObject {
  /** Its name in MAAS. */
  readonly zoneName: string;
}

export interface ZoneProps extends MaasObjectProps {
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

/** A physical zone, such as a rack or a room. */
export class Zone extends MaasObject implements IZone {
  /** Refers to a zone without managing it. */
  static fromName(scope: Construct, id: string, name: string): IZone {
    return new Zone(scope, id, lookedUp({ name }));
  }

  constructor(scope: Construct, id: string, props: ZoneProps = {}) {
    super(scope, id, 'zone', props);
  }

  get zoneName(): string {
    return this._name;
  }
}
