import { droppedObjects } from '../../engine/baseline';
import { differencesOf, type Comparison } from '../../engine/compare';
import { hostsBehind, plannedAlong } from '../../engine/concern';
import { previewStack, type StackPlan } from '../../engine/plan-stack';
import { changesOf, writes, type PlannedChange } from '../../engine/planned-change';
import type { OpenStack, Session } from '../../engine/session';
import { hostsIn, notCovered } from '../../engine/unread';
import { ALL_MACHINES, dependentMachines, type MachineFilter } from '../../maas';
import { escapeTemplates } from '../../model/addresses';
import { referencesOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, machineBehind } from '../../model/management';
import { refText, type NamedObject, type ObjectRef } from '../../model/object-ref';
import type { Arrangement } from './arrange';
import { groupMember, ignoreChanges, withoutGroupMember, type ConfigEdit } from './config-edits';
import type { PlannedStack } from './operations';
import { configureHandEdits, preview } from './preview';

/** The part of a project that `--target` narrows a plan to. */
export interface Selection {
  /** By `refText`. */
  readonly objects: ReadonlySet<string>;
  readonly refs: readonly ObjectRef[];
  /** The addresses that were named, for what only state has. */
  readonly addresses: ReadonlySet<string>;
}

const entryIn = (estate: Estate, { kind, key }: ObjectRef): Entry | undefined => estate.get(kind, key);

/** Whether others can refer to the object only once it is applied: MAAS lacks it, or has it under another name. */
function isAwaited(comparison: Comparison, ref: ObjectRef): boolean {
  const { identity } = KINDS[ref.kind];
  return (
    entryIn(comparison.expected, ref) !== undefined &&
    (!entryIn(comparison.live, ref) ||
      differencesOf(comparison, ref).some(({ attribute = '' }) => identity.includes(attribute)))
  );
}

/** What an object of the code sits in and refers to. DHCP also needs the ranges of its VLAN. */
function neighboursOf({ expected }: Comparison, entry: Entry): ObjectRef[] {
  const parent = expected.parentOf(entry);
  const isOnVlan = (range: Entry): boolean =>
    expected.get('subnet', range.parent ?? '')?.attrs.vlan === entry.key;
  const ranges = entry.kind === 'dhcp' ? expected.all('ipRange').filter(isOnVlan) : [];
  return [...(parent ? [parent] : []), ...referencesOf(entry), ...ranges];
}

/**
 * The named objects with all that is nested in them, and what they need:
 * - for an object of the code, what it sits in or refers to, if that is still to be made or renamed;
 * - for one that the code has dropped, what refers to it in MAAS, since that must let go first.
 */
export function select(comparison: Comparison, named: readonly NamedObject[]): Selection {
  const { expected, live, stateIndex } = comparison;
  const chosen = new Map<string, ObjectRef>();
  const add = (ref: ObjectRef): void => void chosen.set(refText(ref), ref);
  for (const ref of named.flatMap((one) => one.ref ?? [])) {
    add(ref);
    for (const estate of [expected, live]) {
      const entry = entryIn(estate, ref);
      if (entry) estate.family(entry).forEach(add);
    }
  }
  for (const resource of stateIndex.resources.filter(({ kind }) => kind === 'deployment')) {
    const machine = machineBehind(expected, resource);
    if (machine && chosen.has(refText(machine))) add(resource);
    // A host is installed with the NICs and disks that the code gives it.
    else if (machine && chosen.has(refText(resource))) expected.family(machine).forEach(add);
  }
  const leaving = new Set([...chosen].flatMap(([text, ref]) => (entryIn(expected, ref) ? [] : text)));
  for (const found of leaving.size > 0 ? live.entries() : []) {
    const isOurs = entryIn(expected, found) !== undefined || droppedObjects(comparison).has(refText(found));
    if (isOurs && referencesOf(found).some((ref) => leaving.has(refText(ref)))) add(found);
  }
  // A map's iterator also visits what is added meanwhile.
  for (const ref of chosen.values()) {
    const entry = entryIn(expected, ref);
    for (const other of entry ? neighboursOf(comparison, entry) : []) {
      // An untagged VLAN has no entry, and comes with its fabric.
      const made =
        other.kind === 'vlan' && !entryIn(expected, other)
          ? { kind: 'fabric' as const, key: other.key.split('/')[0] }
          : other;
      if (isAwaited(comparison, made)) add(made);
    }
  }
  return {
    objects: new Set(chosen.keys()),
    refs: [...chosen.values()],
    addresses: new Set(named.flatMap(({ addresses }) => addresses)),
  };
}

/** The addresses of a selection in one stack: its resources, and the instances that the code has dropped. */
function addressesIn(
  { stateIndex, live }: Comparison,
  stack: OpenStack,
  { objects, addresses }: Selection,
): string[] {
  const declared = stack.record.resources.filter((resource) => objects.has(refText(resource)));
  const others = stateIndex.instances(stack.name).filter((held) => {
    const found = held.owner === 'nobody' ? stateIndex.objectOf(held, live) : undefined;
    return !held.ref && (addresses.has(held.address) || (found !== undefined && objects.has(refText(found))));
  });
  return [...declared, ...others].map(({ address }) => address);
}

/** Whether a deployment by constraints may take a host in this run. */
export function needsHost({ live, stateIndex }: Comparison, deployment: Entry<'deployment'>): boolean {
  if (deployment.attrs.machine !== undefined) return false;
  const id = stateIndex.idOf(deployment) ?? deployment.id;
  const isTainted = stateIndex.instanceOf(deployment)?.instance.status === 'tainted';
  return isTainted || !hostsIn(live).some((host) => host.id === id && host.attrs.status === DEPLOYED);
}

/** The machines that must be read to select the right objects and to plan them. The guard may need more. */
export function machinesOf(
  comparison: Comparison,
  selection: Selection,
  stacks: readonly OpenStack[],
): MachineFilter[] {
  const { expected, live, snapshot } = comparison;
  // A host that was not read seems to be missing, and so may have been selected wrongly.
  const own = notCovered(snapshot, hostsBehind(comparison, selection.refs));
  if (own.length > 0) return own;
  const along = stacks.flatMap((stack) => plannedAlong(stack, addressesIn(comparison, stack, selection)));
  return [
    ...hostsBehind(comparison, along),
    ...selection.refs.flatMap((ref) => {
      const [wanted, found] = [entryIn(expected, ref), entryIn(live, ref)];
      if (wanted?.kind === 'deployment' && needsHost(comparison, wanted)) return ALL_MACHINES;
      return found && !wanted ? dependentMachines(found, snapshot) : [];
    }),
  ];
}

/** OpenTofu refuses a targeted plan that leaves out either end of a move. */
function movedAddresses({ stateIndex }: Comparison, stack: OpenStack, { placement }: Arrangement): string[] {
  return [
    ...placement.moves.flatMap(({ from, to }) => [from, to]),
    ...stateIndex
      .instances(stack.name)
      .flatMap(({ address, movedTo }) => (address === movedTo ? [] : [address, movedTo])),
  ];
}

/** The arguments of a group's machine that refer to other resources. */
const REFERENCES = ['pool', 'zone', 'domain'];

/** Takes out of the private configuration the changes that OpenTofu would bring along, where that can be done. */
function holdBack(
  { stack, arrangement }: Pick<PlannedStack, 'stack' | 'arrangement'>,
  own: ReadonlySet<string>,
  others: readonly PlannedChange[],
): ConfigEdit[] {
  const updates = new Map(
    others.filter(({ action }) => action === 'update').map((one) => [one.address, one]),
  );
  const machines = stack.record.resources.filter(
    ({ type, address }) => type === 'maas_machine' && !own.has(address),
  );
  const ofMachines = machines.flatMap(({ address, key, importId }): ConfigEdit[] => {
    const update = updates.get(address);
    const held = update?.before ?? arrangement.placement.held.get(address)?.instance.attributes;
    if (!held) return importId === undefined ? [withoutGroupMember(address, key)] : [];
    const names = [...REFERENCES, ...(update?.changed ?? [])];
    const kept = names.map((name) => [name, held[name] ? escapeTemplates(String(held[name])) : null]);
    return [(config) => void Object.assign(groupMember(config, address, key), Object.fromEntries(kept))];
  });
  // `ignore_changes` holds for all instances of a block.
  const single = [...updates.values()].filter(({ address }) => !address.endsWith(']'));
  return [...ofMachines, ...single.map(({ address, changed }) => ignoreChanges(address, changed))];
}

const NO_PLAN: StackPlan = { json: { format_version: '1.0', planned_values: {} } };

/**
 * `preview`, for a selection. With a target, OpenTofu also plans all that the target's block depends on: for one
 * machine, the zone of every machine in its group. If any of that has a change, it is held back and the plan made again.
 */
export async function previewSelection(
  session: Session,
  comparison: Comparison,
  { stack, arrangement }: Pick<PlannedStack, 'stack' | 'arrangement'>,
  pushed: ReadonlySet<string>,
  selection: Selection,
): ReturnType<typeof preview> {
  const own = new Set(addressesIn(comparison, stack, selection));
  if (own.size === 0) return { plan: NO_PLAN, patches: [], scope: {} };
  const moved = movedAddresses(comparison, stack, arrangement);
  const first = await preview(session, comparison, stack, arrangement, pushed, [...own, ...moved]);
  if (Array.isArray(first)) return first;
  const changes = changesOf(first.plan.json).filter(({ action }) => action !== 'none');
  const others = changes.filter((change) => writes(change) && !own.has(change.address));
  if (others.length === 0) return first;
  const wanted = changes.flatMap(({ address }) => (own.has(address) ? address : []));
  if (wanted.length === 0) return { ...first, plan: NO_PLAN };

  stack.workspace.edit((config) =>
    holdBack({ stack, arrangement }, own, others).forEach((edit) => edit(config)),
  );
  const scope = { targets: [...wanted, ...moved] };
  const patches = [...first.patches, ...configureHandEdits(comparison, stack, arrangement, pushed)];
  return { ...first, scope, plan: await previewStack(session, stack, patches, scope) };
}

/** The selection, with the objects whose changes OpenTofu brings along all the same. They are applied whole. */
export function withBroughtAlong({ objects }: Selection, stack: OpenStack, plan: StackPlan): Set<string> {
  const written = new Set(
    changesOf(plan.json)
      .filter(writes)
      .map(({ address }) => address),
  );
  return new Set([
    ...objects,
    ...stack.record.resources.filter(({ address }) => written.has(address)).map(refText),
  ]);
}
