import { join } from 'node:path';
import { UserError, type Problem } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';
import { Sheet } from './csv/sheet';
import { readWorkbook } from './csv/workbook';
import { isNothing, lineAt, Mapping } from './data';
import { readBytes, readText } from './files';
import { MemoryBudget } from './memory';
import { checkRoomForObjects } from './object-memory';
import { readYaml } from './yaml/read';

interface SourceFile {
  /** Its path from the project's folder. */
  readonly file: string;
  text: string;
  readonly problems: readonly Problem[];
}

export interface YamlSource extends SourceFile {
  readonly format: 'yaml';
  root: Mapping;
}

/** A table of machines: a CSV or TSV file, or one sheet of a workbook. */
export interface CsvSource extends SourceFile {
  readonly format: 'csv';
  readonly sheet: Sheet;
  /** Set for a workbook. Writing one back would lose formulas, charts and styles. */
  readonly readOnly?: true;
}

export type Source = YamlSource | CsvSource;

export const isReadOnly = (source: Source): boolean => source.format === 'csv' && source.readOnly === true;

function checkVersion(file: string, root: Mapping): void {
  const version = root.get('version');
  if (isNothing(version)) return;
  const number = typeof version === 'string' && /^\d+(\.0)?$/.test(version) ? Number(version) : 0;
  if (number >= 1 && number <= FORMAT_VERSION) return;
  const [message, remedy] =
    number > FORMAT_VERSION
      ? [`it is in format ${number}, and this release reads up to ${FORMAT_VERSION}`, 'upgrade cdktf-maas']
      : ['version is not the number of a format', `write version: ${FORMAT_VERSION}`];
  throw new UserError({ file, line: lineAt(root, ['version']), message, remedy });
}

type Parsed = Readonly<Pick<YamlSource, 'text' | 'root' | 'problems'>>;

// A command that edits one file reads all of them three times. So a file's data serves again for the same text, for
// as long as something else still holds it. Edits work on copies.
const lastRoots = new Map<string, WeakRef<Mapping>>();
const parsedWith = new WeakMap<Mapping, Parsed>();

export function yamlSource(file: string, text: string): YamlSource {
  const root = lastRoots.get(file)?.deref();
  const last = root && parsedWith.get(root);
  const parsed = last?.text === text ? last : parse(file, text);
  lastRoots.set(file, new WeakRef(parsed.root));
  parsedWith.set(parsed.root, parsed);
  return { format: 'yaml', file, ...parsed };
}

function parse(file: string, text: string): Parsed {
  const budget = new MemoryBudget(file, text);
  const { data, problems, values } = readYaml(file, text, budget);
  const root = data ?? new Mapping();
  if (!(root instanceof Mapping)) {
    const remedy = 'start with a section such as machines: or subnets:';
    throw new UserError({ file, line: 1, message: 'it is not a map of sections', remedy });
  }
  checkVersion(file, root);
  checkRoomForObjects(root, values, budget);
  return { text, root, problems };
}

/** Parses a file by its name's ending. Throws a `UserError` if nothing can be read from it. */
export function sourceOf(file: string, text: string): Source {
  if (!/\.[ct]sv$/i.test(file)) return yamlSource(file, text);
  const sheet = new Sheet(file, text);
  return { format: 'csv', file, text, sheet, problems: sheet.problems() };
}

/** Reads a file of the project. A workbook gives a source for each sheet of machines, which may be none. */
export function sourcesIn(projectDir: string, file: string): Source[] {
  const path = join(projectDir, file);
  if (!/\.xlsx$/i.test(file)) return [sourceOf(file, readText(path, file))];
  return readWorkbook(file, readBytes(path, file)).map(({ sheet, problems }) => {
    return { format: 'csv', file: sheet.file, text: '', sheet, problems, readOnly: true };
  });
}

/** Runs a step, and turns the user's mistakes that stop it into problems. */
export function attempt<T>(problems: Problem[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    problems.push(...error.problems);
    return undefined;
  }
}
