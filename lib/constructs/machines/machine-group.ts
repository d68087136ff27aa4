import type { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { isAddress, splitPlace } from '../../model/addresses';
import type { PowerSettings } from '../../model/power';
import { UserError, suggest } from '../../model/problem';
import { machineGroup } from '../build/machines';
import { noteCallSite } from '../call-sites';
import { declare } from '../declare';
import { describe } from '../description';
import { KeyScope } from '../key-scope';
import { MaasStack } from '../maas-stack';
import { Machine, type IMachine, type MachineDefaults, type MachineOptions } from './machine';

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
   * The group's previous key, or the address of a `for_each` resource with the same machine keys. Every machine gets a `moved` block.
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
    this.key = KeyScope._prefixAt(scope) + key;
    this.defaults = defaults;
    this.previousKey = movedFrom;
    this.resource = machineGroup(MaasStack.of(this)._builder, this, this.key).resource;
    noteCallSite(MaasStack.of(this), [`group ${this.key}`]);
    this.add(Object.entries(machines));
  }

  /** Its machines, in the order in which they were added. */
  get machines(): IMachine[] {
    return [...this.members.values()];
  }

  /** Adds one machine, with the group's defaults. */
  addMachine(key: string, options: MachineOptions): IMachine {
    this.add([[key, options]]);
    return this.machine(key);
  }

  /** One of its machines, by the key that it was added with. */
  machine(key: string): IMachine {
    const machine = this.members.get(key);
    if (machine) return machine;
    const meant = suggest(key, this.members.keys());
    const remedy = meant === undefined ? 'add it first' : `did you mean ${meant}?`;
    throw new UserError({ path: this.node.path, message: `it has no machine ${key}`, remedy });
  }

  private add(machines: readonly [string, MachineOptions][]): void {
    const prefix = KeyScope._prefixAt(this);
    const declarations = machines.map(([key, options]) => {
      const given = Object.entries(options).filter(([, value]) => value !== undefined);
      const merged: MachineOptions = { ...this.defaults, ...Object.fromEntries(given) };
      const { kind, values } = describe('machine', {
        ...merged,
        group: this.key,
        power: (merged.power?._settings ?? merged.power) as PowerSettings | undefined,
        movedFrom: this.movedFrom(options, prefix, key),
      });
      return { kind, ownKey: prefix + key, values };
    });
    declare(this, declarations).forEach((origin, index) =>
      this.members.set(machines[index][0], Machine._at(this, origin)),
    );
  }

  /** A machine's previous place, from its own `movedFrom` and its group's. Addresses take no prefix. */
  private movedFrom({ movedFrom = '' }: MachineOptions, prefix: string, ownKey: string): string | undefined {
    if (isAddress(movedFrom)) return movedFrom;
    const { group = this.previousKey, key } = splitPlace(movedFrom);
    if (group !== undefined && isAddress(group)) return `${group}/${key || ownKey}`;
    const previousKey = key && prefix + key;
    return group === undefined ? previousKey || undefined : `${prefix}${group}/${previousKey}`;
  }
}
