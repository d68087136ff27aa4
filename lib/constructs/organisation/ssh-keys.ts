import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';

export interface SshKeysProps extends MaasObjectProps {
  /**
   * The keys, each as the one line of its `.pub` file.
   * @default - none; give `source` instead
   */
  readonly keys?: readonly string[];
  /**
   * A Launchpad or GitHub account, as `lp:NAME` or `gh:NAME`.
   * @default - none; give `keys` instead
   */
  readonly source?: string;
}

/** Public SSH keys of the API key's owner. To adopt them, join their ids with slashes. Needs provider 2.6. */
export class SshKeys extends MaasObject {
  /** Refers to keys that the stack has already, such as those from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): SshKeys {
    return fromKey(scope, SshKeys, 'sshKeys', key);
  }

  constructor(scope: Construct, id: string, props: SshKeysProps) {
    super(scope, id, describe('sshKeys', props));
  }
}
