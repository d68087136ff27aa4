import { attrsOf, nameOf, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import { KINDS } from './kinds';
import type { ObjectRef } from './object-ref';

export const DEPLOYED = 'Deployed';

/** Whether an object has an id, even one that is not known until the plan. */
export function isAdopted(entry: Entry): boolean {
  return entry.id !== undefined || entry.unresolved?.includes('id') === true;
}

/** Whether OpenTofu gets a resource for the object. The others are recorded, or looked up. */
export function isManaged(estate: Estate, entry: Entry): boolean {
  const { resource, aspect, importId } = KINDS[entry.kind];
  if (!resource || entry.existing || entry.lookup || entry.lost) return false;
  if (entry.created) return entry.kind !== 'dhcp' || entry.attrs.enabled !== false;
  // An id says that it exists, and creating it again would be a write.
  if (isAdopted(entry) && !importId) return false;
  if (entry.kind === 'vlan' && entry.attrs.vid === 0) return isAdopted(entry);
  if (entry.kind === 'dhcp') return entry.attrs.enabled !== false;
  if (!aspect) return true;
  const machine = estate.machineOf(entry)?.attrs;
  // A deployment needs the NICs and disks that were written for it, and leaves the adopted ones alone.
  const preparesDeployment = machine?.deploy !== undefined && !isAdopted(entry);
  return preparesDeployment || machine?.manage?.includes(aspect) === true;
}

/** The id for an object's import block, if it is adopted and the provider can import it. */
export function importIdOf(
  estate: Estate,
  entry: Entry,
  id: string | undefined = entry.id,
): string | undefined {
  if (id === undefined) return undefined;
  const parent = estate.parentOf(entry);
  const subject = { id, attrs: entry.attrs, parent: { id: parent?.id, name: parent && nameOf(parent) } };
  return KINDS[entry.kind].importId?.(subject);
}

/** The deployment that a machine's `deploy`, or `manage: [os]`, stands for. It shares the machine's key. */
export function deploymentOf(machine: Entry<'machine'>): Entry<'deployment'> | undefined {
  const { deploy, manage, status, released } = machine.attrs;
  if (released) return undefined;
  const running = machine.id !== undefined && status === DEPLOYED;
  if (machine.lookup || machine.lost || (!deploy && !(running && manage?.includes('os')))) return undefined;
  return {
    kind: 'deployment',
    key: machine.key,
    ...(running && { id: machine.id }),
    attrs: { machine: machine.key, ...deploy },
  };
}

/** The machine that a resource is, is part of, or deploys. */
export function machineBehind(estate: Estate, { kind, key }: ObjectRef): Entry<'machine'> | undefined {
  // The deployment that a machine's own `deploy` stands for has the machine's key, and no entry.
  if (kind === 'deployment') {
    const written = estate.get(kind, key);
    return estate.get('machine', written ? (written.attrs.machine ?? '') : key);
  }
  const entry: Entry | undefined = estate.get(kind, key);
  return entry && estate.machineOf(entry);
}

/** Whether the provider's create works on an object that is there already, and so can simply run again. */
export function createTakesOver(entry: Entry): boolean {
  const isPhysicalNic = entry.kind === 'interface' && valueOf(entry, 'type') === 'physical';
  return isPhysicalNic || ['tag', 'disk', 'link', 'setting', 'dhcp', 'bootSource'].includes(entry.kind);
}

/** Whether MAAS still has the object after the provider has deleted its resource. */
export const outlivesItsResource = ({ kind, attrs }: Entry): boolean =>
  KINDS[kind].outlivesItsResource?.(attrs) === true;

/** Whether MAAS chooses this attribute of a new object, as it does a VM's zone, because the code leaves it out. */
export function isChosenByMaas(entry: Entry, attribute: string): boolean {
  const { ref, default: usual } = KINDS[entry.kind].fields[attribute];
  const isLeftOut = entry.id === undefined && attrsOf(entry)[attribute] === undefined;
  return isLeftOut && ref !== undefined && usual !== undefined;
}
