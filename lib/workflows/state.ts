import { eachMaas } from '../engine/each-maas';
import { execute } from '../engine/execute';
import { objectNames, parseNames } from '../engine/names';
import type { ReplaceStateOperation } from '../engine/operations';
import { type Session, withSession, type OpenStack } from '../engine/session';
import { suggest, UserError, type Problem } from '../model/problem';
import { shown } from '../model/values';
import type { Project } from '../project/project';
import {
  diffStates,
  GitLabVersions,
  instancesOf,
  planMigration,
  removeInstances,
  type Migration,
  type ServerVersion,
  type State,
  type StateBackup,
  type StateChange,
  type Workspace,
} from '../tofu';
import { resourceAddress } from '../tofu/state';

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

async function inStack<T>(
  project: Project,
  name: string | undefined,
  work: (workspace: Workspace, session: Session, stack: OpenStack) => Promise<T>,
): Promise<T> {
  const names = (await project.synth()).map((stack) => stack.name);
  if (name === undefined && names.length > 1) {
    throw new UserError({
      message: 'this project has several stacks, each with its own state',
      remedy: `pass --stack with one of ${names.join(', ')}`,
    });
  }
  return withSession(project, { access: 'none', stack: name }, async (session) => {
    const [stack] = await session.chooseStacks(name);
    return work(stack.workspace, session, stack);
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
  const all = await eachMaas(project, { access: 'none', stack }, async (session) => {
    const histories: StackHistory[] = [];
    for (const { workspace } of await session.chooseStacks(stack)) {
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
    }
    return histories;
  });
  return all.flat();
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

async function replaceState(
  session: Session,
  operation: ReplaceStateOperation,
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  const { stack, current, next } = operation;
  const edit = { stack: stack.name, changes: diffStates(current, next) };
  if (edit.changes.length === 0) return edit;
  await confirm(edit);
  const { backups } = await execute(session, [operation], { command: 'state' });
  return { ...edit, snapshot: backups.at(0)?.number };
}

export function rollBack(
  project: Project,
  stack: string | undefined,
  version: string,
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  return inStack(project, stack, async (workspace, session, open) => {
    const wanted = await readVersion(project, workspace, version);
    const current = await workspace.readState();
    if (!wanted) return { stack: workspace.name, changes: [] };
    if (current && current.lineage !== wanted.lineage) {
      throw new UserError({
        message: `version ${version} is of another lineage (${wanted.lineage}) than the current state (${current.lineage})`,
        remedy: 'its ids may mean other objects now, so choose a later version',
      });
    }
    const reason = `state rollback ${version}`;
    return replaceState(session, { op: 'replaceState', stack: open, current, next: wanted, reason }, confirm);
  });
}

/** `names` are objects, or the addresses of whole resources. */
export function removeFromState(
  project: Project,
  stack: string | undefined,
  names: readonly string[],
  confirm: Confirm<StateEdit>,
): Promise<StateEdit> {
  return inStack(project, stack, async (_, session, open) => {
    const current = await session.stateOf(open);
    const stateIndex = await session.stateIndex([open]);
    const instances = stateIndex.instances();
    const held = instances.map(({ address }) => address);
    const exact = new Set(instances.flatMap(({ address, resource }) => [address, resourceAddress(resource)]));
    const objects = objectNames([(await session.project.load()).expected], stateIndex);
    const problems: Problem[] = [];
    const addresses = names.flatMap((name) => {
      if (exact.has(name)) return name;
      const [object] = objects.matches(name).length > 0 ? parseNames(objects, [name]) : [];
      const found = instances.filter(({ address, movedTo }) =>
        object?.addresses.some((one) => one === address || one === movedTo),
      );
      if (found.length > 0) return found.map(({ address }) => address);
      const meant = suggest(name, held);
      const remedy = meant
        ? `did you mean '${meant}'?`
        : 'write its key, or its Terraform address in single quotes';
      problems.push({ message: `${name} is not in the state of stack ${open.name}`, remedy });
      return [];
    });
    if (!current || problems.length > 0) throw new UserError(problems);
    const next = JSON.parse(JSON.stringify(current)) as State;
    removeInstances(next, addresses);
    return replaceState(
      session,
      { op: 'replaceState', stack: open, current, next, reason: 'state rm' },
      confirm,
    );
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

/** Brings every stack's state to the backend, the encryption and the split that the settings ask for. `stack` picks a MAAS. */
export async function migrateState(
  project: Project,
  confirm: Confirm<readonly Migration[]>,
  stack?: string,
): Promise<Migration[]> {
  const all = await eachMaas(project, { access: 'none', stack }, async (session) => {
    const steps = await planMigration((await session.stacks()).map(({ workspace }) => workspace));
    if (steps.length === 0) return steps;
    await confirm(steps);
    await execute(
      session,
      steps.map((migration) => ({ op: 'migrateState', migration })),
      { command: 'state' },
    );
    return steps;
  });
  return all.flat();
}
