import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';

export interface UserProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /** Its email address, which the provider needs. It is empty for an `existing` user that has none. */
  readonly email: string;
  /**
   * Whether it is an administrator.
   * @default false
   */
  readonly admin?: boolean;
  /**
   * The first password. Later changes are ignored.
   * @default - none, which only an adopted user may have
   */
  readonly password?: Secret;
}

/** A local user, whose id is its name. Any change replaces it, and the API key's own user can only be `existing`. */
export class User extends MaasObject {
  /** Refers to a user that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): User {
    return fromKey(scope, User, 'user', key);
  }

  constructor(scope: Construct, id: string, props: UserProps) {
    super(scope, id, describe('user', { ...props, email: props.email || undefined }));
  }
}
