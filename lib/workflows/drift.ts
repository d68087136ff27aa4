import { isSecretRef } from '../model/secret';
import { powerParameters } from '../model/power';
import type { Project } from '../project/project';
import { compareWithMaas, type Comparison } from '../engine/compare';
import { explain, type Finding } from '../engine/findings';
import { StateIndex } from '../engine/state-index';
import { withProjectClient } from '../engine/client';

export type { Cause } from '../engine/cause';
export { compareWith, compareWithMaas, type Comparison } from '../engine/compare';
export { explain, isReleased, type Explained, type Finding } from '../engine/findings';
export { StateIndex } from '../engine/state-index';

export interface Drift {
  readonly findings: readonly Finding[];
  /** How many findings the ignore list hid. */
  readonly ignored: number;
  /** How many machines have a BMC secret that is not at hand, and so was not compared. */
  readonly uncheckedSecrets: number;
  readonly comparison: Comparison;
}

export function driftOf(comparison: Comparison): Drift {
  const explained = explain(comparison);
  const findings = explained.filter(({ ignored }) => !ignored).map(({ finding }) => finding);
  const isUnchecked = (value: unknown): boolean =>
    isSecretRef(value) && !comparison.facts.savedSecrets?.has(value.variable);
  const unchecked = comparison.expected
    .all('machine')
    .filter(({ attrs: { power } }) => power && Object.values(powerParameters(power)).some(isUnchecked));
  return {
    findings,
    ignored: explained.length - findings.length,
    uncheckedSecrets: unchecked.length,
    comparison,
  };
}

/** Compares code, state and MAAS. It needs no plan, and can only read. */
export async function findDrift(project: Project, onProgress?: (message: string) => void): Promise<Drift> {
  // A folder that is no project is told so before anything is asked of MAAS.
  if (project.type === 'empty') await project.load();
  return withProjectClient(project, true, async (client) =>
    driftOf(await compareWithMaas(project, client, onProgress, StateIndex.glance)),
  );
}
