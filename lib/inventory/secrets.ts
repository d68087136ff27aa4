import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { compareText } from '../model/estate';
import { isConnectionVariable } from '../model/maas-name';
import { UserError } from '../model/problem';
import { readText, writeText } from './files';

export const SECRETS_FILE = 'maas.secrets.json';

const PREFIX = 'TF_VAR_';

function readSaved(path: string): Record<string, string> {
  const text = readText(path, basename(path));
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the file.
    const remedy = 'write { "NAME": "value" }, or save the secrets again with maastf discover --save-secrets';
    throw new UserError({ file: basename(path), message: 'it is not a JSON map of names to text', remedy });
  }
}

/** The secrets at hand, by variable: the saved ones, and over them each `TF_VAR_NAME` of `env`. */
export function loadSecrets(
  projectDir: string,
  env: NodeJS.ProcessEnv = {},
  fileName = SECRETS_FILE,
): Map<string, string> {
  const path = join(projectDir, fileName);
  const secrets = new Map(existsSync(path) ? Object.entries(readSaved(path)) : []);
  for (const [name, value] of Object.entries(env)) {
    // MAAS's URL and API key must never be saved with the estate's secrets.
    if (value === undefined || !name.startsWith(PREFIX) || isConnectionVariable(name.slice(PREFIX.length)))
      continue;
    secrets.set(name.slice(PREFIX.length), value);
  }
  return secrets;
}

/** The secrets' real path, as the file may be a link, and the folder beside it in which a new version is written. */
function pathsIn(projectDir: string, fileName: string): { file: string; drafts: string } {
  const path = join(projectDir, fileName);
  const file = existsSync(path) ? realpathSync(path) : path;
  return { file, drafts: join(dirname(file), '.maas.secrets.draft') };
}

/** Deletes the copy that a run leaves if it is killed while it saves the secrets. */
export function removeSecretsDraft(projectDir: string, fileName = SECRETS_FILE): void {
  rmSync(pathsIn(projectDir, fileName).drafts, { recursive: true, force: true });
}

/** Replaces the saved secrets, in a file that only its owner can read. Git never sees a temporary copy. */
export function saveSecrets(
  projectDir: string,
  secrets: ReadonlyMap<string, string>,
  fileName = SECRETS_FILE,
): void {
  const sorted = Object.fromEntries([...secrets].sort(([a], [b]) => compareText(a, b)));
  const { file, drafts } = pathsIn(projectDir, fileName);
  try {
    writeText(join(drafts, '.gitignore'), '*\n');
    writeText(join(drafts, SECRETS_FILE), `${JSON.stringify(sorted, null, 2)}\n`, 0o600);
    renameSync(join(drafts, SECRETS_FILE), file);
  } finally {
    removeSecretsDraft(projectDir, fileName);
  }
}
