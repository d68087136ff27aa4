import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, join, relative, sep } from 'node:path';
import { isRunning } from './processes';
import { rescueErroredState } from './recovery';

/** In a project: private copies, providers and state history. */
export const PRIVATE_FOLDER = '.maastf';

/** How many folders deep `cdktf.out/stacks/NAME` is. */
const USUAL_DEPTH = 3;

/** A folder under `.maastf/`, made if it is missing. Git ignores it even where no `.gitignore` says so. */
export function privateFolder(projectDir: string, ...path: string[]): string {
  const folder = join(projectDir, PRIVATE_FOLDER, ...path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const ignore = join(projectDir, PRIVATE_FOLDER, '.gitignore');
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
  return folder;
}

/** Removes `.maastf/` if nothing is kept there, so that a command that failed leaves an empty folder empty. */
export function removePrivateFolderIfUnused(projectDir: string): void {
  const folder = join(projectDir, PRIVATE_FOLDER);
  try {
    if (readdirSync(folder).some((name) => name !== '.gitignore')) return;
    rmSync(join(folder, '.gitignore'), { force: true });
    rmdirSync(folder);
  } catch {
    // Another run has begun to use it, or has removed it.
  }
}

function discard(projectDir: string, root: string): void {
  const [stack] = basename(root).split('@');
  for (let dir = root; existsSync(dir); dir = join(dir, '_')) rescueErroredState(projectDir, stack, dir);
  rmSync(root, { recursive: true, force: true });
}

const open = new Set<() => void>();
const removeAll = (): void => open.forEach((remove) => remove());

export interface RunFolder {
  readonly dir: string;
  remove(): void;
}

/**
 * A folder for one run alone, as deep in the project as the stack's own, so that relative paths lead
 * to the same files. The folders of killed runs can hold a saved plan, and are deleted first.
 */
export function createRunFolder(projectDir: string, stack: { name: string; dir: string }): RunFolder {
  const runs = privateFolder(projectDir, 'runs');
  for (const name of readdirSync(runs)) {
    const [, host, pid] = name.split('@');
    try {
      if (host === hostname() && !isRunning(Number(pid))) discard(projectDir, join(runs, name));
    } catch {
      // Another run is clearing it too, or the killed run's OpenTofu still writes there. A later run retries.
    }
  }

  const root = mkdtempSync(join(runs, `${stack.name}@${hostname()}@${process.pid}@`));
  const steps = relative(projectDir, stack.dir).split(sep);
  const extra = ['..', PRIVATE_FOLDER].includes(steps[0]) ? 0 : Math.max(0, steps.length - USUAL_DEPTH);
  const dir = join(root, ...Array<string>(extra).fill('_'));
  mkdirSync(dir, { recursive: true });

  const remove = (): void => {
    open.delete(remove);
    if (open.size === 0) process.off('exit', removeAll);
    discard(projectDir, root);
  };
  if (open.size === 0) process.on('exit', removeAll);
  open.add(remove);
  return { dir, remove };
}
