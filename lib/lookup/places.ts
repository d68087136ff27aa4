import { join } from 'node:path';
import { recordedLines } from '../inventory';
import { attrsOf } from '../model/entry';
import type { Estate } from '../model/estate';
import type { Origin } from './holdings';
import type { Source } from './open';

/** Where a project says something: a file and line, or the path of a construct. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly construct?: string;
}

function says(estate: Estate, { kind, key, attribute }: Origin): boolean {
  const entry = estate.get(kind, key);
  const [name] = attribute.split('.');
  return (
    entry !== undefined && (name === '' || (name === 'id' ? entry.id : attrsOf(entry)[name]) !== undefined)
  );
}

/** Finds where the first of some attributes is written: in the code if it is there, else in the record. */
export function placeFinder({ dir, loaded }: Source): (origins: readonly Origin[]) => Place {
  let lineInRecord: ReturnType<typeof recordedLines> | undefined;
  return (origins) => {
    if (!loaded) return {};
    const declared = origins.findLast((origin) => says(loaded.declared, origin));
    if (declared) {
      const { file, line, path } = loaded.locate({ ...declared, message: '', remedy: '' });
      return { file, line, construct: path };
    }
    const recorded = origins.findLast((origin) => says(loaded.recorded, origin));
    if (!recorded) return {};
    lineInRecord ??= recordedLines(join(dir, loaded.recordedFile));
    return { file: loaded.recordedFile, line: lineInRecord(recorded) };
  };
}

export function placeText({ file, line, construct }: Place): string {
  return file === undefined ? (construct ?? '') : [file, line].filter(Boolean).join(':');
}
