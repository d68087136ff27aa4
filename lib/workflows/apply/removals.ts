import { baselineOf, droppedObjects } from '../../engine/baseline';
import type { Comparison } from '../../engine/compare';
import type { WriteOperation } from '../../engine/operations';
import { canDelete } from '../../maas';
import { isIgnored } from '../../model/diff';
import { dependentsOf } from '../../model/dependents';
import type { Entry } from '../../model/entry';
import { KIND_NAMES } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { isUntouched } from '../../model/live';
import { refOf } from '../../model/object-ref';
import { wasDeclared } from '../../project/baseline';

/** A relay leans on the DHCP that it is relayed to, so it is made last and removed first. */
export const relayRank = ({ kind, attrs }: Entry): number =>
  Number(kind === 'dhcp' && 'relay' in attrs && !!attrs.relay);

/**
 * The objects to delete through the API: those that the code has dropped, of the kinds that OpenTofu cannot import
 * and so does not hold. Each comes before what it refers to.
 */
export function removals(comparison: Comparison): WriteOperation[] {
  const { live, stateIndex, expected, settings, project, facts } = comparison;
  // The first release did not note what the code declared. In an inventory, that was all of these kinds.
  const isUnmarked = project.type === 'inventory' && !baselineOf(comparison)?.entries().some(wasDeclared);
  const dropped = [...droppedObjects(comparison).values()].flatMap(({ was, found }) =>
    wasDeclared(was) || isUnmarked ? found : [],
  );
  // Deleting a setting's resource only forgets it, so the setting is still to be set back.
  const settingsInState = live
    .all('setting')
    .filter((found) => !expected.get('setting', found.key) && !isUntouched(found, facts))
    .filter((found) => stateIndex.holding(live, found, 'nobody'));
  const isLeftToOpenTofu = (found: Entry | undefined): boolean =>
    found !== undefined &&
    ((found.kind !== 'setting' && stateIndex.holding(live, found, 'nobody') !== undefined) ||
      stateIndex.holding(live, found, 'app') !== undefined);

  return [...new Set([...dropped, ...settingsInState])]
    .filter(({ kind }) => !KINDS[kind].importId && !KINDS[kind].aspect && canDelete(kind))
    .filter((found) => !isLeftToOpenTofu(found) && !isIgnored(settings, refOf(found)))
    .sort((a, b) => KIND_NAMES.indexOf(b.kind) - KIND_NAMES.indexOf(a.kind) || relayRank(b) - relayRank(a))
    .map((entry) => ({ op: 'write', action: 'delete', entry, attributes: [] }));
}

/** Whether the delete would take along an object that state holds, which the provider would then fail to read. */
export function waitsForOpenTofu({ live, stateIndex }: Comparison, { entry }: WriteOperation): boolean {
  return dependentsOf(live, entry).some(
    (one) => one.effect === 'deleted' && stateIndex.holding(live, one.entry, 'nobody'),
  );
}
