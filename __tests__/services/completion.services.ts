import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { installCondaPackage, programsOnPath } from '../../sandbox/tools';
import { runCli, TestProject } from '../support';

const CASES = [
  ['maastf wh', ['whois']],
  ['maastf ip ', ['list', 'next']],
  ['maastf ip next pxe --c', ['--count']],
  ['maastf ls --format ', ['csv', 'json', 'text']],
  ['maastf ls --live sub', ['subnet']],
] as const;

const folder = new TestProject();
afterAll(() => folder.close());

async function inShell(shell: string, flag: string, script: string) {
  const program = programsOnPath(shell)[0] ?? join(await installCondaPackage(shell), 'bin', shell);
  folder.write({ completion: (await runCli('.', ['completion', shell])).stdout });
  const env = { PATH: process.env.PATH, HOME: folder.dir };
  const output = execFileSync(program, [flag, '-c', script], { cwd: folder.dir, env, encoding: 'utf8' });
  return output
    .trim()
    .split('\n')
    .map((line) => line.split(/\t|:/)[0]);
}

test.each(CASES)('fish completes "%s"', async (line, words) => {
  const offered = await inShell('fish', '--no-config', `source completion; complete -C '${line}'`);
  // Newer releases also offer the flags that merely hold the typed letters.
  const typed = line.split(' ').at(-1)!;
  expect(offered.filter((word) => word.startsWith(typed)).sort()).toEqual(words);
});

test.each(CASES)('zsh completes "%s"', async (line, words) => {
  // `_describe` needs a terminal, so a function in its place prints what it is handed.
  const script = `autoload compinit; compinit -u -D; source ./completion; _describe() { print -l -- \${(P)2} }
    words=(${line
      .split(' ')
      .map((word) => `'${word}'`)
      .join(' ')}); CURRENT=$#words; $_comps[maastf]`;
  const offered = await inShell('zsh', '--no-rcs', script);
  expect(offered.filter((word) => word.startsWith(line.split(' ').at(-1)!)).sort()).toEqual(words);
});
