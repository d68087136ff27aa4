import { attrsOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { isManaged } from '../../model/management';
import type { ResourceRecord } from '../../model/stack-record';
import type { AddressedInstance, TerraformConfig } from '../../tofu';
import type { Comparison } from '../drift';
import { markOf } from '../../engine/state-index';
import { byHandIn, HOOK, machineBehind, systemIdOf, type OpenStack } from './stack';

function markOfInstance(held: AddressedInstance): string {
  const { type } = held.resource;
  const { attributes } = held.instance;
  return markOf(type, type === HOOK ? systemIdOf(held) : attributes.id, attributes.type);
}

/** The id that state has for a resource's object. The code need not have it: MAAS is asked by identity. */
function stateIdOf(
  { expected, live }: Comparison,
  resource: Omit<ResourceRecord, 'address'>,
): string | undefined {
  const { type, kind, key } = resource;
  const idOf = (entry: Entry | undefined): string | undefined =>
    entry && (live.get(entry.kind, entry.key)?.id ?? entry.id);
  const machineId = idOf(machineBehind(expected, resource));
  const id = idOf(expected.get(kind, key));
  if (kind === 'deployment') return machineId ?? id;
  if (kind === 'dhcp') {
    const vlan = live.get('vlan', key);
    return vlan && `${live.parentOf(vlan)?.id}/${vlan.attrs.vid}`;
  }
  return kind !== 'tag' && type.endsWith('_tag') ? id && `${machineId}/${id}` : id;
}

function markOfResource(comparison: Comparison, resource: Omit<ResourceRecord, 'address'>): string {
  const entry: Entry | undefined = comparison.expected.get(resource.kind, resource.key);
  return markOf(resource.type, stateIdOf(comparison, resource), entry && attrsOf(entry).type);
}

/** The instances of state under the addresses that the code's own `moved` blocks give them. */
function afterMoves(
  { instances }: OpenStack,
  { moved = [] }: TerraformConfig,
): Map<string, AddressedInstance> {
  const targets = new Map(moved.map(({ from, to }) => [from, to]));
  return new Map(
    [...instances].map(([address, instance]) => {
      const [block] = address.split('[');
      const whole = targets.get(block);
      return [targets.get(address) ?? (whole ? whole + address.slice(block.length) : address), instance];
    }),
  );
}

export interface Placement {
  /** What state holds for each declared resource, once it has moved. */
  readonly held: ReadonlyMap<string, AddressedInstance>;
  /** The moves that the code does not spell out. */
  readonly moves: { from: string; to: string }[];
  /** Addresses in state whose object is now another stack's, or only recorded. They are forgotten. */
  readonly handedOver: string[];
}

/** Recognises, by the object behind it, each instance whose address the code has changed. */
export function place(comparison: Comparison, stack: OpenStack): Placement {
  const { config } = stack.workspace;
  const held = afterMoves(stack, config);
  const declared = new Set(stack.record.resources.map(({ address }) => address));
  const isByHand = byHandIn(stack);
  const orphans = new Map(
    [...held]
      .filter(([address, instance]) => !declared.has(address) && !isByHand(instance))
      .map(([address, instance]) => [markOfInstance(instance), { address, instance }]),
  );
  if (orphans.size === 0) return { held, moves: [], handedOver: [] };

  const moves = stack.record.resources.flatMap((resource) => {
    const wanted = markOfResource(comparison, resource);
    const orphan = held.has(resource.address) ? undefined : orphans.get(wanted);
    if (!orphan) return [];
    orphans.delete(wanted);
    held.set(resource.address, orphan.instance);
    return [{ from: orphan.address, to: resource.address }];
  });
  return { held, moves, handedOver: handedOver(comparison, orphans) };
}

function handedOver(
  comparison: Comparison,
  orphans: ReadonlyMap<string, { instance: AddressedInstance }>,
): string[] {
  const { declared } = comparison;
  const kept = declared.entries().flatMap((entry): Omit<ResourceRecord, 'address'>[] => {
    const { kind, key } = entry;
    const type = KINDS[kind].resource?.(entry.attrs);
    // The code still has it, so taking it out of this stack cannot mean deleting it. DHCP is the exception.
    if (!type || (entry.kind === 'dhcp' && entry.attrs.enabled === false)) return [];
    // Another stack could not import it, and would make it a second time.
    if (!KINDS[kind].importId && isManaged(declared, entry)) return [];
    const tags = { interface: 'maas_network_interface_tag', disk: 'maas_block_device_tag' }[kind as string];

    return [
      { type, kind, key },
      ...(tags && !isEmptied(entry) ? [{ type: tags, kind, key }] : []),
      ...(entry.kind === 'machine' && keepsSystem(entry)
        ? [{ type: 'maas_instance', kind: 'deployment' as const, key }]
        : []),
    ];
  });
  return kept.flatMap(
    (resource) => orphans.get(markOfResource(comparison, resource))?.instance.address ?? [],
  );
}

const isEmptied = (entry: Entry): boolean => !(attrsOf(entry).tags as string[] | undefined)?.length;

/** Taking `deploy` away from a machine may mean that it is to be released, so that is left to the guard. */
const keepsSystem = ({ attrs, existing, lookup }: Entry<'machine'>): boolean =>
  Boolean(attrs.deploy || existing || lookup || attrs.manage?.includes('os'));
