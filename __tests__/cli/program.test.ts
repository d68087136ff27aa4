import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { EXIT, type CommandSpec } from '../../lib/cli/command';
import { COMMANDS } from '../../lib/cli/main';
import { runProgram } from '../../lib/cli/program';
import { Terminal } from '../../lib/cli/terminal';
import { markdown, printableDocument, style } from '../../lib/cli/text';
import { UserError } from '../../lib/model/problem';
import { runCli, type CliOptions } from '../support';

const HOSTILE = 'a\u001b[2Jb\u009bc\r\u202ed\u007f';
const SHOWN = 'a\\u001b[2Jb\\u009bc\\r\\u202ed\\u007f';

function tryOut(run: CommandSpec<any>['run'], args: string[] = [], options?: CliOptions) {
  const spec: CommandSpec = {
    usage: 'try',
    summary: 'Try',
    examples: ['maastf try'],
    options: (c) => c.option('--yes'),
    run,
  };
  return runCli('.', ['try', ...args], options, (all, host) => runProgram([spec], all, host));
}

test('every command has --json and an example in its help', async () => {
  const paths = (COMMANDS as any[]).flatMap((spec) =>
    (spec.commands ?? [undefined]).map((inner: any) =>
      [spec, inner].flatMap((part) => part?.usage.split(' ')[0] ?? []),
    ),
  );
  expect(paths.length).toBeGreaterThan(1);
  for (const path of paths) {
    const { exitCode, stdout } = await runCli('.', [...path, '--help']);
    expect(exitCode).toBe(0);
    expect(stdout).toContain('--json');
    expect(stdout.split('Examples:')[1]).toContain(`maastf ${path.join(' ')}`);
  }
});

test('a result is lines or JSON, with its exit code, and never holds a control character', async () => {
  const run = async () => ({
    json: { text: HOSTILE },
    lines: [[style.red(HOSTILE), 'x\ny']],
    exitCode: EXIT.pending,
  });
  expect(await tryOut(run)).toEqual({ exitCode: 2, stdout: `${SHOWN}x\\ny\n`, stderr: '' });
  const { json, stdout } = await tryOut(run, ['--json']);
  expect(json).toEqual({ text: HOSTILE });
  expect(stdout).toContain(SHOWN);
});

test('any text survives as JSON', () => {
  const survives = (text: string) => JSON.parse(printableDocument(JSON.stringify(text))) === text;
  fc.assert(fc.property(fc.string({ unit: 'binary-ascii' }), survives), {
    seed: 1,
    examples: [[HOSTILE], ['\\\u0085']],
  });
});

test('all problems are reported at once, as text and as JSON', async () => {
  const problems = [
    { file: 'inventory/a.yaml', line: 3, kind: 'zone', key: HOSTILE, message: 'it is bad', remedy: 'fix it' },
    { message: 'one\nerror: two', remedy: 'retry' },
  ];
  const result = await tryOut(() => Promise.reject(new UserError(problems)), ['--json']);
  expect(result.exitCode).toBe(1);
  expect(result.json).toEqual({ errors: problems });
  expect(result.stderr).toBe(
    `error: inventory/a.yaml:3: zone "${SHOWN}": it is bad; fix it\nerror: one\n  error: two; retry\n2 problems.\n`,
  );
});

test('an unexpected error has a stack trace only on request', async () => {
  const run = () => Promise.reject(new TypeError('boom'));
  expect((await tryOut(run)).stderr).toMatch(/^error: boom; .*MAASTF_DEBUG=1.*\n$/);
  expect((await tryOut(run, [], { env: { MAASTF_DEBUG: '1' } })).stderr).toMatch(/^ +at /m);
});

test('a misspelt command exits 1 with a suggestion', async () => {
  const { exitCode, stderr, json } = await runCli('.', ['chek', '--json']);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Did you mean check?');
  expect(json.errors).toHaveLength(1);
});

test.each([
  [['--yes'], undefined, 0, /^$/],
  [[], undefined, 1, /pass --yes/],
  [[], 'yes\n', 0, /Go\? Type yes/],
  [[], 'no\n', 1, /nothing was changed/],
  [[], '', 1, /nothing was changed/],
])('confirmation with %j and the answer %j exits %i', async (args, typed, exitCode, said) => {
  const run: CommandSpec<any>['run'] = async ({ terminal }, { yes }) => ({
    json: await terminal.confirm('Go?', yes),
  });
  expect(await tryOut(run, args, { typed })).toMatchObject({ exitCode, stderr: expect.stringMatching(said) });
});

test.each([
  [true, {}, true, true],
  [true, { NO_COLOR: '1' }, false, true],
  [true, { TERM: 'dumb' }, false, false],
  [false, {}, false, false],
])('terminal %s with %j: colour %s, progress %s', (isTTY, env, colour, progress) => {
  const [stdout, stderr] = [1, 2].map(() => Object.assign(new PassThrough(), { isTTY }));
  const terminal = new Terminal({ stdout, stderr, env } as any, false);
  terminal.progress('Reading');
  terminal.print([style.red('x')]);
  expect(String(stdout.read())).toBe(colour ? '\u001b[31mx\u001b[39m\n' : 'x\n');
  expect(String(stderr.read()).includes('Reading')).toBe(progress);
});

test.each([
  ['a|b\nc', 'a\\|b\\\\nc'],
  ['<img src=x> [a](b) *c* `d`', '\\<img src=x\\> \\[a\\]\\(b\\) \\*c\\* \\`d\\`'],
  ['1. @ops http://x', '1\\. @<!-- -->ops http\\://x'],
  ['worker-1 52:54:00:aa:bb:cc 10.0.0.1', 'worker-1 52:54:00:aa:bb:cc 10.0.0.1'],
])('Markdown keeps %j as text', (text, escaped) => {
  expect(markdown(text)).toBe(escaped);
});

test('a terminal with no width gets no progress', () => {
  const [stdout, stderr] = [1, 2].map(() => Object.assign(new PassThrough(), { isTTY: true, columns: 0 }));
  const terminal = new Terminal({ stdout, stderr, env: {} } as any, false);
  terminal.progress('Reading');
  terminal.endProgress();
  expect(stderr.read()).toBeNull();
});
