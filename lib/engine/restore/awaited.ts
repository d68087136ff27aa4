// The baseline notes each difference that a restore left behind, for as long as that difference lasts.
import { isDeepStrictEqual } from 'node:util';
import type { Difference } from '../../model/diff';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isManaged } from '../../model/management';
import type { BaselineEntry } from '../../project/baseline';
import { baselineOf } from '../baseline';
import { causeByBaseline } from '../cause';
import type { Comparison } from '../compare';
import { isLayout } from './layout';

/** In `notRestored`, it stands for the whole object. */
const WHOLE = '*';

const hasAll = (held: unknown, wanted: unknown): boolean =>
  Array.isArray(held) && Array.isArray(wanted) && wanted.every((item) => held.includes(item));

/**
 * Whether a difference is something that a restore has not brought back. It no longer is once either side has
 * another value. A layout is the exception: commissioning gives a host a default one, which is not yet the host's own.
 */
export function awaitsRestore(comparison: Comparison, difference: Difference): boolean {
  const { type, kind, key, attribute, live = null } = difference;
  const ours: Entry | undefined = comparison.expected.get(kind, key);
  if (!ours || attribute === 'id') return false;
  const base: BaselineEntry | undefined = baselineOf(comparison)?.get(kind, key);
  const noted = base?.notRestored ?? {};
  if (attribute === undefined) return type === 'missing' && (ours.lost === true || WHOLE in noted);
  // Commissioning adds tags of its own, and a layout only adds to them.
  if (kind === 'disk' && attribute === 'tags' && hasAll(live, difference.declared)) return false;
  const isNoted = isLayout(kind, attribute)
    ? attribute in noted || WHOLE in noted || ours.lost === true
    : attribute in noted && isDeepStrictEqual(noted[attribute], live);
  return isNoted && (causeByBaseline(comparison, difference) ?? 'maas') === 'maas';
}

/** Straight after a restore, every difference is its doing, except an object that was never applied. */
function isLeftByRestore({ expected }: Comparison, { kind, key, attribute }: Difference): boolean {
  const ours: Entry | undefined = expected.get(kind, key);
  return ours !== undefined && (attribute === undefined ? !isManaged(expected, ours) : attribute !== 'id');
}

/** Notes in a new baseline what has not come back. */
export function noteAwaited(comparison: Comparison, next: Estate, afterRestore: boolean): void {
  for (const difference of comparison.differences) {
    const { kind, key, attribute = WHOLE, live = null } = difference;
    const entry: BaselineEntry | undefined = next.get(kind, key);
    if (!entry || !(afterRestore ? isLeftByRestore : awaitsRestore)(comparison, difference)) continue;
    const noted: BaselineEntry = { ...entry, notRestored: { ...entry.notRestored, [attribute]: live } };
    next.set(noted);
  }
}

/** How to get back an object, or one attribute of it, that a restore did not bring back. */
export function wayBack({ kind, attribute }: Pick<Difference, 'kind' | 'attribute'>): string {
  const { restore } = KINDS[kind];
  if (isLayout(kind, attribute)) return 'maastf apply lays it out before it next installs the host';
  if (kind === 'vmHost' || kind === 'vm')
    return 'add the VM host in MAAS when its VMs may be restarted, then run maastf pull';
  if (kind === 'deployment') return 'name its machine in the code, or remove lost to install another';
  if ('never' in restore) return 'install the controller, or accept this one with maastf pull KEY';
  if (attribute === 'status') return 'commission an idle host, or accept its status with maastf pull KEY';
  if (attribute === 'owner' || attribute === 'annotations')
    return 'it comes back when that owner next deploys it; or accept this with maastf pull KEY';
  if (attribute?.startsWith('power')) return 'set its secrets, and run maastf apply --push KEY';
  if (kind === 'interface' || kind === 'link' || kind === 'disk' || attribute === 'ip')
    return 'have the host report its hardware with maas-run-scripts';
  if (kind === 'machine')
    return attribute === undefined
      ? 'record its MAC, and run maastf restore --merge'
      : 'run maastf apply --push KEY, or accept this with maastf pull KEY';
  return 'run maastf restore again once MAAS can take it';
}
