import type { Comparison } from '../../engine/compare';
import { firstFor, hostsBehind, hostsNamed, plannedAlong, type Concern } from '../../engine/concern';
import { explain, type Explained } from '../../engine/findings';
import { objectNames } from '../../engine/names';
import type { OpenStack, Session } from '../../engine/session';
import { hostOf, hostsIn, notCovered } from '../../engine/unread';
import { ALL_MACHINES, type MachineFilter } from '../../maas';
import type { Estate } from '../../model/estate';
import { refText, type ObjectRef } from '../../model/object-ref';
import { choose, namedObjects } from './choose';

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
