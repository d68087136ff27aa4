import { baselineOf } from '../../engine/baseline';
import { causeOf } from '../../engine/cause';
import { differencesOf, type Comparison } from '../../engine/compare';
import { previewStack, type StackPlan } from '../../engine/plan-stack';
import { type Session, type OpenStack } from '../../engine/session';
import { plannedResources, takeOverPatch, type StatePatch } from '../../engine/state-patches';
import type { Verdict } from '../../guard';
import { blocked, verdict } from '../../guard/verdict';
import { compareEntries } from '../../model/diff';
import type { Entry } from '../../model/entry';
import { refText, type ObjectRef } from '../../model/object-ref';
import type { Stack } from '../../project/project';
import { TofuError } from '../../tofu';
import { Arrangement } from './arrange';
import { keepHandEdits } from './hand-edits';
import type { PlannedStack } from './operations';
import { blindValuePatches, failedUpdatePatches } from './state-values';

/** The provider fails a whole plan on an object that state holds and MAAS lacks. Gives those, or throws. */
function lostObjects(error: unknown, stack: string): Verdict[] {
  const diagnostics = error instanceof TofuError ? error.diagnostics : [];
  const isLost = diagnostics.every(({ address, summary }) => address && /404|not found/i.test(summary));
  if (diagnostics.length === 0 || !isLost) throw error;
  return diagnostics.map(({ address = '' }) => {
    const reason = blocked('lost', 'state holds it, and MAAS no longer has it', {
      remedy: `run maastf forget '${address}'`,
    });
    return verdict({ address, action: 'unknown', via: 'opentofu', reasons: [reason], edits: [], stack });
  });
}

/** Past this share of lost objects, the MAAS is likely another one. */
const MOST_LOST = 0.25;

const isEditOfCode = (comparison: Comparison, ref: ObjectRef): boolean =>
  differencesOf(comparison, ref).some((difference) => causeOf(comparison, difference) === 'code');

/**
 * Whether the objects that somebody deleted in MAAS can be left out of the plan, so that they do not hold up
 * edits to others. That takes OpenTofu's `-exclude`.
 */
export function canPlanAroundLost(comparison: Comparison, arrangements: readonly Arrangement[]): boolean {
  const obstacles = arrangements.flatMap((arrangement) => arrangement.obstacles);
  const lost = new Set(arrangements.flatMap((arrangement) => arrangement.lost.map(refText)));
  const baseline = baselineOf(comparison);
  const isAsAgreed = ({ kind, key }: ObjectRef): boolean => {
    const [base, ours]: (Entry | undefined)[] = [
      baseline?.get(kind, key),
      comparison.expected.get(kind, key),
    ];
    return !ours || (base !== undefined && compareEntries(ours, base, comparison.live, {}).length === 0);
  };
  return (
    obstacles.every(({ reasons }) => reasons.every(({ rule }) => rule === 'lost')) &&
    obstacles.length <= Math.max(1, comparison.stateIndex.resources.length * MOST_LOST) &&
    arrangements.every((arrangement) => arrangement.lost.every(isAsAgreed)) &&
    comparison.differences.some((one) => !lost.has(refText(one)) && causeOf(comparison, one) === 'code')
  );
}

/** `-exclude` also leaves out what depends on an excluded resource. None of that may have a change waiting. */
function leavesOutWork(
  comparison: Comparison,
  stack: Stack,
  arrangement: Arrangement,
  plan: StackPlan,
): boolean {
  const planned = new Set(
    plan.json.resource_changes?.flatMap(({ address, previous_address }) => [address, previous_address]),
  );
  const settled = new Set([
    ...arrangement.lost.map(({ address }) => address),
    ...arrangement.placement.handedOver,
    ...arrangement.placement.gone,
  ]);
  const isLeftOut = ({ address }: { address: string }): boolean =>
    !planned.has(address) && !settled.has(address);
  const orphans = comparison.stateIndex.instances(stack.name).filter(({ owner }) => owner === 'nobody');
  return (
    orphans.some(isLeftOut) ||
    stack.record.resources
      .filter(isLeftOut)
      .some(
        (resource) => !arrangement.placement.held.has(resource.address) || isEditOfCode(comparison, resource),
      )
  );
}

/** Has the private copy of a stack keep what was edited in MAAS. Gives the patches that state needs for that. */
export function configureHandEdits(
  comparison: Comparison,
  stack: OpenStack,
  arrangement: Arrangement,
  pushed: ReadonlySet<string>,
): StatePatch[] {
  const { configEdits, patches } = keepHandEdits(comparison, stack, arrangement, pushed);
  stack.workspace.edit((config) => configEdits.forEach((edit) => edit(config)));
  return patches;
}

/** OpenTofu's plan for a stack, as it will be once state is patched, or the reasons why there can be none. */
export async function preview(
  session: Session,
  comparison: Comparison,
  stack: OpenStack,
  arrangement: Arrangement,
  pushed: ReadonlySet<string>,
  targets?: readonly string[],
): Promise<Pick<PlannedStack, 'plan' | 'patches' | 'scope'> | Verdict[]> {
  stack.workspace.edit((config) => arrangement.configure(config));
  const forHandEdits = configureHandEdits(comparison, stack, arrangement, pushed);
  const owed = comparison.journal.all('stateValues').filter((debt) => debt.stack === stack.name);
  const patches: StatePatch[] = [
    ...owed.map(({ address, values }): StatePatch => ({ type: 'set', address, values })),
    ...blindValuePatches(comparison, stack, arrangement.placement),
    ...failedUpdatePatches(comparison, stack, arrangement.placement),
    ...arrangement.forgetting,
  ];
  const scope = { targets, excludes: arrangement.lost.map(({ address }) => address) };
  const plan = (): Promise<StackPlan> => previewStack(session, stack, [...patches, ...forHandEdits], scope);
  try {
    let last = await plan();
    if (arrangement.takeOvers.size > 0) {
      // The first plan would create these objects, and so shows what state must hold for them.
      const planned = plannedResources(last.json.planned_values);
      for (const [address, found] of arrangement.takeOvers) {
        const resource = planned.get(address);
        if (resource) patches.push(takeOverPatch(resource, comparison.live, found));
      }
      last = await plan();
    }
    const isIncomplete = scope.excludes.length > 0 && leavesOutWork(comparison, stack, arrangement, last);
    return isIncomplete ? arrangement.obstacles : { plan: last, patches, scope };
  } catch (error) {
    const wasAroundLost =
      scope.excludes.length > 0 && error instanceof TofuError && !session.options.signal?.aborted;
    return wasAroundLost ? arrangement.obstacles : lostObjects(error, stack.name);
  }
}
