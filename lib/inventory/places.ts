import { compareText } from '../model/estate';
import type { Problem } from '../model/problem';
import type { Row } from './csv/sheet';
import { dataAt, lineAt, type Data, type Mapping } from './data';
import type { Source } from './sources';

/** Where something is written. */
export interface Place {
  readonly source: Source;
  readonly line: number;
  /** The keys that lead to it in a YAML file. */
  readonly path: readonly string[];
  readonly row?: Row;
  /** Its own map, without its group's defaults. */
  readonly body: Mapping;
  /** For a machine, the defaults of its group. */
  readonly defaults?: Place;
}

export function placeName({ source, line }: Place): string {
  return `${source.file}:${line}`;
}

function depthWritten(body: Data, path: readonly string[]): number {
  return path.filter((_, at) => dataAt(body, path.slice(0, at + 1)) !== undefined).length;
}

/** The problem with the file and line of its attribute, which may be among the group's defaults. */
export function located(problem: Problem, place: Place): Problem {
  const path = problem.attribute?.split('.') ?? [];
  const { defaults } = place;
  const inherited = defaults && depthWritten(defaults.body, path) > depthWritten(place.body, path);
  const { source, line, body } = inherited ? defaults : place;
  return { ...problem, file: source.file, line: lineAt(body, path) ?? line };
}

/** Orders problems by file and line. */
export function byPlace(a: Problem, b: Problem): number {
  return compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0);
}
