import { resolve } from 'node:path';
import type { Finding } from '../engine/findings';
import type { Blame } from '../lookup/blame';
import type { Adoption } from '../workflows/adopt';
import type { Discovery } from '../workflows/adopt/discover';
import { readChoices } from '../workflows/adopt/scope';
import type { ApplyReport, PlanReport } from '../workflows/apply';
import type { Pulled } from '../workflows/pull';
import type { Restoration, RestoreCheck, RestorePlan } from '../workflows/restore';
import { call, withApproval } from './call';
import type {
  AdoptOptions,
  ApplyOptions,
  DiscoverOptions,
  DriftOptions,
  PlanOptions,
  PullOptions,
  RestoreCheckOptions,
  RestoreOptions,
} from './options';

// Each function loads its workflow on first use, so that one command does not pay for the others.

function choicesOf({
  pools,
  zones,
  tags,
  hostnames,
  kinds,
  manage,
}: DiscoverOptions): ReturnType<typeof readChoices> {
  return readChoices({ pools, zones, tags, hostnames, kinds, manage });
}

/** Writes an inventory or an app from MAAS, or adds what is new to it. It never writes to MAAS. */
export function discover(options: DiscoverOptions = {}): Promise<Discovery> {
  const workflow = require('../workflows/adopt/discover') as typeof import('../workflows/adopt/discover');
  const { stack, saveSecrets, language } = options;
  return call(options, (project, listener) =>
    workflow.discover(project, { stack, saveSecrets, language, ...choicesOf(options), ...listener }),
  );
}

/** Imports what the project declares, or else what MAAS holds, into state. It never writes to MAAS. */
export function adopt(options: AdoptOptions = {}): Promise<Adoption> {
  const workflow = require('../workflows/adopt') as typeof import('../workflows/adopt');
  const { stack, saveSecrets, language, rebind } = options;
  return call(options, (project, listener) => {
    const fromState = options.fromState && resolve(project.dir, options.fromState);
    return workflow.adopt(project, {
      stack,
      saveSecrets,
      language,
      rebind,
      fromState,
      ...choicesOf(options),
      ...listener,
    });
  });
}

export interface DriftReport {
  /** `blame` is there if it was asked for. */
  readonly findings: readonly (Finding & { readonly blame?: readonly Blame[] })[];
  /** How many findings the ignore list hid. */
  readonly ignored: number;
  /** How many machines have a BMC secret that is not at hand, and so was not compared. */
  readonly uncheckedSecrets: number;
  /** How many values this release can record and the project has not recorded yet. `pull` adds them. */
  readonly unrecorded: number;
  /** How many machines MAAS's access rules hide from the API key. */
  readonly hiddenMachines: number;
}

/** Compares code, state and MAAS. It writes nothing. */
export function drift(options: DriftOptions = {}): Promise<DriftReport> {
  const { findDrift } = require('../workflows/drift') as typeof import('../workflows/drift');
  return call(options, async (project, listener) => {
    const { findings, ignored, uncheckedSecrets, unrecorded, perMaas } = await findDrift(project, {
      stack: options.stack,
      ...listener,
    });
    const hidden = perMaas.flatMap(({ comparison }) =>
      comparison.facts.leftOut.filter(({ isHidden }) => isHidden),
    );
    const counts = { ignored, uncheckedSecrets, unrecorded, hiddenMachines: hidden.length };
    if (!options.blame) return { findings, ...counts };
    const blames = await (require('../lookup/blame') as typeof import('../lookup/blame')).blame(perMaas);
    return {
      findings: findings.map((one) => ({ ...one, blame: blames.get(one) })),
      ...counts,
    };
  });
}

/** Takes MAAS's side of a drift into the code and state. It never writes to MAAS. */
export function pull(options: PullOptions = {}): Promise<Pulled> {
  const workflow = require('../workflows/pull') as typeof import('../workflows/pull');
  return call(options, (project, listener) => workflow.pull(project, { ...options, ...listener }));
}

/** Says what `apply` would do, and what each change does to which server. It writes nothing. */
export function plan(options: PlanOptions = {}): Promise<PlanReport> {
  const { planFromJson, planProject } = require('../workflows/apply') as typeof import('../workflows/apply');
  return call(options, (project, listener) =>
    options.fromJson === undefined
      ? planProject(project, { ...options, ...listener })
      : planFromJson(resolve(project.dir, options.fromJson), project.env, { ...options, ...listener }),
  );
}

/** What `apply` did. With `declined`, `approve` said no and nothing was written. */
export interface ApplyResult extends Omit<ApplyReport, 'result'> {
  readonly result: ApplyReport['result'] | 'declined';
}

/** Plans, has the guard judge the plan, asks `approve`, and applies exactly that plan. */
export function apply(options: ApplyOptions): Promise<ApplyResult> {
  const { applyProject } = require('../workflows/apply') as typeof import('../workflows/apply');
  return call(options, (project, listener) =>
    withApproval<PlanReport, ApplyResult>(
      (report) => options.approve(report),
      (confirm) => applyProject(project, { ...options, ...listener, confirm }),
      (report) => ({ ...report, result: 'declined', files: [] }),
    ),
  );
}

/** Says what a restore would lose, and which secrets it lacks. It needs no MAAS. */
export function checkRestore(options: RestoreCheckOptions = {}): Promise<RestoreCheck> {
  const workflow = require('../workflows/restore') as typeof import('../workflows/restore');
  return call(options, (project) => workflow.checkRestore(project, options));
}

/** Refills a new MAAS from the project. If `approve` says no, the outcome is `planned`, as after a dry run. */
export function restore(options: RestoreOptions): Promise<Restoration> {
  const workflow = require('../workflows/restore') as typeof import('../workflows/restore');
  return call(options, (project, listener) =>
    withApproval<RestorePlan, Restoration>(
      (planned) => options.approve(planned),
      (confirm) => workflow.restore(project, { ...options, ...listener, confirm }),
      (planned) => ({ ...planned, outcome: 'planned' }),
    ),
  );
}
