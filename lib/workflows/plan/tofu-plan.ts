import { startGateway, type MaasClient, type MaasSnapshot } from '../../maas';
import { nameOf } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { removeInstances, TofuError, type Plan, type Workspace } from '../../tofu';
import { inWorkspace } from '../../engine/state-index';
import { jsonPlan, type JsonPlan } from '../../guard';
import { blocked, verdict, type Verdict } from '../../guard/verdict';
import type { Project } from '../../project/project';
import type { Arrangement } from './arrange';
import type { OpenStack } from './stack';

export interface Planner {
  readonly client: MaasClient;
  readonly snapshot: MaasSnapshot;
  readonly expected: Estate;
  readonly onProgress?: (message: string) => void;
}

export interface ReadPlan {
  /** Absent when the plan was made on a copy of state, and so cannot be applied. */
  readonly saved?: Plan;
  readonly json: JsonPlan;
}

/** Plans through the gateway, so that the provider can only read, and sees what the guard sees. */
export async function planOn(
  planner: Planner,
  workspace: Workspace,
  targets?: readonly string[],
): Promise<Required<ReadPlan>> {
  const { client, snapshot, expected, onProgress } = planner;
  const blankTags = expected.all('tag').flatMap((tag) => (tag.attrs.exclusive ? [] : (nameOf(tag) ?? [])));
  const gateway = await startGateway(snapshot, client, { blankTags });
  try {
    onProgress?.(`Planning ${workspace.name}`);
    const saved = await workspace.plan({ provider: gateway, targets });
    return { saved, json: jsonPlan.parse(saved.json) };
  } finally {
    await gateway.close();
  }
}

/** The plan for a stack. Where state must lose instances first, it is made on a copy that has. */
export async function preview(
  planner: Planner,
  project: Project,
  stack: OpenStack,
  arrangement: Arrangement,
): Promise<ReadPlan> {
  stack.workspace.edit((config) => arrangement.configure(config));
  const forgotten = [...arrangement.dropped, ...arrangement.placement.handedOver];
  if (!stack.state || forgotten.length === 0) return planOn(planner, stack.workspace);

  const state = JSON.parse(JSON.stringify(stack.state)) as typeof stack.state;
  removeInstances(state, forgotten);
  return inWorkspace(project, stack, async (scratch) => {
    scratch.edit((config) => {
      arrangement.configure(config);
      config.terraform = {
        ...config.terraform,
        cloud: undefined,
        backend: { local: { path: 'preview.tfstate' } },
      };
    });
    await scratch.pushState(state);
    return { json: (await planOn(planner, scratch)).json };
  });
}

/** The provider fails a whole plan on an object that state holds and MAAS lacks. Gives those, or throws. */
export function lostObjects(error: unknown, stack: string): Verdict[] {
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
