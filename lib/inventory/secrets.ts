import { existsSync } from 'node:fs';
import { join } from 'node:path';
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
    // The connection is no secret of the estate, and must never be saved with them.
    if (value === undefined || !name.startsWith(PREFIX) || name.startsWith(`${PREFIX}maas_api_`)) continue;
    secrets.set(name.slice(PREFIX.length), value);
  }
  return secrets;
}

/** Replaces the saved secrets, in a file that only its owner can read. */
export function saveSecrets(projectDir: string, secrets: ReadonlyMap<string, string>): void {
  const sorted = Object.fromEntries([...secrets].sort(([a], [b]) => compareText(a, b)));
  writeText(join(projectDir, SECRETS_FILE), `${JSON.stringify(sorted, null, 2)}\n`, 0o600);
}
