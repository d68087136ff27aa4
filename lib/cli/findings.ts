import type { Finding } from '../engine/findings';
import { groupBy } from '../model/group-by';
import { CAUSES, eventOf, spellBoth } from '../report/words';
import { markdown, style, type Line } from './text';

export function findingLine(finding: Finding): Line {
  const { type, kind, key, attribute } = finding;
  const [declared, live] = spellBoth(finding.declared, finding.live);
  const subject = style.bold(
    `${finding.maas && !finding.stack ? `MAAS ${finding.maas}: ` : ''}${kind} ${key}`,
  );
  const aside = (text: string): Line => (text === key ? '' : style.dim(` (${text})`));
  if (type === 'missing')
    return ['  ', style.red('-'), ' ', subject, `: ${eventOf(finding)}`, aside(declared)];
  if (type === 'unmanaged')
    return ['  ', style.green('+'), ' ', subject, `: ${eventOf(finding)}`, aside(live)];
  if (type !== 'changed')
    return ['  ', style.red('!'), ' ', subject, `: ${eventOf(finding)}`, aside(`${declared} -> ${live}`)];
  const values = declared === live ? 'differs' : `${declared} -> ${live}`;
  return ['  ', style.yellow('~'), ' ', subject, `: ${attribute} ${values}`];
}

/** The findings under one title for each cause and, in an app with several MAAS, for each stack. */
export function byCause(findings: readonly Finding[]): [title: string, findings: Finding[]][] {
  return [...groupBy(findings, ({ stack, maas }) => maas && stack)]
    .flatMap(([stack, own]) =>
      Object.entries(CAUSES).map(([cause, title]): [string, Finding[]] => [
        stack ? `${title}, in stack ${stack}` : title,
        own.filter((one) => one.cause === cause),
      ]),
    )
    .filter(([, some]) => some.length > 0);
}

/** With `who`, the table has a column for it. */
/** How to get back what a restore did not, with what each way is for. */
export function waysBack(findings: readonly Finding[]): string[] {
  const awaited = findings.filter(({ remedy }) => remedy !== undefined);
  return [...groupBy(awaited, ({ remedy }) => remedy)].map(([remedy, group]) => {
    const subjects = new Set(group.map(({ kind, attribute }) => (attribute ? `${kind} ${attribute}` : kind)));
    return `For ${[...subjects].join(', ')}: ${remedy}.`;
  });
}

export function findingsTable(findings: readonly Finding[], who?: (finding: Finding) => string): string[] {
  const row = (finding: Finding): string => {
    const what = eventOf(finding) ?? finding.attribute ?? '';
    const cells = [
      finding.kind,
      finding.key,
      what,
      ...spellBoth(finding.declared, finding.live),
      ...(who ? [who(finding)] : []),
    ];
    return `| ${cells.map(markdown).join(' | ')} |`;
  };
  const titles = ['Kind', 'Key', 'What', 'Code', 'MAAS', ...(who ? ['Who'] : [])];
  return [`| ${titles.join(' | ')} |`, `|${' --- |'.repeat(titles.length)}`, ...findings.map(row)];
}
