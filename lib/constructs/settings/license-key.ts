import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';

export interface LicenseKeyProps extends MaasObjectProps {
  /** The operating system, such as `windows`. */
  readonly os: string;
  /**
   * The release, such as `win2022`.
   * @default - its key
   */
  readonly release?: string;
  /** The key. */
  readonly licenseKey: Secret;
}

/** The license key of a release. Only `maastf apply` writes it, as the provider has no resource for it. */
export class LicenseKey extends MaasObject {
  /** Refers to a license key that the stack has already. */
  static fromKey(scope: Construct, key: string): LicenseKey {
    return fromKey(scope, LicenseKey, 'licenseKey', key);
  }

  constructor(scope: Construct, id: string, props: LicenseKeyProps) {
    super(scope, id, describe('licenseKey', props, { unprefixedName: true }));
  }
}
