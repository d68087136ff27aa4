import type { State } from '../lib/tofu';
import { readAdoptedState, stackRecordOf, writeStateLike } from './adopted-state';
import { withFleet, type Usage } from './measure';
import type { Scoreboard } from './scoreboard';

type Runs = Record<'discover' | 'synth' | 'drift', Usage> & { readonly state: State };

/** Without `state`, the fleet is adopted. With it, the fleet gets a state like that one. */
function measure(size: number, state?: State): Promise<Runs> {
  return withFleet(size, false, async (rig) => {
    const cwd = await rig.folder();
    const discover = await rig.maastf(['discover'], { cwd });
    const synth = await rig.maastf(['synth'], { cwd, env: { PATH: await rig.folder() } });
    const machines = stackRecordOf(cwd).resources.filter(
      ({ kind, importId }) => kind === 'machine' && importId,
    );
    if (machines.length !== size)
      throw new Error(`Synth did not write an import for each of ${size} machines.`);
    if (state) writeStateLike(state, cwd);
    else await rig.maastf(['adopt'], { cwd }, 'No changes');

    // To say who made an edit, drift must read the baseline too.
    rig.sandbox.simulator.call('PUT', `machines/${machines[0].importId}/`, { hostname: 'renamed' });
    const drift = await rig.maastf(['drift'], { cwd, exitCode: 2 }, 'Changed in MAAS');
    return { discover, synth, drift, state: state ?? readAdoptedState(cwd) };
  });
}

/** Ten times the machines may cost twelve times the work, and twice that again 2.4 times. */
export async function scale(board: Scoreboard, size: number): Promise<void> {
  board.heading(
    `${size / 10}, ${size} and ${2 * size} machines, without latency; synth has an empty PATH, and drift has state and one edit`,
  );
  const small = await measure(size / 10);
  const [large, double] = [await measure(size, small.state), await measure(2 * size, small.state)];
  const mostMB = { discover: undefined, synth: { atMost: 700 }, drift: { atMost: 700 } };
  for (const command of ['discover', 'synth', 'drift'] as const) {
    const [few, many, most] = [small[command], large[command], double[command]];
    board.figure(`${command}, ${size / 10}: CPU time`, few.cpuSeconds, 's');
    board.figure(`${command}, ${size}: CPU time`, many.cpuSeconds, 's');
    board.figure(`${command}, ${2 * size}: CPU time`, most.cpuSeconds, 's');
    board.figure(`${command}: growth in CPU time to ${size}`, many.cpuSeconds / few.cpuSeconds, 'x', {
      atMost: 12,
    });
    board.figure(`${command}: growth in CPU time to ${2 * size}`, most.cpuSeconds / many.cpuSeconds, 'x', {
      atMost: 2.4,
    });
    board.figure(`${command}, ${size}: peak memory`, many.peakMB, 'MB', mostMB[command]);
    board.figure(`${command}, ${2 * size}: peak memory`, most.peakMB, 'MB');
    board.figure(`${command}: growth in memory to ${2 * size}`, most.peakMB / many.peakMB, 'x', {
      atMost: 2.4,
    });
  }
}
