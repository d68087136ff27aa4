import { differencesOf, type Comparison } from '../../engine/compare';
import type { AttributeEdit } from '../../engine/operations';
import { isEmpty } from '../../engine/planned-change';
import { providerCannotUpdate } from '../../maas';
import { referencesOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { ObjectRef } from '../../model/object-ref';

/** Whether an edit through the API goes before OpenTofu's run. `isBusy` says that OpenTofu changes the object too. */
export function goesBeforeOpenTofu(
  comparison: Comparison,
  entry: Entry,
  { attribute, to }: AttributeEdit,
  isBusy: boolean,
): boolean {
  const { live, snapshot } = comparison;
  const found: Entry | undefined = live.get(entry.kind, entry.key);
  if (!found) return false;
  // DHCP that is turned on may need a range that OpenTofu is about to make.
  if (entry.kind === 'dhcp') return entry.attrs.enabled === false;
  if (attribute === 'locked') return to === false;
  // A domain stops being the default only when another has taken its place.
  if (attribute === 'isDefault' && to === false) return false;
  // State keeps the old name until the end, and OpenTofu's other resources refer to the object by it.
  if (attribute === 'name' && providerCannotUpdate(snapshot, found, entry)) return false;
  // The provider's update sends the value that the code has cleared, unless it has read that it is gone.
  const { tf, blind } = KINDS[entry.kind].fields[attribute] ?? {};
  if (isEmpty(to) && tf && !blind) return true;
  // The provider cannot rename a tag that has members, so they join it afterwards.
  const isRenamedTag = (ref: ObjectRef): boolean =>
    ref.kind === 'tag' && differencesOf(comparison, ref).some((one) => one.attribute === 'name');
  if (attribute === 'tags' && referencesOf(entry).some(isRenamedTag)) return false;
  const refersToLive = referencesOf(entry).every(({ kind, key }) => live.get(kind, key));
  return attribute.startsWith('power.') || (!isBusy && refersToLive);
}
