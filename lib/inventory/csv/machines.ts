import { UserError } from '../../model/problem';
import { dataAt, isList, Mapping, type Data } from '../data';
import { readYaml } from '../yaml/read';
import { writeInline } from '../yaml/write';
import { COLUMNS, type Column } from './columns';
import type { Row, Sheet } from './sheet';

/** In a cell as in YAML: not even the group's default. */
const NOTHING = '~';
const NO_ITEMS = '[]';
/** Text that a bare cell would lose or misread is written as a JSON string. */
const NEEDS_QUOTES = /^(~?$|[\s"{])|\s$/;

function readCell(file: string, { name }: Column, cell: string): Data {
  if (cell === NOTHING) return null;
  if (cell === NO_ITEMS && name === 'tags') return [];
  if (name === 'tags') return cell.split(/[\s,;|]+/).filter(Boolean);
  const isMap = cell.startsWith('{') && (name === 'power_address' || name === 'power_parameters');
  if (!isMap && !cell.startsWith('"')) return cell;
  try {
    return readYaml(file, cell).data;
  } catch (error) {
    // As text it is refused by its field, with the row's line.
    if (error instanceof UserError) return cell;
    throw error;
  }
}

/** A row in the shape of a machine in YAML, with its `key` and `group` where it has them. */
export function readRow(sheet: Sheet, row: Row): Mapping {
  const body = new Mapping();
  for (const column of COLUMNS) {
    const cell = sheet.get(row, column);
    if (cell === '') continue;
    const path = cell === NOTHING ? column.path.slice(0, 2) : column.path;
    let at = body;
    for (const key of path.slice(0, -1)) {
      if (!at.has(key)) at.set(key, new Mapping());
      at = at.get(key) as Mapping;
    }
    at.set(path[path.length - 1], readCell(sheet.file, column, cell));
  }
  return body;
}

export function hasColumn(attribute: string): boolean {
  return attribute !== 'key' && COLUMNS.some(({ path }) => path[0] === attribute);
}

function cellOf(data: Data | undefined, path: readonly string[]): string {
  if (data === undefined) return '';
  if (data === null) return NOTHING;
  if (path.length > 0) return cellOf(dataAt(data, path.slice(0, 1)), path.slice(1));
  if (typeof data === 'string') return NEEDS_QUOTES.test(data) ? JSON.stringify(data) : data;
  return isList(data) ? data.join(' ') || NO_ITEMS : writeInline(data);
}

/** Writes one attribute into its columns. */
export function writeCells(sheet: Sheet, row: Row, attribute: string, data: Data | undefined): void {
  for (const column of COLUMNS.filter(({ path }) => path[0] === attribute)) {
    sheet.set(row, column, cellOf(data, column.path.slice(1)));
  }
}
