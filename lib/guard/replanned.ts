import { same, writes, type PlannedChange } from '../engine/planned-change';
import { judgeChanges } from './index';
import type { MaasIndex } from './maas-index';
import type { StackToJudge } from './operations';
import { NO_REPAIRS } from './rule';
import type { Verdict } from './verdict';

/** Whether a change does no more than one that was judged. A value that was unknown may now be known. */
function isWithin(change: PlannedChange, judged: PlannedChange | undefined): boolean {
  const wasSeen = (name: string): boolean =>
    judged !== undefined &&
    (judged.unknown.includes(name) ||
      (judged.changed.includes(name) && same(judged.after[name], change.after[name])));
  return judged?.action === change.action && judged.id === change.id && change.changed.every(wasSeen);
}

/** The addresses at which a later plan does what was not judged, or has become harmful since. */
export function beyondJudged(
  changes: readonly PlannedChange[],
  live: MaasIndex,
  judged: Pick<StackToJudge, 'changes' | 'repaired'> & { readonly verdicts: readonly Verdict[] },
): string[] {
  const changeAt = new Map(judged.changes.map((change) => [change.address, change]));
  const known = new Set(
    judged.verdicts.flatMap(({ address, reasons }) => reasons.map(({ rule }) => `${address} ${rule}`)),
  );
  const harmful = judgeChanges(changes, live, {
    ...NO_REPAIRS,
    covers: (address) => judged.repaired.has(address),
  }).filter(({ address, reasons }) =>
    reasons.some(
      ({ rule, rating, blocks }) => (blocks || rating === 'destructive') && !known.has(`${address} ${rule}`),
    ),
  );
  const unjudged = changes.filter(
    (change) => writes(change) && !isWithin(change, changeAt.get(change.address)),
  );
  return [...new Set([...unjudged, ...harmful].map(({ address }) => address))];
}
