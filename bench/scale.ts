import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFleet, type Usage } from './measure';
import type { Scoreboard } from './scoreboard';

type Runs = Record<'discover' | 'synth' | 'drift', Usage>;

function measure(size: number): Promise<Runs> {
  return withFleet(size, false, async (rig) => {
    const cwd = await rig.folder();
    const discover = await rig.maastf(['discover'], { cwd });
    const synth = await rig.maastf(['synth'], { cwd, env: { PATH: await rig.folder() } });
    const config = readFileSync(join(cwd, 'cdktf.out', 'stacks', 'maas', 'cdk.tf.json'), 'utf8');
    const imports = (JSON.parse(config) as { import: { to: string }[] }).import;
    if (imports.filter(({ to }) => to.startsWith('maas_machine.')).length !== size) {
      throw new Error(`Synth did not write an import for each of ${size} machines.`);
    }
    return { discover, synth, drift: await rig.maastf(['drift'], { cwd }) };
  });
}

/** Ten times the machines may cost twelve times the work, and no more requests. */
export async function scale(board: Scoreboard, size: number): Promise<void> {
  board.heading(`${size / 10} against ${size} machines, without latency or state; synth has an empty PATH`);
  const [small, large] = [await measure(size / 10), await measure(size)];
  for (const command of ['discover', 'synth', 'drift'] as const) {
    const [few, many] = [small[command], large[command]];
    board.figure(`${command}, ${size / 10}: CPU time`, few.cpuSeconds, 's');
    board.figure(`${command}, ${size}: CPU time`, many.cpuSeconds, 's');
    board.figure(`${command}: growth in CPU time`, many.cpuSeconds / few.cpuSeconds, 'x', { atMost: 12 });
    board.figure(
      `${command}, ${size}: peak memory`,
      many.peakMB,
      'MB',
      command === 'discover' ? undefined : { atMost: 1000 },
    );
    if (command === 'synth') continue;
    board.figure(`${command}, ${size}: requests`, many.requests.length, '', { atMost: few.requests.length });
  }
}
