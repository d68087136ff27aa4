import type { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { UserError, suggest } from '../../model/problem';
import { machineGroup } from '../build/machines';
import { declare } from '../declare';
import { MaasStack } from '../maas-stack';
import { MachineHandle, type IMachine, type MachineDefaults, type MachineOptions } from './machine';

export interface MachineGroupProps extends MachineDefaults {
  /**
   * The name in its address: `maas_machine.KEY["MACHINE"]`.
   * @default - the construct id
   */
  readonly key?: string;
  /**
   * Its machines by key. A key is a machine's identity in OpenTofu, and is unique in the stack.
   * @default - none yet; see `addMachine`
   */
  readonly machines?: Readonly<Record<string, MachineOptions>>;
  /**
   * The group's previous key. Every machine gets a `moved` block.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
  /**
   * Attributes for `ignore_changes`, beyond power and the boot MAC.
   * @default - none
   */
  readonly ignoreChanges?: readonly string[];
  /**
   * Whether plain OpenTofu refuses to delete a machine of the group.
   * @default true
   */
  readonly preventDestroy?: boolean;
}

/**
 * Machines as one `for_each` resource. OpenTofu's time is quadratic in the size of one, so keep a group
 * near a hundred machines.
 */
export class MachineGroup extends Construct {
  readonly key: string;
  /** The wrapped resource: the escape hatch, for `addOverride` and `lifecycle`. */
  readonly resource: TerraformResource;
  private readonly members = new Map<string, IMachine>();
  private readonly defaults: MachineDefaults;
  private readonly previousKey?: string;

  constructor(scope: Construct, id: string, props: MachineGroupProps = {}) {
    super(scope, id);
    const { key = id, machines = {}, movedFrom, ...defaults } = props;
    this.key = key;
    this.defaults = defaults;
    this.previousKey = movedFrom;
    this.resource = machineGroup(MaasStack.of(this)._builder, this, key).resource;
    this.add(Object.entries(machines));
  }

  /** Its machines, in the order in which they were added. */
  get machines(): IMachine[] {
    return [...this.members.values()];
  }

  addMachine(key: string, options: MachineOptions): IMachine {
    this.add([[key, options]]);
    return this.machine(key);
  }

  machine(key: string): IMachine {
    const machine = this.members.get(key);
    if (machine) return machine;
    const meant = suggest(key, this.members.keys());
    const remedy = meant === undefined ? 'add it first' : `did you mean ${meant}?`;
    throw new UserError({ path: this.node.path, message: `it has no machine ${key}`, remedy });
  }

  private add(machines: readonly [string, MachineOptions][]): void {
    const declarations = machines.map(([ownKey, options]) => {
      const given = Object.entries(options).filter(([, value]) => value !== undefined);
      const merged: MachineOptions = { ...this.defaults, ...Object.fromEntries(given) };
      const values = {
        ...merged,
        group: this.key,
        power: merged.power?._settings ?? merged.power,
        movedFrom: this.movedFrom(options),
      };
      return { kind: 'machine' as const, ownKey, values };
    });
    for (const origin of declare(this, declarations)) this.members.set(origin.key, new MachineHandle(origin));
  }

  private movedFrom({ movedFrom }: MachineOptions): string | undefined {
    return this.previousKey === undefined || movedFrom?.includes('/')
      ? movedFrom
      : `${this.previousKey}/${movedFrom ?? ''}`;
  }
}
