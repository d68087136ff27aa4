import type { Comparison } from '../../engine/compare';
import { compareConcerned } from '../../engine/concern';
import { execute } from '../../engine/execute';
import type { Host } from '../../engine/lifecycle-operations';
import type { Operation } from '../../engine/operations';
import { refuseDuringRestore } from '../../engine/restore-marks';
import { withSession, type Listener, type OpenStack, type Session } from '../../engine/session';
import { isBusy } from '../../engine/steps/hosts';
import { byIds } from '../../engine/unread';
import type { Verdict } from '../../guard';
import { judgeLifecycle, type LifecycleSubject } from '../../guard/lifecycle';
import type { RawMachine } from '../../maas';
import { UserError } from '../../model/problem';
import { some } from '../../model/some';
import { withProjectLock } from '../../project/lock';
import type { Project } from '../../project/project';
import { lifecycleConcern } from './concern';
import { chooseHosts, type Choice, type Chosen } from './hosts';

export interface LifecycleRequest extends Listener, Choice {
  readonly dryRun?: boolean;
  /** In an app with several MAAS, a stack of the one that is meant. */
  readonly stack?: string;
  /** Is shown the hosts and what they lose before anything is written, and throws unless the user agrees. */
  confirm(report: LifecycleReport): Promise<void>;
}

/** What a lifecycle command prints under `--json`. It holds no secret. */
export interface LifecycleReport {
  readonly result: 'unchanged' | 'pending' | 'refused' | 'done';
  /** One for each host. */
  readonly changes: readonly (Verdict & { readonly allowed: boolean })[];
  /** The hosts that were chosen and are left alone, and what the user must still do. */
  readonly remarks: readonly string[];
  readonly files: readonly string[];
}

export interface LifecyclePlan extends LifecycleSubject {
  readonly operations: readonly Operation[];
  readonly remarks: readonly string[];
}

export interface Context {
  readonly session: Session;
  readonly comparison: Comparison;
  readonly stacks: readonly OpenStack[];
  readonly chosen: readonly Chosen[];
}

/** A question can stay open for hours, in which a host may have been locked, or given to somebody else. */
async function confirmAsJudged({ session, chosen }: Context, hosts: readonly Host[]): Promise<void> {
  const stateOf = (raw?: RawMachine): string => [raw?.status_name, raw?.locked, raw?.owner].join();
  const changed: string[] = [];
  for (const { host, raw } of chosen.filter((one) => one.raw && hosts.includes(one.host))) {
    const [now] = await session.client.get<RawMachine[]>(`machines/?id=${host.id}`);
    if (stateOf(now) !== stateOf(raw) && !isBusy(raw?.status_name)) changed.push(host.hostname);
  }
  if (changed.length > 0)
    throw new UserError({
      message: `${some(changed)} changed since it was listed`,
      remedy: 'nothing was done; run the command again',
    });
}

/** Lists a command's operations, has the guard rate them, asks, and carries them out. One blocked host refuses all. */
export async function runLifecycle(
  project: Project,
  request: LifecycleRequest,
  command: LifecycleSubject['command'],
  list: (context: Context) => Promise<Omit<LifecyclePlan, 'command'>>,
): Promise<LifecycleReport> {
  await (await project.forStack(request.stack)).load();
  return withSession(project, { ...request, access: request.dryRun ? 'read' : 'write' }, async (session) => {
    const stacks = await session.stacks();
    const comparison = await compareConcerned(session, lifecycleConcern(request));
    refuseDuringRestore(comparison.snapshot);
    const chosen = chooseHosts(comparison, stacks, request, command === 'reinstall' ? 'reinstall' : 'erase');
    const context = { session, comparison, stacks, chosen };
    const plan = { ...(await list(context)), command };
    const changes = judgeLifecycle(comparison, plan).map((one) => ({ ...one, allowed: !one.blocked }));
    const result = changes.some(({ blocked }) => blocked)
      ? 'refused'
      : changes.length > 0
        ? 'pending'
        : 'unchanged';
    const report = { result, changes, remarks: plan.remarks, files: [] } as const;
    if (result !== 'pending' || request.dryRun) return report;
    await request.confirm(report);
    const { files, overruled } = await withProjectLock(project.dir, command, async () => {
      await confirmAsJudged(context, plan.hosts);
      session.limitRereads({ machines: byIds(plan.hosts.map(({ id }) => id)), keepsSettings: true });
      return execute(session, [{ op: 'scaffold', cdktf: false }, ...plan.operations], { command });
    });
    const remarks = overruled.map((edit) => {
      if (edit.op === 'set')
        return `Change ${edit.attribute} of ${edit.kind} ${edit.key} in your code, which maastf could not edit.`;
      const { kind, key } = edit.op === 'add' ? edit.entry : edit;
      return `Take ${kind} ${key} out of your code, which maastf could not edit.`;
    });
    return { ...report, result: 'done', remarks: [...plan.remarks, ...remarks], files: [...files] };
  });
}
