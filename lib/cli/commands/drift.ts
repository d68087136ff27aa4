import type { Finding } from '../../engine/findings';
import type { Blame } from '../../lookup/blame';
import type { DriftReport } from '../../toolkit/functions';
import { EXIT, ONLY_STACK, toolkit, type CommandSpec } from '../command';
import { byCause, findingLine, findingsTable, waysBack } from '../findings';
import { documentIn, formatOption, type Format } from '../format';
import { count, markdown, style, type Line } from '../text';

function notes({ ignored, uncheckedSecrets, unrecorded, hiddenMachines: hidden }: DriftReport): string[] {
  return [
    ...(unrecorded > 0
      ? [
          `The project has yet to record ${count(unrecorded, 'value')} that this release can. Run maastf pull to add them.`,
        ]
      : []),
    ...(hidden > 0
      ? [`Access rules hide ${count(hidden, 'machine')} from this API key, so they were not compared.`]
      : []),
    ...(ignored > 0 ? [`The ignore list hid ${count(ignored, 'finding')}.`] : []),
    ...(uncheckedSecrets > 0
      ? [`The BMC secrets of ${count(uncheckedSecrets, 'machine')} are not at hand, and were not compared.`]
      : []),
  ];
}

function summary({ findings }: DriftReport): string {
  return findings.length === 0
    ? 'No drift: MAAS is as the code says.'
    : `${count(findings.length, 'finding')}.`;
}

type Blames = ReadonlyMap<Finding, readonly Blame[]>;

const FEW_EVENTS = "MAAS logs who changed a machine's status or lock. Most other edits leave no event.";

/** Nothing without `--blame`, and nothing for an edit to the code, which git can tell of. */
function blameTexts(finding: Finding, blames: Blames | undefined): string[] {
  const events = blames?.get(finding);
  if (!events || finding.cause === 'code') return [];
  if (events.length === 0) return ['no event says who'];
  return events.map(({ who, when, event }) => `${who ?? 'no user'}, ${when.replace('T', ' ')}: ${event}`);
}

function blameNotes({ findings }: DriftReport, blames: Blames | undefined): string[] {
  return findings.some((one) => one.cause !== 'code' && blames?.get(one)?.length === 0) ? [FEW_EVENTS] : [];
}

function asText(drift: DriftReport, blames?: Blames): Line[] {
  const sections = byCause(drift.findings).flatMap(([title, findings]) => [
    [style.bold(title), style.dim(' (code -> MAAS)')],
    ...findings.flatMap((finding) => [
      findingLine(finding),
      ...blameTexts(finding, blames).map((text) => style.dim(`      ${text}`)),
    ]),
    ...waysBack(findings).map((way) => style.dim(`  ${way}`)),
    '',
  ]);
  const advice = drift.findings.some(({ cause }) => cause !== 'restore')
    ? " Take MAAS's side with maastf pull, or the code's with maastf apply."
    : '';
  return [
    ...sections,
    summary(drift) + advice,
    ...[...notes(drift), ...blameNotes(drift, blames)].map(style.dim),
  ];
}

function asMarkdown(drift: DriftReport, blames?: Blames): string {
  const who = blames && ((finding: Finding): string => blameTexts(finding, blames).join('; '));
  const sections = byCause(drift.findings).map(([title, findings]) =>
    [
      `### ${title}`,
      '',
      ...findingsTable(findings, who),
      ...waysBack(findings).flatMap((way) => ['', markdown(way)]),
    ].join('\n'),
  );
  return `${['## MAAS drift', [summary(drift), ...notes(drift), ...blameNotes(drift, blames)].join(' '), ...sections].join('\n\n')}\n`;
}

export const drift: CommandSpec<{ format: Format; blame?: boolean; stack?: string }> = {
  usage: 'drift',
  summary: 'Compare code, state and MAAS; exits 2 if they differ',
  examples: ['maastf drift', 'maastf drift --format markdown > drift.md', 'maastf drift --blame'],
  options: (command) =>
    command
      .option(...ONLY_STACK)
      .addOption(formatOption())
      .option('--blame', "add who and when, where MAAS's events say so"),

  async run(context, { format, blame, stack }) {
    const result = await toolkit().drift({ blame, stack, ...context.toolkitOptions() });
    const json = { findings: result.findings };
    const blames = blame ? new Map(result.findings.map((one) => [one, one.blame ?? []])) : undefined;
    const exitCode = result.findings.length > 0 ? EXIT.pending : EXIT.done;
    return {
      json,
      exitCode,
      lines: asText(result, blames),
      document: documentIn(format, json, () => asMarkdown(result, blames)),
    };
  },
};
