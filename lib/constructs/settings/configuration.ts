import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';

export interface ConfigurationProps extends MaasObjectProps {
  /**
   * MAAS's name for it, such as `upstream_dns`.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Its value, as text.
   * @default - none; give `secretValue` instead
   */
  readonly value?: string;
  /**
   * A value that holds a secret, such as a proxy URL with a password.
   * @default - none
   */
  readonly secretValue?: Secret;
}

/** A global setting. It cannot be imported: mark one that is set already as `existing`. Needs provider 2.6. */
export class Configuration extends MaasObject {
  /** Refers to a setting that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Configuration {
    return fromKey(scope, Configuration, 'setting', key);
  }

  constructor(scope: Construct, id: string, props: ConfigurationProps) {
    const { secretValue, ...rest } = props;
    const values = { ...rest, value: secretValue ?? rest.value };
    super(scope, id, describe('setting', values, { unprefixedName: true }));
  }
}
