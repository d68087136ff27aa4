import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';
import { BootSelection, type BootSelectionOptions } from './boot-selection';

/** A boot source that can be referred to. */
export interface IBootSource extends IMaasObject {
  /** The mirror that it syncs from. */
  readonly url: string;
}

export interface BootSourceProps extends MaasObjectProps {
  /**
   * Where it is.
   * @default - none; give `secretUrl` instead
   */
  readonly url?: string;
  /**
   * A URL with a password in it.
   * @default - none
   */
  readonly secretUrl?: Secret;
  /**
   * A keyring on the controller.
   * @default - none; give `keyringData` instead
   */
  readonly keyringFilename?: string;
  /**
   * A public keyring, in base64.
   * @default - none
   */
  readonly keyringData?: string;
}

/** Where MAAS gets its images. Creating one overwrites MAAS's only source, and it cannot be imported. */
export class BootSource extends MaasObject implements IBootSource {
  /** Refers to MAAS's only boot source, which is at `url`, without managing it. */
  static fromUrl(scope: Construct, id: string, url: string): IBootSource {
    return new BootSource(scope, id, { url, lookup: true });
  }

  /** Refers to a boot source that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): BootSource {
    return fromKey(scope, BootSource, 'bootSource', key);
  }

  constructor(scope: Construct, id: string, props: BootSourceProps) {
    const { secretUrl, ...rest } = props;
    const values = { ...rest, url: secretUrl ?? rest.url };
    super(scope, id, describe('bootSource', values));
  }

  get url(): string {
    return this._refs.read(this._entry, 'url');
  }

  /** Adds a release to keep in sync. The key may be the release, such as `noble`. */
  addSelection(key: string, options: BootSelectionOptions = {}): BootSelection {
    return addChild(this, BootSelection, key, { ...options, bootSource: this });
  }
}
