import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Estate } from '../model/estate';
import { UserError } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';
import { Assembly } from './assemble';
import { Mapping } from './data';
import { readText, writeText } from './files';
import { arrange } from './render';
import { yamlSource } from './sources';
import { writeYaml } from './yaml/write';

const HEADING = '# What MAAS holds and the code leaves out. maastf rewrites this file; commit it.\n';

/** Reads a file of recorded facts. Its objects may be partial, and are not checked against one another. */
export function loadRecorded(file: string): Estate {
  if (!existsSync(file)) return new Estate();
  const name = basename(file);
  const { estate, problems } = new Assembly([yamlSource(name, readText(file, name))], true);
  if (problems.length > 0) throw new UserError(problems);
  return estate;
}

export function saveRecorded(file: string, estate: Estate): void {
  const root = new Mapping([['version', String(FORMAT_VERSION)]]);
  arrange(estate, { rootFor: () => root, mayBeHolder: () => true });
  writeText(file, HEADING + writeYaml(root));
}
