import { execFileSync } from 'node:child_process';
import { COMMANDS } from '../../lib/cli/main';
import { runCli } from '../support';

// zsh and fish are tried in `npm run test:services`.
async function offered(...lines: string[]) {
  const { stdout } = await runCli('.', ['completion', 'bash']);
  const tries = lines.map((line) => {
    const words = line.split(' ');
    return `COMP_WORDS=(${words.map((word) => `'${word}'`).join(' ')}); COMP_CWORD=${words.length - 1}; _maastf; echo "\${COMPREPLY[*]}"`;
  });
  return execFileSync('bash', ['-s'], { input: [stdout, ...tries].join('\n'), encoding: 'utf8' })
    .split('\n')
    .slice(0, -1);
}

test('bash completes commands, flags, their choices and kinds', async () => {
  expect(
    await offered(
      'maastf wh',
      'maastf ip ',
      'maastf ip next pxe --c',
      'maastf ls --format ',
      'maastf ls --live sub',
      'maastf report --out ',
    ),
  ).toEqual(['whois', 'next list', '--count', 'text csv json', 'subnet', '']);
});

test("every flag of every command's help is offered", async () => {
  const nameOf = (spec: any) => spec.usage.split(' ')[0];
  const paths = COMMANDS.flatMap(
    (spec: any) => spec.commands?.map((inner: any) => `${nameOf(spec)} ${nameOf(inner)}`) ?? nameOf(spec),
  );
  const offers = await offered(...paths.map((path) => `maastf ${path} --`));
  for (const [at, path] of paths.entries()) {
    const { stdout } = await runCli('.', [...path.split(' '), '--help']);
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect([path, offers[at].split(' ')]).toEqual([path, flags]);
  }
});

test('another shell is refused', async () => {
  expect(await runCli('.', ['completion', 'tcsh'])).toMatchObject({ exitCode: 1, stdout: '' });
});
