import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs, { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { loadSecrets, saveSecrets } from '../../lib/inventory';
import { withProjectLock } from '../../lib/project/lock';
import { keepOutOfGit } from '../../lib/project/scaffold';
import { TestProject } from '../support';

let project: TestProject;
beforeEach(() => (project = new TestProject()));
afterEach(() => project.close());

const tryLock = () => withProjectLock(project.dir, 'pull', async () => 'ran');
const git = (...args: string[]) => spawnSync('git', args, { cwd: project.dir, encoding: 'utf8' }).stdout;
const gitWouldAdd = () => (git('init', '-q'), git('ls-files', '--others', '--exclude-standard'));

test('a second writer gets one line, the first may nest, and nothing is left', async () => {
  let finish!: () => void;
  const first = withProjectLock(project.dir, 'state rm', async () => {
    await new Promise<void>((resolve) => (finish = resolve));
    return tryLock();
  });
  await expect(tryLock()).rejects.toThrow(
    `maastf state rm is already running in this project (process ${process.pid} on ${hostname()}); wait for it to end`,
  );
  finish();
  expect(await first).toBe('ran');
  await expect(withProjectLock(project.dir, 'adopt', () => Promise.reject(new Error('no')))).rejects.toThrow(
    'no',
  );
  expect(readdirSync(project.dir)).toEqual([]);
});

test('the lock of a process that was just killed is free', async () => {
  const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1e6)']);
  project.write({ [`.maastf/.lock@apply@${hostname()}@${child.pid}@@x`]: '' });
  await expect(tryLock()).rejects.toThrow('maastf apply is already running');
  const ended = once(child, 'exit');
  child.kill('SIGKILL');
  expect(await tryLock()).toBe('ran');
  await ended;
});

// Only Linux tells when a process started.
(process.platform === 'linux' ? test : test.skip)(
  'a later process with the same id holds no lock',
  async () => {
    project.write({ [`.maastf/.lock@apply@${hostname()}@${process.pid}@1@x`]: '' });
    expect(await tryLock()).toBe('ran');
  },
);

test("another host's lock holds until it has been silent for a minute", async () => {
  const file = '.maastf/.lock@apply@elsewhere@1@1@x';
  project.write({ [file]: '' });
  await expect(tryLock()).rejects.toThrow('its lock ends within a minute');
  utimesSync(join(project.dir, file), 0, Date.now() / 1000 - 61);
  expect(await tryLock()).toBe('ran');
});

test('commands that synthesize at once take turns', async () => {
  project.write({
    'cdktf.json': '{ "app": "sh app.sh" }',
    'app.sh': `set -e; mkdir alone; cd "$CDKTF_OUTDIR"; mkdir -p stacks/a; sleep 0.1
      echo '{"resources": []}' > stacks/a/maas.estate.json; echo '{"stacks": {"a": {}}}' > manifest.json; rmdir ../alone`,
  });
  const runs = [1, 2, 3].map(() => project.run(['synth'], { env: { PATH: process.env.PATH } }));
  expect(await Promise.all(runs)).toMatchObject(Array(3).fill({ exitCode: 0, stderr: '' }));
});

test('git would add no copy of the secrets at any step of saving them, and the next run deletes one', async () => {
  const seen: string[] = [];
  const { renameSync } = fs;
  const spy = jest.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (fs.readFileSync(from, 'utf8').includes('hunter2')) seen.push(gitWouldAdd());
    renameSync(from, to);
  });
  saveSecrets(project.dir, new Map([['bmc', 'hunter2']]));
  spy.mockRestore();
  expect(new Set(seen)).toEqual(new Set(['']));
  expect(loadSecrets(project.dir).get('bmc')).toBe('hunter2');
  expect(statSync(join(project.dir, 'maas.secrets.json')).mode & 0o777).toBe(0o600);

  project.write({ '.maas.secrets.draft/maas.secrets.json': '{ "bmc": "hun' });
  await tryLock();
  expect(existsSync(join(project.dir, '.maas.secrets.draft'))).toBe(false);
});

test("an app's state and output are kept out of git, and its own .gitignore stays", () => {
  const hidden = [
    'build/out/a',
    'terraform.a.tfstate',
    'terraform.a.tfstate.backup',
    'maas.secrets.json.123',
  ];
  project.write(Object.fromEntries(hidden.map((name) => [name, ''])));
  project.write({ 'cdktf.json': '{ "app": "x", "output": "./build/out" }', '.gitignore': 'node_modules' });
  expect([keepOutOfGit(project.dir), keepOutOfGit(project.dir)]).toEqual([['.gitignore'], []]);
  expect(project.read('.gitignore')).toMatch(/^node_modules\n/);
  expect(gitWouldAdd()).toBe('.gitignore\ncdktf.json\n');
});
