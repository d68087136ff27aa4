import { readFileSync } from 'node:fs';
import { readSnapshot, settingsIn, withClient, type MaasClient, type MaasSnapshot } from '../../maas';
import type { Entry } from '../../model/entry';
import { chooseFrom, UserError } from '../../model/problem';
import { instancesOf, openWorkspace, type Workspace } from '../../tofu';
import { compareWith, StateIndex, type Comparison } from '../drift';
import { isAllowed, jsonPlan, judgePlan, type JsonPlan, type Verdict } from '../../guard';
import type { Project, Stack } from '../../project/project';
import { refuseDuringRestore } from '../../engine/restore-marks';
import { Arrangement } from './arrange';
import type { Note } from './edits';
import { judgeStack, type JudgedStack } from './judge';
import type { OpenStack } from './stack';
import { lostObjects, preview } from './tofu-plan';
import { withProjectClient } from '../../engine/client';

export type { Note };

export interface PlanRequest {
  /** Addresses, groups and patterns whose changes may go ahead though they are not safe. */
  readonly allow?: readonly string[];
  /** Keys of objects that get the code's values, whatever was changed in MAAS. */
  readonly push?: readonly string[];
  /** Keys or addresses of what was released or deleted, and is to be made again. */
  readonly rebuild?: readonly string[];
  /** @default - all stacks */
  readonly stack?: string;
  /** A bulk read that was already made. */
  readonly snapshot?: MaasSnapshot;
  readonly onProgress?: (message: string) => void;
}

/** What `maastf plan --json` prints. It holds no secret. */
export interface PlanReport {
  readonly result: 'unchanged' | 'pending' | 'refused';
  readonly changes: readonly (Verdict & { readonly allowed: boolean })[];
  /** Differences that `apply` leaves as they are in MAAS. */
  readonly notes: readonly Note[];
}

/** A plan with all that `apply` needs to carry it out. */
export interface Judged {
  readonly report: PlanReport;
  readonly comparison: Comparison;
  readonly stacks: readonly JudgedStack[];
}

function reportOn(
  verdicts: readonly Verdict[],
  notes: readonly Note[],
  allow: readonly string[],
): PlanReport {
  const changes = verdicts.map((one) => ({ ...one, allowed: isAllowed(one, allow) }));
  const result = changes.some(({ allowed }) => !allowed)
    ? 'refused'
    : changes.length > 0
      ? 'pending'
      : 'unchanged';
  return { result, changes, notes };
}

/** Reads MAAS, with every setting that the project names. */
export async function readMaas(
  project: Project,
  client: MaasClient,
  onProgress?: PlanRequest['onProgress'],
): Promise<MaasSnapshot> {
  const { expected } = await project.load();
  return readSnapshot(client, { settings: settingsIn(expected), onProgress });
}

/** Opens every stack for the time of `work`. */
export async function withStacks<T>(project: Project, work: (stacks: OpenStack[]) => Promise<T>): Promise<T> {
  const workspaces: Workspace[] = [];
  const open = async (stack: Stack): Promise<OpenStack> => {
    const workspace = await openWorkspace({
      projectDir: project.dir,
      stack,
      env: project.env,
      variables: project.secrets(),
    });
    workspaces.push(workspace);
    const state = await workspace.readState();
    return { ...stack, workspace, state, instances: instancesOf(state) };
  };
  try {
    const stacks: OpenStack[] = [];
    for (const stack of await project.synth()) stacks.push(await open(stack));
    return await work(stacks);
  } finally {
    for (const workspace of workspaces) workspace.close();
  }
}

function checkNames(flag: string, names: readonly string[], known: readonly string[]): void {
  const problems = names
    .filter((name) => !known.includes(name))
    .map((name) => ({
      message: `${flag} ${name} names nothing that it could be for`,
      remedy: known.length > 8 ? 'use a key or an address from maastf plan' : chooseFrom(name, known),
    }));
  if (problems.length > 0) throw new UserError(problems);
}

/** The objects whose edits through the API go with each stack: its own, then what no stack has a resource for. */
function owners({ declared, expected }: Comparison, stacks: readonly Stack[]): Map<string, Entry[]> {
  const owner = new Map<string, string>();
  for (const { name, record } of stacks.toReversed()) {
    for (const { kind, key, lookup } of record.entries) if (!lookup) owner.set(`${kind} ${key}`, name);
  }
  for (const { name, record } of stacks)
    for (const { kind, key } of record.resources) owner.set(`${kind} ${key}`, name);
  const entries = expected.entries().filter(({ kind, key }) => declared.get(kind, key));
  return new Map(
    stacks.map(({ name }) => [name, entries.filter(({ kind, key }) => owner.get(`${kind} ${key}`) === name)]),
  );
}

/** Plans and judges a project, and keeps its saved plans for the time of `work`. */
export async function withJudged<T>(
  project: Project,
  client: MaasClient,
  request: PlanRequest,
  work: (judged: Judged) => Promise<T>,
): Promise<T> {
  const { allow = [], push = [], rebuild = [], onProgress } = request;
  return withStacks(project, async (all) => {
    const stateIndex = new StateIndex();
    for (const { name, record, state, instances } of all)
      if (state) stateIndex.add(name, record.resources, instances);
    const snapshot = request.snapshot ?? (await readMaas(project, client, onProgress));
    refuseDuringRestore(snapshot);
    const comparison = await compareWith(project, snapshot, stateIndex);
    checkNames(
      '--stack',
      request.stack === undefined ? [] : [request.stack],
      all.map(({ name }) => name),
    );
    checkNames(
      '--push',
      push,
      comparison.declared.entries().map(({ key }) => key),
    );
    const chosen = all.filter(({ name }) => name === (request.stack ?? name));
    const arranged = chosen.map((stack) => ({
      stack,
      arrangement: new Arrangement(comparison, stack, rebuild),
    }));
    const rebuilt = arranged.flatMap(({ arrangement }) => [...arrangement.rebuilt]);
    checkNames(
      '--rebuild',
      rebuild.filter((name) => !rebuilt.includes(name)),
      comparison.declared
        .all('machine')
        .map(({ key }) => key)
        .filter((key) => !rebuild.includes(key)),
    );

    const owned = owners(comparison, all);
    const planner = { ...comparison, client, onProgress };
    const obstacles = arranged.flatMap(({ arrangement }) => arrangement.obstacles);
    const stacks: JudgedStack[] = [];
    for (const { stack, arrangement } of obstacles.length > 0 ? [] : arranged) {
      const plan = await preview(planner, project, stack, arrangement).catch((error: unknown) => {
        obstacles.push(...lostObjects(error, stack.name));
      });
      if (plan)
        stacks.push(judgeStack(comparison, { stack, arrangement, plan }, owned.get(stack.name) ?? [], push));
    }
    const verdicts = [...obstacles, ...stacks.flatMap((one) => one.verdicts)];
    // Asking for a host to be rebuilt is asking for it to be booted and installed.
    const report = reportOn(
      verdicts,
      stacks.flatMap(({ notes }) => notes),
      [...allow, ...rebuilt.filter((name) => name.startsWith('maas_'))],
    );
    return work({ report, comparison, stacks });
  });
}

/** Says what `apply` would do. It changes neither MAAS, nor state, nor the project's files. */
export async function planProject(project: Project, request: PlanRequest = {}): Promise<PlanReport> {
  await project.load();
  return withProjectClient(project, true, (client) =>
    withJudged(project, client, request, async ({ report }) => report),
  );
}

function readJsonPlan(file: string): JsonPlan {
  const text = new TextDecoder().decode(readFileSync(file));
  try {
    return jsonPlan.parse(JSON.parse(text));
  } catch {
    // Either parser's own message could quote a password.
    throw new UserError({
      file,
      message: 'this is not a plan in JSON',
      remedy: 'make one with tofu plan -out=FILE, then tofu show -json FILE',
    });
  }
}

/** Judges a plan that was made elsewhere, and that OpenTofu will apply by itself. */
export async function planFromJson(
  file: string,
  env: NodeJS.ProcessEnv,
  { allow = [], onProgress }: PlanRequest = {},
): Promise<PlanReport> {
  const plan = readJsonPlan(file);
  const snapshot = await withClient(env, true, (client) => readSnapshot(client, { onProgress }));
  return reportOn(judgePlan(plan, snapshot), [], allow);
}
