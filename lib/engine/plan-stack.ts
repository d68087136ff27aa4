import { Workspace, type Plan, type State } from '../tofu';
import { jsonPlan, type JsonPlan } from './planned-change';
import { type Session, type OpenStack } from './session';
import { emptyState, patchState, type StatePatch } from './state-patches';

/** The part of a stack that a plan covers. With `targets`, `excludes` is not used. */
export interface PlanScope {
  readonly targets?: readonly string[];
  readonly excludes?: readonly string[];
}

export interface StackPlan {
  /** Absent when the plan was made on a copy of state, and so cannot be applied. */
  readonly saved?: Plan;
  readonly json: JsonPlan;
}

/** Plans through the gateway, so that the provider can only read, and sees what the guard sees. */
export function planStack(
  session: Session,
  workspace: Workspace,
  scope: PlanScope = {},
): Promise<Required<StackPlan>> {
  return session.withGateway(async (provider) => {
    session.options.onProgress?.(`Planning ${workspace.name}`);
    const { targets, excludes } = scope;
    const saved = await workspace.plan({ provider, ...(targets ? { targets } : { excludes }) });
    return { saved, json: jsonPlan.parse(saved.json) };
  });
}

/** The plan that a stack would have once its state is patched. State itself is left as it is. */
export async function previewStack(
  session: Session,
  stack: OpenStack,
  patches: readonly StatePatch[],
  scope: PlanScope,
): Promise<StackPlan> {
  if (patches.length === 0) return planStack(session, stack.workspace, scope);
  const state = JSON.parse(JSON.stringify((await session.stateOf(stack)) ?? emptyState())) as State;
  patchState(state, patches);
  return session.inCopyOf(stack, async (copy) => {
    copy.edit((config) => {
      Object.assign(config, stack.workspace.config);
      config.terraform = {
        ...config.terraform,
        cloud: undefined,
        backend: { local: { path: 'preview.tfstate' } },
      };
    });
    await copy.pushState(state);
    return { json: (await planStack(session, copy, scope)).json };
  });
}
