import { KINDS } from '../model/kinds';
import { cascadeReasons } from './cascade';
import { feltReasons } from './felt';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { powerReasons } from './power';
import { refusalsOf } from './refusals';
import type { Rule } from './rule';
import { UserFinder } from './users';
import type { Reason } from './verdict';

/**
 * Rates a change by the descriptions and by all that MAAS holds, in the same way whoever makes it. `own` are the
 * reasons that are particular to its writer, which this completes without saying anything twice.
 */
export function withDescribedReasons(
  own: readonly Reason[],
  change: ObjectChange,
  outcome: Outcome,
  { names = [] }: Pick<Rule, 'names'> = {},
): Reason[] {
  const finder = outcome.once('users', () => new UserFinder(outcome));
  const isBlocked = own.some(({ blocks }) => blocks);
  const { aspect, fields } = KINDS[change.kind];
  const namesItsHost = aspect !== undefined || fields.hostname !== undefined;
  const reasons = [...own];
  for (const { who, ...felt } of isBlocked ? [] : feltReasons(change, outcome, finder)) {
    const isHarm = (reason: Reason): boolean => own.includes(reason) && reason.rating !== 'safe';
    const isTwin = (reason: Reason): boolean =>
      reason.rule === felt.rule ||
      felt.attribute === undefined ||
      (reason.attribute === felt.attribute && reason.rating === 'destructive');
    const twin = reasons.findIndex((reason) => isHarm(reason) && isTwin(reason));
    if (twin < 0) reasons.push(felt);
    else if (felt.attribute && reasons[twin].rule === felt.rule) reasons[twin] = felt;
    else if (who && !namesItsHost) {
      reasons[twin] = { ...reasons[twin], message: `${reasons[twin].message}; that affects ${who}` };
    }
  }
  const cascade = cascadeReasons(change, outcome, finder, names);
  if (isBlocked) return [...reasons, ...cascade.filter(({ blocks }) => !blocks)];
  return [...reasons, ...cascade, ...refusalsOf(change, outcome), ...powerReasons(change, outcome)];
}
