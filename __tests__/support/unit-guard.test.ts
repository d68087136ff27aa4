import { spawn } from 'node:child_process';
import { Server } from 'node:http';
import { join } from 'node:path';
import { TestProject } from '.';
import { writeLauncher } from '../../sandbox/tools';
import { isUnitTest } from '../../scripts/test-sets';

test('a unit test can neither open a server nor start OpenTofu', async () => {
  const project = new TestProject();
  await writeLauncher(join(project.dir, 'tofu'), ['true']);
  expect(() => new Server().listen(0, '127.0.0.1')).toThrow('may not open a server');
  expect(() => spawn('tofu', ['version'], { env: { PATH: project.dir } })).toThrow('may not start tofu');
  await project.close();
});

test.each([
  ['model/diff.test.ts', true],
  ['lab.e2e.test.ts', false],
  ['maas/gateway.test.ts', false],
  // Only its helper starts a sandbox.
  ['sandbox/conformance-1.test.ts', false],
  ['services/state.services.ts', false],
])('whether %s is a unit test: %s', (path, expected) => {
  expect(isUnitTest(join(__dirname, '..', path))).toBe(expected);
});
