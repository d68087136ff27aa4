import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../inventory/replace-file';
import { z } from 'zod';
import type { Entry } from '../model/entry';
import { compareText } from '../model/estate';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { fileNameFor, type RecordPlace } from '../model/maas-name';
import { UserError } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';

/**
 * What the code said when it last agreed with MAAS. State cannot tell which side moved for what OpenTofu
 * does not hold, such as power settings and tags; this can. Like every estate, it names secrets and holds none.
 */
export const BASELINE_FILE = 'maas.applied.json';

const KNOWN_KINDS = new Set<unknown>(KIND_NAMES);

function isEntry(value: unknown): boolean {
  const { kind, key, attrs } = Object(value) as Record<string, unknown>;
  return (
    KNOWN_KINDS.has(kind) &&
    typeof key === 'string' &&
    typeof attrs === 'object' &&
    attrs !== null &&
    !Array.isArray(attrs)
  );
}

const baselineFile = z.object({
  version: z.literal(FORMAT_VERSION),
  controllers: z.array(z.string()).min(1).optional(),
  // A schema for the entries would copy each of them.
  entries: z.custom<Entry[]>((value) => Array.isArray(value) && value.every(isEntry)),
});

export interface BaselineFile {
  /** In no particular order. */
  readonly entries: readonly Entry[];
  /** The system ids of the controllers of the MAAS that the project is bound to. The first release wrote none. */
  readonly controllers?: readonly string[];
}

/** What each project read last. One command asks several times, and the file has 3 MB for 1,000 machines. */
const lastRead = new WeakMap<RecordPlace, { readonly stamp: string; readonly content: BaselineFile }>();

/** Gives `undefined` if there is no file. */
export function readBaselineFile(place: RecordPlace): BaselineFile | undefined {
  const name = fileNameFor(place.maasName, BASELINE_FILE);
  const file = join(place.dir, name);
  if (!existsSync(file)) return undefined;
  const { ino, size, ctimeMs } = statSync(file);
  const stamp = `${ino} ${size} ${ctimeMs}`;
  const last = lastRead.get(place);
  if (last?.stamp === stamp) return last.content;
  const content = parseBaseline(name, readFileSync(file, 'utf8'));
  lastRead.set(place, { stamp, content });
  return content;
}

function parseBaseline(name: string, text: string): BaselineFile {
  const conflict = text.includes('<<<<<<<')
    ? text.split('\n').findIndex((line) => line.startsWith('<<<<<<<'))
    : -1;
  if (conflict >= 0) {
    throw new UserError({
      file: name,
      line: conflict + 1,
      message: 'it has the conflict markers of a git merge',
      remedy: `keep one side with \`git checkout --ours ${name}\`: the next pull or apply brings it up to date`,
    });
  }
  try {
    return baselineFile.parse(JSON.parse(text));
  } catch {
    throw new UserError({
      file: name,
      message: 'this is not a record that maastf wrote',
      remedy: 'take it back from version control, or delete it: the next pull or apply writes it again',
    });
  }
}

/** Writes the entries with all their properties, unless the file has that text already. */
export function writeBaselineFile(place: RecordPlace, { entries, controllers = [] }: BaselineFile): void {
  const file = join(place.dir, fileNameFor(place.maasName, BASELINE_FILE));
  lastRead.delete(place);
  const binding = controllers.length > 0 ? `"controllers":${JSON.stringify(controllers)},\n` : '';
  const text = `{"version":${FORMAT_VERSION},\n${binding}"entries":[\n${entryLines(entries).join('\n')}\n]}\n`;
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) replaceFile(file, text);
}

// The layout is for git, which merges two changes only if an unchanged line lies between them:
// - Each name, value and comma has its own line, so edits of different attributes never touch.
// - Objects are sorted into a fixed number of sections, each ended by an empty line, so additions to
//   different sections never touch. Each top-level kind has a section.
// - Machines live in many inventory files and often have consecutive names, so a hash of the key spreads
//   them over many sections.
const MACHINE_SECTIONS = 256;

function topLevelKind(kind: KindName): KindName {
  const { parent } = KINDS[kind];
  return parent ? topLevelKind(parent) : kind;
}

function entryLines(entries: readonly Entry[]): string[] {
  const kinds: KindName[] = KIND_NAMES.filter((kind) => !KINDS[kind].parent && kind !== 'machine');
  const hashes = new Map<string, number>();
  const hashOf = (key: string): number => {
    if (!hashes.has(key)) hashes.set(key, createHash('sha256').update(key).digest().readUInt16BE());
    return hashes.get(key) as number;
  };
  const placed = entries.map((entry) => {
    const [kind, [topKey]] = [topLevelKind(entry.kind), entry.key.split('/')];
    const section =
      kind === 'machine' ? kinds.length + (hashOf(topKey) % MACHINE_SECTIONS) : kinds.indexOf(kind);
    return { entry, section, topKey };
  });
  placed.sort(
    (a, b) =>
      a.section - b.section ||
      compareText(a.topKey, b.topKey) ||
      KIND_NAMES.indexOf(a.entry.kind) - KIND_NAMES.indexOf(b.entry.kind) ||
      compareText(a.entry.key, b.entry.key),
  );
  const sections = Array.from({ length: kinds.length + MACHINE_SECTIONS }, (): string[] => []);
  // The first entry has no comma. It always goes at the very top, so that no merge puts another before it.
  placed.forEach(({ entry, section }, index) =>
    index === 0 ? sections[0].push(entryText(entry)) : sections[section].push(`,${entryText(entry)}`),
  );
  return sections.flatMap((section) => [...section, '']);
}

function entryText({ kind, key, parent, attrs, ...others }: Entry): string {
  const heading = JSON.stringify({ kind, key, parent }).slice(0, -1);
  // A member added at the end would touch the value before it, so what is always there goes last.
  const required = (name: string): boolean => Boolean(KINDS[kind].fields[name]?.required);
  const members = [...memberTexts(others, '  '), `  "attrs":\n${objectText(attrs, '  ', required)}`];
  return `${heading},\n${members.join('\n  ,\n')}\n}`;
}

function memberTexts(object: object, indent: string, goesLast?: (name: string) => boolean): string[] {
  const values = object as Record<string, unknown>;
  const names = Object.keys(values)
    .filter((name) => values[name] !== undefined)
    .sort();
  const ordered = goesLast ? [...names.filter((name) => !goesLast(name)), ...names.filter(goesLast)] : names;
  return ordered.map(
    (name) => `${indent}${JSON.stringify(name)}:\n${valueText(values[name], `${indent}  `)}`,
  );
}

function objectText(object: object, indent: string, goesLast?: (name: string) => boolean): string {
  return enclose('{}', memberTexts(object, `${indent}  `, goesLast), indent);
}

function valueText(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return indent + JSON.stringify(value ?? null);
  if (!Array.isArray(value)) return objectText(value, indent);
  const items = value.map((item) => valueText(item, `${indent}  `));
  return enclose('[]', items, indent);
}

function enclose([open, close]: string, items: readonly string[], indent: string): string {
  if (items.length === 0) return indent + open + close;
  return `${indent}${open}\n${items.join(`\n${indent}  ,\n`)}\n${indent}${close}`;
}
