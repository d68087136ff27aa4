import { UserError } from '../../model/problem';
import { STACK_OF_MAAS, type CommandSpec } from '../command';

export const forget: CommandSpec<{ yes?: boolean; removed?: boolean; stack?: string }> = {
  usage: 'forget [key...]',
  summary: 'Stop managing objects, and leave them in MAAS',
  examples: ['maastf forget worker-1', 'maastf forget subnet.tenant --yes', 'maastf forget --removed'],
  options: (command) =>
    command
      .option('--removed', 'all that was taken out of the code')
      .option(...STACK_OF_MAAS)
      .option('-y, --yes', 'do not ask'),

  async run({ terminal, project, listener }, { yes, removed, stack }, names) {
    if (names.length === 0 && !removed) {
      throw new UserError({ message: 'nothing is named', remedy: 'give a key, an address or --removed' });
    }
    const workflow = require('../../workflows/forget') as typeof import('../../workflows/forget');
    const forgotten = await workflow.forget(project(), {
      ...listener,
      names,
      removed,
      stack,
      async confirm({ addresses, objects }) {
        terminal.note([
          ...addresses.map((address) => `Leaves state: ${address}`),
          ...objects.map(({ kind, key }) => `Leaves the project's files: ${kind} ${key}`),
        ]);
        await terminal.confirm('Stop managing these?', yes);
      },
    });
    const { addresses, objects, files } = forgotten;
    return {
      json: forgotten,
      lines: [
        addresses.length + objects.length > 0 ? 'Forgotten. MAAS was not changed.' : 'Nothing to forget.',
        ...(files.length > 0 ? [`Wrote ${files.join(', ')}.`] : []),
      ],
    };
  },
};
