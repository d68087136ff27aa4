import { UserError } from '../../model/problem';
import { some } from '../../model/some';
import type { Plan } from '../../tofu';
import type { Run } from '../execute';
import type { TofuOperation } from '../operations';
import { planStack } from '../plan-stack';
import { changesOf, writes } from '../planned-change';
import { beforeWritingMaas, payPutBack, readTarget } from './api';
import { watching } from './hosts';

/** A saved plan is good only for the state and the values that it was made on. A new one must stay within it. */
async function planAgain({ session, options, heldBack }: Run, operation: TofuOperation): Promise<Plan> {
  const { stack, scope } = operation;
  const excludes = [...(scope.excludes ?? []), ...(heldBack.get(stack.name) ?? [])];
  const { saved, json } = await planStack(session, stack.workspace, { ...scope, excludes });
  if (!options.findUnjudged) throw new Error('A plan cannot be applied without the guard');
  const unjudged = options.findUnjudged(operation, changesOf(json), await session.snapshot());
  if (unjudged.length === 0) return saved;
  throw new UserError({
    message: `the plan for ${some(unjudged)} is no longer the one that was judged`,
    remedy: 'it was not applied; run maastf apply again to judge it',
  });
}

export async function applyWithTofu(run: Run, operation: TofuOperation): Promise<void> {
  const { session, written } = run;
  const { stack, changes, saved, putBacks, watched } = operation;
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
