import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';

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
    return new Zone(scope, id, { name, lookup: true });
  }

  /** Refers to a zone that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Zone {
    return fromKey(scope, Zone, 'zone', key);
  }

  constructor(scope: Construct, id: string, props: ZoneProps = {}) {
    super(scope, id, describe('zone', props));
  }

  get zoneName(): string {
    return this._name;
  }
}
