import { join } from 'node:path';
import { replaceFile } from '../lib/inventory/replace-file';
import { COLLECTIONS, type Collection } from '../lib/maas/accounting/collections';
import { LOSSES, UNREADABLE, type Loss } from '../lib/maas/accounting/losses';
import { wordsIn } from '../lib/maas/accounting/shape';
import { SHAPES } from '../lib/maas/accounting/shapes';
import { KIND_NAMES, type Field, type KindName } from '../lib/model/kind';
import { KINDS } from '../lib/model/kinds';
import { ROOT } from '../sandbox/tools';

export const RECORDED_PAGE = join(ROOT, 'docs', 'what-is-recorded.md');

const code = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');
const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}.`;

const table = (header: readonly string[], rows: readonly (readonly string[])[]): string[] =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);

function kindRow(kind: KindName): string[] {
  const { fields, restore } = KINDS[kind];
  const named = (test: (field: Field) => boolean): string =>
    code(Object.keys(fields).filter((name) => !fields[name].local && test(fields[name])));
  return [
    `\`${kind}\``,
    named(({ writer }) => writer !== 'nobody'),
    named(({ writer }) => writer === 'nobody'),
    'never' in restore
      ? `No: ${restore.never}.`
      : restore.phase === 'nextInstallation'
        ? 'Before the next installation'
        : 'Yes',
  ];
}

const lossRow = ({ what, reason }: Loss): string[] => [sentence(what).slice(0, -1), sentence(reason)];

function collectionRow([path, collection]: [string, Collection]): string[][] {
  if ('derived' in collection) return [[code([path]), 'Derived', sentence(collection.derived)]];
  return 'volatile' in collection ? [[code([path]), 'Volatile', sentence(collection.volatile)]] : [];
}

/** The text of `docs/what-is-recorded.md`. */
export function whatIsRecorded(): string {
  const otherFields = Object.entries(SHAPES)
    .filter(([, { derived, volatile }]) => derived ?? volatile)
    .map(([name, { derived, volatile }]) => [name, code(wordsIn(derived)), code(wordsIn(volatile))]);
  return `${[
    '# What is recorded',
    '',
    'Generated from the source by `npm run reference`. It covers API 2.0 of MAAS 3.4 to 3.7.',
    '',
    'Everything in a reply of MAAS is recorded, derived from what is recorded, volatile, or not kept. `drift` compares only what is recorded, and `restore` brings back only that.',
    '',
    '## Recorded',
    '',
    '`pull` takes every attribute below. The [inventory reference](inventory-reference.md) explains each. Every setting that is not at its default is a `setting`, and secrets are recorded as the names of variables.',
    '',
    ...table(
      ['Kind', '`apply` can change', 'Reported by MAAS, or fixed at creation', 'Restored'],
      // MAAS has no object for a deployment or a layout.
      KIND_NAMES.filter((kind) => kind !== 'deployment' && kind !== 'layout').map(kindRow),
    ),
    '',
    '[Restoring](restoring.md) says what comes back later, or only with your help. `restore --check` lists it for your project.',
    '',
    '## Not kept',
    '',
    '`discover` and `pull` note in `maas.coverage.json` which of these your MAAS has. Commit that file. `discover` writes the note afresh, and `pull` only adds to it.',
    '',
    ...table(['What', 'Why'], Object.values<Loss>(LOSSES).map(lossRow)),
    '',
    'No reply shows these, so nothing can tell whether your MAAS has them:',
    '',
    ...table(['What', 'Why'], UNREADABLE.map(lossRow)),
    '',
    '## After an upgrade',
    '',
    'A newer MAAS may add fields. They stop nothing and are not recorded. `discover` and `restore --check` name each once.',
    '',
    'A newer maastf may record more. `maas.coverage.json` says how much your project holds, and the rest is no drift until `discover`, or a `pull` that names no object, has filled it in. A project without that file counts as written by the first release, which recorded 13 settings.',
    '',
    '## Derived and volatile',
    '',
    ...table(['Path', 'Class', 'What it holds'], Object.entries(COLLECTIONS).flatMap(collectionRow)),
    '',
    ...table(['Object', 'Derived fields', 'Volatile fields'], otherFields),
  ].join('\n')}\n`;
}

export function main(): void {
  replaceFile(RECORDED_PAGE, whatIsRecorded());
}
