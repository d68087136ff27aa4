import { chooseFrom, suggest, UserError } from '../model/problem';
import { shown } from '../model/values';
import {
  diffStates,
  GitLabVersions,
  instancesOf,
  openWorkspace,
  planMigration,
  removeInstances,
  withWorkspace,
  type Migration,
  type ServerVersion,
  type StateBackup,
  type State,
  type StateChange,
  type Workspace,
  type WorkspaceOptions,
} from '../tofu';
import type { Project } from '../project/project';

export interface StackHistory {
  readonly stack: string;
  readonly backend: string;
  readonly current: { readonly serial: number; readonly lineage: string; readonly resources: number } | null;
  readonly snapshots: readonly StateBackup[];
  /** With GitLab's backend. */
  readonly serverVersions?: readonly ServerVersion[];
}

/** What a command did to one stack's state. */
export interface StateEdit {
  readonly stack: string;
  readonly changes: readonly StateChange[];
  /** The snapshot that undoes it. */
  readonly snapshot?: number;
}

/** Shows what is about to happen, and throws unless the user agrees. */
export type Confirm<T> = (preview: T) => Promise<void>;

/** The named stack, or all of them. */
async function stacksOf(project: Project, name?: string): Promise<WorkspaceOptions[]> {
  const stacks = await project.synth();
  const chosen = stacks.filter((stack) => name === undefined || stack.name === name);
  if (name !== undefined && chosen.length === 0) {
    const remedy = chooseFrom(
      name,
      stacks.map((stack) => stack.name),
    );
    throw new UserError({ message: `there is no stack ${shown(name)}`, remedy });
  }
  const variables = project.secrets();
  return chosen.map((stack) => ({ projectDir: project.dir, stack, env: project.env, variables }));
}

async function inStack<T>(
  project: Project,
  name: string | undefined,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const stacks = await stacksOf(project, name);
  if (stacks.length === 1) return withWorkspace(stacks[0], work);
  throw new UserError({
    message: 'this project has several stacks, each with its own state',
    remedy: `pass --stack with one of ${stacks.map(({ stack }) => stack.name).join(', ')}`,
  });
}

/** A version is `current`, a snapshot's number, or `gitlab:SERIAL`. */
async function readVersion(
  project: Project,
  workspace: Workspace,
  version: string,
): Promise<State | undefined> {
  if (version.toLowerCase() === 'current') return workspace.readState();
  if (/^\d+$/.test(version)) return workspace.history.read(Number(version));
  const serial = /^gitlab:(\d+)$/i.exec(version)?.[1];
  const server = GitLabVersions.of(workspace.config, project.env);
  const stored = serial === undefined ? undefined : await server?.read(Number(serial));
  if (stored) return workspace.cipher.open(stored);
  throw new UserError({
    message: `stack ${workspace.name} has no version ${shown(version)}`,
    remedy: 'name one as the first column of `maastf state list` does',
  });
}

export async function listHistory(project: Project, stack?: string): Promise<StackHistory[]> {
  const histories: StackHistory[] = [];
  for (const options of await stacksOf(project, stack)) {
    await withWorkspace(options, async (workspace) => {
      const state = await workspace.readState();
      histories.push({
        stack: workspace.name,
        backend: workspace.backend,
        current: state
          ? { serial: state.serial, lineage: state.lineage, resources: instancesOf(state).size }
          : null,
        snapshots: workspace.history.list(),
        serverVersions: state && (await GitLabVersions.of(workspace.config, project.env)?.list(state.serial)),
      });
    });
  }
  return histories;
}

export function diffVersions(
  project: Project,
  stack: string | undefined,
  from: string,
  to: string,
): Promise<StateEdit> {
  return inStack(project, stack, async (workspace) => ({
    stack: workspace.name,
    changes: diffStates(
      await readVersion(project, workspace, from),
      await readVersion(project, workspace, to),
    ),
  }));
}

/** The serial is that of the state which was shown, plus one, so the push fails if another run wrote meanwhile. */
async function replaceState(
  workspace: Workspace,
  current: State | undefined,
  next: State,
  reason: string,
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  const edit = { stack: workspace.name, changes: diffStates(current, next) };
  if (edit.changes.length === 0) return edit;
  await confirm(edit);
  const snapshot = current && (await workspace.history.save(current, reason));
  await workspace.pushState({ ...next, serial: (current ?? next).serial + 1 });
  return { ...edit, snapshot: snapshot?.number };
}

export function rollBack(
  project: Project,
  stack: string | undefined,
  version: string,
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  return inStack(project, stack, async (workspace) => {
    const wanted = await readVersion(project, workspace, version);
    const current = await workspace.readState();
    if (!wanted) return { stack: workspace.name, changes: [] };
    if (current && current.lineage !== wanted.lineage) {
      throw new UserError({
        message: `version ${version} is of another lineage (${wanted.lineage}) than the current state (${current.lineage})`,
        remedy: 'its ids may mean other objects now, so choose a later version',
      });
    }
    return replaceState(workspace, current, wanted, `state rollback ${version}`, confirm);
  });
}

export function removeFromState(
  project: Project,
  stack: string | undefined,
  addresses: readonly string[],
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  return inStack(project, stack, async (workspace) => {
    const current = await workspace.readState();
    const held = [...instancesOf(current).keys()];
    const known = new Set(held.flatMap((address) => [address, address.replace(/\[.*\]$/, '')]));
    const problems = addresses
      .filter((address) => !known.has(address))
      .map((address) => {
        const meant = suggest(address, held);
        const remedy = meant ? `did you mean '${meant}'?` : 'write its Terraform address, in single quotes';
        return { message: `${address} is not in the state of stack ${workspace.name}`, remedy };
      });
    if (!current || problems.length > 0) throw new UserError(problems);
    const next = JSON.parse(JSON.stringify(current)) as State;
    removeInstances(next, addresses);
    return replaceState(workspace, current, next, 'state rm', confirm);
  });
}

export function unlockState(
  project: Project,
  stack: string | undefined,
  id: string,
  confirm: Confirm<string>,
): Promise<string> {
  return inStack(project, stack, async (workspace) => {
    await confirm(workspace.name);
    await workspace.unlock(id);
    return workspace.name;
  });
}

/** Brings every stack's state to the backend, the encryption and the split that the settings ask for. */
export async function migrateState(
  project: Project,
  confirm: Confirm<readonly Migration[]>,
): Promise<Migration[]> {
  const workspaces = await Promise.all((await stacksOf(project)).map(openWorkspace));
  try {
    const steps = await planMigration(workspaces);
    if (steps.length > 0) await confirm(steps);
    for (const step of steps) await step.run();
    return steps;
  } finally {
    for (const workspace of workspaces) workspace.close();
  }
}
