import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IMachine } from '../machines/machine';
import type { ISubnet } from './subnet';

export interface DhcpSnippetProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /** The text that goes into dhcpd.conf. */
  readonly value: string;
  /**
   * Free text.
   * @default - none
   */
  readonly description?: string;
  /**
   * Whether it is in use.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * The subnet that it is for.
   * @default - all of MAAS, unless `machine` is given
   */
  readonly subnet?: ISubnet;
  /**
   * The machine that it is for.
   * @default - all of MAAS, unless `subnet` is given
   */
  readonly machine?: IMachine;
}

/**
 * A piece of dhcpd.conf. The provider has no resource for it, so `maastf apply` creates, edits and removes it
 * through the API, and plain OpenTofu leaves it alone. It takes no tokens.
 */
export class DhcpSnippet extends MaasObject {
  /** Refers to a snippet that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): DhcpSnippet {
    return fromKey(scope, DhcpSnippet, 'dhcpSnippet', key);
  }

  constructor(scope: Construct, id: string, props: DhcpSnippetProps) {
    super(scope, id, describe('dhcpSnippet', props));
  }
}
