import type { Drift } from '../../engine/drift';
import { EXIT, type CommandSpec } from '../command';
import { byCause, findingLine, findingsTable } from '../findings';
import { documentIn, formatOption, type Format } from '../format';
import { count, style, type Line } from '../text';

function notes({ ignored, uncheckedSecrets }: Drift): string[] {
  return [
    ...(ignored > 0 ? [`The ignore list hid ${count(ignored, 'finding')}.`] : []),
    ...(uncheckedSecrets > 0
      ? [`The BMC secrets of ${count(uncheckedSecrets, 'machine')} are not at hand, and were not compared.`]
      : []),
  ];
}

function summary({ findings }: Drift): string {
  return findings.length === 0
    ? 'No drift: MAAS is as the code says.'
    : `${count(findings.length, 'finding')}.`;
}

function asText(drift: Drift): Line[] {
  const sections = byCause(drift.findings).flatMap(([title, findings]) => [
    [style.bold(title), style.dim(' (code -> MAAS)')],
    ...findings.map(findingLine),
    '',
  ]);
  const advice =
    drift.findings.length > 0 ? " Take MAAS's side with maastf pull, or the code's with maastf apply." : '';
  return [...sections, summary(drift) + advice, ...notes(drift).map(style.dim)];
}

function asMarkdown(drift: Drift): string {
  const sections = byCause(drift.findings).map(([title, findings]) =>
    [`### ${title}`, '', ...findingsTable(findings)].join('\n'),
  );
  return `${['## MAAS drift', [summary(drift), ...notes(drift)].join(' '), ...sections].join('\n\n')}\n`;
}

export const drift: CommandSpec<{ format: Format }> = {
  usage: 'drift',
  summary: 'Compare code, state and MAAS; exits 2 if they differ',
  examples: ['maastf drift', 'maastf drift --format markdown > drift.md'],
  options: (command) => command.addOption(formatOption()),

  async run(context, { format }) {
    const { findDrift } = require('../../workflows/drift') as typeof import('../../workflows/drift');
    const result = await findDrift(context.project(), context.listener);
    const json = { findings: result.findings };
    const exitCode = result.findings.length > 0 ? EXIT.pending : EXIT.done;
    return {
      json,
      exitCode,
      lines: asText(result),
      document: documentIn(format, json, () => asMarkdown(result)),
    };
  },
};
