import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import execa from 'execa';

export const ROOT = resolve(__dirname, '..');
/** Downloads and builds that outlive one run. Git ignores it, and it is safe to delete. */
export const TOOLS = join(ROOT, '.tools');

/** The platform as OpenTofu spells it, in release names and in provider mirrors. */
export const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;

/**
 * Returns `folder`, after `build` has made it if it was missing. Concurrent callers each build under a name
 * of their own and the first to finish links it into place, so nobody sees half a build. It is a link, not
 * a rename, because a conda environment cannot move.
 */
export async function buildOnce(folder: string, build: (target: string) => Promise<void>): Promise<string> {
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const target = `${folder}.${randomBytes(4).toString('hex')}`;
  try {
    await build(target);
    await symlink(basename(target), folder);
  } catch (error) {
    await rm(target, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** Every program of this name on `path`, in order. */
export function programsOnPath(name: string, path = process.env.PATH ?? ''): string[] {
  return path
    .split(delimiter)
    .map((folder) => resolve(folder, name))
    .filter(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export interface CondaOptions {
  /** Where to look for micromamba and conda. */
  readonly path?: string;
  readonly tools?: string;
}

export function condaPrefix(spec: string, tools = TOOLS): string {
  return join(tools, spec.replace(/[^\w.]+/g, '-'));
}

/** Installs a conda-forge package, such as `opentofu=1.11.5`, into `.tools/` once, and returns its prefix. */
export function installCondaPackage(spec: string, { path, tools }: CondaOptions = {}): Promise<string> {
  return buildOnce(condaPrefix(spec, tools), async (prefix) => {
    const [installer] = ['micromamba', 'conda'].flatMap((name) => programsOnPath(name, path));
    if (!installer) throw new Error(`neither micromamba nor conda is on PATH to install ${spec}`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa(installer, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, spec]);
  });
}

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Writes a script that runs `command` with the script's own arguments added. */
export async function writeLauncher(file: string, command: readonly string[]): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, `#!/bin/sh\nexec ${command.map(shellQuote).join(' ')} "$@"\n`, { mode: 0o755 });
}

export function messageOf(error: unknown): string {
  const { message, cause } = Object(error) as Partial<Error>;
  return [message ?? String(error), ...(cause ? [messageOf(cause)] : [])].join(': ');
}
