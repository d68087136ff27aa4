import type { Comparison } from '../../engine/compare';
import { isReleased } from '../../engine/findings';
import { hostStatusOf, isGone } from '../../engine/orphans';
import type { IndexedInstance } from '../../engine/state-index';
import type { Entry } from '../../model/entry';
import { refText } from '../../model/object-ref';
import type { Edits } from './edits';

/** The addresses that must leave a stack's state. */
export function addressesToForget(
  comparison: Comparison,
  stack: string,
  { forget, changes }: Edits,
): string[] {
  const { stateIndex, live } = comparison;
  // An object that comes back into the code may do so under another address, and the old one would be destroyed.
  const returning = changes.flatMap((change): Entry[] => {
    if (change.op !== 'add' || change.entry.lookup) return [];
    const { kind, key, id } = change.entry;
    return kind === 'machine' ? [change.entry, { kind: 'deployment', key, id, attrs: {} }] : [change.entry];
  });
  const superseded = new Set(returning.map((entry) => stateIndex.holding(live, entry, 'nobody')));
  const isLeaving = (held: IndexedInstance): boolean => {
    if (held.ref) return forget.has(refText(held.ref));
    const wasReleased = held.resource.type === 'maas_instance' && isReleased(hostStatusOf(comparison, held));
    return (
      held.owner !== 'otherProvider' && (superseded.has(held) || wasReleased || isGone(comparison, held))
    );
  };
  return stateIndex.instances(stack).flatMap((held) => (isLeaving(held) ? held.address : []));
}
