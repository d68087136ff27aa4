import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { replaceFile } from '../inventory/replace-file';
import { FIRST_COVERAGE, type Coverage } from '../model/coverage';
import { UserError } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';

/** How much of its MAAS the project records, and what that MAAS held beyond it when it was last read. */
export const COVERAGE_FILE = 'maas.coverage.json';

const coverageFile = z.object({
  version: z.literal(FORMAT_VERSION),
  level: z.int().min(1),
  unknownFields: z.array(z.string()),
  notKept: z.array(z.object({ what: z.string(), reason: z.string(), holders: z.array(z.string()) })),
});

/** A project, which has one such file for each MAAS. */
interface Folder {
  readonly dir: string;
  fileName(name: string): string;
}

export function readCoverage(project: Folder): Coverage {
  const file = join(project.dir, project.fileName(COVERAGE_FILE));
  if (!existsSync(file)) return FIRST_COVERAGE;
  try {
    const { level, unknownFields, notKept } = coverageFile.parse(JSON.parse(readFileSync(file, 'utf8')));
    return { level, unknownFields, notKept };
  } catch {
    throw new UserError({
      file: project.fileName(COVERAGE_FILE),
      message: 'this is not a record that maastf wrote',
      remedy: 'take it back from version control, or delete it: the next pull writes it again',
    });
  }
}

/** Writes the file unless it has that text already, and says whether it did. */
export function writeCoverage(project: Folder, { level, unknownFields, notKept }: Coverage): boolean {
  const file = join(project.dir, project.fileName(COVERAGE_FILE));
  const text = `${JSON.stringify({ version: FORMAT_VERSION, level, unknownFields, notKept }, null, 2)}\n`;
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return false;
  replaceFile(file, text);
  return true;
}
