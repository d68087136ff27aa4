import type { Adoption } from '../../workflows/adopt';
import { EXIT, type CommandSpec } from '../command';
import { count, style, type Line } from '../text';
import { addDiscoverFlags, discoverOptions, discoveryLines, someOf, type DiscoverFlags } from './discover';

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
  return [
    style.yellow(`Nothing was written to MAAS. Left for maastf apply: ${count(pending.length, 'change')}.`),
    ...pending.map(({ address, actions }) => `  ${actions.join(', ').padEnd(7)} ${address}`),
  ];
}

export const adopt: CommandSpec<DiscoverFlags> = {
  usage: 'adopt',
  summary: 'Import what MAAS holds into state, without writing to MAAS',
  examples: ['maastf adopt', 'maastf adopt --pool k8s', 'maastf adopt --manage interfaces,storage,os'],
  // It asks nothing, but a script may pass --yes to every command that changes state.
  options: (command) => addDiscoverFlags(command).option('-y, --yes', 'has no effect: adopt never asks'),

  async run(context, flags) {
    const workflow = require('../../workflows/adopt') as typeof import('../../workflows/adopt');
    const adoption = await workflow.adopt(context.project(), discoverOptions(context, flags));
    const { discovery, files, imported, pending } = adoption;
    return {
      json: adoption,
      exitCode: pending.length > 0 ? EXIT.pending : EXIT.done,
      lines: [
        ...(discovery ? discoveryLines(discovery) : []),
        ...(files.length > 0 ? [`Wrote ${someOf(files)}.`] : []),
        `Imported ${count(imported.length, 'resource')}.`,
        ...refusalLines(adoption),
        ...verdictLines(adoption),
      ],
    };
  },
};
