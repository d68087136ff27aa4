import type { Comparison } from '../../engine/compare';
import { firstFor, hostsBehind, hostsNamed, plannedAlong, type Concern } from '../../engine/concern';
import { explain, type Explained } from '../../engine/findings';
import { objectNames } from '../../engine/names';
import type { OpenStack, Session } from '../../engine/session';
import type { IndexedInstance } from '../../engine/state-index';
import { hostOf, hostsIn, notCovered } from '../../engine/unread';
import { ALL_MACHINES, type MachineFilter } from '../../maas';
import type { Estate } from '../../model/estate';
import { refText, type ObjectRef } from '../../model/object-ref';
import { choose, namedObjects } from './choose';
import type { Edits } from './edits';

/** OpenTofu checks every instance against every target, so a plan with more is no quicker than a whole one. */
const MOST_TARGETS = 200;

/** A name that is no host's key in the code may be the hostname of a machine that only MAAS has. */
function asHostnames(expected: Estate, keys: readonly string[]): MachineFilter[] {
  return keys
    .filter((key) => hostsNamed(expected, [key]).length === 0)
    .map((key) => key.replace(/^(machine|vm|interface|link|disk)\./, '').split('/')[0])
    .flatMap((value) => (/^[\w-]+$/.test(value) ? { by: 'hostname', value } : []));
}

/**
 * The objects whose resources a pull of some keys has OpenTofu plan, by `refText`. Those of hosts are independent of
 * one another. A change to any other object can leave others out of date in state, so those all come along.
 */
export function objectsToPlan(
  comparison: Comparison,
  stacks: readonly OpenStack[],
  keys: readonly string[],
  chosen: readonly Explained[],
): Set<string> {
  const { expected, live } = comparison;
  const isOfHost = (ref: ObjectRef): boolean =>
    ref.kind === 'deployment' || (hostOf(expected, ref) ?? hostOf(live, ref)) !== undefined;
  const taken = chosen.map(({ finding }) => finding);
  const others = taken.every(isOfHost)
    ? []
    : stacks.flatMap(({ record }) => record.resources).filter((resource) => !isOfHost(resource));
  const names = [...keys, ...taken.filter(({ kind }) => kind !== 'deployment').map(refText)];
  return new Set([...namedObjects(comparison, names), ...[...taken, ...others].map(refText)]);
}

/**
 * The objects whose resources a pull of everything has OpenTofu plan, by `refText`, or nothing for all of them.
 *
 * It leaves out the machines that state holds and on which code and MAAS agree, since those plan no change. That holds
 * only for an inventory, whose resources have no overrides, and while nothing that a machine refers to is changing.
 */
export function objectsThatMayChange(
  comparison: Comparison,
  stacks: readonly OpenStack[],
  { ids, changes }: Edits,
): Set<string> | undefined {
  const { project, expected, live, stateIndex, differences, journal } = comparison;
  const isSettled = ({ owner, address, movedTo, instance }: IndexedInstance): boolean =>
    owner === 'code' && address === movedTo && instance.status === undefined;
  const edited = [...ids, ...changes].map((edit) => (edit.op === 'add' ? edit.entry : edit));
  const changing = [...differences, ...edited];
  const isOfHost = (ref: ObjectRef): boolean => (hostOf(expected, ref) ?? hostOf(live, ref)) !== undefined;
  const isPlain = project.type === 'inventory' && journal.isEmpty && stateIndex.instances().every(isSettled);
  if (!isPlain || !changing.every(isOfHost)) return undefined;

  const named = new Set(
    changing.flatMap((ref) => refText(hostOf(expected, ref) ?? hostOf(live, ref) ?? ref)),
  );
  const resources = stacks.flatMap(({ name, record }) =>
    record.resources.filter(
      (one) =>
        one.kind !== 'machine' ||
        named.has(refText(one)) ||
        !stateIndex.at(name, one.address) ||
        live.get('machine', one.key)?.unresolved,
    ),
  );
  const objects = new Set([...resources, ...changing].map(refText));
  // An edit may give a host resources that it has not had.
  for (const estate of [expected, live]) {
    for (const host of hostsIn(estate).filter((one) => named.has(refText(one))))
      for (const ref of [...estate.family(host), { kind: 'deployment' as const, key: host.key }])
        objects.add(refText(ref));
  }
  const isWorthIt = resources.length <= Math.min(MOST_TARGETS, expected.all('machine').length / 2);
  return isWorthIt ? objects : undefined;
}

/** The machines that a pull of some keys is about. */
export function pullConcern(session: Session, keys: readonly string[]): Concern {
  return {
    first: ({ expected }) => [...firstFor(hostsNamed(expected, keys)), ...asHostnames(expected, keys)],
    async rest(comparison) {
      const { expected, live, snapshot, stateIndex } = comparison;
      const names = objectNames([expected, live], stateIndex);
      const named = keys.map((key) => names.matches(key));
      const unread = notCovered(
        snapshot,
        hostsBehind(
          comparison,
          named.flat().flatMap(({ ref }) => ref ?? []),
        ),
      );
      if (unread.length > 0) return unread;
      if (named.some(({ length }) => length === 0)) return [ALL_MACHINES];

      const chosen = choose(comparison, explain(comparison), { keys });
      // Any host of the code may still refer to an object that is gone.
      if (chosen.some(({ finding }) => finding.type === 'missing' && !hostOf(expected, finding)))
        return hostsBehind(comparison, hostsIn(expected));
      const stacks = await session.stacks();
      const objects = objectsToPlan(comparison, stacks, keys, chosen);
      const along = stacks.flatMap((stack) => {
        const resources = stack.record.resources.filter((resource) => objects.has(refText(resource)));
        return plannedAlong(
          stack,
          resources.map(({ address }) => address),
        );
      });
      return hostsBehind(comparison, along);
    },
  };
}
