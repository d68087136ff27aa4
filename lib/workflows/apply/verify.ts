import { isDeepStrictEqual } from 'node:util';
import type { Comparison } from '../../engine/compare';
import type { Operation } from '../../engine/operations';
import { type Session } from '../../engine/session';
import { judgeOperations } from '../../guard/operations';
import { canUpdate } from '../../maas';
import { compareEntries, isIgnored } from '../../model/diff';
import type { Entry } from '../../model/entry';
import { refOf, refText } from '../../model/object-ref';
import { UserError, type Problem } from '../../model/problem';
import { some } from '../../model/some';
import { stackOperations, type StackOperations } from './operations';
import type { JudgedPlan } from './plan';
import { configureHandEdits } from './preview';
import { touchedBy } from './touched';

function changedSince(what: string): UserError {
  return new UserError({
    message: `${what} changed since the plan was judged`,
    remedy: 'nothing was applied; run maastf apply again',
  });
}

/**
 * Reads again state, and the part of MAAS that the plan touches or was rated by. It throws unless the plan still means what it meant. Only the objects that it
 * changes must be as they were. It gives the operations as they are now, with the same verdicts.
 */
export async function confirmUnchanged(session: Session, judged: JudgedPlan): Promise<StackOperations[]> {
  const { comparison: was, report, planned, pushed, needs } = judged;
  const touched = touchedBy(was, report.changes, planned);
  const decisive = needs.flatMap(({ filter, isSettled }) => (isSettled ? [] : filter));
  // A change that can touch any machine has touched none yet.
  const machines = [...touched.machines.filter(({ by }) => by !== 'all'), ...decisive];
  session.limitRereads({ ...touched, machines });
  session.dropSnapshot();
  const now = await session.compare(async () => was.stateIndex);
  session.limitRereads(touched);
  const changed = report.changes.flatMap(({ kind, key = '', action }) => {
    if (kind === undefined || action === 'import' || action === 'move') return [];
    const [before, after] = [was, now].map(({ live, snapshot }) => {
      const entry = live.get(kind, key);
      return [entry, kind === 'machine' && snapshot.power[entry?.id ?? '']];
    });
    return isDeepStrictEqual(before, after) ? [] : `${kind} ${key}`;
  });
  if (changed.length > 0) throw changedSince(`in MAAS, ${some([...new Set(changed)])}`);

  const stacks: StackOperations[] = [];
  for (const [index, one] of planned.entries()) {
    const { stack, arrangement } = one;
    configureHandEdits(now, stack, arrangement, pushed);
    const operations = stackOperations(now, one, pushed);
    // Objects that the plan does not change can change a verdict too, such as a new record under a name.
    const [before, after] = [judgeOperations(was, judged.stacks[index]), judgeOperations(now, operations)];
    if (!isDeepStrictEqual(before, after)) throw changedSince('MAAS');
    const [judgedState, state] = [await session.stateOf(stack), await stack.workspace.readState()];
    if (state?.serial !== judgedState?.serial || state?.lineage !== judgedState?.lineage) {
      throw changedSince(`the state of ${stack.name}`);
    }
    stacks.push(operations);
  }
  return stacks;
}

/** Throws if MAAS accepted a write and does not hold what was written. `after` is the comparison after the run. */
export function confirmConverged(operations: readonly Operation[], after: Comparison): void {
  const problems = operations.flatMap((operation): Problem[] => {
    if (operation.op !== 'write' || operation.action === 'delete') return [];
    const { entry, attributes } = operation;
    const found: Entry | undefined = after.live.get(entry.kind, entry.key);
    const written = new Set(attributes.flatMap(({ attribute, members }) => (members ? [] : attribute)));
    const differing = found ? compareEntries(entry, found, after.live, after.facts) : [];
    return differing.flatMap(({ attribute = '' }) => {
      const isWritten =
        operation.action === 'create' ? canUpdate(entry.kind, attribute) : written.has(attribute);
      if (!isWritten || isIgnored(after.settings, { ...refOf(entry), attribute })) return [];
      return after.locate({
        ...refOf(entry),
        attribute,
        message: `the plan was applied, but MAAS holds another ${attribute} than was written`,
        remedy: `see it with maastf drift, and take it with maastf pull ${refText(entry)}`,
      });
    });
  });
  if (problems.length > 0) throw new UserError(problems);
}
