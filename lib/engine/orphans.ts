import type { Entry } from '../model/entry';
import { kindOfResourceType, KINDS } from '../model/kinds';
import { isManaged } from '../model/management';
import { refOf, type ObjectRef } from '../model/object-ref';
import type { AddressedInstance } from '../tofu';
import { baselineOf } from './baseline';
import { wasInMaas } from './cause';
import { oncePerComparison, type Comparison } from './compare';
import { systemIdOf, type IndexedInstance } from './state-index';

const hostStatuses = oncePerComparison(
  ({ snapshot }) => new Map(snapshot.machines.map((machine) => [machine.system_id, machine.status_name])),
);

const hostsById = oncePerComparison(
  ({ live }) => new Map(live.all('machine').map((host) => [host.id, host])),
);

/** The status of the machine that an instance is or deploys, if MAAS has that machine. */
export const hostStatusOf = (comparison: Comparison, held: AddressedInstance): string | undefined =>
  hostStatuses(comparison).get(String(systemIdOf(held)));

/** Whether MAAS no longer has the object of an orphan. The provider fails every plan on such an instance. */
export function isGone(comparison: Comparison, orphan: IndexedInstance): boolean {
  const { live, snapshot, facts, stateIndex } = comparison;
  const { type } = orphan.resource;
  const { id, machine } = orphan.instance.attributes;
  const kind = kindOfResourceType(type);
  const status = hostStatusOf(comparison, orphan);
  if (kind === undefined) return false;
  if (kind === 'deployment') return status === undefined || status === 'Ready' || status === 'New';
  if (kind === 'machine' || kind === 'vm') return status === undefined;
  if (KINDS[kind].aspect && status === undefined) {
    // Hand-written code may name the machine by its hostname or MAC, or name a device.
    const isSystemId = typeof machine === 'string' && /^[a-z\d]{6}$/.test(machine);
    return isSystemId && !snapshot.machines.some(({ hostname }) => hostname === machine);
  }
  if (KINDS[kind].matching.stateId === 'own' || (KINDS[kind].aspect && type.endsWith('_tag'))) return false;
  const isUnreadable = facts.leftOut.some((left) => left.id === String(id));
  const isOfVm = KINDS[kind].aspect && live.all('vm').some((vm) => vm.id === machine);
  return !isUnreadable && !isOfVm && !stateIndex.objectOf(orphan, live);
}

/** The object that an orphan holds, or holds the tags of. It has MAAS's key, or failing that the baseline's. */
export function objectOfOrphan(comparison: Comparison, orphan: IndexedInstance): ObjectRef | undefined {
  const { live, stateIndex } = comparison;
  const { type } = orphan.resource;
  const kind = kindOfResourceType(type);
  if (kind === undefined) return undefined;
  const baseline = baselineOf(comparison);
  const found = stateIndex.objectOf(orphan, live) ?? (baseline && stateIndex.objectOf(orphan, baseline));
  if (found) return refOf(found);
  const host = hostsById(comparison).get(String(systemIdOf(orphan)));
  if (!host) return undefined;
  // A machine's own deployment has the machine's key. The id of a part's tags is `SYSTEM_ID/ID`.
  if (kind === 'deployment') return { kind, key: host.key };
  const part = live
    .children(kind, host.key)
    .find(({ id }) => `${host.id}/${id}` === orphan.instance.attributes.id);
  return part && refOf(part);
}

/** Whether the id in the code, or the baseline, says that an earlier apply made this object of MAAS. */
export function wasMadeByApply(comparison: Comparison, entry: Entry): boolean {
  const found: Entry | undefined = comparison.live.get(entry.kind, entry.key);
  if (!found) return false;
  return entry.id === undefined ? wasInMaas(comparison, entry) : entry.id === found.id;
}

/** The managed objects that the provider cannot import, and that state may take over from MAAS. */
export function objectsToTakeOver(comparison: Comparison): ObjectRef[] {
  const { declared, expected } = comparison;
  return declared
    .entries()
    .filter((entry) => !KINDS[entry.kind].importId && isManaged(declared, entry))
    .filter((entry) => wasMadeByApply(comparison, expected.get(entry.kind, entry.key) ?? entry))
    .map(refOf);
}
