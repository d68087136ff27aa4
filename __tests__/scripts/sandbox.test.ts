import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import execa from 'execa';
import { startSandbox } from '../../sandbox';
import { ROOT } from '../../sandbox/tools';

let dir: string;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "serve it's "));
});
afterEach(() => rmSync(dir, { recursive: true }));

const serve = (...args: string[]) =>
  execa('npm', ['--prefix', ROOT, 'run', '--silent', 'sandbox', '--', ...args], {
    cwd: dir,
    env: { TMPDIR: dir },
    reject: false,
  });

test('a shell that reads the env file plans against the served fleet, until the server is stopped', async () => {
  const server = serve('--machines', '2', '--env-file', 'env', '--log', 'log');
  let config = '';
  try {
    const ready = await Promise.race([once(server.stdout!, 'data'), server.then(({ stderr }) => stderr)]);
    expect(String(ready)).toContain('A simulated MAAS is at http://127.0.0.1:');
    const configuration = {
      terraform: { required_providers: { maas: { source: 'canonical/maas', version: '~> 2.6' } } },
      data: { maas_zone: { main: { name: 'default' } } },
    };
    writeFileSync(join(dir, 'main.tf.json'), JSON.stringify(configuration));
    const script = '. ./env && tofu init >&2 && tofu plan >&2 && echo "$TF_CLI_CONFIG_FILE"';
    config = (await execa('sh', ['-c', script], { cwd: dir })).stdout;
    expect(existsSync(config)).toBe(true);
    expect(readFileSync(join(dir, 'log'), 'utf8')).toBe('GET version/\nGET zones/\n');
  } finally {
    server.kill('SIGTERM');
  }
  expect(await server).toMatchObject({ exitCode: 0, stderr: '' });
  expect(existsSync(dirname(config))).toBe(false);
});

test.each([
  [['--machines', 'many'], /whole number from 1/],
  [['--workers', '0'], /whole number from 1 to 64/],
  [['--machines', '2', '--estate', 'lab'], /cannot be used with/],
  [['--fresh-from', 'absent.json'], /absent\.json/],
])('refuses %j without a stack trace', async (args, message) => {
  const { exitCode, stderr } = await serve(...args);
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a sandbox takes none of the user's settings, nor their home", async () => {
  const environment = jest.replaceProperty(process, 'env', {
    ...process.env,
    MAAS_API_KEY: 'own-setting',
    TF_VAR_power_pass: 'own-setting',
    TF_CLI_ARGS_apply: 'own-setting',
    HOME: join(dir, 'own-setting'),
  });
  const sandbox = await startSandbox({ estate: 'empty' }).finally(() => environment.restore());
  const { stdout } = await sandbox.run('env').finally(() => sandbox.close());
  expect(stdout.includes(`MAAS_API_KEY=${sandbox.simulator.apiKey}\n`)).toBe(true);
  expect(stdout.split('\n').filter((line) => line.includes('own-setting'))).toEqual([]);
});
