import { CATALOG, ENUM_MEMBERS } from '../constructs/catalog';
import { storageMember } from '../model/checks/references';
import { attrsOf, keyOf, nameOf, ownKey, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { writtenValue } from '../model/file-edit';
import { KINDS } from '../model/kinds';
import type { PowerSettings, PowerValue } from '../model/power';
import { isSecretRef, type SecretRef } from '../model/secret';
import { data, type Expression, type Props } from './expression';
import { LAYOUT_PROPS } from './layout-props';

/** The controls that are props. The others are only ever recorded. */
export const CONTROL_PROPS = [
  'id',
  'existing',
  'lookup',
  'resourceName',
  'movedFrom',
  'ignoreChanges',
  'preventDestroy',
] as const;

export function isControlProp(name: string): name is (typeof CONTROL_PROPS)[number] {
  return (CONTROL_PROPS as readonly string[]).includes(name);
}

function secret({ variable }: SecretRef): Expression {
  return { type: 'member', owner: 'Secret', member: 'fromVariable', args: [data(variable)] };
}

function power({ type, address, user, password, parameters = {} }: PowerSettings): Expression {
  const group = (name: string, belongs: (value: PowerValue) => boolean): Props => {
    const props = Object.entries(parameters)
      .filter(([, value]) => belongs(value))
      .map(([parameter, value]) => [parameter, isSecretRef(value) ? secret(value) : data(value)]);
    return props.length > 0 ? { [name]: { type: 'object', props: Object.fromEntries(props) as Props } } : {};
  };
  const props: Props = {
    ...(isSecretRef(address) ? { secretAddress: secret(address) } : address && { address: data(address) }),
    ...(user !== undefined && { user: data(user) }),
    ...(password && { password: secret(password) }),
    ...group('parameters', (value) => typeof value === 'string'),
    ...group('listParameters', Array.isArray),
    ...group('secrets', isSecretRef),
  };
  const options: Expression = { type: 'object', props };
  const isBare = Object.keys(props).length === 0;
  const call = (member: string, ...args: Expression[]): Expression => ({
    type: 'member',
    owner: 'Power',
    member,
    args,
  });
  if (type === 'manual' && isBare) return call('manual');
  if (type === 'ipmi' || type === 'redfish') return call(type, options);
  return isBare ? call('of', data(type)) : call('of', data(type), options);
}

/** A member of a RAID or volume group: the construct if the code has one, or else only its name. */
function storageDevice(code: Estate, { kind, parent: machine = '' }: Entry, name: string): Expression {
  const member = storageMember(code, machine, name);
  if (member) {
    const { disk, partition } = member;
    const part = partition !== undefined && { partition: partition + 1 };
    return { type: 'reference', kind: 'disk', key: disk.key, ...part };
  }
  // Between RAIDs, references could form a circle.
  const raids = kind === 'raid' ? [] : code.children('raid', machine);
  const raid = raids.find((candidate) => nameOf(candidate) === name);
  return raid ? { type: 'reference', kind: 'raid', key: raid.key } : data({ deviceName: name });
}

/** The props that say one control or attribute. `code` holds the objects that the program declares. */
export function propsFor(entry: Entry, name: string, value: unknown, code: Estate): Props {
  const { enums, numbers, storageDevices, neverLeftOut } = CATALOG[entry.kind] ?? {};
  if (value === undefined) return neverLeftOut?.includes(name) ? { [name]: data('') } : {};
  if (isControlProp(name)) return { [name]: data(value) };
  const { ref, sibling, secrecy } = KINDS[entry.kind].fields[name];
  const each = (write: (item: string) => Expression): Props => ({
    [name]: Array.isArray(value) ? { type: 'array', items: value.map(write) } : write(value as string),
  });

  if (entry.kind === 'machine' && name === 'power') return { power: power(value as PowerSettings) };
  if (entry.kind === 'layout') return { [name]: LAYOUT_PROPS[name](value as object) };
  if (isSecretRef(value)) {
    const prop = secrecy === 'secret' ? name : `secret${name[0].toUpperCase()}${name.slice(1)}`;
    return { [prop]: secret(value) };
  }
  if (ref) {
    const props = each((key) => ({
      type: 'reference',
      kind: ref,
      key: sibling ? keyOf(ref, entry.parent, key) : key,
    }));
    const { parents } = props;
    if (entry.kind !== 'interface' || parents?.type !== 'array' || entry.attrs.type === 'bond') return props;
    const [parent, ...items] = parents.items;
    return { ...(parent && { parent }), ...(items.length > 0 && { otherParents: { type: 'array', items } }) };
  }
  const owner = enums?.[name];
  if (owner) {
    return each((item) => ({ type: 'member', owner, member: ENUM_MEMBERS.get(item) ?? item.toUpperCase() }));
  }
  if (storageDevices?.includes(name)) return each((item) => storageDevice(code, entry, item));
  return { [name]: data(numbers?.includes(name) ? Number(value) : value) };
}

/** Whether the call that declares an object says the attribute without a prop: by its method, or its group. */
export function isSaidByCall({ kind }: Entry, name: string): boolean {
  return (
    (kind === 'machine' && name === 'group') || (name === 'type' && typeof CATALOG[kind]?.method === 'object')
  );
}

/** The names of the controls and attributes that an object may need props for, in the order of writing. */
export function propSources(entry: Entry): string[] {
  const { fields } = KINDS[entry.kind];
  const followsFromKey = (name: string): boolean =>
    fields[name].fromKey === true && !fields[name].ref && String(attrsOf(entry)[name]) === ownKey(entry);
  const attributes = Object.keys(fields).filter(
    (name) => !isSaidByCall(entry, name) && !followsFromKey(name) && name !== CATALOG[entry.kind]?.argument,
  );
  return [...CONTROL_PROPS, ...attributes];
}

/** All the props of an object. */
export function propsOf(entry: Entry, code: Estate): Props {
  const each = propSources(entry).map((name) => propsFor(entry, name, writtenValue(entry, name), code));
  return Object.assign({}, ...each) as Props;
}

/** The parent's method that adds a nested object. */
export function methodOf(entry: Entry): string | undefined {
  const method = CATALOG[entry.kind]?.method;
  return typeof method === 'object' ? method[String(valueOf(entry, 'type'))] : method;
}
