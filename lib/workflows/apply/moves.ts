import type { Comparison } from '../../engine/compare';
import { isGone } from '../../engine/orphans';
import { holdingKey, holdingKeyOf, HOOK, stateIdOf, type IndexedInstance } from '../../engine/state-index';
import { attrsOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isManaged, machineBehind } from '../../model/management';
import type { ResourceRecord } from '../../model/stack-record';
import type { Stack } from '../../project/project';

type Resource = Omit<ResourceRecord, 'address'>;

/** The id that state has for a resource's object. The code need not have it: MAAS is asked by identity. */
function stateIdFor({ expected, live }: Comparison, resource: Resource): string | undefined {
  const { kind, key } = resource;
  const idOf = (entry: Entry | undefined): string | undefined => {
    const found: Entry | undefined = entry && live.get(entry.kind, entry.key);
    return entry && (stateIdOf(live, found ?? entry) ?? entry.id);
  };
  const machineId = idOf(machineBehind(expected, resource));
  const id = idOf(expected.get(kind, key));
  if (kind === 'deployment') return machineId ?? id;
  return holdsPartTags(resource) ? id && `${machineId}/${id}` : id;
}

/** Whether the resource holds only the tags of a NIC or a disk. */
const holdsPartTags = ({ kind, type }: Resource): boolean =>
  KINDS[kind].aspect !== undefined && type.endsWith('_tag');

/** Whether the resource is its object's own, and not a hook or the holder of its tags. */
export const isMainResource = (resource: Resource): boolean =>
  resource.type !== HOOK && !holdsPartTags(resource);

function holdingKeyOfResource(comparison: Comparison, resource: Resource): string {
  const entry: Entry | undefined = comparison.expected.get(resource.kind, resource.key);
  return holdingKey(resource.type, stateIdFor(comparison, resource), entry?.attrs);
}

/** Where the instances of a stack's state belong now. */
export interface Placement {
  /** What state holds for each declared address, once it has moved. */
  readonly held: ReadonlyMap<string, IndexedInstance>;
  /** The moves that the code does not spell out. */
  readonly moves: { from: string; to: string }[];
  /** Addresses in state whose object is now another stack's, or only recorded. */
  readonly handedOver: string[];
  /** Addresses in state whose object neither the code nor MAAS has. */
  readonly gone: string[];
}

/** Recognises, by the object behind it, each instance whose address the code has changed. */
export function place(comparison: Comparison, stack: Stack): Placement {
  const instances = comparison.stateIndex.instances(stack.name);
  const held = new Map(instances.map((instance) => [instance.movedTo, instance]));
  const orphans = new Map(
    instances.filter(({ owner }) => owner === 'nobody').map((one) => [holdingKeyOf(one), one]),
  );
  if (orphans.size === 0) return { held, moves: [], handedOver: [], gone: [] };
  const take = (resource: Resource): IndexedInstance[] => {
    const wanted = holdingKeyOfResource(comparison, resource);
    const orphan = orphans.get(wanted);
    orphans.delete(wanted);
    return orphan ? [orphan] : [];
  };
  const moves = stack.record.resources.flatMap((resource) =>
    (held.has(resource.address) ? [] : take(resource)).map((orphan) => {
      held.set(resource.address, orphan);
      return { from: orphan.movedTo, to: resource.address };
    }),
  );
  const handedOver = resourcesStillDeclared(comparison.declared).flatMap(take);
  const gone = [...orphans.values()].filter((orphan) => isGone(comparison, orphan));
  return {
    held,
    moves,
    handedOver: handedOver.map(({ address }) => address),
    gone: gone.map(({ address }) => address),
  };
}

/** The resources that could hold an object which the code still has. Leaving a stack does not delete these. */
function resourcesStillDeclared(declared: Estate): Resource[] {
  return declared.entries().flatMap((entry): Resource[] => {
    const { kind, key } = entry;
    const type = KINDS[kind].resource?.(entry.attrs);
    // Deleting its resource is how managed DHCP is turned off.
    if (!type || (entry.kind === 'dhcp' && entry.attrs.enabled === false)) return [];
    // Another stack takes it over only by its id, and would otherwise make it a second time.
    if (!KINDS[kind].importId && isManaged(declared, entry) && !entry.created) return [];
    const ofTags = KINDS[kind].resourceTypes
      .map((other) => ({ type: other, kind, key }))
      .filter(holdsPartTags);
    const system = entry.kind === 'machine' && keepsSystem(entry);
    return [
      { type, kind, key },
      ...(hasTags(entry) ? ofTags : []),
      ...(system ? [{ type: 'maas_instance', kind: 'deployment' as const, key }] : []),
    ];
  });
}

const hasTags = (entry: Entry): boolean => Boolean((attrsOf(entry).tags as string[] | undefined)?.length);

/** Taking `deploy` away from a machine may mean that it is to be released, so that is left to the guard. */
const keepsSystem = ({ attrs, existing, lookup }: Entry<'machine'>): boolean =>
  Boolean(attrs.deploy || existing || lookup || attrs.manage?.includes('os'));
