import { UserError } from '../../model/problem';
import { some } from '../../model/some';
import type { Plan } from '../../tofu';
import type { Run } from '../execute';
import type { TofuOperation } from '../operations';
import { planStack, type PlanScope } from '../plan-stack';
import { changesOf, writes } from '../planned-change';
import { beforeWritingMaas, payPutBack, readTarget } from './api';
import { watching } from './hosts';

/** An operation's scope, less the deployments that were held back and their hooks. */
function scopeLeft({ heldBack }: Run, { stack, scope }: TofuOperation): PlanScope {
  const addresses = heldBack.get(stack.name) ?? [];
  const deployments = stack.record.resources.filter(({ kind }) => kind === 'deployment');
  const keys = deployments.flatMap(({ address, key }) => (addresses.includes(address) ? key : []));
  const leftOut = deployments.flatMap(({ address, key }) => (keys.includes(key) ? address : []));
  return {
    targets: scope.targets?.filter((address) => !leftOut.includes(address)),
    excludes: [...(scope.excludes ?? []), ...addresses],
  };
}

/** Past this many, naming each change to OpenTofu saves little. */
const MOST_TARGETS = 50;

/** A whole stack need not be planned again for a few changes. Its outputs, though, are updated only by a whole plan. */
function scopeToPlanAgain(run: Run, operation: TofuOperation): PlanScope {
  const { stack, changes } = operation;
  const scope = scopeLeft(run, operation);
  const isPlain = !scope.targets && !scope.excludes?.length && !stack.workspace.config.output;
  if (!isPlain || changes.length === 0 || changes.length > MOST_TARGETS) return scope;
  // OpenTofu refuses a targeted plan that leaves out either end of a move.
  const moves = stack.workspace.config.moved?.flatMap(({ from, to }) => [from, to]) ?? [];
  return {
    targets: [...changes.flatMap(({ address, movedFrom }) => [address, movedFrom ?? []].flat()), ...moves],
  };
}

/** A saved plan is good only for the state and the values that it was made on. A new one must stay within it. */
async function planAgain(run: Run, operation: TofuOperation): Promise<Plan> {
  const { session, options } = run;
  const { saved, json } = await planStack(
    session,
    operation.stack.workspace,
    scopeToPlanAgain(run, operation),
  );
  if (!options.findUnjudged) throw new Error('A plan cannot be applied without the guard');
  const changes = changesOf(json);
  const heldBack = run.heldBack.get(operation.stack.name) ?? [];
  const unjudged = [
    ...options.findUnjudged(operation, changes, await session.snapshot()),
    // Another target may depend on one, and so bring it along.
    ...changes.filter(writes).flatMap(({ address }) => (heldBack.includes(address) ? address : [])),
  ];
  if (unjudged.length === 0) return saved;
  throw new UserError({
    message: `the plan for ${some(unjudged)} is no longer the one that was judged`,
    remedy: 'it was not applied; run maastf apply again to judge it',
  });
}

export async function applyWithTofu(run: Run, operation: TofuOperation): Promise<void> {
  const { session, written } = run;
  const { stack, changes, saved, putBacks, watched } = operation;
  // Without any target, OpenTofu would plan the whole stack.
  if (operation.scope.targets?.length && !scopeLeft(run, operation).targets?.length) return;
  const isStale = written.maas || written.states.has(stack.name);
  const plan = saved && !isStale ? saved : await planAgain(run, operation);
  const target = putBacks.size > 0 ? await readTarget(run) : undefined;

  // A deployment can keep OpenTofu busy for an hour, so an updated object is put right at once. The put-back
  // step that follows deals with new objects, and with a failure here.
  const repairs: Promise<void>[] = [];
  const repair = (address = ''): void => {
    const debt = putBacks.get(address);
    if (debt && target)
      repairs.push(payPutBack(run, target, debt, Object.keys(debt.values)).catch(() => undefined));
  };

  if (changes.some(writes)) beforeWritingMaas(run);
  written.states.add(stack.name);
  session.dropStates();
  const applying = stack.workspace.apply(plan, {
    provider: session.client.connection,
    onProgress: ({ type, message, address }) => {
      session.options.onProgress?.(message);
      if (type === 'apply_complete') repair(address);
    },
  });
  try {
    await watching(session.client, watched, session.options, applying);
  } finally {
    await Promise.all(repairs);
  }
}
