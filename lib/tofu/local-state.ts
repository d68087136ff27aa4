import { existsSync, readFileSync } from 'node:fs';
import { UserError } from '../model/problem';
import type { StoredState } from './cipher';

/** A state file as it lies on disk, or nothing if it is absent or empty. */
export function readStateFile(file: string): StoredState | undefined {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (text.trim() === '') return undefined;
  try {
    const stored = JSON.parse(text) as StoredState;
    if ('encrypted_data' in stored || Array.isArray(stored.resources)) return stored;
  } catch {
    // Reported below: the parser's message would quote the state.
  }
  throw new UserError({
    file,
    message: 'this is not a whole state file',
    remedy:
      'if another run is writing it, try again; if it is damaged, move it away and use `maastf state rollback`',
  });
}
