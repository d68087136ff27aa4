import { compareConcerned } from '../engine/concern';
import { driftOf, type Drift } from '../engine/drift';
import { eachMaas, labelled } from '../engine/each-maas';
import type { Listener, Session } from '../engine/session';
import { stackFinder } from '../engine/stack-owners';
import type { Project } from '../project/project';

export interface DriftOptions extends Listener {
  /** @default - all stacks, of every MAAS */
  readonly stack?: string;
}

/** The drift of every MAAS together. Its `comparison` is that of the first. */
export interface ProjectDrift extends Drift {
  readonly perMaas: readonly Drift[];
}

async function driftIn(session: Session): Promise<Drift> {
  const { project, options } = session;
  const comparison = await compareConcerned(session, undefined, () => session.quickStateIndex());
  session.noteMissingState(comparison.stateIndex);
  const drift = driftOf(comparison);
  if (options.stack === undefined && !project.isOneOfSeveral) return drift;
  const stackOf = stackFinder(comparison, await project.synth());
  const findings = drift.findings
    .map((finding) => ({ ...finding, stack: stackOf(finding) }))
    .filter(({ stack }) => stack === (options.stack ?? stack));
  return { ...drift, findings: labelled(project, findings) };
}

/** Compares code, state and MAAS. It needs no plan, and can only read. */
export async function findDrift(project: Project, options: DriftOptions = {}): Promise<ProjectDrift> {
  const perMaas = await eachMaas(project, { ...options, access: 'read' }, driftIn);
  const total = perMaas.reduce((all, one) => ({
    ...all,
    findings: [...all.findings, ...one.findings],
    ignored: all.ignored + one.ignored,
    uncheckedSecrets: all.uncheckedSecrets + one.uncheckedSecrets,
  }));
  return { ...total, perMaas };
}
