import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';

export enum NodeScriptType {
  COMMISSIONING = 'commissioning',
  TESTING = 'testing',
  RELEASE = 'release',
}

export interface NodeScriptProps extends MaasObjectProps {
  /**
   * Its name. A new script must give the same in its MAAS metadata block.
   * @default - its key
   */
  readonly name?: string;
  /** The script, as plain text. */
  readonly content: string;
  /**
   * When it runs, as recorded. Its metadata block sets that.
   * @default - as MAAS has it
   */
  readonly type?: NodeScriptType;
  /**
   * Free text. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly description?: string;
}

/** A commissioning, testing or release script. Needs provider 2.6. */
export class NodeScript extends MaasObject {
  /** Refers to a script that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): NodeScript {
    return fromKey(scope, NodeScript, 'script', key);
  }

  constructor(scope: Construct, id: string, props: NodeScriptProps) {
    super(scope, id, describe('script', props, { unprefixedName: true }));
  }
}
