import type { Cause, Finding } from '../workflows/drift';
import { markdown, style, type Line } from './text';

export const CAUSES: Readonly<Record<Cause, string>> = {
  maas: 'Changed in MAAS',
  code: 'Changed in code, not applied',
  both: 'Changed in both',
  unknown: 'Cause unknown',
};

const LONGEST_VALUE = 100;

function spell(value: unknown): string {
  if (value === null || value === undefined) return '(none)';
  if (Array.isArray(value)) return value.length === 0 ? '(none)' : value.map(spell).join(', ');
  if (typeof value !== 'object') return value === '' ? '""' : String(value);
  return `{${Object.entries(value)
    .map(([name, part]) => `${name}: ${spell(part)}`)
    .join(', ')}}`;
}

/** Two values, each cut down to the part around where they begin to differ. */
function spellBoth(declared: unknown, live: unknown): string[] {
  const [ours, theirs] = [spell(declared), spell(live)];
  let same = 0;
  while (same < ours.length && ours[same] === theirs[same]) same++;
  const from = Math.max(ours.length, theirs.length) > LONGEST_VALUE ? Math.max(0, same - 30) : 0;
  return [ours, theirs].map(
    (text) =>
      (from > 0 ? '...' : '') +
      text.slice(from, from + LONGEST_VALUE) +
      (text.length > from + LONGEST_VALUE ? '...' : ''),
  );
}

/** What happened, where that is more than one attribute's change. */
function event({ type, cause }: Finding): string | undefined {
  if (type === 'released') return 'released';
  if (type === 'rescue') return 'in rescue mode';
  if (type === 'missing') return { maas: 'deleted', code: 'not created yet' }[cause as string] ?? 'missing';
  if (type === 'unmanaged') return cause === 'code' ? 'removed from the code' : 'unmanaged';
  return undefined;
}

export function findingLine(finding: Finding): Line {
  const { type, kind, key, attribute } = finding;
  const [declared, live] = spellBoth(finding.declared, finding.live);
  const subject = style.bold(`${kind} ${key}`);
  const aside = (text: string): Line => (text === key ? '' : style.dim(` (${text})`));
  if (type === 'missing') return ['  ', style.red('-'), ' ', subject, `: ${event(finding)}`, aside(declared)];
  if (type === 'unmanaged') return ['  ', style.green('+'), ' ', subject, `: ${event(finding)}`, aside(live)];
  if (type !== 'changed')
    return ['  ', style.red('!'), ' ', subject, `: ${event(finding)}`, aside(`${declared} -> ${live}`)];
  const values = declared === live ? 'differs' : `${declared} -> ${live}`;
  return ['  ', style.yellow('~'), ' ', subject, `: ${attribute} ${values}`];
}

export function byCause(findings: readonly Finding[]): [title: string, findings: Finding[]][] {
  return Object.entries(CAUSES)
    .map(([cause, title]): [string, Finding[]] => [title, findings.filter((one) => one.cause === cause)])
    .filter(([, some]) => some.length > 0);
}

export function findingsTable(findings: readonly Finding[]): string[] {
  const row = (finding: Finding): string => {
    const what = event(finding) ?? finding.attribute ?? '';
    const cells = [finding.kind, finding.key, what, ...spellBoth(finding.declared, finding.live)];
    return `| ${cells.map(markdown).join(' | ')} |`;
  };
  return ['| Kind | Key | What | Code | MAAS |', '| --- | --- | --- | --- | --- |', ...findings.map(row)];
}
