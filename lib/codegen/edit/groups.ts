import ts from 'typescript';
import { attrsOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import {
  groupSlot,
  objectLiteral,
  propertyOf,
  slotOf,
  valueNodeOf,
  type Call,
  type Program,
} from './program';
import { propertyNameOf, type Source } from './source';

type Machine = Entry<'machine'>;

/** Where a machine's own options are written. */
export interface Member {
  readonly source: Source;
  readonly options: ts.ObjectLiteralExpression;
  /** Its line in the group's `machines`, unless `addMachine` adds it. */
  readonly property?: ts.ObjectLiteralElementLike;
}

/** The literal of a group's `machines`. */
export function machinesIn(program: Program, call: Call): ts.ObjectLiteralExpression {
  const property = propertyOf(program.propsIn(call), 'machines');
  const value = property && valueNodeOf(property);
  const machines = value && objectLiteral(call.source, value);
  if (!machines) throw call.source.needsHands(property ?? call.node, "the group's machines are computed");
  return machines;
}

export function memberOf(program: Program, machine: Machine): Member {
  if (program.hasCall(slotOf(machine))) {
    const call = program.callOf(slotOf(machine));
    const options = program.propsIn(call);
    if (!options) throw call.source.needsHands(call.node, 'its options are computed');
    return { source: call.source, options };
  }
  const call = program.callOf(groupSlot(machine.attrs.group));
  const { source } = call;
  const machines = machinesIn(program, call);
  const optionsIn = (property: ts.ObjectLiteralElementLike): ts.ObjectLiteralExpression | undefined => {
    const value = valueNodeOf(property);
    return value && objectLiteral(source, value);
  };
  // In a KeyScope, the key that is written lacks the scope's prefix.
  const hasItsId = (property: ts.ObjectLiteralElementLike): boolean => {
    const id = propertyOf(optionsIn(property), 'id');
    const value = id && valueNodeOf(id);
    return value !== undefined && ts.isStringLiteralLike(value) && value.text === machine.id;
  };
  const property = propertyOf(machines, machine.key) ?? machines.properties.find(hasItsId);
  const options = property && optionsIn(property);
  if (!options) throw source.needsHands(property ?? machines, 'its options are computed');
  return { source, options, property };
}

/** A group's machines as they were declared, and where each is written if that can be told. */
export class Group {
  readonly members = new Map<Machine, Member | undefined>();
  /** Absent unless the group's call writes every one of its props out. */
  readonly props?: ts.ObjectLiteralExpression;
  /** What it gives its machines. A value that no machine shows is a symbol, which equals nothing. */
  readonly defaults = new Map<string, unknown>();
  /** Whether a machine has joined it in this edit. */
  hasGrown = false;

  constructor(
    private readonly program: Program,
    readonly key: string,
    machines: readonly Machine[],
  ) {
    for (const machine of machines) {
      this.members.set(machine, undefined);
      program.draft.attempt(() => this.members.set(machine, memberOf(program, machine)));
    }
    let props: ts.ObjectLiteralExpression | undefined;
    program.draft.attempt(() => (props = program.propsIn(this.call)));
    this.props = props?.properties.every((property) => propertyNameOf(property) !== undefined)
      ? props
      : undefined;
    for (const name of (this.props?.properties ?? []).flatMap((property) => propertyNameOf(property) ?? [])) {
      if (!Object.hasOwn(KINDS.machine.fields, name)) continue;
      const [heir] = this.heirsOf(name) ?? [];
      this.defaults.set(name, (heir && attrsOf(heir)[name]) ?? Symbol('unknown'));
    }
  }

  get call(): Call {
    return this.program.callOf(groupSlot(this.key));
  }

  /** The machines that take an attribute from the group, or nothing if that cannot be told for each. */
  heirsOf(name: string): Machine[] | undefined {
    const members = [...this.members];
    if (members.some(([, member]) => !member || member.options.properties.some(ts.isSpreadAssignment)))
      return undefined;
    return members.filter(([, member]) => !propertyOf(member?.options, name)).map(([machine]) => machine);
  }
}

/** The groups of an app, each read on first use. */
export class Groups {
  private readonly read = new Map<string, Group>();

  constructor(private readonly program: Program) {}

  /** Nothing for a key that no `MachineGroup` has. */
  get(key: string): Group | undefined {
    const { facts } = this.program;
    if (!this.read.has(key) && facts.sites.has(groupSlot(key))) {
      const machines = facts.declared.all('machine').filter(({ attrs }) => attrs.group === key);
      this.read.set(key, new Group(this.program, key, machines));
    }
    return this.read.get(key);
  }
}
