import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { SECRETS_FILE } from '../inventory';
import { CDKTF_FILE, INVENTORY_APP } from './app';

const GITIGNORE = '.gitignore';
const IGNORED = [
  SECRETS_FILE,
  '*.tfstate',
  '*.tfstate.*',
  '.terraform.*.lock.info',
  '.maastf/',
  'cdktf.out/',
  'maas-report.html',
];

/** Adds the patterns that `.gitignore` lacks, and names the file if it changed. */
export function keepOutOfGit(dir: string, patterns: readonly string[] = IGNORED): string[] {
  const file = join(dir, GITIGNORE);
  // As bytes, so that what the user wrote stays as it is.
  const text = existsSync(file) ? readFileSync(file, 'latin1') : '';
  const present = new Set(text.split('\n').map((line) => line.trim()));
  const missing = patterns.filter((pattern) => !present.has(pattern));
  if (missing.length === 0) return [];
  writeFileAtomic.sync(file, `${text}${/[^\n]$/.test(text) ? '\n' : ''}${missing.join('\n')}\n`, 'latin1');
  return [GITIGNORE];
}

/** Makes the folder one that plain CDKTF and git can work in. Gives the files that it wrote. */
export function scaffold(dir: string): string[] {
  const files = keepOutOfGit(dir);
  if (existsSync(join(dir, CDKTF_FILE))) return files;
  const config = { language: 'typescript', app: INVENTORY_APP, sendCrashReports: 'false' };
  writeFileAtomic.sync(join(dir, CDKTF_FILE), `${JSON.stringify(config, undefined, 2)}\n`);
  return [...files, CDKTF_FILE];
}
