// The table of `maastf ls`.
import { BUILT_INS } from '../model/built-ins';
import { attrsOf, nameOf, valueOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { chooseFrom, UserError, type Problem } from '../model/problem';
import { inScope } from '../model/scope';
import { isNeverShown, shownValue } from '../model/secrecy';
import type { Project } from '../project/project';
import { checkScope, readChoices, type Scope } from '../workflows/adopt/scope';
import { Directory } from './directory';
import { openSource, type Source, type SourceOptions } from './open';
import { compareKeys, sortKey } from './order';
import { placeFinder, placeText } from './places';

export interface ListOptions extends Pick<SourceOptions, 'live' | 'stack' | 'onProgress'> {
  readonly kind?: string;
  readonly scope: Omit<Scope, 'kinds'>;
  readonly statuses?: readonly string[];
  readonly columns?: readonly string[];
  /** Columns; a minus before one turns its order round. */
  readonly sort?: readonly string[];
}

export interface Listing {
  readonly kind: KindName;
  readonly columns: readonly string[];
  /** By column. `null` stands for no value. */
  readonly rows: readonly Readonly<Record<string, unknown>>[];
}

type Reader = (entry: Entry) => unknown;

const HOST_COLUMNS = ['hostname', 'id', 'status', 'pool', 'zone', 'ip', 'mac', 'os'];
const MOST_USUAL_COLUMNS = 8;

const STATUSES =
  `New, Commissioning, Failed commissioning, Missing, Ready, Reserved, Deployed, Retired, Broken,
  Deploying, Allocated, Failed deployment, Releasing, Releasing failed, Disk erasing, Failed disk erasing,
  Rescue mode, Entering rescue mode, Failed to enter rescue mode, Exiting rescue mode, Failed to exit rescue mode,
  Testing, Failed testing`.split(/,\s+/);

const bare = (word: string): string => word.toLowerCase().replace(/[\s._-]/g, '');

/** A value as one cell of text. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) return value.map(cellText).join(' ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

function readersFor(kind: KindName, source: Source): Map<string, Reader> {
  const placeOf = placeFinder(source);
  let directory: Directory | undefined;
  const held =
    (wanted: 'ip' | 'mac'): Reader =>
    (entry) => {
      directory ??= new Directory(source.facts ? new Estate() : source.expected, source.facts);
      const holdings = directory.holdings
        .of(entry)
        .filter(({ type, use }) => type === wanted && use !== 'BMC');
      return [...new Set(holdings.map(({ value }) => value))];
    };
  const attribute =
    (name: string): Reader =>
    (entry) => {
      // What a project only refers to, it knows no defaults of.
      const value = entry.lookup ? attrsOf(entry)[name] : valueOf(entry, name);
      return shownValue(entry, name, value);
    };
  const power =
    (name: string): Reader =>
    (entry) =>
      (attribute('power')(entry) as Record<string, unknown> | undefined)?.[name];
  const { fields } = KINDS[kind];
  return new Map<string, Reader>([
    ['key', ({ key }) => key],
    ['id', ({ id }) => id],
    ['name', nameOf],
    ['file', ({ kind, key }) => placeText(placeOf([{ kind, key, attribute: '' }])) || undefined],
    ...Object.keys(fields).map((name): [string, Reader] => [name, attribute(name)]),
    ...('power' in fields ? ['type', 'address', 'user'] : []).map((name): [string, Reader] => [
      `power.${name}`,
      power(name),
    ]),
    ...('hostname' in fields ? (['ip', 'mac'] as const) : []).map((type): [string, Reader] => [
      `${type}s`,
      held(type),
    ]),
  ]);
}

function usualColumns(kind: KindName): string[] {
  if (kind === 'machine') return [...HOST_COLUMNS, 'power.type'];
  if (kind === 'vm') return [...HOST_COLUMNS, 'host'];
  const { fields } = KINDS[kind];
  if ('hostname' in fields) return ['hostname', 'id', 'ips', 'macs'];
  const shown = Object.keys(fields).filter((name) => !isNeverShown(kind, name));
  return ['key', 'id', ...shown].slice(0, MOST_USUAL_COLUMNS);
}

/** The words as `choices` spells them. Letter case and punctuation do not count. */
function spelt(
  words: readonly string[],
  choices: readonly string[],
  what: string,
  problems: Problem[],
): string[] {
  return words.flatMap((word) => {
    const found = choices.find((choice) => bare(choice) === bare(word));
    if (!found) problems.push({ message: `"${word}" is not ${what}`, remedy: chooseFrom(word, choices) });
    return found ?? [];
  });
}

function chooseEntries(
  kind: KindName,
  source: Source,
  { scope, statuses }: ListOptions,
  problems: Problem[],
): Entry[] {
  const estate = source.facts?.live ?? source.expected;
  // MAAS lists its VMs among its machines.
  const all: Entry[] =
    kind === 'machine' ? [...estate.all('machine'), ...estate.all('vm')] : estate.all(kind);
  const isScoped = Object.values(scope).some(Boolean);
  if (!isScoped && !statuses) return all;
  const hostOf = (entry: Entry): Entry<'machine' | 'vm'> | undefined =>
    entry.kind === 'vm' ? entry : estate.machineOf(entry);
  let top = kind;
  for (let outer = KINDS[top].parent; outer; outer = KINDS[top].parent) top = outer;
  if (top !== 'machine' && top !== 'vm') {
    const message = '--pool, --zone, --tag, --hostname and --status choose among machines and their parts';
    throw new UserError({ message, remedy: `leave them out to list each ${kind}` });
  }
  checkScope(
    scope,
    { estate: new Estate([...BUILT_INS, ...estate.entries()]) },
    source.facts ? 'MAAS' : 'the project',
  );
  const known = new Set([...STATUSES, ...all.flatMap((entry) => hostOf(entry)?.attrs.status ?? [])]);
  const wanted = statuses && spelt(statuses, [...known], 'a status', problems);
  return all.filter(
    (entry) =>
      inScope(scope, entry, estate, source.facts?.hosts) &&
      (!wanted || wanted.includes(hostOf(entry)?.attrs.status ?? '')),
  );
}

function needsHardware(kind: KindName, { columns = usualColumns(kind), sort = [] }: ListOptions): boolean {
  return (
    KINDS[kind].parent !== undefined ||
    [...columns, ...sort].some((word) => ['ips', 'macs'].includes(bare(word)))
  );
}

export async function list(project: Project, options: ListOptions): Promise<Listing> {
  const [kind] = readChoices({ kinds: [options.kind ?? 'machine'] }).scope?.kinds ?? [];
  const source = await openSource(project, { ...options, withoutHardware: !needsHardware(kind, options) });
  const readers = readersFor(kind, source);
  const problems: Problem[] = [];
  const named = (words: readonly string[]): string[] =>
    spelt(words, [...readers.keys()], `a column of ${kind}`, problems);
  const columns = options.columns ? [...new Set(named(options.columns))] : usualColumns(kind);
  const sort = (options.sort ?? [usualColumns(kind)[0]]).flatMap((word) =>
    named([word]).map((column) => ({ column, descending: word.startsWith('-') })),
  );
  const entries = chooseEntries(kind, source, options, problems);
  if (problems.length > 0) throw new UserError(problems);

  const read = (entry: Entry, column: string): unknown => readers.get(column)?.(entry) ?? null;
  const rows = entries
    .map((entry) => ({ entry, keys: sort.map(({ column }) => sortKey(cellText(read(entry, column)))) }))
    .sort((a, b) =>
      sort.reduce((order, { descending }, at) => order || compareKeys(a.keys[at], b.keys[at], descending), 0),
    )
    .map(({ entry }) => Object.fromEntries(columns.map((column) => [column, read(entry, column)])));
  return { kind, columns, rows };
}
