import { InvalidArgumentError, type Command } from 'commander';
import type { LifecycleReport, LifecycleRequest } from '../../workflows/lifecycle/run';
import { EXIT, listOption, STACK_OF_MAAS, type CommandSpec, type Context, type Outcome } from '../command';
import { count, style, type Line } from '../text';
import { addScopeFlags, type DiscoverFlags } from './discover';

interface Flags extends Pick<DiscoverFlags, 'pool' | 'zone' | 'tag' | 'hostname'> {
  readonly group?: string[];
  readonly stack?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

function addHostFlags(command: Command): Command {
  return addScopeFlags(command.option('--group <names>', 'only the machines of these groups', listOption))
    .option(...STACK_OF_MAAS)
    .option('--dry-run', 'list the hosts and what they would lose, and change nothing')
    .option('-y, --yes', 'do not ask');
}

/** Each host with what happens to it, and what the user must know besides. */
function hostLines({ changes, remarks }: LifecycleReport): Line[] {
  const ofHost = ({ machine, reasons, blocked }: LifecycleReport['changes'][number]): Line[] => [
    [
      style.bold(machine?.hostname ?? ''),
      machine?.status ? ` (${machine.status})` : '',
      blocked ? style.red('  blocked') : '',
    ],
    ...reasons
      .filter(({ blocks }) => blocks === blocked)
      .flatMap(({ message, rating, remedy }) => [
        ['  ', rating === 'destructive' ? style.red(message) : message],
        ...(remedy ? [style.dim(`    ${remedy}`)] : []),
      ]),
  ];
  return [...changes.flatMap(ofHost), ...(changes.length > 0 ? [''] : []), ...remarks];
}

async function carryOut(
  { terminal, listener }: Context,
  flags: Flags,
  names: readonly string[],
  [verb, done]: readonly [string, string],
  workflow: (request: LifecycleRequest) => Promise<LifecycleReport>,
): Promise<Outcome> {
  const {
    pool: pools,
    zone: zones,
    tag: tags,
    hostname: hostnames,
    group: groups,
    stack,
    dryRun,
    yes,
  } = flags;
  const report = await workflow({
    ...listener,
    names,
    groups,
    scope: (pools ?? zones ?? tags ?? hostnames) && { pools, zones, tags, hostnames },
    stack,
    dryRun,
    async confirm(plan) {
      // Under --json, whoever is asked must still see what for.
      if (terminal.wantsJson && !yes) terminal.note(hostLines(plan));
      terminal.print(hostLines(plan));
      await terminal.confirm(`${verb} ${count(plan.changes.length, 'host')}?`, yes);
    },
  });
  const { result, changes, remarks, files } = report;
  const hosts = count(changes.length, 'host');
  const lines = {
    unchanged: [...remarks, 'There is nothing to do.'],
    pending: [...hostLines(report), `${hosts} would be ${done.toLowerCase()}. Nothing was changed.`],
    refused: [
      ...hostLines(report),
      style.red('Refused, and nothing was changed. Put the blocked hosts right, or leave them out.'),
    ],
    done: [`${done} ${hosts}.`, ...(files.length > 0 ? [`Wrote ${files.join(', ')}.`] : []), ...remarks],
  }[result];
  return { json: report, lines, exitCode: result === 'refused' ? EXIT.refused : EXIT.done };
}

function batchSize(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of hosts from 1 to 9999.');
}

/** An unset shell variable must not turn a drain or a health check into nothing. */
function filled(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It is empty.');
}

export const reinstall: CommandSpec<
  Flags & { series?: string; batch?: number; before?: string; after?: string }
> = {
  usage: 'reinstall [name...]',
  summary: 'Install running hosts again, a few at a time',
  examples: [
    'maastf reinstall worker-1',
    'maastf reinstall --group web --series noble --batch 3 --dry-run',
    `maastf reinstall --pool k8s --before 'kubectl drain "$MAAS_HOSTNAME"' --after ./wait-until-healthy`,
  ],
  options: (command) =>
    addHostFlags(
      command
        .option(
          '--series <name>',
          'the release to install (default: that of the code, else the one that it runs)',
          filled,
        )
        .option('--batch <n>', 'how many hosts may be down at once (default: 1)', batchSize)
        .option('--before <command>', 'a shell command to run for each host before it is released', filled)
        .option('--after <command>', 'a shell command to run for each host once it is installed', filled),
    ),

  run(context, flags, names) {
    const workflow =
      require('../../workflows/lifecycle/reinstall') as typeof import('../../workflows/lifecycle/reinstall');
    const { series, batch, before, after } = flags;
    return carryOut(context, flags, names, ['Reinstall', 'Reinstalled'], (request) =>
      workflow.reinstall(context.project(), { ...request, series, batch, before, after }),
    );
  },
};

export const release: CommandSpec<Flags & { erase?: boolean }> = {
  usage: 'release [name...]',
  summary: 'Return hosts to the pool, with their layout kept',
  examples: ['maastf release worker-1', 'maastf release --group batch --erase'],
  options: (command) => addHostFlags(command.option('--erase', 'erase their disks')),

  run(context, flags, names) {
    const workflow =
      require('../../workflows/lifecycle/release') as typeof import('../../workflows/lifecycle/release');
    return carryOut(context, flags, names, ['Release', 'Released'], (request) =>
      workflow.release(context.project(), { ...request, erase: flags.erase }),
    );
  },
};

export const decommission: CommandSpec<Flags & { erase?: boolean }> = {
  usage: 'decommission [name...]',
  summary: 'Erase hosts, and delete them from MAAS and the code',
  examples: ['maastf decommission worker-1', 'maastf decommission --group rack-7 --dry-run'],
  options: (command) =>
    addHostFlags(command.option('--no-erase', 'delete them as they are, for hosts that no longer boot')),

  run(context, flags, names) {
    const workflow =
      require('../../workflows/lifecycle/decommission') as typeof import('../../workflows/lifecycle/decommission');
    return carryOut(context, flags, names, ['Decommission', 'Decommissioned'], (request) =>
      workflow.decommission(context.project(), { ...request, erase: flags.erase }),
    );
  },
};
