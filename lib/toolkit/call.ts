import type { Listener } from '../engine/session';
import { UserError } from '../model/problem';
import { openProject, Project } from '../project/project';
import type { ToolkitOptions } from './options';

const STOPPED = { message: 'interrupted', remedy: 'run the same command again to finish' };

/** Runs a workflow on the project that the options name, with their events and their signal. */
export async function call<T>(
  { projectDir = '.', env = process.env, signal, onEvent }: ToolkitOptions,
  work: (project: Project, listener: Listener) => Promise<T>,
): Promise<T> {
  const listener: Listener = {
    signal,
    onProgress: (message) => onEvent?.({ type: 'progress', message }),
    onNotice: (message) => onEvent?.({ type: 'notice', message }),
    onStatus: (hostname, status) => onEvent?.({ type: 'status', hostname, status }),
  };
  try {
    signal?.throwIfAborted();
    return await work(openProject(projectDir, { ...env }), listener);
  } catch (error) {
    if (!signal?.aborted) throw error;
    // What failed while stopping, such as saving state, must still reach the user.
    throw Object.assign(new UserError(error instanceof UserError ? error.problems : STOPPED), {
      name: 'AbortError',
    });
  }
}

class Declined extends Error {}

/** Runs `work`, whose `confirm` asks `approve`. If the answer is no, the result is `declined` of the same plan. */
export async function withApproval<Plan, T>(
  approve: (plan: Plan) => boolean | Promise<boolean>,
  work: (confirm: (plan: Plan) => Promise<void>) => Promise<T>,
  declined: (plan: Plan) => T,
): Promise<T> {
  try {
    return await work(async (plan) => {
      if ((await approve(plan)) !== true) throw new Declined('declined', { cause: plan });
    });
  } catch (error) {
    if (error instanceof Declined) return declined(error.cause as Plan);
    throw error;
  }
}
