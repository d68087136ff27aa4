import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, type TerraformConfig } from '../lib/tofu/config';
import type { Rig } from './measure';

export const SAMPLED_IMPORTS = 10;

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

/** Wall times in seconds. */
export interface Baselines {
  readonly blocks: number;
  readonly plan: number;
  readonly perImport?: number;
}

/** Adopts a fleet with plain OpenTofu. Writing the stack is free of charge. */
export async function plainOpenTofu(
  rig: Rig,
  workers: number,
  withSingleImports: boolean,
): Promise<Baselines> {
  const project = await rig.folder();
  await rig.maastf(['discover'], { cwd: project });
  await rig.maastf(['synth'], { cwd: project });
  const cwd = await preparedStack(rig, project);
  rig.sandbox.simulator.setLatency(workers);
  const first = await rig.time(['tofu', 'plan', '-no-color', '-out=plan'], { cwd }, '0 to add, 0 to change');
  const apply = await rig.time(['tofu', 'apply', 'plan'], { cwd });
  const { seconds: plan } = await rig.time(['tofu', 'plan', '-detailed-exitcode'], { cwd });
  const perImport = withSingleImports ? await secondsPerImport(rig, project) : undefined;
  return { blocks: first.seconds + apply.seconds + plan, plan, perImport };
}
