import { isDeepStrictEqual } from 'node:util';
import { type MaasClient } from '../../maas';
import { UserError } from '../../model/problem';
import { compareWith, type Comparison } from '../drift';
import { some } from '../../guard/verdict';
import { readMaas, withJudged, type Judged, type PlanReport, type PlanRequest } from '../plan';
import { judgeStack } from '../plan/judge';
import type { Project } from '../../project/project';
import { Reading } from './reading';
import { StackRun } from './run';
import type { Listener } from './watch';
import { writeBack } from './write-back';
import { withProjectClient } from '../../engine/client';

export interface ApplyRequest extends PlanRequest, Listener {
  /** Is shown the judged plan before anything is written, and throws unless the user agrees. */
  confirm(report: PlanReport): Promise<void>;
}

/** What `maastf apply --json` prints. */
export interface ApplyReport extends Omit<PlanReport, 'result'> {
  readonly result: 'unchanged' | 'applied' | 'refused';
  /** The project's files that got ids and statuses. */
  readonly files: readonly string[];
}

function changedSince(what: string): UserError {
  return new UserError({
    message: `${what} changed since the plan was judged`,
    remedy: 'nothing was applied; run maastf apply again',
  });
}

/** Reads MAAS and state again, and throws unless the plan still means what it meant. */
async function verify(
  { comparison: was, stacks }: Judged,
  client: MaasClient,
  request: PlanRequest,
): Promise<Comparison> {
  const now = await compareWith(
    was.project,
    await readMaas(was.project, client, request.onProgress),
    was.stateIndex,
  );
  const subjects = [...was.expected.entries(), ...stacks.flatMap(({ verdicts }) => verdicts)];
  const moved = subjects.flatMap(({ kind, key = '' }) => {
    if (kind === undefined) return [];
    const [before, after] = [was, now].map(({ live, snapshot }) => {
      const entry = live.get(kind, key);
      return [entry, kind === 'machine' && snapshot.power[entry?.id ?? '']];
    });
    return isDeepStrictEqual(before, after) ? [] : `${kind} ${key}`;
  });
  if (moved.length > 0) throw changedSince(`in MAAS, ${some([...new Set(moved)])}`);

  for (const judged of stacks) {
    const { stack, owned, verdicts } = judged;
    // Objects that the code does not have can change a verdict too, such as a new record under a name.
    if (!isDeepStrictEqual(judgeStack(now, judged, owned, request.push ?? []).verdicts, verdicts))
      throw changedSince('MAAS');
    const state = await stack.workspace.readState();
    if (state?.serial !== stack.state?.serial || state?.lineage !== stack.state?.lineage)
      throw changedSince(`the state of ${stack.name}`);
  }
  return now;
}

async function carryOut(judged: Judged, client: MaasClient, request: ApplyRequest): Promise<string[]> {
  const { comparison, stacks } = judged;
  const maas = new Reading(comparison, client, (await verify(judged, client, request)).snapshot);
  try {
    for (const stack of stacks) await new StackRun(comparison, stack, maas, request).run();
  } catch (error) {
    // What was made before the failure keeps its id. If that fails too, the next apply writes it.
    await maas
      .snapshot()
      .then((snapshot) => writeBack(judged, snapshot, false))
      .catch(() => undefined);
    throw error;
  }
  return writeBack(judged, await maas.snapshot(), true);
}

/** Plans, judges, asks, and applies exactly that. If the guard refuses any change, nothing is written. */
export async function applyProject(project: Project, request: ApplyRequest): Promise<ApplyReport> {
  await project.load();
  return withProjectClient(project, false, (client) =>
    withJudged(project, client, request, async (judged): Promise<ApplyReport> => {
      const { report, comparison } = judged;
      if (report.result === 'refused') return { ...report, result: 'refused', files: [] };
      if (report.result === 'unchanged')
        return { ...report, result: 'unchanged', files: await writeBack(judged, comparison.snapshot, true) };
      await request.confirm(report);
      return { ...report, result: 'applied', files: await carryOut(judged, client, request) };
    }),
  );
}
