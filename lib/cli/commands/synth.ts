import { relative } from 'node:path';
import type { CommandSpec } from '../command';
import { count } from '../text';

export const synth: CommandSpec<{ stack?: string }> = {
  usage: 'synth',
  summary: 'Write cdktf.out/stacks/NAME/cdk.tf.json, offline',
  examples: ['maastf synth', 'maastf synth && tofu -chdir=cdktf.out/stacks/maas plan'],
  options: (command) => command.option('--stack <name>', 'list only this stack; all are written'),

  async run(context, { stack }) {
    const project = context.project();
    if (stack !== undefined) await project.perMaas(stack);
    const stacks = (await project.synth())
      .filter(({ name }) => name === (stack ?? name))
      .map(({ name, dir, record }) => ({
        name,
        dir: relative(context.cwd, dir),
        resources: record.resources.length,
      }));
    return {
      json: { stacks },
      lines: stacks.map(({ dir, resources }) => `Wrote ${dir}, with ${count(resources, 'resource')}.`),
    };
  },
};
