import { InvalidArgumentError, Option } from 'commander';
import { EXIT, STACK_OF_MAAS, toolkit, type CommandSpec } from '../command';
import { checkLines, planLines, rehearsedLines, restoredLines } from './restore-lines';

interface RestoreFlags {
  readonly check?: boolean;
  readonly dryRun?: boolean;
  readonly merge?: boolean;
  readonly withoutOs?: boolean;
  readonly commission?: boolean;
  readonly stack?: string;
  readonly keepOwner?: boolean;
  readonly rehearse?: boolean;
  readonly retryFor?: number;
  readonly yes?: boolean;
}

function seconds(text: string): number {
  if (/^\d{1,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of seconds, such as 120.');
}

export const restore: CommandSpec<RestoreFlags> = {
  usage: 'restore',
  summary: 'Refill a new MAAS from the project, and leave running hosts alone',
  examples: ['maastf restore --check', 'maastf restore --dry-run', 'maastf restore --yes'],
  options: (command) =>
    command
      .addOption(
        new Option(
          '--check',
          'say, without a MAAS, what would be lost and which secrets are missing',
        ).conflicts('dryRun'),
      )
      .option('--dry-run', 'say what would be done to this MAAS, and stop')
      .option('--merge', 'go ahead although MAAS holds other machines, which are left alone')
      .option('--without-os', 'let a host come back with no OS recorded if MAAS lacks its image')
      .option('--commission', 'commission the machines that were idle, which boots them')
      .option(...STACK_OF_MAAS)
      .option(
        '--keep-owner',
        'mark no host broken, so that each has an owner; its NICs wait for its own report',
      )
      .addOption(
        new Option(
          '--rehearse',
          'a drill on a spare, empty MAAS, without power settings or DHCP; the project is not changed',
        ).conflicts(['check', 'merge', 'commission']),
      )
      .option(
        '--retry-for <seconds>',
        'how long to try again a mirror or script that MAAS refuses (default: 30)',
        seconds,
      )
      .option('-y, --yes', 'do not ask'),

  async run({ terminal, toolkitOptions }, { check, yes, ...flags }) {
    if (check) {
      const found = await toolkit().checkRestore({ ...flags, ...toolkitOptions() });
      const exitCode = found.missingSecrets.length > 0 ? EXIT.pending : EXIT.done;
      return { json: found, lines: checkLines(found), exitCode };
    }

    const result = await toolkit().restore({
      ...flags,
      ...toolkitOptions(),
      async approve(plan) {
        if (terminal.wantsJson) terminal.note(yes ? [] : planLines(plan));
        else terminal.print([...planLines(plan), '']);
        await terminal.confirm(`${flags.rehearse ? 'Rehearse on' : 'Restore into'} ${plan.url}?`, yes);
        return true;
      },
    });
    if (result.outcome === 'restored-already') {
      const lines = [
        'This MAAS has been restored already, so nothing was done. maastf drift shows what it lacks.',
      ];
      return { json: result, lines };
    }
    if (result.outcome === 'planned') {
      return { json: result, lines: [...planLines(result), '', 'This was a dry run: nothing was changed.'] };
    }
    if (result.outcome === 'rehearsed') {
      const exitCode = result.unforeseen.length > 0 ? EXIT.pending : EXIT.done;
      return { json: result, lines: rehearsedLines(result), exitCode };
    }
    const exitCode = result.pending.length + result.left.length > 0 ? EXIT.pending : EXIT.done;
    return { json: result, lines: restoredLines(result), exitCode };
  },
};
