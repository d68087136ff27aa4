import { compareText } from '../model/estate';
import { isSecretInState } from '../model/secrecy';
import { withoutUrlSecrets } from '../model/url-secrets';
import { MASK } from './environment';
import { instancesOf, type AddressedInstance, type State } from './state';

export interface AttributeChange {
  /** A nested one is dotted, as in `partitions.0.size_gigabytes`. */
  readonly attribute: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** How one instance or output differs between two states. It holds no secret. */
export interface StateChange {
  readonly address: string;
  readonly action: 'add' | 'remove' | 'change';
  readonly id?: string;
  readonly attributes: readonly AttributeChange[];
}

interface Item {
  readonly id?: string;
  readonly values: Map<string, unknown>;
  isSecret(attribute: string): boolean;
}

function flatten(value: unknown, path: string, into: Map<string, unknown>): Map<string, unknown> {
  if (typeof value !== 'object') return value === undefined ? into : into.set(path, value);
  for (const [name, inner] of Object.entries(value ?? {}))
    flatten(inner, path ? `${path}.${name}` : name, into);
  return into;
}

function itemOf({ resource: { type }, instance }: AddressedInstance): Item {
  const marked = new Set(instance.sensitive_attributes?.map(([first]) => first?.value));
  const isSecret = (attribute: string): boolean =>
    marked.has(attribute.split('.')[0]) ||
    (!['id', '(status)'].includes(attribute) && isSecretInState(type, attribute));
  const values = flatten({ ...instance.attributes, '(status)': instance.status }, '', new Map());
  return {
    id: isSecret('id') ? undefined : (instance.attributes.id as string | undefined),
    values,
    isSecret,
  };
}

function itemsOf(state: State | undefined): Map<string, Item> {
  const items = new Map([...instancesOf(state)].map(([address, found]) => [address, itemOf(found)]));
  for (const [name, { value, sensitive = false }] of Object.entries(state?.outputs ?? {})) {
    // The keys of a sensitive map are secret too.
    const values = flatten({ value: sensitive ? JSON.stringify(value) : value }, '', new Map());
    items.set(`output.${name}`, { values, isSecret: () => sensitive });
  }
  return items;
}

const keysOf = (...maps: ReadonlyMap<string, unknown>[]): string[] =>
  [...new Set(maps.flatMap((map) => [...map.keys()]))].sort(compareText);

function changedAttributes(a: Item, b: Item): AttributeChange[] {
  return keysOf(a.values, b.values).flatMap((attribute) => {
    if (a.values.get(attribute) === b.values.get(attribute)) return [];
    const [before, after] = [a, b].map(({ values }) => {
      const value = values.get(attribute) ?? null;
      if (value !== null && (a.isSecret(attribute) || b.isSecret(attribute))) return MASK;
      return typeof value === 'string' ? withoutUrlSecrets(value, MASK) : value;
    });
    return [{ attribute, before, after }];
  });
}

export function diffStates(from: State | undefined, to: State | undefined): StateChange[] {
  const [before, after] = [itemsOf(from), itemsOf(to)];
  return keysOf(before, after).flatMap((address): StateChange[] => {
    const [a, b] = [before.get(address), after.get(address)];
    if (!a || !b) return [{ address, action: a ? 'remove' : 'add', id: (a ?? b)?.id, attributes: [] }];
    const attributes = changedAttributes(a, b);
    return attributes.length > 0 ? [{ address, action: 'change', id: b.id, attributes }] : [];
  });
}
