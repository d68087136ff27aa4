import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkEstate } from '../model/checks';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import type { Problem } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import { Assembly } from './assemble';
import { listFiles, readText } from './files';
import { INVENTORY_DIR } from './layout';
import { byPlace, located } from './places';
import { attempt, sourceOf, type Source } from './sources';

export interface Location {
  /** Its path from the project's folder. */
  readonly file: string;
  readonly line: number;
  readonly format: 'yaml' | 'csv';
}

export interface Inventory {
  /** What could be read. Build nothing from it while there are problems. */
  readonly estate: Estate;
  readonly settings: ProjectSettings;
  /** Every mistake, in the order of files and lines. */
  readonly problems: readonly Problem[];
  /** The files, by their paths from the project's folder. */
  readonly files: readonly string[];
  /** Adds the file and line to a problem that names an object. */
  locate(problem: Problem): Problem;
  sourceOf(kind: KindName, key: string): Location | undefined;
}

/** Parses the inventory's files. `unreadable` tells of those that are not among `sources`. */
export function readSources(projectDir: string): {
  files: string[];
  sources: Source[];
  unreadable: Problem[];
} {
  const unreadable: Problem[] = [];
  const exists = existsSync(join(projectDir, INVENTORY_DIR));
  const files = (exists && attempt(unreadable, () => listFiles(projectDir, INVENTORY_DIR))) || [];
  const sources = files.flatMap(
    (file) => attempt(unreadable, () => sourceOf(file, readText(join(projectDir, file), file))) ?? [],
  );
  return { files, sources, unreadable };
}

/** Whether a problem may exist only because another file could not be read. */
function isEcho({ kind, message }: Problem): boolean {
  return kind === 'group' ? message.startsWith('no machine') : / is (not a known|in no known) /.test(message);
}

/** Reads and checks `inventory/`. A user's mistakes are returned, never thrown. */
export function loadInventory(projectDir: string): Inventory {
  const { files, sources, unreadable } = readSources(projectDir);
  if (files.length + unreadable.length === 0) {
    const remedy = 'add one, or run maastf discover';
    unreadable.push({ file: INVENTORY_DIR, message: 'there is no .yaml, .yml or .csv file here', remedy });
  }
  const assembly = new Assembly(sources);
  const locate = (problem: Problem): Problem => {
    const place = problem.file === undefined && assembly.placeOf(problem.kind ?? '', problem.key ?? '');
    return place ? located(problem, place) : problem;
  };
  const found = [...assembly.problems, ...checkEstate(assembly.estate).map(locate)];
  const problems = [...unreadable, ...found.filter((problem) => unreadable.length === 0 || !isEcho(problem))];
  return {
    estate: assembly.estate,
    settings: assembly.settings,
    problems: problems.sort(byPlace),
    files,
    locate,
    sourceOf(kind, key) {
      const place = assembly.placeOf(kind, key);
      return place && { file: place.source.file, line: place.line, format: place.source.format };
    },
  };
}
