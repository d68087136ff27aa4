import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';

export interface NodeScriptProps extends MaasObjectProps {
  /**
   * Its name. A new script must give the same in its MAAS metadata block.
   * @default - its key
   */
  readonly name?: string;
  /** The script, as plain text. */
  readonly content: string;
}

/** A commissioning, testing or release script. Needs provider 2.6. */
export class NodeScript extends MaasObject {
  constructor(scope: Construct, id: string, props: NodeScriptProps) {
    super(scope, id, 'script', props);
  }
}
