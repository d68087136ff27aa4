import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';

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
  constructor(scope: Construct, id: string, props: SshKeysProps) {
    super(scope, id, 'sshKeys', props);
  }
}
