import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import execa from 'execa';
import type { Fault } from '../../sandbox/simulator';
import { emptyProject, TestProject, type LiveProject } from '../support';

let project: LiveProject;
let inventory: Record<string, string>;

beforeEach(async () => {
  project = await emptyProject('lab');
  const undisturbed = new TestProject(project.sandbox);
  await undisturbed.succeed(['discover']);
  inventory = undisturbed.files('inventory');
});

afterEach(async () => {
  await project.close();
  expect(project.sandbox.simulator.writes()).toEqual([]);
});

const UNAVAILABLE = { status: 503, body: 'No rack is connected.', headers: { 'retry-after': '0' } };

test('a dropped connection, a 503 or a truncated reply on every single request is retried', async () => {
  const { simulator } = project.sandbox;
  const faults: Fault[] = ['drop', UNAVAILABLE, 'truncate', 'drop-after'];
  const seen = new Set<string>();
  simulator.intercept(({ path }) =>
    seen.has(path) ? undefined : faults[seen.add(path).size % faults.length],
  );
  expect((await project.succeed(['adopt'])).stdout).toContain('No changes.');
  expect(seen.size).toBeGreaterThan(20);
  expect(project.files('inventory')).toEqual(inventory);
});

test('a request that keeps failing, whichever it is, leaves the folder empty', async () => {
  const { simulator } = project.sandbox;
  // The settings are all read alike, so the first stands for them.
  const paths = new Map(simulator.requests.reverse().map(({ path }) => [path.replace(/name=.*/, ''), path]));
  const cases: [string, Fault][] = [...paths.values()].map((path) => [path, UNAVAILABLE]);
  for (const [failing, fault] of [
    ...cases,
    ['machines/', 'truncate'],
    ['subnets/', 'drop'],
  ] as typeof cases) {
    simulator.intercept(({ path }) => (path === failing ? fault : undefined));
    const { exitCode, stderr } = await project.run(['adopt']);
    expect({ failing, exitCode, left: readdirSync(project.dir) }).toEqual({ failing, exitCode: 1, left: [] });
    expect(stderr).toMatch(/^error: .*\n$/);
  }
});

// Sends Ctrl-C to its process group, as a terminal does, once the chosen command has printed the chosen line.
const INTERRUPTING_TOFU = `#!/bin/sh
case "$*" in $STOP_AT) ;; *) exec tofu "$@" ;; esac
trap : INT
tofu "$@" | {
  trap : INT
  while IFS= read -r line; do
    printf '%s\\n' "$line"
    case "$line" in *$STOP_ON*) break ;; esac
  done
  kill -INT 0
  cat
}
`;

test('Ctrl-C at each step leaves files and state whole, and the next run finishes', async () => {
  const { simulator, env, dir } = project.sandbox;
  new TestProject(undefined, dir).write({ 'interrupting-tofu': INTERRUPTING_TOFU });
  const binary = join(dir, 'interrupting-tofu');
  chmodSync(binary, 0o755);
  const start = (STOP_AT = 'never', STOP_ON = '') =>
    execa('maastf', ['adopt'], {
      cwd: project.dir,
      env: { ...env, TERRAFORM_BINARY_NAME: binary, STOP_AT, STOP_ON },
      extendEnv: false,
      detached: true,
      reject: false,
    });
  const interrupted = { exitCode: 130, stderr: expect.stringContaining('Interrupted.') };

  const reading = start();
  simulator.intercept(async ({ path }) => {
    if (path !== 'machines/') return;
    reading.kill('SIGINT');
    await reading;
  });
  expect(await reading).toMatchObject(interrupted);
  expect(readdirSync(project.dir)).toEqual([]);
  simulator.intercept(undefined);

  const stateFile = 'terraform.maas.tfstate';
  for (const [command, line] of [
    ['init *', 'provider'],
    ['plan *-refresh=false*', 'planned_change'],
    ['show *', ''],
    ['apply *', 'version'],
    ['plan *-detailed-exitcode*', 'version'],
    ['plan *-refresh=true*', 'refresh_start'],
  ]) {
    // The quick proof follows only a run that imported everything itself.
    if (command.includes('detailed')) rmSync(join(project.dir, stateFile), { force: true });
    expect({ ...(await start(command, line)), command }).toMatchObject({ command, ...interrupted });
    expect(project.files('inventory')).toEqual(inventory);
    expect(readdirSync(project.dir).filter((name) => /lock\.info|^errored/.test(name))).toEqual([]);
    const state = existsSync(join(project.dir, stateFile)) ? project.read(stateFile) : '';
    if (state) expect(JSON.parse(state).version).toBe(4);
  }

  expect((await project.succeed(['adopt'])).stdout).toContain('No changes.');
  expect(project.read(stateFile)).toContain('nbc6cx');
});

test('a reader that leaves early causes no error', async () => {
  const line = '(maastf discover --json; echo "exit $?" >&2) | true';
  expect(await project.sandbox.run('sh', ['-c', line], { cwd: project.dir })).toMatchObject({
    stderr: 'exit 0\n',
  });
});
