import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Estate } from '../model/estate';
import { UserError } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';
import { Assembly } from './assemble';
import { Mapping, type Data } from './data';
import { readText, writeText } from './files';
import { located } from './places';
import { arrange } from './render';
import { yamlSource } from './sources';
import { writePairs } from './yaml/write';

const HEADING = '# What MAAS holds and the code leaves out. maastf rewrites this file; commit it.\n';

function assemble(file: string): Assembly {
  const name = basename(file);
  return new Assembly([yamlSource(name, readText(file, name))], { partial: true });
}

/** Reads a file of recorded facts. Its objects may be partial, and are not checked against one another. */
export function loadRecorded(file: string): Estate {
  if (!existsSync(file)) return new Estate();
  const { estate, problems } = assemble(file);
  if (problems.length > 0) throw new UserError(problems);
  return estate;
}

/**
 * One attribute to a line, and an empty line around each nested map. Git merges two changes only if an
 * unchanged line lies between them, which objects on one line each would not allow.
 */
function spacedYaml(mapping: Mapping, indent: number): string {
  const isNested = ([, value]: [string, Data]): boolean => value instanceof Mapping && value.size > 0;
  const pairs = [...mapping];
  const plain = pairs.filter((pair) => !isNested(pair));
  const nested = pairs.filter(isNested).map(([key, value]) => {
    const heading = writePairs([[key, null]], indent).replace(/ ~\n$/, '\n');
    return heading + spacedYaml(value as Mapping, indent + 2);
  });
  return [...(plain.length > 0 ? [writePairs(plain, indent)] : []), ...nested].join('\n');
}

/** Finds the line on which a file of recorded facts has an attribute. */
export function recordedLines(
  file: string,
): (about: { kind: string; key: string; attribute: string }) => number | undefined {
  const assembly = assemble(file);
  return ({ kind, key, attribute }) => {
    const place = assembly.placeOf(kind, key);
    return place && located({ attribute, message: '', remedy: '' }, place).line;
  };
}

export function renderRecorded(estate: Estate): string {
  const root = new Mapping([['version', String(FORMAT_VERSION)]]);
  arrange(estate, { rootFor: () => root, mayBeHolder: () => true });
  return HEADING + spacedYaml(root, 0);
}

export function saveRecorded(file: string, estate: Estate): void {
  writeText(file, renderRecorded(estate));
}
