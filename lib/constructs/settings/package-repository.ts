import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';

export interface PackageRepositoryProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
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
   * The architectures that use it.
   * @default - as MAAS has them
   */
  readonly arches?: readonly string[];
  /**
   * Its distributions.
   * @default - none
   */
  readonly distributions?: readonly string[];
  /**
   * Its components.
   * @default - none
   */
  readonly components?: readonly string[];
  /**
   * Components of an Ubuntu archive to leave out.
   * @default - none
   */
  readonly disabledComponents?: readonly string[];
  /**
   * Pockets of an Ubuntu archive to leave out.
   * @default - none
   */
  readonly disabledPockets?: readonly string[];
  /**
   * Whether to leave out deb-src lines.
   * @default true
   */
  readonly disableSources?: boolean;
  /**
   * Whether it is in use.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * Its public GPG key.
   * @default - none
   */
  readonly signingKey?: string;
}

/** An APT repository for deployed machines. Needs provider 2.6. */
export class PackageRepository extends MaasObject {
  /** Refers to a repository that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): PackageRepository {
    return fromKey(scope, PackageRepository, 'repository', key);
  }

  constructor(scope: Construct, id: string, props: PackageRepositoryProps) {
    const { secretUrl, ...rest } = props;
    const values = { ...rest, url: secretUrl ?? rest.url };
    super(scope, id, describe('repository', values));
  }
}
