import { resolve } from 'node:path';
import { Option } from 'commander';
import type { Adoption } from '../../workflows/adopt';
import { EXIT, ONLY_STACK, toolkit, type CommandSpec } from '../command';
import { count, someOf, style, type Line } from '../text';
import {
  addDiscoverFlags,
  conversionLines,
  discoverOptions,
  discoveryLines,
  type DiscoverFlags,
} from './discover';

function refusalLines({ refused }: Adoption): Line[] {
  return refused.flatMap(({ kind, key, reason, recorded }) => [
    [style.yellow('Left out: '), `${kind} ${key}: ${reason}.`],
    recorded
      ? kind === 'deployment'
        ? "  os is no longer in the machine's manage."
        : '  It is now marked existing: true. Once it matches MAAS, remove the mark and adopt again.'
      : '  Make the code match MAAS and adopt again, or set existing on it.',
  ]);
}

function verdictLines({ pending }: Adoption): Line[] {
  if (pending.length === 0)
    return [[style.green('No changes.'), ' Code, state and MAAS agree, and nothing was written to MAAS.']];
  const namesStacks = new Set(pending.map(({ stack }) => stack)).size > 1;
  return [
    style.yellow(`Nothing was written to MAAS. Left for maastf apply: ${count(pending.length, 'change')}.`),
    ...pending.map(
      ({ stack, address, actions }) =>
        `  ${actions.join(', ').padEnd(7)} ${address}${namesStacks ? ` in ${stack}` : ''}`,
    ),
  ];
}

function retirementLines({ retirement }: Adoption): Line[] {
  if (!retirement) return [];
  const { file, notAdopted, staying } = retirement;
  // The provider reads each object before it forgets it, and fails on one that is gone.
  const plan = notAdopted.length > 0 ? 'tofu apply -refresh=false' : 'tofu apply';
  return [
    '',
    ...notAdopted.map(({ address, reason }) => [style.yellow('Not adopted: '), `${address}: ${reason}.`]),
    ...(staying.length > 0
      ? [style.bold('These stay in the old state:'), ...staying.map((one) => `  ${one}`)]
      : []),
    `Next: move ${file} into the old code, delete the resource blocks that it names, and run ${plan} there.`,
    'That plan must only forget.',
  ];
}

export const adopt: CommandSpec<DiscoverFlags & { fromState?: string; rebind?: boolean }> = {
  usage: 'adopt',
  summary: 'Import what MAAS holds into state, without writing to MAAS',
  examples: [
    'maastf adopt',
    'maastf adopt --language typescript',
    'maastf adopt --pool k8s',
    'maastf adopt --manage interfaces,storage,os',
    'maastf adopt --from-state old.tfstate',
  ],
  // It asks nothing, but a script may pass --yes to every command that changes state.
  options: (command) =>
    addDiscoverFlags(command)
      .addOption(
        new Option(
          '--from-state <file>',
          'adopt exactly what this Terraform or OpenTofu state manages',
        ).conflicts(['pool', 'zone', 'tag', 'hostname', 'only', 'manage']),
      )
      .option(...ONLY_STACK)
      .option('--rebind', 'accept this MAAS although it has none of the controllers that the project knows')
      .option('-y, --yes', 'has no effect: adopt never asks'),

  async run(context, flags) {
    const adoption = await toolkit().adopt({
      ...discoverOptions(context, flags),
      rebind: flags.rebind,
      fromState: flags.fromState && resolve(context.cwd, flags.fromState),
    });
    const { discovery, files, imported, pending } = adoption;
    return {
      json: adoption,
      exitCode: pending.length > 0 ? EXIT.pending : EXIT.done,
      lines: [
        ...(discovery ? discoveryLines(discovery) : []),
        ...(files.length > 0 ? [`Wrote ${someOf(files)}.`] : []),
        ...conversionLines(adoption.inventoryMovedTo),
        `Imported ${count(imported.length, 'resource')}.`,
        ...refusalLines(adoption),
        ...verdictLines(adoption),
        ...retirementLines(adoption),
      ],
    };
  },
};
