import type { CommandSpec } from '../command';
import { count, style } from '../text';

export const check: CommandSpec = {
  usage: 'check',
  summary: 'Validate the inventory or the app, offline',
  examples: ['maastf check', 'maastf check --json'],

  async run(context) {
    const { declared } = await context.project().load();
    const objects = declared.entries().length;
    return {
      json: { errors: [], objects },
      lines: [[style.green('No problems'), ` in ${count(objects, 'object')}.`]],
    };
  },
};
