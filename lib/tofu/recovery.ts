import { chmodSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { History } from './history';
import { conditionOf } from './local-state';

/** Where OpenTofu leaves, in its working folder, a state that it could not store. */
const ERRORED_FILE = 'errored.tfstate';

/** Moves a whole errored state from a run's folder to the project. On a full disk it is empty or cut short. */
export function rescueErroredState(projectDir: string, stack: string, runDir: string): void {
  const errored = join(runDir, ERRORED_FILE);
  if (conditionOf(errored) !== 'whole') return;
  chmodSync(errored, 0o600);
  renameSync(errored, join(projectDir, `errored.${stack}.${Date.now()}.tfstate`));
}

export interface StatePlaces {
  readonly projectDir: string;
  readonly stack: { readonly name: string; readonly dir: string };
  /** Set for the local backend. */
  readonly stateFile?: string;
  readonly history: History;
}

/** The newest whole errored state of a stack that was written after `time`. */
function erroredSince({ projectDir, stack }: StatePlaces, time: number): string | undefined {
  return readdirSync(projectDir)
    .filter((name) => /^errored\.(.+)\.\d+\.tfstate$/.exec(name)?.[1] === stack.name)
    .sort()
    .map((name) => join(projectDir, name))
    .filter((file) => statSync(file).mtimeMs >= time && conditionOf(file) === 'whole')
    .at(-1);
}

const quoted = (path: string): string =>
  /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

/** How to get a stack's best state back after a write of it failed or was cut short. */
export function recoveryAdvice(places: StatePlaces): string {
  const { projectDir, stack, stateFile, history } = places;
  const snapshot = history.latest();
  const errored = erroredSince(places, snapshot?.time.getTime() ?? 0);
  const isDamaged = stateFile !== undefined && existsSync(stateFile) && conditionOf(stateFile) !== 'whole';
  const first = isDamaged ? `delete ${relative(projectDir, stateFile)}, then ` : '';
  if (errored) {
    const tofu = `tofu -chdir=${quoted(stack.dir)}`;
    return `${first}store the state that OpenTofu set aside, before anything else: \`${tofu} init && ${tofu} state push ${quoted(errored)}\``;
  }
  if (!isDamaged) return 'run the command again: the stored state is whole, but may lack the last changes';
  if (!snapshot)
    return `${first}run the command again: there is no snapshot, so objects are imported by their ids`;
  return `${first}run \`maastf state rollback ${snapshot.number} --stack ${stack.name}\` for the last good state, of ${snapshot.time.toISOString()}, and \`maastf plan\``;
}
