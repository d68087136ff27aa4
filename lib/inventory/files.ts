import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { replaceFile } from './replace-file';
import { UserError } from '../model/problem';

export const MAX_MEGABYTES = 50;

function failure(file: string, verb: string, error: unknown): UserError {
  const { code } = error as NodeJS.ErrnoException;
  const remedy =
    code === 'ENOSPC' ? 'free some space on its disk' : 'check that it is there, and its permissions';
  return new UserError({ file, message: `it cannot be ${verb} (${code})`, remedy });
}

/** `file` is its name in messages. */
export function readBytes(path: string, file: string): Buffer {
  try {
    if (statSync(path).size <= MAX_MEGABYTES * 2 ** 20) return readFileSync(path);
  } catch (error) {
    throw failure(file, 'read', error);
  }
  throw new UserError({ file, message: `it is over ${MAX_MEGABYTES} MB`, remedy: 'split it into several' });
}

/** Enough of a file to tell what it is; nothing, if it cannot be read. */
export function readStart(path: string): string {
  const start = Buffer.alloc(4096);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return start.toString('utf8', 0, readSync(descriptor, start));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A file's text, byte order mark included. `file` is its name in messages. */
export function readText(path: string, file: string): string {
  const bytes = readBytes(path, file);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const remedy = 'save it as UTF-8; in Excel, choose "CSV UTF-8"';
    throw new UserError({ file, message: 'it is not UTF-8 text', remedy });
  }
}

export function writeText(path: string, text: string, mode?: number): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, text, mode === undefined ? {} : { mode });
  } catch (error) {
    throw failure(path, 'written', error);
  }
}

/** The files under a folder of the project, less hidden ones and Excel's lock files. */
export function listFiles(projectDir: string, folder: string, seen = new Set<string>()): string[] {
  let names: string[];
  try {
    const real = realpathSync(join(projectDir, folder));
    names = seen.has(real) ? [] : readdirSync(real);
    seen.add(real);
  } catch (error) {
    throw failure(folder, 'read', error);
  }
  return names.sort().flatMap((name) => {
    const file = `${folder}/${name}`;
    if (/^(\.|~\$)/.test(name)) return [];
    const found = statSync(join(projectDir, file), { throwIfNoEntry: false });
    if (found?.isDirectory()) return listFiles(projectDir, file, seen);
    // A link that leads nowhere is listed, so that reading it fails aloud.
    return !found || found.isFile() ? [file] : [];
  });
}
