import { powerParameters } from '../model/power';
import { isSecretRef } from '../model/secret';
import type { Comparison } from './compare';
import { explain, unrecordedOf, type Finding } from './findings';

export interface Drift {
  readonly findings: readonly Finding[];
  /** How many findings the ignore list hid. */
  readonly ignored: number;
  /** How many machines have a BMC secret that is not at hand, and so was not compared. */
  readonly uncheckedSecrets: number;
  /** How many objects and values were not compared, because an earlier release wrote the project. */
  readonly unrecorded: number;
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
    unrecorded: unrecordedOf(comparison).length,
    comparison,
  };
}
