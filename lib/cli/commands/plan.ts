import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { PlanRequest } from '../../workflows/apply';
import { EXIT, toolkit, type CommandSpec } from '../command';
import { documentIn, formatOption, type Format } from '../format';
import { planJson, planLines, planMarkdown } from '../plan-view';

export type GuardOptions = Pick<PlanRequest, 'allow' | 'push' | 'rebuild' | 'stack' | 'target'>;

/** A key may hold a comma, so these are only ever repeated. */
const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

/** The options that `plan` and `apply` share. */
export function guardOptions(command: Command): Command {
  return command
    .option(
      '--allow <address>',
      'let a change through that is not safe; if only disruptive, a group or * pattern will do',
      repeated,
    )
    .option('--push <key>', "set the code's values on this object, over what was changed in MAAS", repeated)
    .option(
      '--rebuild <key>',
      'make again a host, or another object, that was released or deleted in MAAS',
      repeated,
    )
    .option('--target <key>', 'only this object, what is nested in it, and what it needs', repeated)
    .option('--stack <name>', 'only this stack');
}

export const plan: CommandSpec<GuardOptions & { fromJson?: string; format: Format }> = {
  usage: 'plan',
  summary: 'Say what apply would do, and what each change does to hardware',
  examples: [
    'maastf plan',
    'maastf plan --format markdown > plan.md',
    'tofu show -json saved.tfplan > plan.json && maastf plan --from-json plan.json',
  ],
  options: (command) =>
    guardOptions(command)
      .addOption(
        new Option('--from-json <file>', 'judge a plan made elsewhere').conflicts([
          'push',
          'rebuild',
          'stack',
          'target',
        ]),
      )
      .addOption(formatOption()),

  async run(context, options) {
    const fromJson = options.fromJson && resolve(context.cwd, options.fromJson);
    const report = await toolkit().plan({ ...options, fromJson, ...context.toolkitOptions() });
    return {
      json: planJson(report),
      lines: planLines(report),
      document: documentIn(options.format, planJson(report), () => planMarkdown(report)),
      exitCode: report.result === 'unchanged' ? EXIT.done : EXIT[report.result],
    };
  },
};
