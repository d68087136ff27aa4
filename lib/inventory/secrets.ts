import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { compareText } from '../model/estate';
import { UserError } from '../model/problem';
import { readText, writeText } from './files';

export const SECRETS_FILE = 'maas.secrets.json';

const PREFIX = 'TF_VAR_';

function readSaved(path: string): Record<string, string> {
  const text = readText(path, SECRETS_FILE);
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the file.
    const remedy = 'write { "NAME": "value" }, or save the secrets again with maastf discover --save-secrets';
    throw new UserError({ file: SECRETS_FILE, message: 'it is not a JSON map of names to text', remedy });
  }
}

/** The secrets at hand, by variable: the saved ones, and over them each `TF_VAR_NAME` of `env`. */
export function loadSecrets(projectDir: string, env: NodeJS.ProcessEnv = {}): Map<string, string> {
  const path = join(projectDir, SECRETS_FILE);
  const secrets = new Map(existsSync(path) ? Object.entries(readSaved(path)) : []);
  for (const [name, value] of Object.entries(env)) {
    // MAAS's URL and API key must never be saved with the estate's secrets.
    if (value === undefined || !name.startsWith(PREFIX) || name.startsWith(`${PREFIX}maas_api_`)) continue;
    secrets.set(name.slice(PREFIX.length), value);
  }
  return secrets;
}

/** The secrets' real path, as the file may be a link, and the folder beside it in which a new version is written. */
function pathsIn(projectDir: string): { file: string; drafts: string } {
  const path = join(projectDir, SECRETS_FILE);
  const file = existsSync(path) ? realpathSync(path) : path;
  return { file, drafts: join(dirname(file), '.maas.secrets.draft') };
}

/** Deletes the copy that a run leaves if it is killed while it saves the secrets. */
export function removeSecretsDraft(projectDir: string): void {
  rmSync(pathsIn(projectDir).drafts, { recursive: true, force: true });
}

/** Replaces the saved secrets, in a file that only its owner can read. Git never sees a temporary copy. */
export function saveSecrets(projectDir: string, secrets: ReadonlyMap<string, string>): void {
  const sorted = Object.fromEntries([...secrets].sort(([a], [b]) => compareText(a, b)));
  const { file, drafts } = pathsIn(projectDir);
  try {
    writeText(join(drafts, '.gitignore'), '*\n');
    writeText(join(drafts, SECRETS_FILE), `${JSON.stringify(sorted, null, 2)}\n`, 0o600);
    renameSync(join(drafts, SECRETS_FILE), file);
  } finally {
    removeSecretsDraft(projectDir);
  }
}
