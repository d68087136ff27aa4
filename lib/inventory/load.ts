import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkEstate } from '../model/checks';
import { furtherMembers } from '../model/deployment-sets';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import type { Problem } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import { Assembly, type AssemblyOptions } from './assemble';
import { listFiles } from './files';
import { INVENTORY_DIR } from './layout';
import { byPlace, located } from './places';
import { chooseFiles } from './skipped';
import { attempt, isReadOnly, sourcesIn, type Source } from './sources';
import { checkTemplates } from './user-data';

export interface Location {
  /** Its path from the project's folder. */
  readonly file: string;
  readonly line: number;
  /** `csv` stands for every table: CSV, TSV or a workbook. */
  readonly format: 'yaml' | 'csv';
  /** Set in a workbook, which is never edited. */
  readonly readOnly?: true;
}

export interface Inventory {
  /** What could be read. Build nothing from it while there are problems. */
  readonly estate: Estate;
  readonly settings: ProjectSettings;
  /** Every mistake, in the order of files and lines. */
  readonly problems: readonly Problem[];
  /** The files, by their paths from the project's folder. */
  readonly files: readonly string[];
  /** A warning for each file that looks meant for the inventory and was not read. */
  readonly skipped?: readonly Problem[];
  /** Adds the file and line to a problem that names an object. */
  locate(problem: Problem): Problem;
  sourceOf(kind: KindName, key: string): Location | undefined;
}

/** Parses the inventory's files. `unreadable` tells of those that are not among `sources`. */
export function readSources(projectDir: string): {
  files: string[];
  sources: Source[];
  unreadable: Problem[];
  skipped: Problem[];
} {
  const unreadable: Problem[] = [];
  const exists = existsSync(join(projectDir, INVENTORY_DIR));
  const all = (exists && attempt(unreadable, () => listFiles(projectDir, INVENTORY_DIR))) || [];
  const { files, skipped } = chooseFiles(projectDir, all);
  const sources = files.flatMap((file) => {
    const found = attempt(unreadable, () => sourcesIn(projectDir, file));
    if (found?.length === 0) {
      const remedy = 'give a sheet a row such as hostname, mac, or move the workbook away';
      skipped.push({ file, message: 'it was not read, because no sheet lists machines', remedy });
    }
    return found ?? [];
  });
  return { files, sources, unreadable, skipped };
}

/** Whether a problem may exist only because another file could not be read. */
function isEcho({ kind, message }: Problem): boolean {
  return kind === 'group' ? message.startsWith('no machine') : / is (not a known|in no known) /.test(message);
}

/** Reads and checks `inventory/`. A user's mistakes are returned, never thrown. */
export function loadInventory(projectDir: string): Inventory {
  return readInventory(projectDir, (estate) => [
    ...checkEstate(estate),
    ...checkTemplates(projectDir, estate),
  ]);
}

export type PeekOptions = Pick<AssemblyOptions, 'withoutHardware'>;

/** Reads `inventory/` without checking its objects against one another. */
export function peekInventory(projectDir: string, options?: PeekOptions): Inventory {
  return readInventory(projectDir, () => [], options);
}

function readInventory(
  projectDir: string,
  check: (estate: Estate) => Problem[],
  options?: PeekOptions,
): Inventory {
  const { files, sources, unreadable, skipped } = readSources(projectDir);
  if (sources.length + unreadable.length === 0) {
    const remedy = 'add one, or run maastf discover';
    const message = 'there is no .yaml, .yml, .csv, .tsv or .xlsx file here';
    unreadable.push(...(skipped.length > 0 ? skipped : [{ file: INVENTORY_DIR, message, remedy }]));
  }
  const assembly = new Assembly(sources, options);
  for (const member of assembly.estate.all('deployment').flatMap(furtherMembers)) {
    const { kind, key, attrs } = member;
    const message = `the count of ${attrs.memberOf} needs this key`;
    const place = assembly.placeOf(kind, key);
    if (place) assembly.problems.push(located({ kind, key, message, remedy: 'give it another' }, place));
    else assembly.estate.set(member);
  }
  const locate = (problem: Problem): Problem => {
    const place = problem.file === undefined && assembly.placeOf(problem.kind ?? '', problem.key ?? '');
    return place ? located(problem, place) : problem;
  };
  const found = [...assembly.problems, ...check(assembly.estate).map(locate)];
  // A further member of a count would only repeat the problems of the first.
  const isOfMember = ({ kind, key = '', file }: Problem): boolean =>
    kind === 'deployment' &&
    file === undefined &&
    assembly.estate.get(kind, key)?.attrs.memberOf !== undefined;
  const own = found.some((problem) => !isOfMember(problem))
    ? found.filter((problem) => !isOfMember(problem))
    : found;
  const problems = [...unreadable, ...own.filter((problem) => unreadable.length === 0 || !isEcho(problem))];
  return {
    estate: assembly.estate,
    settings: assembly.settings,
    problems: problems.sort(byPlace),
    files,
    skipped,
    locate,
    sourceOf(kind, key) {
      const place = assembly.placeOf(kind, key);
      if (!place) return undefined;
      const { source, line } = place;
      return {
        file: source.file,
        line,
        format: source.format,
        ...(isReadOnly(source) && { readOnly: true }),
      };
    },
  };
}
