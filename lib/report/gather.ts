import { basename } from 'node:path';
import type { Comparison } from '../engine/compare';
import { driftOf, type Drift } from '../engine/drift';
import { type Session, withSession } from '../engine/session';
import { StateIndex } from '../engine/state-index';
import { readAddressReplies, type AddressReplies } from '../lookup/address-replies';
import { UserError } from '../model/problem';
import type { Project } from '../project/project';
import { judgeProject, type PlanReport } from '../workflows/apply/plan';

export interface GatherOptions {
  readonly plan: boolean;
  /** In an app with several MAAS, a stack of the one to report on. */
  readonly stack?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (message: string) => void;
}

/** All that a report tells of. It holds passwords: the page takes from it only what it names. */
export interface Survey {
  readonly name: string;
  readonly time: Date;
  readonly drift: Drift;
  readonly addresses: AddressReplies;
  readonly plan: PlanReport | 'skipped' | 'failed';
  /** What could not be done, and why. */
  readonly gaps: readonly Gap[];
}

export interface Gap {
  readonly message: string;
  readonly cause: string;
}

async function compareAndPlan(
  session: Session,
  { plan, signal }: GatherOptions,
): Promise<Pick<Survey, 'plan' | 'gaps'> & { comparison: Comparison }> {
  const { project } = session;
  const gaps: Gap[] = [];
  const noting =
    (message: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof UserError) || signal?.aborted) throw error;
      gaps.push({ message, cause: error.message.replaceAll(project.dir, '.') });
      return undefined;
    };
  const judged = plan
    ? await judgeProject(session, {}).catch(
        noting("The plan could not be made, so the guard's verdicts are missing."),
      )
    : undefined;
  if (judged) {
    if (judged.stacks.length < (await project.synth()).length) {
      gaps.push({
        message: 'The plan stopped at a blocked change, so other changes may be missing.',
        cause: "follow that change's advice, then make the report again",
      });
    }
    return { comparison: judged.comparison, plan: judged.report, gaps };
  }

  const stateIndex = await session
    .stateIndex()
    .catch(noting('State could not be read, so drift may not say which side changed.'));
  const comparison = await session.compare(async () => stateIndex ?? new StateIndex());
  return { comparison, plan: plan ? 'failed' : 'skipped', gaps };
}

/** Reads MAAS once, for drift and the plan alike, through a client that cannot write. */
export async function survey(whole: Project, options: GatherOptions): Promise<Survey> {
  const project = await whole.forStack(options.stack);
  const { settings } = await project.load();
  return withSession(project, { ...options, access: 'read' }, async (session) => {
    const { subnets } = await session.snapshot();
    const time = new Date();
    const addresses = await readAddressReplies(
      session.client,
      subnets.map(({ id }) => id),
    );
    const { comparison, ...rest } = await compareAndPlan(session, options);
    return {
      name: project.maasName ?? settings.name ?? basename(project.dir),
      time,
      addresses,
      drift: driftOf(comparison),
      ...rest,
    };
  });
}
