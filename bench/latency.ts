import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectionFrom, MaasClient } from '../lib/maas';
import { CONFIG_FILE, type TerraformConfig } from '../lib/tofu/config';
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

/** A stack for plain OpenTofu, written and initialized free of charge. */
async function preparedStack(
  rig: Rig,
  from: string,
  edit?: (config: TerraformConfig) => void,
): Promise<string> {
  const project = await rig.folder();
  cpSync(join(from, 'cdktf.out'), join(project, 'cdktf.out'), { recursive: true });
  const cwd = join(project, 'cdktf.out', 'stacks', 'maas');
  const config = JSON.parse(readFileSync(join(cwd, CONFIG_FILE), 'utf8')) as TerraformConfig;
  edit?.(config);
  writeFileSync(join(cwd, CONFIG_FILE), JSON.stringify(config));
  await rig.time(['tofu', 'init'], { cwd });
  return cwd;
}

async function secondsPerImport(rig: Rig, project: string): Promise<number> {
  const machines: { to: string; id: string }[] = [];
  const cwd = await preparedStack(rig, project, (config) => {
    machines.push(...(config.import ?? []).filter(({ to }) => to.startsWith('maas_machine.')));
    delete config.import;
  });
  let total = 0;
  for (const { to, id } of machines.slice(0, SAMPLED_IMPORTS)) {
    total += (await rig.time(['tofu', 'import', to, id], { cwd })).seconds;
  }
  return total / SAMPLED_IMPORTS;
}

interface Baselines {
  readonly oneByOne: number;
  readonly blocks: number;
  readonly plan: number;
}

async function plainOpenTofu(rig: Rig, board: Scoreboard, size: number): Promise<Baselines> {
  const project = await rig.folder();
  await rig.maastf(['discover'], { cwd: project });
  await rig.maastf(['synth'], { cwd: project });
  const oneByOne = size * (await secondsPerImport(rig, project));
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
    if (!full) return;

    const plain = await plainOpenTofu(rig, board, size);
    ratio('adopt is faster than import blocks by', plain.blocks / adopt.seconds, { atLeast: 7 });
    ratio('adopt is faster than one import each (extrapolated) by', plain.oneByOne / adopt.seconds, {
      atLeast: 50,
    });
    ratio('drift is faster than tofu plan by', plain.plan / drift.seconds, { atLeast: 5 });
  });
}
