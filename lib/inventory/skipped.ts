// Which files under inventory/ are read, and which of the others deserve a warning.
import { join } from 'node:path';
import type { Problem } from '../model/problem';
import { hasKnownHeader } from './csv/sheet';
import { readStart } from './files';
import { sectionsOf } from './layout';

const READ = /\.(ya?ml|csv|tsv|xlsx)$/i;
const OTHER_SPREADSHEET = /\.(xls[bm]?|xlt[xm]?|f?ods|numbers)$/i;
/** Notes, and copies that somebody has put aside on purpose. */
const PUT_ASIDE = /(~|\.(md|rst|bak|backup|orig|old|rej|swp|disabled|off|example|sample))$/i;
const MISNAMED = /\.(ya?ml|csv|tsv|xlsx)[.\s][^/]*$/i;

function startsLikeOurs(start: string): boolean {
  const sections = [...sectionsOf(undefined).keys()].join('|');
  return new RegExp(`^(?:[{\\s]*")?(${sections})"?:`, 'm').test(start) || hasKnownHeader(start, 2);
}

function whySkipped(projectDir: string, file: string): Problem[] {
  const message = 'it was not read';
  if (OTHER_SPREADSHEET.test(file)) return [{ file, message, remedy: 'save it as .xlsx or as "CSV UTF-8"' }];
  if (PUT_ASIDE.test(file)) return [];
  if (!MISNAMED.test(file) && !startsLikeOurs(readStart(join(projectDir, file)))) return [];
  return [{ file, message, remedy: 'end its name with .yaml, .csv, .tsv or .xlsx, or move it away' }];
}

/** Splits the files into those to read, and warnings about the others that look meant for us. */
export function chooseFiles(
  projectDir: string,
  all: readonly string[],
): { files: string[]; skipped: Problem[] } {
  const byLowerCase = new Map(all.map((file) => [file.toLowerCase(), file]));
  const files: string[] = [];
  const skipped: Problem[] = [];
  for (const file of all) {
    // People keep a workbook beside the CSV file that they export from it.
    const exported = byLowerCase.get(file.toLowerCase().replace(/\.(tsv|xlsx)$/, '.csv'));
    if (!READ.test(file)) skipped.push(...whySkipped(projectDir, file));
    else if (exported === undefined || !/\.(tsv|xlsx)$/i.test(file)) files.push(file);
    else {
      const message = `it was not read, because ${exported} has the same name`;
      skipped.push({ file, message, remedy: 'keep one of the two in the inventory' });
    }
  }
  return { files, skipped };
}
