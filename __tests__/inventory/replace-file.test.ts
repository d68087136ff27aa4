import { spawnSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { replaceFile } from '../../lib/inventory/replace-file';
import { TestProject } from '../support';

let project: TestProject;
beforeEach(() => (project = new TestProject().write({ 'data/a': 'old' })));
afterEach(() => project.close());

test('a write that the system cuts short fails, and leaves the old file and no other', () => {
  const entryPoints = [require.resolve('../../lib/inventory/replace-file')];
  buildSync({ entryPoints, bundle: true, platform: 'node', outfile: join(project.dir, 'bundle.js') });
  // A limit on the size of files cuts a write short as a full disk does.
  const script = `require('./bundle.js').replaceFile('data/a', 'x'.repeat(100000))`;
  const args = ['-c', 'ulimit -f 8; exec "$0" -e "$1"', process.execPath, script];
  expect(spawnSync('sh', args, { cwd: project.dir, encoding: 'utf8' }).stderr).toContain('EFBIG');
  expect(project.files('data')).toEqual({ 'data/a': 'old' });
});

test('a file keeps its mode', () => {
  const file = join(project.dir, 'data/a');
  chmodSync(file, 0o640);
  replaceFile(file, 'new');
  expect([project.read('data/a'), statSync(file).mode & 0o777]).toEqual(['new', 0o640]);
});
