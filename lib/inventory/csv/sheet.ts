import { parse } from 'node:path';
import Papa from 'papaparse';
import { UserError, type Problem } from '../../model/problem';
import { shown } from '../../model/values';
import { checkMemory } from '../memory';
import { COLUMNS, columnsOf, isPasswordHeader, misspeltColumn, type Column } from './columns';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 50;
/** The memory that reading takes, as measured: for a row that holds a machine, and for each character. */
const BYTES = { row: 3000, character: 60 };
const BOM = '\ufeff';
/** A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. */
const FORMULA = /^'*[=+@-]/;

function textOf(written = ''): string {
  const cell = written.trim();
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

export interface Row {
  readonly line: number;
  readonly cells: string[];
  /** Its text as read, line end included, for as long as no cell has changed. */
  raw?: string;
}

function parseRows(text: string, delimiter: string, preview = 0): { rows: Row[]; broken?: Row } {
  const newline = text.includes('\n') ? '\n' : '\r';
  const rows: Row[] = [];
  let broken: Row | undefined;
  let [start, line] = [0, 1];
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    preview,
    step: ({ data, errors, meta }) => {
      const raw = text.slice(start, meta.cursor);
      // Splitting at \n serves files with mixed line ends, and leaves the \r of a CRLF behind.
      const cells = data.map((cell, at) => (at === data.length - 1 ? cell.replace(/\r$/, '') : cell));
      if (raw !== '') rows.push({ line, cells, raw });
      if (errors.length > 0) broken ??= rows.at(-1);
      [start, line] = [meta.cursor, line + raw.split(newline).length - 1];
    },
  });
  return { rows, broken };
}

/** The row and the separator that give the most known columns. */
function bestHeader(text: string): { delimiter: string; index: number; known: number } {
  let best = { delimiter: '', index: -1, known: 0 };
  for (const delimiter of DELIMITERS) {
    parseRows(text, delimiter, HEADER_WITHIN_ROWS).rows.forEach(({ cells }, index) => {
      const names = new Set(columnsOf(cells).flatMap((column) => column?.name ?? []));
      if (names.size > best.known) best = { delimiter, index, known: names.size };
    });
  }
  return best;
}

export function hasKnownHeader(text: string, leastColumns = 1): boolean {
  return bestHeader(text).known >= leastColumns;
}

function checkSize(file: string, text: string): void {
  const filledRow = /\w.*/g;
  let rows = 0;
  while (filledRow.test(text)) rows++;
  checkMemory(file, rows * BYTES.row + text.length * BYTES.character);
}

function findHeader(file: string, text: string): { delimiter: string; index: number } {
  const best = bestHeader(text);
  if (best.known > 0) return best;
  const remedy =
    'start with a row such as hostname,mac, or move a file of something else out of the inventory';
  throw new UserError({ file, line: 1, message: 'it has no header row with hostname and mac', remedy });
}

/** A CSV or TSV file as it was saved. Rows that are not edited keep their bytes. */
export class Sheet {
  readonly columns: (Column | undefined)[];
  private readonly rows: Set<Row>;
  private readonly header: Row;
  private readonly delimiter: string;
  private readonly quotesAll: boolean;

  constructor(
    readonly file: string,
    private readonly source: string,
    /** The group of the machines whose row names none. */
    readonly defaultGroup = parse(file).name,
  ) {
    checkSize(file, source);
    const text = source.startsWith(BOM) ? source.slice(1) : source;
    const { delimiter, index } = findHeader(file, text);
    const { rows, broken } = parseRows(text, delimiter);
    if (broken) {
      const remedy = 'close it, and write a quote inside a cell twice';
      throw new UserError({ file, line: broken.line, message: 'a quote is open or misplaced', remedy });
    }
    this.rows = new Set(rows);
    this.header = rows[index];
    this.delimiter = delimiter;
    this.quotesAll = this.header.cells.every((cell) => this.header.raw?.includes(`"${cell}"`));
    this.columns = columnsOf(this.header.cells);
    const refusals = this.unusableHeader();
    if (refusals.length > 0) throw new UserError(refusals);
  }

  private at(row: Row, message: string, remedy: string): Problem {
    return { file: this.file, line: row.line, message, remedy };
  }

  private unusableHeader(): Problem[] {
    const has = (name: string): boolean => this.columns.some((column) => column?.name === name);
    const missing = [...(has('hostname') ? [] : ['hostname']), ...(has('mac') || has('id') ? [] : ['mac'])];
    return missing.map((name) =>
      this.at(this.header, `the header has no ${name} column`, `add one, or rename its header to ${name}`),
    );
  }

  /** What is wrong with the header, or with the shape of a row. */
  problems(): Problem[] {
    const { header, columns } = this;
    const absent = COLUMNS.filter((column) => !columns.includes(column));
    const ofHeader = header.cells.flatMap((cell, at) => {
      const [column, name] = [columns[at], shown(cell.trim())];
      if (column) {
        if (columns.indexOf(column) === at) return [];
        return this.at(header, `two columns hold ${column.name}`, `remove or rename ${name}`);
      }
      if (isPasswordHeader(cell)) {
        const remedy = 'remove it, and name a variable in a power_password_variable column or under groups';
        return this.at(header, `column ${name} would keep passwords in the inventory`, remedy);
      }
      const meant = misspeltColumn(cell, absent);
      const remedy = `did you mean ${meant?.name}? If not, give it a name that is less alike`;
      return meant ? this.at(header, `column ${name} is not known`, remedy) : [];
    });
    const tooLong = this.records()
      .filter(({ cells }) => cells.slice(header.cells.length).some((cell) => cell.trim() !== ''))
      .map((row) =>
        this.at(row, 'the row has more cells than the header', `quote a cell that holds "${this.delimiter}"`),
      );
    return [...ofHeader, ...tooLong];
  }

  /** The rows that describe a machine: not titles, comments, empty rows or a repeated header. */
  records(): Row[] {
    return [...this.rows].filter(
      ({ line, cells }) =>
        line > this.header.line &&
        !(cells[0]?.startsWith('#') && (this.columns[0] || cells.length < this.header.cells.length)) &&
        cells.some((cell, at) => this.columns[at] && cell.trim() !== '' && cell !== this.header.cells[at]),
    );
  }

  get(row: Row, column: Column): string {
    return textOf(row.cells[this.columns.indexOf(column)]);
  }

  /** The cells under the user's own headers. `Rack Unit` goes by `rack_unit`. */
  ownCells(row: Row): [string, string][] {
    return this.header.cells.flatMap((header, at): [string, string][] => {
      const name = header
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('_');
      return name === undefined || this.columns[at] ? [] : [[name, textOf(row.cells[at])]];
    });
  }

  /** Writes a cell, in a new column if need be. */
  set(row: Row, column: Column, text: string): void {
    if (this.get(row, column) === text) return;
    if (!this.columns.includes(column)) this.addColumn(column);
    this.write(row, this.columns.indexOf(column), FORMULA.test(text) ? `'${text}` : text);
  }

  private write(row: Row, at: number, text: string): void {
    while (row.cells.length < this.columns.length) row.cells.push('');
    row.cells[at] = text;
    row.raw = undefined;
  }

  private addColumn(column: Column): void {
    const at = this.columns.push(column) - 1;
    for (const row of this.records()) this.write(row, at, '');
    this.write(this.header, at, column.name);
  }

  remove(row: Row): void {
    this.rows.delete(row);
  }

  toString(): string {
    const newline = /\r\n|\n|\r/.exec(this.source)?.[0] ?? '\n';
    const options = { delimiter: this.delimiter, quotes: this.quotesAll };
    const lines = [...this.rows].map(({ raw, cells }) => raw ?? Papa.unparse([cells], options) + newline);
    return (this.source.startsWith(BOM) ? BOM : '') + lines.join('');
  }
}
