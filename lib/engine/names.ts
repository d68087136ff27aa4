import { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { ObjectNames, refOf, refText, type NamedObject, type ObjectRef } from '../model/object-ref';
import { UserError } from '../model/problem';
import { StateIndex, type IndexedInstance } from './state-index';

/** All that a user can name: the objects of `estates`, the stacks' resources, and what only state still has. */
export function objectNames(
  estates: readonly Estate[],
  stateIndex: StateIndex,
  unknown?: string,
): ObjectNames {
  const named = new Map<string, { ref: ObjectRef; addresses: string[]; keys: string[] }>();
  const add = (ref: ObjectRef): { addresses: string[] } => {
    const sharesKey =
      KINDS[ref.kind].single ||
      (ref.kind === 'deployment' && named.has(refText({ ...ref, kind: 'machine' })));
    const object = named.get(refText(ref)) ?? {
      ref: refOf(ref),
      addresses: [],
      keys: sharesKey ? [] : [ref.key],
    };
    named.set(refText(ref), object);
    return object;
  };
  for (const estate of estates) estate.entries().forEach(add);
  for (const resource of stateIndex.resources) add(resource).addresses.push(resource.address);

  const stateOnly: NamedObject[] = [];
  for (const instance of stateIndex.instances().filter(({ ref }) => !ref)) {
    const entry = estates.map((estate) => stateIndex.objectOf(instance, estate)).find(Boolean);
    if (entry && instance.owner === 'nobody') add(entry).addresses.push(instance.address);
    else stateOnly.push({ addresses: [instance.address], keys: keysInState(instance) });
  }
  return new ObjectNames([...named.values(), ...stateOnly], unknown);
}

/** The names that state has for an instance. A part of a machine is named only by its address. */
function keysInState({ resource, instance, owner }: IndexedInstance): string[] {
  const { index_key: index, attributes } = instance;
  const isPart = resource.type === 'maas_instance' || attributes.machine;
  if (isPart || owner === 'otherProvider' || !resource.type.startsWith('maas_')) return [];
  return [index ?? resource.name, attributes.hostname, attributes.name].filter(
    (key) => typeof key === 'string',
  );
}

/** The object that each text names. Throws with every text that names none, or several. */
export function parseNames(names: ObjectNames, texts: readonly string[], flag?: string): NamedObject[] {
  const parsed = texts.map((text) => names.parse(text));
  const problems = parsed.filter((one) => 'message' in one);
  if (problems.length === 0) return parsed.filter((one) => 'addresses' in one);
  throw new UserError(problems.map((one) => (flag ? { ...one, message: `${flag}: ${one.message}` } : one)));
}
