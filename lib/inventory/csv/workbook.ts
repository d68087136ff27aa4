import { parse } from 'node:path';
import type { CellObject, WorkBook, WorkSheet } from '@e965/xlsx';
import Papa from 'papaparse';
import { parseMac } from '../../model/address';
import { UserError, type Problem } from '../../model/problem';
import { MAX_MEGABYTES } from '../files';
import { checkMemory } from '../memory';
import { hasKnownHeader, Sheet } from './sheet';

type SheetJs = typeof import('@e965/xlsx');

const MEMORY_PER_UNPACKED_BYTE = 20;

/** A worksheet that lists machines. */
export interface Worksheet {
  readonly sheet: Sheet;
  readonly problems: readonly Problem[];
}

/** A cell's text, or why it has none that can be trusted. */
type Content = string | Pick<Problem, 'message' | 'remedy'>;

/** A workbook is a ZIP archive, so a small file can unpack to any size. */
function checkUnpackedSize(file: string, bytes: Buffer): void {
  const { unzipSync } = require('fflate') as typeof import('fflate');
  let size = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) => {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_MEGABYTES * 2 ** 20) {
    const message = `it unpacks to over ${MAX_MEGABYTES} MB`;
    throw new UserError({ file, message, remedy: 'split it into several, or save it as "CSV UTF-8"' });
  }
  checkMemory(file, size * MEMORY_PER_UNPACKED_BYTE);
}

function open(xlsx: SheetJs, file: string, bytes: Buffer): WorkBook {
  try {
    checkUnpackedSize(file, bytes);
    // Without WTF, a worksheet that is damaged would be left out in silence.
    return xlsx.read(bytes, { dense: true, cellNF: true, cellHTML: false, sheetStubs: true, WTF: true });
  } catch (error) {
    if (error instanceof UserError) throw error;
    const remedy = 'save it again as an Excel workbook with no password, or as "CSV UTF-8"';
    throw new UserError({ file, message: 'it cannot be opened as a workbook', remedy });
  }
}

function contentOf(xlsx: SheetJs, cell: CellObject | undefined): Content {
  if (!cell) return '';
  if (cell.f !== undefined && (cell.t === 'z' || cell.v === undefined)) {
    return { message: 'holds a formula with no result', remedy: 'open the workbook and save it again' };
  }
  if (cell.t === 'e') return { message: `holds the error ${cell.w}`, remedy: 'put its formula right' };
  if (cell.t !== 'n') return cell.t === 'z' ? '' : String(cell.v ?? '');
  if (xlsx.SSF.is_date(cell.z ?? '')) {
    return { message: `was turned into the date ${cell.w}`, remedy: 'format it as text, and type it again' };
  }
  // As a spreadsheet shows it, a MAC of digits alone would be 5.254E+11. A format such as 000 keeps zeros.
  return cell.z === 'General' ? String(cell.v) : (cell.w ?? String(cell.v));
}

/** The cells, row by row. A cell that is merged over several rows stands in each of them. */
function gridOf(xlsx: SheetJs, worksheet: WorkSheet): Content[][] {
  const cells = (worksheet['!data'] ?? []) as (CellObject[] | undefined)[];
  const grid = Array.from(cells, (row) => Array.from(row ?? [], (cell) => contentOf(xlsx, cell)));
  for (const { s: start, e: end } of worksheet['!merges'] ?? []) {
    for (const row of grid.slice(start.r + 1, end.r + 1)) row[start.c] = grid[start.r][start.c];
  }
  return grid;
}

/** One line for each row, so that a line in a message is the row's number. */
function textOf(grid: readonly Content[][]): string {
  const flat = (content: Content = ''): string =>
    typeof content === 'string' ? content.replace(/[\r\n]+/g, ' ') : '?';
  // A note to the right of the last header is no stray separator, so the header is made as wide as any row.
  const width = grid.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  const rows = grid.map((row) =>
    row.some(Boolean) ? Array.from({ length: width }, (_, at) => flat(row[at])) : [],
  );
  return Papa.unparse(rows, { newline: '\n' });
}

function withCellProblems(xlsx: SheetJs, sheet: Sheet, grid: readonly Content[][]): Worksheet {
  const problems = sheet.problems();
  for (const row of sheet.records()) {
    sheet.columns.forEach((column, at) => {
      const content = grid[row.line - 1][at];
      if (!column || typeof content !== 'object') return;
      const message = `cell ${xlsx.utils.encode_cell({ r: row.line - 1, c: at })} ${content.message}`;
      problems.push({ file: sheet.file, line: row.line, message, remedy: content.remedy });
      sheet.remove(row);
    });
  }
  return { sheet, problems };
}

/** The worksheets that list machines. One whose name starts with `#`, or that is about other things, is none. */
export function readWorkbook(file: string, bytes: Buffer): Worksheet[] {
  // It takes a tenth of a second to load, and most inventories have no workbook.
  const xlsx = require('@e965/xlsx') as SheetJs;
  const { SheetNames: names, Sheets: worksheets } = open(xlsx, file, bytes);
  return names.flatMap((name) => {
    if (name.startsWith('#')) return [];
    const grid = gridOf(xlsx, worksheets[name]);
    const text = textOf(grid);
    const holdsMac = (row: Content[]): boolean =>
      row.some((cell) => typeof cell === 'string' && /\D/.test(cell) && parseMac(cell.trim()));
    if (!hasKnownHeader(text) && !grid.some(holdsMac)) return [];
    const label = names.length > 1 ? `${file}[${name}]` : file;
    try {
      return withCellProblems(xlsx, new Sheet(label, text, parse(file).name), grid);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const otherwise = '; to leave the sheet out, start its name with #';
      throw new UserError(error.problems.map((one) => ({ ...one, remedy: one.remedy + otherwise })));
    }
  });
}
