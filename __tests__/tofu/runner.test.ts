import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWorkspace, runProcess, TofuError, type Invocation, type Outcome } from '../../lib/tofu';
import { PROVIDER, stackOf, stateOf, tempDir } from './fixtures';

const VERSION = {
  version: { stdout: 'OpenTofu v1.11.5\non linux_amd64' },
  show: { stdout: '{"variables":{"a":1}}' },
};
const failure = (summary: string, detail = '', address?: string) => ({
  exitCode: 1,
  stdout: JSON.stringify({ '@level': 'error', diagnostic: { severity: 'error', summary, detail, address } }),
});

/** A workspace whose binary answers each command as `replies` say. */
async function scripted(
  replies: Record<string, Partial<Outcome>> = {},
  { config = {}, ...options }: any = {},
) {
  const calls: Invocation[] = [];
  const runner = async (call: Invocation) => {
    calls.push(call);
    const outcome = { exitCode: 0, stdout: '', stderr: '', ...{ ...VERSION, ...replies }[call.args[0]] };
    outcome.stdout.split('\n').forEach((line: string) => call.onLine?.(line));
    return outcome;
  };
  const workspace = await openWorkspace({ ...stackOf(config), env: {}, runner, ...options });
  opened.push(workspace);
  return { workspace, calls, plan: (more = {}) => workspace.plan({ provider: PROVIDER, ...more }) };
}

const opened: { close(): void }[] = [];
afterEach(() => opened.splice(0).forEach((workspace) => workspace.close()));

test('the environment is controlled, and a TF_VAR_ wins over a saved secret', async () => {
  const env = {
    TF_LOG: 'trace',
    TF_LOG_PATH: 'x',
    TF_CLI_ARGS_plan: '-destroy',
    TF_DATA_DIR: 'x',
    MAAS_API_KEY: 'real',
    TF_VAR_a: 'env',
    AWS_REGION: 'eu',
  };
  const { plan, calls } = await scripted(
    {},
    {
      env,
      variables: new Map([
        ['a', 'saved'],
        ['b', 'saved'],
      ]),
    },
  );
  const { json, file } = await plan({ refresh: false, targets: ['maas_machine.a["x y"]'] });
  const call = calls.find(({ args }) => args[0] === 'plan')!;

  expect(call.args).toEqual([
    'plan',
    '-json',
    '-input=false',
    '-refresh=false',
    '-target=maas_machine.a["x y"]',
    `-out=${file}`,
  ]);
  expect(call.env).toEqual({
    TF_VAR_a: 'env',
    TF_VAR_b: 'saved',
    AWS_REGION: 'eu',
    GOGC: '400',
    GOMEMLIMIT: expect.stringMatching(/^\d+$/),
    TF_IN_AUTOMATION: '1',
    TF_INPUT: '0',
    CHECKPOINT_DISABLE: '1',
    MAAS_API_URL: PROVIDER.url,
    MAAS_API_KEY: PROVIDER.apiKey,
    MAAS_API_CACERT: '',
  });
  expect(json).toEqual({});
});

test('another workspace than the default is refused, not ignored', async () => {
  await expect(scripted({}, { env: { TF_WORKSPACE: 'prod' } })).rejects.toThrow('TF_WORKSPACE is prod');
});

test('the private copy has no prevent_destroy and no connection; the stack keeps both', async () => {
  const config = {
    variable: { maas_api_url: {}, maas_api_key: { sensitive: true } },
    provider: {
      maas: [{ api_url: '${var.maas_api_url}', api_key: '${var.maas_api_key}', api_version: '2.0' }],
    },
    resource: { maas_zone: { a: { lifecycle: { prevent_destroy: true, ignore_changes: ['name'] } } } },
    output: { url: { value: '${var.maas_api_url}' } },
  };
  const project = stackOf(config);
  const { workspace, plan } = await scripted({}, project);
  await plan();
  const [copy, original] = [workspace.dir, project.stack.dir].map((dir) =>
    JSON.parse(readFileSync(join(dir, 'cdk.tf.json'), 'utf8')),
  );

  expect(copy.provider).toEqual({ maas: [{ api_version: '2.0' }] });
  expect(copy.variable).toEqual({ maas_api_url: {} });
  expect(copy.resource.maas_zone.a).toEqual({ lifecycle: { ignore_changes: ['name'] } });
  expect(original).toMatchObject(config);
});

test('diagnostics keep their address and lose every secret', async () => {
  const detail = `key "${PROVIDER.apiKey}", part token-secret, real-key, "bmc\\"pass", phrase-1, aws-secret, postgres://u:pg-pass@db/x`;
  const { plan } = await scripted(
    { plan: failure('Bad', detail, 'maas_zone.a') },
    {
      config: { variable: { phrase: { sensitive: true } } },
      env: { MAAS_API_KEY: 'real-key', TF_VAR_phrase: 'phrase-1', AWS_SECRET_ACCESS_KEY: 'aws-secret' },
      variables: new Map([['bmc', 'bmc"pass']]),
    },
  );
  const error = await plan().catch((thrown) => thrown);
  const scrubbed = 'key "?", part ?, ?, "?", ?, ?, postgres://u:?@db/x'.replaceAll('?', '(sensitive)');
  expect(error).toBeInstanceOf(TofuError);
  expect(error.diagnostics).toEqual([{ summary: 'Bad', detail: scrubbed, address: 'maas_zone.a' }]);
  expect(error.message).toContain(`maas_zone.a: Bad: ${scrubbed}`);
});

const LOCK =
  'Error message: 412,\nRequestID: wrong\nLock Info:\n  ID:        lock-1\n  Who:       ann@ci\n  Created:   2026-01-02 03:04:05.6 +0000 UTC';

test.each([
  [
    's3',
    LOCK,
    '(ann@ci, since 2026-01-02 03:04:05 UTC); wait for it; if that run is dead, force-unlock the state with `maastf state unlock lock-1 --stack maas`',
  ],
  ['pg', LOCK, 'locked by another run; wait for it: this lock ends when its process does'],
  [
    's3',
    'Error message: connection refused',
    'Error acquiring the state lock: Error message: connection refused',
  ],
])('a failure to lock on %s says what to do', async (backend, detail, expected) => {
  const config = { terraform: { backend: { [backend]: {} } } };
  const { plan } = await scripted({ plan: failure('Error acquiring the state lock', detail) }, { config });
  await expect(plan()).rejects.toThrow(expected);
});

test.each([
  ['OpenTofu v1.9.1', false, 'tofu is OpenTofu v1.9.1, which is too old; install OpenTofu 1.10 or later'],
  ['Terraform v0.15.5', false, 'too old'],
  ['GNU tofu 3', false, 'is neither OpenTofu nor Terraform'],
  ['Terraform v1.13.0', true, 'only OpenTofu can encrypt state'],
  ['OpenTofu v1.10.6', true, 'install OpenTofu 1.11 or later'],
])('%s is refused before init (encrypted: %s)', async (stdout, encrypted, expected) => {
  const config = encrypted ? { variable: { maas_state_passphrase: {} } } : {};
  const { plan, calls } = await scripted({ version: { stdout } }, { config });
  await expect(plan()).rejects.toThrow(expected);
  expect(calls).toHaveLength(1);
});

test('TERRAFORM_BINARY_NAME picks the binary', async () => {
  const env = { TERRAFORM_BINARY_NAME: 'terraform' };
  const { plan, calls } = await scripted({ version: { stdout: 'Terraform v1.13.0' } }, { env });
  await plan();
  expect(calls.map(({ binary }) => binary)).toEqual(Array(4).fill('terraform'));
});

test('a missing binary is explained', async () => {
  const { plan } = await scripted({}, { env: { PATH: tempDir() }, runner: undefined });
  await expect(plan()).rejects.toThrow('tofu is not on PATH; install OpenTofu');
});

const failures = (count: number, summary: string) =>
  Array.from({ length: count }, (_, at) => failure(summary, '', `a.b${at}`).stdout).join('\n');

test('one error of many resources is said once', async () => {
  const { plan } = await scripted({ plan: { exitCode: 1, stdout: failures(26, 'Bad') } });
  const { problems, diagnostics } = await plan().catch((error) => error);
  expect(problems).toMatchObject([{ message: 'a.b0, a.b1, a.b2, a.b3, a.b4 and 21 more: Bad' }]);
  expect(diagnostics).toHaveLength(26);
});

test("an interrupt is one line, beside an apply's own errors", async () => {
  const stdout = `${failures(26, 'Request cancelled')}\n${failures(1, 'Bad')}`;
  const outcome = { exitCode: 1, stdout, interrupted: true };
  const { plan, workspace } = await scripted({ plan: outcome, apply: outcome });
  await expect(plan()).rejects.toMatchObject({ problems: [{ message: 'interrupted during tofu plan' }] });
  const saved: any = { file: join(workspace.dir, 'plan') };
  await expect(workspace.apply(saved, { provider: PROVIDER })).rejects.toMatchObject({
    problems: [{ message: 'interrupted during tofu apply' }, { message: 'a.b0: Bad' }],
  });
});

test('an interrupted command fails even if it ended well', async () => {
  const { plan } = await scripted({ plan: { interrupted: true } });
  await expect(plan()).rejects.toThrow('interrupted during tofu plan');
});

test.each([
  ['is passed on once, as an interrupt', 'working', 1],
  ['is not repeated to an OpenTofu that got it from the terminal', 'Interrupt received.', 0],
])('a request to stop %s', async (_, says, interrupts) => {
  const script = `let n = 0; setInterval(() => {}, 1e6);
    process.on('SIGINT', () => n++).on('SIGUSR2', () => setImmediate(() => process.exit(n)));
    console.log(process.pid, '${says}');`;
  const onLine = (line: string) => {
    jest.useFakeTimers();
    process.emit('SIGTERM');
    process.emit('SIGINT');
    jest.runAllTimers();
    jest.useRealTimers();
    process.kill(Number.parseInt(line), 'SIGUSR2');
  };
  const outcome = await runProcess({
    binary: process.execPath,
    args: ['-e', script],
    cwd: '.',
    env: {},
    onLine,
  });
  expect(outcome).toMatchObject({ exitCode: interrupts, interrupted: true });
});

const WHOLE = JSON.stringify(stateOf({ 'a.b': { id: '1' } }));
const erroredIn = (dir: string) => readdirSync(dir).filter((name) => name.startsWith('errored.'));

test.each([
  [WHOLE, [WHOLE]],
  [WHOLE.slice(0, 40), []],
  ['', []],
])(
  'a state that OpenTofu could not store outlives the private copy only if it is whole: %#',
  async (text, kept) => {
    const { projectDir, stack } = stackOf();
    const { workspace } = await scripted({}, { projectDir, stack });
    writeFileSync(join(workspace.dir, 'errored.tfstate'), text);
    workspace.close();
    expect(erroredIn(projectDir).map((name) => readFileSync(join(projectDir, name), 'utf8'))).toEqual(kept);
  },
);

test.each([
  ['', '', /delete terraform.maas.tfstate, then run `maastf state rollback 1 --stack maas`/],
  ['{"ver', '{"ver', /delete terraform.maas.tfstate, then run `maastf state rollback 1 --stack maas`/],
  [WHOLE, '', /then run the command again/],
  ['', WHOLE, /delete terraform.maas.tfstate, then .* state push \S+errored\.maas\.\d+\.tfstate`$/],
])('a full disk is one line that names the best state: %#', async (stored, errored, advice) => {
  const project = stackOf();
  const stateFile = join(project.projectDir, 'terraform.maas.tfstate');
  writeFileSync(stateFile, WHOLE);
  const runner = async ({ args, cwd, onLine }: Invocation) => {
    if (args[0] !== 'apply') return { exitCode: 0, stderr: '', ...VERSION.version };
    writeFileSync(stateFile, stored);
    writeFileSync(join(cwd, 'errored.tfstate'), errored);
    for (const summary of ['Failed to save state', 'Failed to create local state file'])
      onLine!(failure(summary, 'write: no space left on device').stdout);
    return { exitCode: 1, stdout: '', stderr: '' };
  };
  const { workspace } = await scripted({}, { ...project, runner });
  const saved: any = { file: join(workspace.dir, 'plan') };
  await expect(workspace.apply(saved, { provider: PROVIDER })).rejects.toMatchObject({
    problems: [
      { message: expect.stringContaining('the disk is full'), remedy: expect.stringMatching(advice) },
    ],
  });
  if (stored !== WHOLE) await expect(workspace.readState()).rejects.toThrow(advice);
});

test('the quick proof tells an empty plan from one with changes, and from a failure', async () => {
  const proof = async (plan: Partial<Outcome>) =>
    (await scripted({ plan })).workspace.matchesState({ provider: PROVIDER });
  expect([await proof({ exitCode: 0 }), await proof({ exitCode: 2 })]).toEqual([true, false]);
  await expect(proof(failure('no'))).rejects.toThrow(TofuError);
});
