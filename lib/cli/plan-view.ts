import type { Reason } from '../guard';
import { exactAddressFor } from '../guard/allow';
import { actionOf, LEVELS, ratingOf, sentence, severity, valueTexts } from '../report/words';
import type { Note } from '../workflows/apply/notes';
import type { PlannedMaas, PlanReport } from '../workflows/apply/plan';
import { count, markdown, style, type Line } from './text';

type Report = Pick<PlanReport, 'changes' | 'notes'> & Partial<Pick<PlanReport, 'maas' | 'targets'>>;
type Change = Report['changes'][number];

const NOTES_SHOWN = 10;
const COLOURS = { safe: style.green, disruptive: style.yellow, destructive: style.red };

const noteText = ({ maas, kind, key, message, remedy }: Note): string =>
  `${maas ? `in MAAS ${maas}, ` : ''}${kind} ${key}: ${message}; ${remedy}`;
const remedyText = ({ remedy }: Reason): string[] => (remedy === undefined ? [] : [`${sentence(remedy)}.`]);
const quoted = (address: string): string =>
  /^[\w./-]+$/.test(address) ? address : `'${address.replaceAll("'", "'\\''")}'`;

function heading({ url, title, version, name, stacks }: PlannedMaas): string {
  const maas = ['MAAS', title && `"${title}"`, `at ${url}`, version && `(${version})`]
    .filter(Boolean)
    .join(' ');
  if (name === undefined) return `Plan for ${maas}`;
  return `Plan for ${maas}: ${stacks.length === 1 ? 'stack' : 'stacks'} ${stacks.join(', ')}`;
}

function narrowing({ targets }: Report): string[] {
  return targets
    ? [`Narrowed to ${targets.join(', ')}, with what that needs. Any other edit stays pending.`]
    : [];
}

/** What `--json` prints. An empty plan for one MAAS has only the fields that scripts compare it with. */
export function planJson<R extends Report>(report: R): Omit<R, 'maas'> {
  const { maas, ...rest } = report;
  return maas?.length === 1 && report.changes.length === 0 ? rest : report;
}

const hasStacks = ({ maas = [], changes }: Report): boolean =>
  maas.length > 1 || new Set(changes.map(({ stack }) => stack)).size > 1;

function summary({ changes }: Report): string {
  if (changes.length === 0) return 'No changes.';
  const counts = LEVELS.map(
    (rating) => [changes.filter((change) => ratingOf(change) === rating).length, rating] as const,
  ).flatMap(([amount, rating]) => (amount > 0 ? `${amount} ${rating}` : []));
  return `${count(changes.length, 'change')}: ${counts.join(', ')}.`;
}

/** The fewest flags that let the refused changes through. A group stands for several of its machines. */
function allowFlags({ changes }: Report): string[] {
  const refused = changes.filter(({ allowed, blocked }) => !allowed && !blocked);
  const exact = refused.filter(({ rating }) => rating === 'destructive').map(exactAddressFor);
  const named = new Set(
    refused
      .filter(({ rating }) => rating === 'disruptive')
      .map(({ machine, address }) => machine?.address ?? address),
  );
  const groupOf = (address: string): string => address.split('[')[0];
  const sizes = new Map<string, number>();
  for (const address of named) sizes.set(groupOf(address), (sizes.get(groupOf(address)) ?? 0) + 1);
  const loose = [...named].map((address) => (sizes.get(groupOf(address)) === 1 ? address : groupOf(address)));
  return [...new Set([...exact, ...loose])].map((address) => `--allow ${quoted(address)}`);
}

function refusal(report: Report): string | undefined {
  if (report.changes.every(({ allowed }) => allowed)) return undefined;
  return report.changes.some(({ blocked }) => blocked)
    ? 'Refused. A blocked change cannot be allowed: follow its advice.'
    : (report.maas ?? []).length > 1
      ? 'Refused. If you mean all of this, apply one stack at a time with --stack, and add:'
      : 'Refused. If you mean all of this, add:';
}

/** An import that changes nothing and needs no remark. */
const isPlainImport = ({ action, reasons }: Change): boolean => action === 'import' && reasons.length === 0;

/** The changes to list one by one, and one line for the plain imports if there are several. */
function foldImports(changes: readonly Change[]): { listed: readonly Change[]; imports: string[] } {
  const imports = changes.filter(isPlainImport).length;
  if (imports < 2) return { listed: changes, imports: [] };
  const line = `${count(imports, 'resource')} to import into state, as MAAS has them.`;
  return { listed: changes.filter((change) => !isPlainImport(change)), imports: [line] };
}

/** The worst changes come last, where a terminal leaves them in view. */
export function planLines(report: Report): Line[] {
  const { changes, notes } = report;
  const namesStacks = hasStacks(report);
  const ofChange = (change: Change): Line[] => [
    [
      (change.blocked ? style.red : COLOURS[change.rating])(ratingOf(change).padEnd(12)),
      style.bold(change.address),
      namesStacks ? ` in ${change.stack}` : '',
      actionOf(change) && `  ${actionOf(change)}`,
      change.allowed && change.rating !== 'safe' ? style.dim('  (allowed)') : '',
    ],
    ...valueTexts(change).map((text) => `${' '.repeat(14)}${text}`),
    ...change.reasons.flatMap((reason) => [
      `${' '.repeat(14)}${reason.message}`,
      ...(change.allowed ? [] : remedyText(reason).map((text) => style.dim(`${' '.repeat(16)}${text}`))),
    ]),
  ];
  const { listed, imports } = foldImports(changes);
  const hidden = notes.length - NOTES_SHOWN;
  const refused = refusal(report);
  return [
    ...(report.maas ?? []).map((maas) => style.bold(heading(maas))),
    ...narrowing(report).map(style.yellow),
    '',
    ...(notes.length > 0 ? [style.bold('Left as it is in MAAS:')] : []),
    ...notes.slice(0, NOTES_SHOWN).map((note) => `  ${noteText(note)}`),
    ...(hidden > 0 ? [`  and ${hidden} more, which maastf drift lists`] : []),
    ...(notes.length > 0 ? [''] : []),
    ...imports.map((line) => [style.green('safe'.padEnd(12)), line]),
    ...listed.toSorted((a, b) => severity(a) - severity(b)).flatMap(ofChange),
    ...(changes.length > 0 ? [''] : []),
    summary(report),
    ...(refused ? [style.red(refused)] : []),
    ...(changes.some(({ blocked }) => blocked) ? [] : allowFlags(report).map((flag) => `  ${flag}`)),
  ];
}

/** For a pull request. The worst changes come first. */
export function planMarkdown(report: Report): string {
  const { changes, notes } = report;
  const { listed, imports } = foldImports(changes);
  const namesStacks = hasStacks(report);
  const rows = listed
    .toSorted((a, b) => severity(b) - severity(a))
    .map((change) => {
      const { machine, reasons, allowed, rating } = change;
      const effects = [
        ...valueTexts(change),
        ...reasons.flatMap((reason) => [reason.message, ...(allowed ? [] : remedyText(reason))]),
      ];
      const cells = [
        allowed ? `${rating}${rating === 'safe' ? '' : ', allowed'}` : `**${ratingOf(change)}**`,
        markdown(namesStacks ? `${change.address} in ${change.stack}` : change.address),
        markdown(actionOf(change)),
        markdown(machine ? [machine.hostname, machine.status].filter(Boolean).join(', ') : ''),
        effects.map(markdown).join('<br>'),
      ];
      return `| ${cells.join(' | ')} |`;
    });
  const flags = changes.some(({ blocked }) => blocked) ? [] : allowFlags(report);
  const sections = [
    ['### MAAS plan'],
    ...(report.maas ?? []).map((maas) => [`${markdown(heading(maas))}.`]),
    narrowing(report).map((line) => `**${markdown(line)}**`),
    [summary(report), ...imports],
    rows.length > 0
      ? ['| Rating | Address | Action | Server | What happens |', '| --- | --- | --- | --- | --- |', ...rows]
      : [],
    [refusal(report) ?? []].flat(),
    flags.map((flag) => `- ${markdown(flag)}`),
    notes.length > 0
      ? ['Left as it is in MAAS:', '', ...notes.map((note) => `- ${markdown(noteText(note))}`)]
      : [],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
