import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../model/problem';
import type { StoredState } from './cipher';

function parse(file: string): StoredState | 'empty' | 'damaged' {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (text.trim() === '') return 'empty';
  try {
    const stored = JSON.parse(text) as StoredState;
    return 'encrypted_data' in stored || Array.isArray(stored.resources) ? stored : 'damaged';
  } catch {
    // The parser's message would quote the state.
    return 'damaged';
  }
}

/** What a state file holds. One that is absent counts as empty. */
export function conditionOf(file: string): 'whole' | 'empty' | 'damaged' {
  const parsed = parse(file);
  return typeof parsed === 'string' ? parsed : 'whole';
}

export function damagedState(file: string, advice: string): UserError {
  const remedy = `if another run is writing it, try again; otherwise ${advice}`;
  return new UserError({ file, message: 'this is not a whole state file', remedy });
}

/** A state file as it lies on disk, or nothing if it is absent or empty. `advice` is the remedy for a damaged one. */
export function readStateFile(
  file: string,
  advice = (): string => 'move it away and use `maastf state rollback`',
): StoredState | undefined {
  const parsed = parse(file);
  if (parsed === 'damaged') throw damagedState(file, advice());
  return parsed === 'empty' ? undefined : parsed;
}

/**
 * Runs a command that writes a local state, so that only its owner can read the state and its backups.
 * OpenTofu makes files that all can read, but keeps the mode of those that exist. Its `.backup` is deleted
 * afterwards: it may hold a password, and the history has the same state without.
 */
export async function writingPrivately<T>(file: string, write: () => Promise<T>): Promise<T> {
  const [folder, backup, isNew] = [dirname(file), `${file}.backup`, !existsSync(file)];
  mkdirSync(folder, { recursive: true });
  for (const each of [file, backup]) writeFileSync(each, '', { flag: 'a', mode: 0o600 });
  for (const name of readdirSync(folder)) {
    if (name !== basename(file) && !name.startsWith(`${basename(file)}.`)) continue;
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    // Only its owner can change a file's mode.
    if (stats?.isFile() && stats.uid === process.getuid?.()) chmodSync(join(folder, name), 0o600);
  }
  try {
    return await write();
  } finally {
    rmSync(backup, { force: true });
    if (isNew && statSync(file, { throwIfNoEntry: false })?.size === 0) rmSync(file);
  }
}
