import { relative } from 'node:path';
import type { CommandSpec } from '../command';
import { count } from '../text';

export const synth: CommandSpec = {
  usage: 'synth',
  summary: 'Write cdktf.out/stacks/NAME/cdk.tf.json, offline',
  examples: ['maastf synth', 'maastf synth && tofu -chdir=cdktf.out/stacks/maas plan'],

  async run(context) {
    const stacks = (await context.project().synth()).map(({ name, dir, record }) => ({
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
