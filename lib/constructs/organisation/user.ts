import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import type { Secret } from '../secret';

export interface UserProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /** Its email address. */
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
  constructor(scope: Construct, id: string, props: UserProps) {
    super(scope, id, 'user', props);
  }
}
