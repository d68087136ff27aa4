import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { UserError, type Problem } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import { Assembly } from './assemble';
import { readText, writeText } from './files';
import { INVENTORY_DIR, SCHEMA_FILE, valuesOf } from './layout';
import { schemaText } from './schema';
import { attempt, sourceOf, type Source } from './sources';

export interface Edit {
  readonly sources: readonly Source[];
  /** The new text of each file that changes. */
  readonly texts: ReadonlyMap<Source, string>;
  /** The files that were not there when editing began. */
  readonly created: ReadonlySet<Source>;
  /** What the files must say afterwards. */
  readonly estate: Estate;
  readonly settings: ProjectSettings;
}

const BY_HAND = 'nothing was written; make this change by hand';

/** Parses the new texts, so that an edit which would lose or change an object is refused before it is written. */
function rehearse({ sources, texts, estate, settings }: Edit): Problem[] {
  const broken: Problem[] = [];
  const reread = sources.flatMap((source) => {
    const text = texts.get(source);
    return text === undefined ? source : (attempt(broken, () => sourceOf(source.file, text)) ?? []);
  });
  if (broken.length > 0) {
    return broken.map(({ file }) => ({
      file,
      message: 'its layout cannot be edited safely',
      remedy: BY_HAND,
    }));
  }
  const after = new Assembly(reread);
  const differs = (entry: Entry, other: Entry | undefined): boolean =>
    !other || !isDeepStrictEqual(valuesOf(entry), valuesOf(other));
  const wrong = [
    ...estate.entries().filter((entry) => differs(entry, after.estate.get(entry.kind, entry.key))),
    ...after.estate.entries().filter(({ kind, key }) => !estate.get(kind, key)),
  ];
  const message = 'the edited files would not say what was meant';
  const problems: Problem[] = wrong.map(({ kind, key }) => {
    return { kind, key, file: after.placeOf(kind, key)?.source.file, message, remedy: BY_HAND };
  });
  if (!isDeepStrictEqual(after.settings, settings))
    problems.push({ file: INVENTORY_DIR, message, remedy: BY_HAND });
  return problems;
}

/** Writes an edit, unless it does not read back as intended, or a file has changed since it was read. */
export function commit(projectDir: string, edit: Edit): string[] {
  if (edit.texts.size === 0) return [];
  const problems = rehearse(edit);
  for (const source of edit.texts.keys()) {
    const { file, text } = source;
    const path = join(projectDir, file);
    const onDisk = existsSync(path) ? readText(path, file) : undefined;
    if (onDisk === (edit.created.has(source) ? undefined : text)) continue;
    problems.push({ file, message: 'it changed while maastf was working', remedy: 'run the command again' });
  }
  if (problems.length > 0) throw new UserError(problems);

  for (const [{ file }, text] of edit.texts) writeText(join(projectDir, file), text);
  const schema = join(projectDir, INVENTORY_DIR, SCHEMA_FILE);
  if (edit.created.size > 0 || existsSync(schema)) writeText(schema, schemaText());
  return [...edit.texts.keys()].map(({ file }) => file).sort();
}
