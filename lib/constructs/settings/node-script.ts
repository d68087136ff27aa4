import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';

export enum NodeScriptType {
  COMMISSIONING = 'commissioning',
  TESTING = 'testing',
  RELEASE = 'release',
}

export enum ScriptHardwareType {
  NODE = 'node',
  CPU = 'cpu',
  MEMORY = 'memory',
  STORAGE = 'storage',
  NETWORK = 'network',
  GPU = 'gpu',
}

export enum ScriptParallel {
  DISABLED = 'disabled',
  INSTANCE = 'instance',
  ANY = 'any',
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
  /**
   * Its title. Only `maastf apply` sets this and the props below.
   * @default - as its metadata block or MAAS has it
   */
  readonly title?: string;
  /**
   * Its tags. With `noauto`, commissioning runs it only on request.
   * @default - as its metadata block or MAAS has it
   */
  readonly tags?: readonly string[];
  /**
   * What it configures or tests.
   * @default - as its metadata block or MAAS has it
   */
  readonly hardwareType?: ScriptHardwareType;
  /**
   * What may run beside it.
   * @default - as its metadata block or MAAS has it
   */
  readonly parallel?: ScriptParallel;
  /**
   * How long it may run; 0 for no limit.
   * @default - as its metadata block or MAAS has it
   */
  readonly timeoutSeconds?: number;
  /**
   * Whether it destroys data.
   * @default - as its metadata block or MAAS has it
   */
  readonly destructive?: boolean;
  /**
   * Whether it may restart the host.
   * @default - as its metadata block or MAAS has it
   */
  readonly mayReboot?: boolean;
  /**
   * Whether the built-in commissioning scripts run again after it.
   * @default - as its metadata block or MAAS has it
   */
  readonly recommission?: boolean;
  /**
   * Whether it runs with the machine's own network configuration.
   * @default - as its metadata block or MAAS has it
   */
  readonly applyNetworking?: boolean;
  /**
   * The hardware that it runs on, such as `pci:8086:1918`.
   * @default - as its metadata block or MAAS has it
   */
  readonly forHardware?: readonly string[];
  /**
   * The packages that it needs, as JSON.
   * @default - as its metadata block or MAAS has it
   */
  readonly packages?: string;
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
