import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { kindOfResourceType, KINDS } from '../model/kinds';
import { refOf, type ObjectRef } from '../model/object-ref';
import type { ResourceRecord } from '../model/stack-record';
import {
  instancesOf,
  type AddressedInstance,
  type State,
  type StateResource,
  type TerraformConfig,
  type Values,
} from '../tofu';
import { resourceAddress } from '../tofu/state';

/** The type of an `afterDeploy` hook. Its own id is random, so it is known by its machine. */
export const HOOK = 'null_resource';

/**
 * Whose an instance in state is.
 * - `code`: it holds an object of the estate.
 * - `app`: the app declares it without our constructs, or in a module.
 * - `otherProvider`: it belongs to another provider, or to a `maas` provider with an alias, and so to another MAAS.
 * - `nobody`: the code no longer has its address. It is an orphan.
 */
export type Owner = 'code' | 'app' | 'otherProvider' | 'nobody';

export interface IndexedInstance extends AddressedInstance {
  readonly stack: string;
  /** Its address once the code's `moved` blocks are applied. */
  readonly movedTo: string;
  readonly owner: Owner;
  /** Set if the owner is `code`. */
  readonly ref?: ObjectRef;
}

/** One stack as the index needs it. */
export interface StackState {
  readonly name: string;
  readonly resources: readonly ResourceRecord[];
  readonly state?: State;
  readonly config?: TerraformConfig;
}

/** The system id of the machine that an instance is, or belongs to. */
export function systemIdOf({ resource, instance: { attributes } }: AddressedInstance): unknown {
  if (['maas_machine', 'maas_instance', 'maas_vm_host_machine'].includes(resource.type)) return attributes.id;
  if (resource.type === HOOK) return (attributes.triggers as Values | null | undefined)?.system_id;
  return resource.type === 'maas_vm_host' ? undefined : attributes.machine;
}

/** A key that two instances share only if they hold the same MAAS object in the same way. */
export function holdingKey(resourceType: string, stateId: unknown, attributes: Values = {}): string {
  const kind = kindOfResourceType(resourceType);
  return `${resourceType} ${stateId} ${kind === undefined ? '' : KINDS[kind].matching.idSpace(attributes)}`;
}

export function holdingKeyOf(held: AddressedInstance): string {
  const { resource, instance } = held;
  const id = resource.type === HOOK ? systemIdOf(held) : instance.attributes.id;
  return holdingKey(resource.type, id, instance.attributes);
}

/** The id under which the provider holds an object of `estate`. */
export function stateIdOf(estate: Estate, entry: Entry): string | undefined {
  if (entry.kind === 'setting') return entry.attrs.name;
  if (entry.kind !== 'dhcp') return entry.id;
  const vlan = estate.resolve('vlan', entry.key);
  return vlan && `${estate.parentOf(vlan)?.id}/${vlan.attrs.vid}`;
}

function holdingKeyFor(estate: Estate, entry: Entry): string {
  return holdingKey(KINDS[entry.kind].resource?.(entry.attrs) ?? '', stateIdOf(estate, entry), entry.attrs);
}

/** Whether a resource in state belongs to a provider block with an alias. */
export const hasProviderAlias = ({ provider = ']' }: StateResource): boolean => !provider.endsWith(']');

function ownerOf(
  held: AddressedInstance,
  config: TerraformConfig,
  recordedBlocks: ReadonlySet<string>,
): Owner {
  const { module, type, name } = held.resource;
  const isHook = type === HOOK && systemIdOf(held) !== undefined;
  if (!(type.startsWith('maas_') || isHook) || hasProviderAlias(held.resource)) return 'otherProvider';
  const isConfigured =
    module === undefined
      ? config.resource?.[type]?.[name] !== undefined && !recordedBlocks.has(`${type}.${name}`)
      : config.module?.[module.split(/[.[]/)[1]] !== undefined;
  return isConfigured ? 'app' : 'nobody';
}

/** Maps the objects, addresses and ids in the states of a project's stacks to one another. */
export class StateIndex {
  /** The resources that the code declares, in all stacks. */
  readonly resources: readonly ResourceRecord[];
  /** Whether any stack has a state. */
  readonly hasState: boolean;
  /** By stack, then by the address after moves. */
  private readonly byStack = new Map<string, Map<string, IndexedInstance>>();
  /** By resource type and key. */
  private readonly declared = new Map<string, IndexedInstance>();
  /** The orphans and the app's own instances, by holding key. */
  private readonly undeclared = new Map<string, IndexedInstance>();
  private readonly objects = new WeakMap<Estate, Map<string, Entry>>();

  constructor(stacks: readonly StackState[] = []) {
    this.resources = stacks.flatMap(({ resources }) => resources);
    this.hasState = stacks.some(({ state }) => state !== undefined);
    for (const stack of stacks) this.add(stack);
  }

  /** The instances of one stack, or of all. */
  instances(stack?: string): IndexedInstance[] {
    return [...this.byStack].flatMap(([name, held]) => (name === (stack ?? name) ? [...held.values()] : []));
  }

  /** The addresses in a stack's state that belong to a `maas` provider with an alias. */
  aliasedAddresses(stack: string): Set<string> {
    const aliased = this.instances(stack).filter(
      ({ resource }) => resource.type.startsWith('maas_') && hasProviderAlias(resource),
    );
    return new Set(aliased.map(({ address }) => address));
  }

  /** The instance that is at an address, or that a `moved` block brings there. */
  at(stack: string, address: string): IndexedInstance | undefined {
    return this.byStack.get(stack)?.get(address);
  }

  /** The instance of a declared object's main resource. */
  instanceOf(entry: Entry): IndexedInstance | undefined {
    return this.declared.get(`${KINDS[entry.kind].resource?.(entry.attrs)} ${entry.key}`);
  }

  attributesOf(entry: Entry): Values | undefined {
    return this.instanceOf(entry)?.instance.attributes;
  }

  /** A declared object's id in MAAS, where the provider uses the same one. */
  readonly idOf = (entry: Entry): string | undefined => {
    const { importId, matching } = KINDS[entry.kind];
    const id = importId || matching.stateId === 'same' ? this.attributesOf(entry)?.id : undefined;
    return typeof id === 'string' && !this.leavesIdSpace(entry) ? id : undefined;
  };

  /** Whether the code makes the object one of a sort that MAAS numbers apart, where its id means another object. */
  leavesIdSpace(entry: Entry): boolean {
    const { matching } = KINDS[entry.kind];
    const held = this.attributesOf(entry);
    return held !== undefined && matching.idSpace(held) !== matching.idSpace(entry.attrs);
  }

  /** The instance of `owner` that holds an object of `estate`. */
  holding(estate: Estate, entry: Entry, owner: 'app' | 'nobody'): IndexedInstance | undefined {
    const found = this.undeclared.size === 0 ? undefined : this.undeclared.get(holdingKeyFor(estate, entry));
    return found?.owner === owner ? found : undefined;
  }

  /** The object of `estate` that an instance holds, found by its id. */
  objectOf(held: AddressedInstance, estate: Estate): Entry | undefined {
    let index = this.objects.get(estate);
    if (!index) {
      index = new Map(estate.entries().map((entry) => [holdingKeyFor(estate, entry), entry]));
      this.objects.set(estate, index);
    }
    return index.get(holdingKeyOf(held));
  }

  private add({ name: stack, resources, state, config = {} }: StackState): void {
    const records = new Map(resources.map((record) => [record.address, record]));
    const blocks = new Set(resources.map(({ address }) => address.split('[')[0]));
    const moves = new Map(config.moved?.map(({ from, to }) => [from, to]));
    const instances = new Map<string, IndexedInstance>();
    for (const held of instancesOf(state).values()) {
      const block = resourceAddress(held.resource);
      const movedTo =
        moves.get(held.address) ?? (moves.get(block) ?? block) + held.address.slice(block.length);
      const record = hasProviderAlias(held.resource) ? undefined : records.get(movedTo);
      const owner = record ? 'code' : ownerOf(held, config, blocks);
      const indexed: IndexedInstance = { ...held, stack, movedTo, owner, ref: record && refOf(record) };
      instances.set(movedTo, indexed);
      if (record) this.declared.set(`${record.type} ${record.key}`, indexed);
      else if (owner !== 'otherProvider') this.undeclared.set(holdingKeyOf(held), indexed);
    }
    this.byStack.set(stack, instances);
  }
}
