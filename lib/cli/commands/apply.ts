import { EXIT, toolkit, type CommandSpec } from '../command';
import { planJson, planLines } from '../plan-view';
import { count } from '../text';
import { guardOptions, type GuardOptions } from './plan';

export const apply: CommandSpec<GuardOptions & { yes?: boolean }> = {
  usage: 'apply',
  summary: 'Apply the plan that was judged, and nothing else',
  examples: [
    'maastf apply',
    'maastf apply --yes --allow maas_machine.rack-7',
    'maastf apply --rebuild worker-1',
  ],
  options: (command) =>
    guardOptions(command).option('-y, --yes', 'do not ask; it allows nothing that is not safe'),

  async run({ terminal, toolkitOptions }, options) {
    const report = await toolkit().apply({
      ...options,
      ...toolkitOptions(),
      async approve(plan) {
        // Under --json, whoever is asked must still see what for.
        if (terminal.wantsJson && !options.yes) terminal.note(planLines(plan));
        terminal.print(planLines(plan));
        await terminal.confirm('Apply this?', options.yes);
        return true;
      },
    });
    const { result, changes, files } = report;
    return {
      json: planJson(report),
      lines: [
        ...(result === 'applied' ? [`Applied ${count(changes.length, 'change')}.`] : planLines(report)),
        ...(files.length > 0 ? [`Wrote ${files.join(', ')}.`] : []),
      ],
      exitCode: result === 'refused' ? EXIT.refused : EXIT.done,
    };
  },
};
