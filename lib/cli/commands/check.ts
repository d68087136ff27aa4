import { STACK_OF_MAAS, type CommandSpec } from '../command';
import { count, style } from '../text';

export const check: CommandSpec<{ stack?: string }> = {
  usage: 'check',
  summary: 'Validate the inventory or the app, offline',
  examples: ['maastf check', 'maastf check --json'],
  options: (command) => command.option(...STACK_OF_MAAS),

  async run(context, { stack }) {
    let objects = 0;
    for (const project of await context.project().perMaas(stack))
      objects += (await project.load()).declared.entries().length;
    return {
      json: { errors: [], objects },
      lines: [[style.green('No problems'), ` in ${count(objects, 'object')}.`]],
    };
  },
};
