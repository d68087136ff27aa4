import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectionFrom, MaasClient } from '../lib/maas';
import { withFleet, type Rig, type Timing } from './measure';
import type { Bound, Scoreboard } from './scoreboard';

/** The size at which the targets hold. Below it, starting programs outweighs the requests. */
export const JUDGED_SIZE = 1000;
const SAMPLED_IMPORTS = 10;

const listings = ({ requests }: Timing): number =>
  requests.filter((path) => /^machines\/(\?(?!.*op=)|$)/.test(path)).length;

async function bareListing({ sandbox }: Rig): Promise<number> {
  const client = new MaasClient(connectionFrom(sandbox.env));
  const started = performance.now();
  await client.get('machines/').finally(() => client.close());
  return (performance.now() - started) / 1000;
}

/** A stack with its import blocks written and OpenTofu initialized, none of which is charged to a baseline. */
async function preparedStack(rig: Rig, from: string): Promise<string> {
  const project = await rig.folder();
  await rig.time(['cp', '-R', join(from, 'inventory'), project], {});
  await rig.maastf(['synth'], { cwd: project });
  const cwd = join(project, 'cdktf.out', 'stacks', 'maas');
  await rig.time(['tofu', 'init'], { cwd });
  return cwd;
}

async function secondsPerImport(rig: Rig, cwd: string): Promise<number> {
  const config = JSON.parse(readFileSync(join(cwd, 'cdk.tf.json'), 'utf8')) as {
    import: { to: string; id: string }[];
  };
  const sample = config.import.filter(({ to }) => to.startsWith('maas_machine.')).slice(0, SAMPLED_IMPORTS);
  let total = 0;
  for (const { to, id } of sample) total += (await rig.time(['tofu', 'import', to, id], { cwd })).seconds;
  return total / sample.length;
}

interface Baselines {
  readonly oneByOne: number;
  readonly blocks: number;
  readonly plan: number;
}

async function plainOpenTofu(rig: Rig, board: Scoreboard, size: number): Promise<Baselines> {
  const project = await rig.folder();
  await rig.maastf(['discover'], { cwd: project });
  const oneByOne = size * (await secondsPerImport(rig, await preparedStack(rig, project)));
  board.seconds(`one tofu import each (extrapolated from ${SAMPLED_IMPORTS})`, oneByOne);

  const cwd = await preparedStack(rig, project);
  const first = await rig.time(['tofu', 'plan', '-no-color', '-out=plan'], { cwd }, '0 to add, 0 to change');
  const apply = await rig.time(['tofu', 'apply', 'plan'], { cwd });
  const { seconds: plan } = await rig.time(['tofu', 'plan', '-detailed-exitcode'], { cwd });
  const blocks = first.seconds + apply.seconds + plan;
  board.seconds('import blocks: tofu plan, apply and plan', blocks);
  board.seconds('tofu plan', plan);
  return { oneByOne, blocks, plan };
}

/** `adopt` and `drift` on a MAAS as slow as a real one; with `full`, against plain OpenTofu. */
export function latency(board: Scoreboard, size: number, full: boolean): Promise<void> {
  const ratio = (name: string, value: number, bound: Bound): void =>
    board.figure(name, value, 'x', size >= JUDGED_SIZE ? bound : undefined);
  return withFleet(size, true, async (rig) => {
    board.heading(`${size} machines, with a real MAAS's latency, on ${rig.sandbox.provider}`);
    const plain = full ? await plainOpenTofu(rig, board, size) : undefined;

    const cwd = await rig.folder();
    const adopt = await rig.maastf(['adopt'], { cwd }, 'No changes');
    board.seconds('maastf adopt, from an empty folder', adopt.seconds);
    const drift = await rig.maastf(['drift'], { cwd });
    board.seconds('maastf drift', drift.seconds);
    const floor = await bareListing(rig);
    board.seconds('one bare machine listing', floor);

    board.figure('adopt: listings of all machines', listings(adopt), '', { atMost: 1 });
    board.figure('drift: listings of all machines', listings(drift), '', { atMost: 1 });
    board.figure('drift: requests', drift.requests.length, '');
    board.figure('adopt: requests', adopt.requests.length, '', { atMost: drift.requests.length });
    ratio('drift against the listing', drift.seconds / floor, { atMost: 1.25 });
    if (!plain) return;
    ratio('adopt is faster than import blocks by', plain.blocks / adopt.seconds, { atLeast: 7 });
    ratio('adopt is faster than one import each (extrapolated) by', plain.oneByOne / adopt.seconds, {
      atLeast: 50,
    });
    ratio('drift is faster than tofu plan by', plain.plan / drift.seconds, { atLeast: 5 });
  });
}
