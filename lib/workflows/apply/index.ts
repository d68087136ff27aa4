import type { Comparison } from '../../engine/compare';
import { inTurn, withSessions } from '../../engine/each-maas';
import { execute } from '../../engine/execute';
import { Journal } from '../../engine/journal';
import { liveSecrets } from '../../engine/live-secrets';
import type { Operation } from '../../engine/operations';
import type { Session } from '../../engine/session';
import { waitForHosts } from '../../engine/steps/hosts';
import { byIds } from '../../engine/unread';
import { MaasIndex } from '../../guard/maas-index';
import { beyondJudged } from '../../guard/replanned';
import { valueAt } from '../../model/diff';
import { UserError } from '../../model/problem';
import { secretVariables } from '../../model/secret';
import { withProjectLock } from '../../project/lock';
import { Project } from '../../project/project';
import type { StackOperations } from './operations';
import {
  joinReports,
  judgeProject,
  namingFlag,
  type JudgedPlan,
  type PlanReport,
  type PlanRequest,
} from './plan';
import { hostsLeftBusy } from './resume';
import { confirmConverged, confirmUnchanged } from './verify';

export { planFromJson } from './from-json';
export type { Note } from './notes';
export { judgeProject, planProject, type PlanReport, type PlanRequest } from './plan';

export interface ApplyRequest extends PlanRequest {
  /** Is shown the judged plan before anything is written, and throws unless the user agrees. */
  confirm(report: PlanReport): Promise<void>;
}

/** What `maastf apply --json` prints. */
export interface ApplyReport extends Omit<PlanReport, 'result'> {
  readonly result: 'unchanged' | 'applied' | 'refused';
  /** The project's files that got ids and statuses. */
  readonly files: readonly string[];
}

/** The saved secrets that MAAS has, or is about to get, with a new value. A restore would bring the old one back. */
function secretsToSave(comparison: Comparison, operations: readonly Operation[]): Map<string, string> {
  const [saved, given] = [comparison.project.savedSecrets(), comparison.project.secrets()];
  const renewed = [...given].filter(([name, value]) => saved.has(name) && saved.get(name) !== value);
  if (renewed.length === 0) return new Map();
  const held = liveSecrets(comparison.expected, { ...comparison.facts, estate: comparison.live });
  const sent = operations.flatMap((operation) =>
    operation.op === 'write'
      ? operation.attributes.flatMap(({ attribute }) => secretVariables(valueAt(operation.entry, attribute)))
      : [],
  );
  return new Map(renewed.filter(([name, value]) => sent.includes(name) || held.get(name) === value));
}

async function carryOut(
  session: Session,
  judged: JudgedPlan,
  stacks: readonly StackOperations[],
): Promise<string[]> {
  const { comparison } = judged;
  const changes = stacks.flatMap(({ operations }) => operations);
  const values = secretsToSave(comparison, changes);
  const operations: Operation[] = [
    ...(changes.length > 0 ? [{ op: 'scaffold' as const, cdktf: false }] : []),
    ...changes,
    ...(values.size > 0 ? [{ op: 'saveSecrets' as const, values }] : []),
    {
      op: 'recordResults',
      stacks: await session.stacks(),
      applied: stacks.map(({ stack }) => stack.name),
      only: judged.only,
      always: true,
    },
  ];
  const { files, after, leftUndone } = await execute(session, operations, {
    command: 'apply',
    judgedIdOf: ({ kind, key }) => comparison.live.get(kind, key)?.id,
    findUnjudged({ stack }, later, snapshot) {
      const index = stacks.findIndex((one) => one.stack === stack);
      const verdicts = judged.report.changes.filter((change) => change.stack === stack.name);
      return beyondJudged(later, new MaasIndex(snapshot), { ...stacks[index], verdicts });
    },
  });
  if (after) confirmConverged(changes, after);
  if (leftUndone.length > 0) throw new UserError(leftUndone);
  return [...files];
}

/** A host that an interrupted run left commissioning or deploying can be judged only once it has finished. */
async function waitForEarlierRun(session: Session): Promise<void> {
  if (new Journal(session.project).all('host').length === 0) return;
  const busy = hostsLeftBusy(await session.compare());
  if (busy.length === 0) return;
  await waitForHosts(session, busy);
  session.limitRereads({ machines: byIds(busy) });
  session.dropSnapshot();
}

/** Plans, judges, asks, and applies exactly that. If the guard refuses any change, nothing is written to any MAAS. */
export function applyProject(project: Project, request: ApplyRequest): Promise<ApplyReport> {
  const options = { ...request, access: 'write', naming: namingFlag(request) } as const;
  return withSessions(project, options, async (sessions): Promise<ApplyReport> => {
    const plans = await inTurn(sessions, async (session) => {
      await waitForEarlierRun(session);
      return judgeProject(session, request);
    });
    const report = joinReports(plans.map((plan) => plan.report));
    if (report.result === 'refused') return { ...report, result: 'refused', files: [] };
    if (report.result === 'pending') await request.confirm(report);
    const files = await withProjectLock(project.dir, 'apply', () =>
      inTurn(sessions, async (session, index) => {
        const judged = plans[index];
        const isIdle = judged.report.result === 'unchanged';
        if (isIdle) session.limitRereads({ machines: [], keepsSettings: true });
        return carryOut(session, judged, isIdle ? judged.stacks : await confirmUnchanged(session, judged));
      }),
    );
    const result = report.result === 'pending' ? 'applied' : 'unchanged';
    return { ...report, result, files: [...new Set(files.flat())] };
  });
}
