// Writes the inventory's JSON Schema and its reference page, both from the model.
import { join } from 'node:path';
import { COLUMNS } from '../lib/inventory/csv/columns';
import { writeText } from '../lib/inventory/files';
import { describe, schemaText, type JsonSchema } from '../lib/inventory/schema';
import { CONTROL_FIELDS } from '../lib/model/entry';
import { KIND_NAMES, type Field, type Fields, type KindName } from '../lib/model/kind';
import { KINDS } from '../lib/model/kinds';
import { projectSettings } from '../lib/model/project';

const code = (value: unknown): string => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

function table(head: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}

function typeName(schema: JsonSchema): string {
  const { anyOf, items, properties, additionalProperties, type, minimum, maximum } = schema;
  if (anyOf) return anyOf.map(typeName).join(' or ');
  if (items) return `list of ${typeName(items)}`;
  if (schema.enum?.length === KIND_NAMES.length) return 'kind';
  if (schema.enum) return [...new Set(schema.enum.map(String))].map(code).join(', ');
  if (properties) return properties.variable ? 'secret' : code(`{ ${Object.keys(properties).join(', ')} }`);
  if (additionalProperties) return 'map';
  if (type === 'integer' && maximum !== Number.MAX_SAFE_INTEGER) return `${minimum} to ${maximum}`;
  return type === 'integer' || type === 'number' ? 'number' : type === 'boolean' ? 'flag' : 'text';
}

function whenLeftOut({ fromKey, required, default: fallback }: Field): string {
  if (fromKey) return 'its key';
  if (required) return '**required**';
  if (fallback === undefined) return '';
  return String(fallback) === '' || fallback === null ? 'none' : code(fallback);
}

function fieldTable(fields: Fields): string {
  const rows = Object.entries(fields).map(([name, field]) => {
    const type = typeName(describe(field.schema));
    return [
      code(name),
      field.ref ? type.replace('text', `${field.ref} key`) : type,
      whenLeftOut(field),
      field.doc,
    ];
  });
  return table(['Field', 'Value', 'Left out', 'Meaning'], rows);
}

function pathOf(kind: KindName): string {
  const { parent, section, single } = KINDS[kind];
  const key = single ? [] : kind === 'machine' ? ['GROUP', 'KEY'] : ['KEY'];
  return [...(parent ? [pathOf(parent)] : []), section, ...key].join('.');
}

function kindSection(kind: KindName): string[] {
  const { group, ...fields } = KINDS[kind].fields;
  return [`## ${kind}`, `${KINDS[kind].doc} Written at ${code(pathOf(kind))}.`, fieldTable(fields)];
}

function referenceText(): string {
  const settings = Object.entries(describe(projectSettings).properties ?? {});
  return `${[
    '<!-- Written by `npm run schema`. -->',
    '# Inventory reference',
    'Every field of [the inventory](inventory.md). A flag is `true` or `false`, and a secret is ' +
      '`{ variable: NAME }`. A field with nothing under "Left out" is not compared with MAAS unless it is written.',
    '## project',
    table(
      ['Setting', 'Value', 'Meaning'],
      settings.map(([name, schema]) => [code(name), typeName(schema), schema.description ?? '']),
    ),
    '## Every object',
    fieldTable(CONTROL_FIELDS),
    ...KIND_NAMES.flatMap(kindSection),
    '## CSV columns',
    'Letter case, spaces, punctuation and remarks in brackets do not count in a header.',
    table(
      ['Column', 'Holds', 'Also called'],
      COLUMNS.map(({ name, path, synonyms }) => [
        code(name),
        name === 'key' ? 'the key, where it is not the hostname' : code(path.join('.')),
        synonyms.join(', '),
      ]),
    ),
  ].join('\n\n')}\n`;
}

/** The generated files, by their paths from the repository's root. */
export function generatedFiles(): Record<string, string> {
  return { 'schema/inventory.schema.json': schemaText(), 'docs/inventory-reference.md': referenceText() };
}

export function main(): void {
  for (const [file, text] of Object.entries(generatedFiles())) writeText(join(__dirname, '..', file), text);
}
