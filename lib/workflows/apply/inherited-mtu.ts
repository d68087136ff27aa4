// An interface with no MTU in the code follows its VLAN. A write can give it one of its own all the same: the
// provider's update stores the MTU in effect, and MAAS copies an interface's MTU to those under it, for good.
import { droppedObjects } from '../../engine/baseline';
import { differencesOf, type Comparison } from '../../engine/compare';
import type { PutBackDebt } from '../../engine/journal';
import { valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { DEPLOYED } from '../../model/management';
import { refOf, type ObjectRef } from '../../model/object-ref';

type Nic = Entry<'interface'>;

/** An interface of `estate`, and all that it is built on. */
function withThoseUnder(estate: Estate, key: string, found = new Set<Nic>()): Set<Nic> {
  const nic = estate.get('interface', key);
  if (!nic || found.has(nic)) return found;
  found.add(nic);
  for (const parent of nic.attrs.parents ?? []) withThoseUnder(estate, `${nic.parent}/${parent}`, found);
  return found;
}

/** Whether an interface is to have the MTU of one that the code builds on it, and MAAS will see to that. */
function takesMtuFromAbove({ expected, live }: Comparison, nic: Nic): boolean {
  const held = live.get('interface', nic.key)?.attrs.mtu ?? 0;
  return expected
    .children('interface', nic.parent ?? '')
    .filter((other) => other !== nic && withThoseUnder(expected, other.key).has(nic))
    .some(({ attrs: { mtu } }) => typeof mtu === 'number' && mtu >= held);
}

/**
 * The debts that take such an MTU away again, for the `written` objects, for the dropped ones that pass `isCovered`,
 * and for the interfaces under both.
 */
export function inheritedMtuDebts(
  comparison: Comparison,
  stack: string,
  written: readonly ObjectRef[],
  isCovered: (ref: ObjectRef) => boolean,
): PutBackDebt[] {
  const { expected, live } = comparison;
  const dropped = [...droppedObjects(comparison).values()].map(({ found }) => found).filter(isCovered);
  const keys = [...written, ...dropped]
    .filter(({ kind, key }) => kind === 'interface' && live.get(kind, key))
    .flatMap(({ key }) => [...withThoseUnder(live, key), ...withThoseUnder(expected, key)])
    .map(({ key }) => key);
  return [...new Set(keys)].flatMap((key): PutBackDebt[] => {
    const nic = expected.get('interface', key);
    if (!nic || valueOf(nic, 'mtu') !== null || takesMtuFromAbove(comparison, nic)) return [];
    // An MTU that differs already is somebody's edit, or one of the plan's.
    const differs = differencesOf(comparison, nic).some(({ attribute }) => attribute === 'mtu');
    const isRunning = live.get('machine', nic.parent ?? '')?.attrs.status === DEPLOYED;
    return differs || isRunning ? [] : [{ type: 'putBack', stack, ...refOf(nic), values: { mtu: null } }];
  });
}
