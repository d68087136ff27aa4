import { isDeepStrictEqual } from 'node:util';
import { CATALOG } from '../../constructs/catalog';
import { ownKey, referencesOf, withAttrs, type Entry } from '../../model/entry';
import { withValue, writtenValue, type SetEdit } from '../../model/file-edit';
import { KINDS } from '../../model/kinds';
import type { PowerSettings } from '../../model/power';
import { belongsInCode, fitsProp, powerInCode } from '../divide';
import { data, type Props } from '../expression';
import { isControlProp, isSaidByCall, propsFor } from '../props';
import type { Adder } from './add';
import { memberOf, type Group, type Groups } from './groups';
import { methodNameOf, propertyOf, slotOf, type Program } from './program';
import { Updater } from './update';

const isDefault = ({ kind }: Entry, name: string, value: unknown): boolean =>
  isDeepStrictEqual(value ?? null, KINDS[kind].fields[name]?.default ?? null);

/** New power settings, as far as the code speaks of them. The record has the rest. */
function powerFor(machine: Entry, written: PowerSettings | undefined, next: PowerSettings): PowerSettings {
  if (written?.type !== next.type) return powerInCode(machine, next);
  const only = <T extends object>(all: T, like: object): T =>
    Object.fromEntries(Object.entries(all).filter(([name]) => name in like)) as T;
  const { parameters: _all, ...fields } = only(next, written);
  const parameters = only(next.parameters ?? {}, written.parameters ?? {});
  return { ...fields, ...(Object.keys(parameters).length > 0 && { parameters }) };
}

/** Changes props. */
export class Setter {
  /** The attributes that some object of the app writes, as `KIND NAME`. */
  private readonly habits: ReadonlySet<string>;

  constructor(
    private readonly program: Program,
    private readonly groups: Groups,
    private readonly adder: Adder,
  ) {
    const entries = program.facts.declared.entries();
    this.habits = new Set(
      entries.flatMap(({ kind, attrs }) => Object.keys(attrs).map((name) => `${kind} ${name}`)),
    );
  }

  /** What the code must say for an edit. Nothing if the record can take the edit alone. */
  codeValueOf({ kind, key, attribute, value }: SetEdit): { value: unknown } | undefined {
    const own: Entry | undefined = this.program.facts.declared.get(kind, key);
    if (!own || own.unresolved?.includes(attribute)) return undefined;
    const had = writtenValue(own, attribute);
    if (had === undefined && (isDefault(own, attribute, value) || !this.gainsProp(own, attribute)))
      return undefined;
    const isPower = kind === 'machine' && attribute === 'power' && value !== undefined;
    const next = isPower ? powerFor(own, had as PowerSettings | undefined, value as PowerSettings) : value;
    const inCode = fitsProp(attribute, next) ? next : undefined;
    return isDeepStrictEqual(had, inCode) ? undefined : { value: inCode };
  }

  set({ kind, key, attribute }: SetEdit, value: unknown): void {
    const own = this.program.intended.get(kind, key) as Entry;
    this.ensureReferences(own, attribute, value);
    const group = own.kind === 'machine' && !own.lookup ? this.groups.get(own.attrs.group) : undefined;
    const result =
      own.kind === 'machine'
        ? this.setOnMachine(own, group, attribute, value)
        : this.setOnObject(own, attribute, value);
    this.program.intend(own, withValue(own, attribute, result));
  }

  /** Changes a group's default, if that is what has changed for every machine that takes it. Says whether it did. */
  setOnGroup(group: Group, attribute: string, changes: ReadonlyMap<string, unknown>): boolean {
    const heirs = (propertyOf(group.props, attribute) && !group.hasGrown && group.heirsOf(attribute)) || [];
    const [first] = heirs;
    const value = first && changes.get(first.key);
    const agree = heirs.every(({ key }) => changes.has(key) && isDeepStrictEqual(changes.get(key), value));
    if (!group.props || !first || !agree || heirs.length < Math.min(2, group.members.size)) return false;
    const result = heirs.length === group.members.size ? this.shortest(first, attribute, value) : value;
    this.ensureReferences(first, attribute, result);
    new Updater(this.program, group.call.source).props(
      group.props,
      ...this.propsAround(first, attribute, result),
    );
    group.defaults.set(attribute, result);
    for (const { key } of heirs) {
      const own = this.program.intended.get('machine', key) as Entry;
      this.program.intend(own, withValue(own, attribute, result));
    }
    return true;
  }

  /**
   * Whether an attribute that the code leaves out gets a prop.
   *
   * | The attribute                         | Gets one                                        |
   * | ------------------------------------- | ----------------------------------------------- |
   * | is a fact, or the id                  | never                                           |
   * | would be written back by the provider | always                                          |
   * | has a value in the record             | never: the author left it there                 |
   * | is one that the provider holds        | always                                          |
   * | is any other                          | if the app is generated, or writes it elsewhere |
   */
  private gainsProp(own: Entry, name: string): boolean {
    if (!belongsInCode(own, name) || isControlProp(name)) return isControlProp(name) && name !== 'id';
    const { tf, blind, ref } = KINDS[own.kind].fields[name];
    if ((tf !== undefined && !ref) || (blind && name !== 'power')) return true;
    const recorded: Entry | undefined = this.program.facts.recorded.get(own.kind, own.key);
    if (recorded && writtenValue(recorded, name) !== undefined) return false;
    return (
      tf !== undefined || this.program.generatedStack !== undefined || this.habits.has(`${own.kind} ${name}`)
    );
  }

  /** A reference to something built in, or an empty value, is better said by leaving the prop out. */
  private shortest(own: Entry, name: string, value: unknown): unknown {
    const { ref, required } = KINDS[own.kind].fields[name] ?? {};
    const isPlain = typeof value === 'boolean' || typeof value === 'number';
    return !required && isDefault(own, name, value) && (ref || !isPlain) ? undefined : value;
  }

  private ensureReferences(own: Entry, name: string, value: unknown): void {
    if (isControlProp(name)) return;
    for (const { kind, key } of referencesOf(withAttrs(own, { [name]: value }))) this.adder.ensure(kind, key);
  }

  private propsAround(own: Entry, name: string, value: unknown): [Props, Props] {
    const { intended } = this.program;
    return [propsFor(own, name, writtenValue(own, name), intended), propsFor(own, name, value, intended)];
  }

  private setOnObject(own: Entry, name: string, value: unknown): unknown {
    const call = this.program.callOf(slotOf(own));
    const { source, node } = call;
    const props = this.program.propsIn(call);
    const updater = new Updater(this.program, source);
    const { parent, identity, fields } = KINDS[own.kind];
    const isAdded = methodNameOf(node) !== undefined;
    const isKey = parent !== undefined && fields[name]?.fromKey && isDeepStrictEqual(identity, [name]);
    if (isSaidByCall(own, name)) throw source.needsHands(node, `another ${name} needs another call`);
    if (isKey && !isAdded)
      throw source.needsHands(propertyOf(props, name) ?? node, `its ${name} is its key too`);
    if (name === 'id' && !propertyOf(props, 'id')) return own.id;

    const [first] = node.arguments ?? [];
    if (isAdded && name === CATALOG[own.kind]?.argument) {
      updater.value(first, data(writtenValue(own, name)), data(value));
      if (!propertyOf(props, 'key')) updater.props(props ?? node, {}, { key: data(ownKey(own)) });
      return value;
    }
    const result = this.shortest(own, name, value);
    updater.props(props ?? node, ...this.propsAround(own, name, result));
    return result;
  }

  private setOnMachine(
    own: Entry<'machine'>,
    group: Group | undefined,
    name: string,
    value: unknown,
  ): unknown {
    const { source, options } = memberOf(this.program, own);
    const updater = new Updater(this.program, source);
    const property = propertyOf(options, name);
    if (name === 'id' && !property) return own.id;
    if (isSaidByCall(own, name)) throw source.needsHands(options, `another ${name} needs another call`);
    // Without the group's props, nobody can tell what leaving one out would give.
    const mayInherit = !group?.props || propertyOf(group.props, name) !== undefined;
    const result = mayInherit ? value : this.shortest(own, name, value);
    if (mayInherit && result === undefined && (group?.props || !property)) {
      throw source.needsHands(options, `it would take its ${name} from its group`);
    }
    const [old, next] = this.propsAround(own, name, result);
    const isAsGroup = group?.defaults.has(name) && isDeepStrictEqual(group.defaults.get(name), result);
    updater.props(options, old, isAsGroup ? {} : next, !property && mayInherit);
    return result;
  }
}
