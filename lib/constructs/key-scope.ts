import { Construct, type IConstruct } from 'constructs';
import { UserError } from '../model/problem';
import { holdsToken } from './text';

export interface KeyScopeProps {
  /**
   * What comes before each key, with a hyphen between. Changing it moves every object inside.
   * @default - the construct id
   */
  readonly prefix?: string;
}

/**
 * Extend this in place of `Construct` to use your own construct more than once in a stack. It prefixes the key
 * of each object inside, and so its Terraform address and the name that it gets in MAAS by default.
 */
export class KeyScope extends Construct {
  /** @internal The prefixes of the scopes around a construct, outermost first, each with its hyphen. */
  static _prefixAt(construct: IConstruct): string {
    return construct.node.scopes.findLast((scope) => scope instanceof KeyScope)?._prefix ?? '';
  }

  /** @internal */
  readonly _prefix: string;

  constructor(scope: Construct, id: string, props: KeyScopeProps = {}) {
    super(scope, id);
    const { prefix = id } = props;
    if (prefix === '' || prefix.includes('/') || holdsToken(prefix)) {
      const remedy = 'set prefix to plain text without a slash, such as rack-a';
      throw new UserError({ path: this.node.path, message: 'its prefix cannot be part of a key', remedy });
    }
    this._prefix = `${KeyScope._prefixAt(scope)}${prefix}-`;
  }

  /** A key or name with this scope's prefix, such as `rack-a-pxe` for `pxe`. */
  prefixed(key: string): string {
    return this._prefix + key;
  }
}
