import { judgeChanges } from '../../guard';
import { same, type PlannedChange } from '../../guard/change';
import type { MaasIndex } from '../../guard/live';
import { NO_REPAIRS } from '../../guard/rule';
import type { JudgedStack } from '../plan/judge';

const writes = (change: PlannedChange): boolean => !['none', 'import', 'move'].includes(change.action);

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
  judged: Pick<JudgedStack, 'changes' | 'verdicts' | 'repaired'>,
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
