import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { replaceFile } from '../inventory/replace-file';
import { SECRETS_FILE } from '../inventory';
import { refuseAnsibleInventory } from '../inventory/folder';
import { CDKTF_FILE, INVENTORY_APP, readCdktfConfig } from './app';

const GITIGNORE = '.gitignore';
const IGNORED = [
  SECRETS_FILE,
  '*.tfstate',
  '*.tfstate.*',
  '.terraform.*.lock.info',
  '.maastf/',
  'cdktf.out/',
  'maas-report.html',
  `${SECRETS_FILE}.*`,
];

/** The usual patterns, and the folder that `cdktf.json` has an app synthesize into. */
function patternsFor(dir: string): string[] {
  const output = relative(dir, resolve(dir, readCdktfConfig(dir)?.output ?? 'cdktf.out'))
    .split(sep)
    .join('/');
  const needsPattern = !['', '..', 'cdktf.out'].includes(output.split('/')[0]) && !isAbsolute(output);
  return needsPattern ? [...IGNORED, `/${output}/`] : IGNORED;
}

/** Adds the patterns that `.gitignore` lacks, and names the file if it changed. */
export function keepOutOfGit(dir: string, patterns: readonly string[] = patternsFor(dir)): string[] {
  const file = join(dir, GITIGNORE);
  // As bytes, so that what the user wrote stays as it is.
  const text = existsSync(file) ? readFileSync(file, 'latin1') : '';
  const present = new Set(text.split('\n').map((line) => line.trim()));
  const missing = patterns.filter((pattern) => !present.has(pattern));
  if (missing.length === 0) return [];
  replaceFile(
    file,
    Buffer.from(`${text}${/[^\n]$/.test(text) ? '\n' : ''}${missing.join('\n')}\n`, 'latin1'),
  );
  return [GITIGNORE];
}

/** Makes the folder one that plain CDKTF and git can work in. Gives the files that it wrote. */
export function scaffold(dir: string): string[] {
  refuseAnsibleInventory(dir);
  const files = keepOutOfGit(dir);
  if (existsSync(join(dir, CDKTF_FILE))) return files;
  const config = { language: 'typescript', app: INVENTORY_APP, sendCrashReports: 'false' };
  replaceFile(join(dir, CDKTF_FILE), `${JSON.stringify(config, undefined, 2)}\n`);
  return [...files, CDKTF_FILE];
}
