import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing, type App } from 'cdktf';
import { MaasStack } from '../../lib';
import type { Sandbox } from '../../sandbox';

/** The configuration of a stack, with validations on. */
export function synth(stack: MaasStack) {
  return JSON.parse(Testing.synth(stack, true));
}

/** The configuration of a new stack, after `fill` has added to it. */
export function synthOf(fill: (stack: MaasStack) => unknown) {
  const stack = new MaasStack(Testing.app(), 'test');
  fill(stack);
  return synth(stack);
}

/** A folder where OpenTofu runs a stack, with its state inside the sandbox. */
export async function tofuFor(sandbox: Sandbox, make: (app: App) => MaasStack, env = {}) {
  const cwd = join(mkdtempSync(join(sandbox.dir, 'app-')), 'cdktf.out', 'stacks', 'stack');
  mkdirSync(cwd, { recursive: true });
  const use = (next: typeof make) =>
    writeFileSync(join(cwd, 'cdk.tf.json'), JSON.stringify(synth(next(Testing.app()))));
  const run = (...args: string[]) =>
    sandbox.run('tofu', args, { cwd, env: { TF_CLI_ARGS: '-no-color', ...env } });
  const succeed = async (...args: string[]) => {
    const result = await run(...args);
    if (result.exitCode !== 0) throw new Error(`tofu ${args.join(' ')}:\n${result.all}`);
    return result.stdout;
  };
  use(make);
  await succeed('init');
  return { use, run, succeed };
}
