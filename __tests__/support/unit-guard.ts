/** Loaded before each test file. In a unit test, opening a server or starting OpenTofu throws. */
import { ChildProcess } from 'node:child_process';
import { Server } from 'node:net';
import { basename } from 'node:path';
import { programsOnPath } from '../../sandbox/tools';
import { isUnitTest } from '../../scripts/test-sets';

const NEEDS_OPENTOFU = /^(tofu|terraform|cdktf|maastf)$/;

function refuse(what: string): never {
  throw new Error(
    `A unit test may not ${what}. Name this file *.e2e.test.ts, or move the test to such a file.`,
  );
}

if (isUnitTest(expect.getState().testPath!)) {
  // Node's own modules outlive a test file, so they are put back for the next one.
  const child = ChildProcess.prototype as any;
  const [{ listen }, { spawn }] = [Server.prototype, child];
  Server.prototype.listen = () => refuse('open a server');
  child.spawn = function (options: { file: string; envPairs: string[] }) {
    const { file, envPairs } = options;
    const path = envPairs.find((pair) => pair.startsWith('PATH='))?.slice('PATH='.length);
    if (NEEDS_OPENTOFU.test(basename(file)) && programsOnPath(file, path).length > 0) refuse(`start ${file}`);
    return spawn.call(this, options);
  };
  afterAll(() => {
    Server.prototype.listen = listen;
    child.spawn = spawn;
  });
}
