/** An unquoted `null`, which is nothing or a name, depending on where it stands. */
export const NULL_WORD = Symbol('null');

/** What a file says. Every scalar is text, so `007` stays `007`; `null` is an empty value or `~`. */
export type Data = string | null | typeof NULL_WORD | readonly Data[] | Mapping;

export class Mapping extends Map<string, Data> {
  /** The line on which its first key was read. */
  line?: number;
  /** The lines of the keys that were read on another. */
  private otherLines?: Map<string, number>;
  /** It is written one key to a line, however short. */
  block = false;
  /** The anchor that it is written as merging. */
  merges?: string;

  /** Sets a key that was read on a line of a file. */
  setAt(line: number | undefined, key: string, data: Data): void {
    this.set(key, data);
    this.line ??= line;
    if (line !== undefined && line !== this.line) (this.otherLines ??= new Map()).set(key, line);
  }

  lineOf(key: string): number | undefined {
    return this.has(key) ? (this.otherLines?.get(key) ?? this.line) : undefined;
  }
}

export function blockMapping(entries: Iterable<readonly [string, Data]> = []): Mapping {
  return Object.assign(new Mapping(entries), { block: true });
}

export function isList(data: Data | undefined): data is readonly Data[] {
  return Array.isArray(data);
}

export function isNothing(data: Data | undefined): data is null | undefined | typeof NULL_WORD {
  return data === undefined || data === null || data === NULL_WORD;
}

export function sameData(a: Data | undefined, b: Data | undefined): boolean {
  if (a === b) return true;
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, at) => sameData(item, b[at]));
  if (!(a instanceof Mapping && b instanceof Mapping) || a.size !== b.size) return false;
  return [...a].every(([key, value]) => sameData(value, b.get(key)));
}

export function toData(value: unknown): Data {
  if (value === undefined || value === null) return null;
  if (Array.isArray(value)) return value.map(toData);
  if (typeof value !== 'object') return String(value);
  const written = Object.entries(value).filter(([, item]) => item !== undefined && item !== null);
  return new Mapping(written.map(([key, item]) => [key, toData(item)]));
}

/** Plain values for the model's schemas. A key that holds nothing is left out. */
export function toPlain(data: Data): unknown {
  if (isList(data)) return data.filter((item) => item !== null).map(toPlain);
  if (!(data instanceof Mapping)) return data === NULL_WORD ? 'null' : data;
  const written: [string, unknown][] = [];
  for (const [key, item] of data) if (!isNothing(item)) written.push([key, toPlain(item)]);
  return Object.fromEntries(written);
}

export function dataAt(data: Data | undefined, path: readonly string[]): Data | undefined {
  return path.reduce((at, key) => (at instanceof Mapping ? at.get(key) : undefined), data);
}

/** The line of the deepest part of `path` that was written. */
export function lineAt(data: Data | undefined, path: readonly string[]): number | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return undefined;
  if (isList(data)) return lineAt(data[Number(key)], rest);
  return data instanceof Mapping ? (lineAt(data.get(key), rest) ?? data.lineOf(key)) : undefined;
}
