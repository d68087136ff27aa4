import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from '../sandbox';
import { withFleet, type Rig } from './measure';
import type { Scoreboard } from './scoreboard';

/** The CPU seconds of a command with all that it starts, as the shell's `times` gives them. */
async function cpuSeconds(rig: Rig, cwd: string, command: string, expected?: string): Promise<number> {
  const { stdout } = await rig.time(['sh', '-c', `${command} && times`], { cwd }, expected);
  const ofChildren = stdout.trimEnd().split('\n').at(-1) ?? '';
  return [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, m, s]) => sum + 60 * Number(m) + Number(s),
    0,
  );
}

function measure(size: number): Promise<Map<string, number>> {
  return withFleet(size, false, async (rig) => {
    const cwd = await rig.folder();
    const { simulator } = rig.sandbox;
    await installPackages(cwd, { declarations: true });
    const figures = new Map<string, number>();
    figures.set(
      'generate',
      await cpuSeconds(rig, cwd, 'maastf discover --language typescript', 'to the app'),
    );
    figures.set('tsc', await cpuSeconds(rig, cwd, 'tsc --noEmit'));
    figures.set('synth', await cpuSeconds(rig, cwd, 'tsx main.ts'));

    const config = readFileSync(join(cwd, 'cdktf.out', 'stacks', 'maas', 'cdk.tf.json'), 'utf8');
    const { import: imports } = JSON.parse(config) as { import: { to: string; id: string }[] };
    const ids = imports.filter(({ to }) => to.startsWith('maas_machine.')).map(({ id }) => id);
    if (ids.length !== size) throw new Error(`The app did not write an import for each of ${size} machines.`);
    for (const id of ids.filter((_, index) => index % 10 === 0)) {
      simulator.call('PUT', `machines/${id}/`, { hostname: `renamed-${id}` });
    }
    return figures.set('pull', await cpuSeconds(rig, cwd, 'maastf pull', 'lib/machines/'));
  });
}

/** A generated app of ten times the machines may cost twelve times the work. */
export async function generatedApp(board: Scoreboard, size: number): Promise<void> {
  board.heading(`A TypeScript app of ${size / 10} against ${size} machines; pull renames a tenth of them`);
  const [small, large] = [await measure(size / 10), await measure(size)];
  for (const [step, many] of large) {
    const few = small.get(step) ?? NaN;
    board.figure(`${step}, ${size / 10}: CPU time`, few, 's');
    board.figure(`${step}, ${size}: CPU time`, many, 's');
    board.figure(`${step}: growth in CPU time`, many / few, 'x', { atMost: 12 });
  }
}
