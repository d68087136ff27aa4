import type { CodeEdit, Pulled } from '../../workflows/pull';
import { EXIT, ONLY_STACK, toolkit, type CommandSpec } from '../command';
import { filledInLines } from '../coverage';
import { findingLine } from '../findings';
import { count, style, type Line } from '../text';

function section(title: string, lines: readonly Line[]): Line[] {
  return lines.length === 0 ? [] : [style.bold(title), ...lines, ''];
}

function editLine({ kind, key, path, file, line, reason, attribute, value }: CodeEdit): Line {
  const edit =
    attribute === undefined
      ? 'remove this construct'
      : value === null
        ? `remove ${attribute}`
        : `set ${attribute}: ${JSON.stringify(value)}`;
  const place =
    file === undefined
      ? (path ?? `${kind} ${key}`)
      : `${[file, line].filter(Boolean).join(':')}: ${kind} ${key}`;
  return `  ${place}: ${edit}${reason === undefined ? '' : ` (${reason})`}`;
}

function outcome(
  { pulled, remaining, files, forgotten, imported, pending, narrowedTo }: Pulled,
  dryRun: boolean,
): Line[] {
  if (dryRun) return [`Would take ${count(pulled.length, 'finding')}. Nothing was changed.`];
  const done = [
    ...(files.length > 0 ? [`Wrote ${files.join(', ')}.`] : []),
    ...(imported.length > 0 ? [`Imported ${count(imported.length, 'resource')}.`] : []),
    ...(forgotten.length > 0 ? [`Took out of state: ${forgotten.join(', ')}.`] : []),
    ...(pending?.length === 0
      ? [style.green(`The plan is empty${narrowedTo ? ' for what was pulled' : ''}.`)]
      : []),
    ...(pending?.length
      ? [`A plan still changes ${count(pending.length, 'resource')}: see maastf plan.`]
      : []),
  ];
  const keptEdits = remaining.some(({ cause }) => cause === 'code');
  return [
    ...(done.length === 0 && pulled.length === 0 ? ['Nothing to pull.'] : done),
    ...(keptEdits ? ['Your edits to the code were kept. To undo them, name their keys or pass --all.'] : []),
  ];
}

export const pull: CommandSpec<{ all?: boolean; dryRun?: boolean; stack?: string }> = {
  usage: 'pull [key...]',
  summary: "Take MAAS's side of a drift into the code and state; never writes to MAAS",
  examples: ['maastf pull', 'maastf pull worker-1 subnet.pxe', 'maastf pull --dry-run'],
  options: (command) =>
    command
      .option('--all', 'also undo unapplied edits to the code, and go on if most machines are gone')
      .option('--dry-run', 'say what would be taken, and change nothing')
      .option(...ONLY_STACK)
      .option('-y, --yes', 'accepted for scripts; this command never asks'),

  async run(context, { all, dryRun = false, stack }, keys) {
    const result = await toolkit().pull({
      keys,
      all,
      dryRun,
      stack,
      ...context.toolkitOptions(),
    });
    const { pulled, remaining, codeEdits, leftOut, staleVariables, narrowedTo } = result;
    const lines = [
      ...section(dryRun ? 'To take from MAAS' : 'Taken from MAAS', pulled.map(findingLine)),
      ...filledInLines(result.filledIn, dryRun ? 'To fill in' : 'Filled in'),
      ...section(
        'Left out',
        leftOut.map(({ kind, name, reason }) => `  ${kind} ${name}: ${reason}`),
      ),
      ...section(
        `Change these in your ${context.project().type === 'app' ? 'app' : 'workbook'}, then run maastf pull again`,
        codeEdits.map(editLine),
      ),
      ...section(
        "Give these MAAS's value",
        staleVariables.map((name) => `  TF_VAR_${name}`),
      ),
      ...section('Still different', codeEdits.length > 0 ? [] : remaining.map(findingLine)),
      ...outcome(result, dryRun),
      ...(narrowedTo
        ? [`Narrowed to ${narrowedTo.join(', ')}. For the other machines, see maastf drift.`]
        : []),
    ];
    const needsHands = codeEdits.length > 0 || (dryRun && pulled.length > 0);
    return { json: result, lines, exitCode: needsHands ? EXIT.pending : EXIT.done };
  },
};
