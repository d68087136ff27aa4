import { COMMANDS } from '../../lib/cli/main';
import { runCli } from '../support';

const nameOf = (spec: { usage: string }) => spec.usage.split(' ')[0];
const paths: string[][] = COMMANDS.flatMap((spec: any) =>
  spec.commands ? spec.commands.map((inner: any) => [nameOf(spec), nameOf(inner)]) : [[nameOf(spec)]],
);

// Scripts call these. A line may be added to the snapshot, but none may go.
test('the commands and their flags are pinned, and each help has an example', async () => {
  const surface: Record<string, string[]> = {};
  for (const path of paths) {
    const { stdout } = await runCli('.', [...path, '--help']);
    expect(stdout).toMatch(new RegExp(`Examples:\\n  \\$ .*maastf ${path.join(' ')}`));
    const usage = /^Usage: (.*)/.exec(stdout)![1];
    surface[usage] = [...stdout.matchAll(/^ {2}(-\S+(?: \S+)*)/gm)].map(([, flag]) => flag).sort();
  }
  expect(surface).toMatchSnapshot();
});

test.each(paths.map((path) => path.join(' ')).filter((line) => line !== 'completion'))(
  '%s takes --stack',
  async (line) => {
    expect((await runCli('.', [...line.split(' '), '--help'])).stdout).toContain('--stack <name>');
  },
);
