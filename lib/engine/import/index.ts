import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { refText, type ObjectRef } from '../../model/object-ref';
import type { Stack } from '../../project/project';
import type { FileEdit } from '../../project/record';
import { TofuError } from '../../tofu';
import { differencesOf, type Comparison } from '../compare';
import type { Run } from '../execute';
import { jsonPlan } from '../planned-change';
import { plannedResources, storePatches, takeOverPatch } from '../state-patches';
import { record } from '../steps/files';
import { importStack, proveStack, type ImportContext, type Pending, type Refusal } from './stack';

export interface ImportOptions {
  /**
   * - `adopt`: an object that does not come in clean is marked `existing`, so that plans work.
   * - `refresh`: an instance whose values in state are out of date is imported again.
   */
  readonly mode: 'adopt' | 'refresh';
  /** What MAAS holds, under the project's keys. @default - from a new comparison */
  readonly live?: Estate;
  /** The objects that go into state although the provider cannot import them, if a plan would create them. */
  readonly takeOver: readonly ObjectRef[];
  /** @default - all stacks */
  readonly stack?: string;
  /** The objects to import and to plan, by `refText`. @default - all */
  readonly only?: ReadonlySet<string>;
}

export interface Imports {
  /** The addresses that this run put into state. */
  readonly imported: readonly string[];
  /** `recorded` says that the inventory now keeps the object without a resource, so that plans work. */
  readonly refused: readonly (Omit<Refusal, 'inState'> & { readonly recorded: boolean })[];
  /** What a plan still holds. None means "No changes". Absent if no plan can be made. */
  readonly pending?: readonly Pending[];
}

/** The edit that takes an object's resource away, where that is safe and `editable` holds the object. */
function withdrawal(editable: Estate | undefined, { kind, key, inState }: Refusal): FileEdit | undefined {
  if (inState || !editable) return undefined;
  if (editable.get(kind, key)) return { op: 'set', kind, key, attribute: 'existing', value: true };
  const machine = kind === 'deployment' ? editable.get('machine', key)?.attrs : undefined;
  if (!machine || machine.deploy) return undefined;
  const value = machine.manage?.filter((aspect) => aspect !== 'os');
  return { op: 'set', kind: 'machine', key, attribute: 'manage', value };
}

/** Planned changes to objects on which code and MAAS agree, as a DNS record has once its domain is renamed. */
function outOfDate(comparison: Comparison, stack: Stack, pending: readonly Pending[]): string[] {
  const changing = new Set(
    pending
      .filter(({ actions }) => actions.includes('update') || actions.length > 1)
      .map(({ address }) => address),
  );
  return stack.record.resources.flatMap((resource) => {
    const { address, kind, importId } = resource;
    const canGoStale =
      kind === 'tag' || (kind !== 'machine' && Object.values(KINDS[kind].fields).some(({ blind }) => blind));
    const isAgreed = differencesOf(comparison, resource).length === 0;
    return changing.has(address) && importId !== undefined && canGoStale && isAgreed ? address : [];
  });
}

/** Puts into state the objects of `wanted` that a plan would create. Gives their addresses. */
async function takeOver(
  { session, provider, live }: ImportContext,
  stack: Stack,
  wanted: readonly ObjectRef[],
  pending: readonly Pending[],
): Promise<string[]> {
  const chosen = new Set(wanted.map(refText));
  const creates = new Set(
    pending.flatMap(({ address, actions }) => (actions.join() === 'create' ? address : [])),
  );
  const resources = stack.record.resources.filter(
    (resource) =>
      creates.has(resource.address) && chosen.has(refText(resource)) && live.get(resource.kind, resource.key),
  );
  const targets = resources.map(({ address }) => address);
  if (targets.length === 0) return [];
  await session.inCopyOf(stack, async (workspace) => {
    const { json } = await workspace.plan({ provider, refresh: false, targets });
    const planned = plannedResources(jsonPlan.parse(json).planned_values);
    const patches = resources.flatMap(({ address, kind, key }) => {
      const [resource, found] = [planned.get(address), live.get(kind, key)];
      return resource && found ? takeOverPatch(resource, live, found) : [];
    });
    await storePatches(workspace, patches, 'import');
  });
  return targets;
}

/** Plans a stack, puts right what that shows to be missing or out of date in state, and gives what is left. */
async function settleStack(
  context: ImportContext,
  stack: Stack,
  { refusals, imported }: { readonly refusals: readonly Refusal[]; readonly imported: Set<string> },
  options: ImportOptions,
  comparison: Comparison | undefined,
): Promise<readonly Pending[]> {
  const pending = await proveStack(context, stack, refusals, [...imported]);
  const stale = comparison ? outOfDate(comparison, stack, pending) : [];
  if (stale.length > 0) {
    await context.session.inCopyOf(stack, (workspace) => workspace.stateRm(stale, 'pull'));
    for (const address of (await importStack(context, stack)).imported) imported.add(address);
  }
  const taken = await takeOver(context, stack, options.takeOver, pending);
  for (const address of taken) imported.add(address);
  return stale.length + taken.length > 0 ? proveStack(context, stack, refusals) : pending;
}

/** An object that is gone from MAAS fails every plan until it is pulled too, or leaves the app. */
function isExpectedFailure(error: unknown, comparison: Comparison | undefined): boolean {
  const lacksObjects = comparison?.differences.some(
    ({ type, attribute }) => type === 'missing' || attribute === 'id',
  );
  return (
    lacksObjects === true && error instanceof TofuError && !/^interrupted/.test(error.diagnostics[0]?.summary)
  );
}

export async function importAndProve(run: Run, options: ImportOptions): Promise<void> {
  const { session } = run;
  const { project } = session;
  const comparison = options.mode === 'refresh' ? await session.compare() : undefined;
  const live = options.live ?? (comparison ?? (await session.compare())).live;
  session.dropStates();
  await session.withGateway(async (provider) => {
    const context = { session, provider, live, only: options.only };
    const imported = new Map<string, Set<string>>();
    const refusals: Refusal[] = [];
    session.options.onProgress?.('Synthesizing');
    const chosen = async (): Promise<Stack[]> =>
      (await project.synth()).filter(({ name }) => name === (options.stack ?? name));
    for (const stack of await chosen()) {
      const outcome = await importStack(context, stack);
      imported.set(stack.name, new Set(outcome.imported));
      outcome.refusals.forEach((refusal) => refusals.push(refusal));
    }
    if (options.mode === 'adopt') {
      const { declared, inventory } = await project.load();
      const editable = project.isGenerated ? declared : inventory?.estate;
      const edits = refusals.flatMap((one) => withdrawal(editable, one) ?? []);
      await record(run, { edits, inCode: project.isGenerated });
    }

    const stacks = await chosen();
    const pending: (readonly Pending[] | undefined)[] = [];
    for (const stack of stacks) {
      const outcome = { refusals, imported: imported.get(stack.name) ?? new Set<string>() };
      try {
        pending.push(await settleStack(context, stack, outcome, options, comparison));
      } catch (error) {
        if (!isExpectedFailure(error, comparison)) throw error;
        pending.push(undefined);
      }
    }
    const managed = new Set(stacks.flatMap((stack) => stack.record.resources.map(refText)));
    run.results.imports = {
      imported: [...imported.values()].flatMap((addresses) => [...addresses]),
      refused: refusals.map(({ inState: _inState, ...refusal }) => ({
        ...refusal,
        recorded: !managed.has(refText(refusal)),
      })),
      pending: pending.includes(undefined) ? undefined : pending.flatMap((changes = []) => changes),
    };
  });
}
