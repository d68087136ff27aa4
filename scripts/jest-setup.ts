import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openTofu } from '../sandbox/opentofu';

/** Runs once, before the workers start. They inherit what it puts in the environment. */
export default async function setup(): Promise<void> {
  await openTofu();

  // For fixtures that are costly enough to share between test files.
  const dir = mkdtempSync(join(tmpdir(), 'maas-tests-'));
  process.env.TEST_RUN_DIR = dir;
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
}
