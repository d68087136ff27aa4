import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { attrsOf, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { UserError } from '../model/problem';
import { FORMAT_VERSION } from '../model/project';

/**
 * What the code said when it last agreed with MAAS. State cannot tell which side moved for what OpenTofu
 * does not hold, such as power settings and tags; this can. Like every estate, it names secrets and holds none.
 */
export const BASELINE_FILE = 'maas.applied.json';

/** An attribute on which code and MAAS differ; without `attribute`, an object that MAAS lacks. */
export interface Disagreement {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute?: string;
}

const appliedFile = z.object({
  version: z.literal(FORMAT_VERSION),
  entries: z.array(
    z.looseObject({ kind: z.enum(KIND_NAMES), key: z.string(), attrs: z.record(z.string(), z.unknown()) }),
  ),
});

/** The record, under the keys of that time: `align` it before comparing. */
export function loadBaseline(projectDir: string): Estate | undefined {
  const file = join(projectDir, BASELINE_FILE);
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return new Estate(appliedFile.parse(JSON.parse(text)).entries as unknown as Entry[]);
  } catch {
    throw new UserError({
      file: BASELINE_FILE,
      message: 'this is not a record that maastf wrote',
      remedy: 'take it back from version control, or delete it: the next pull or apply writes it again',
    });
  }
}

/**
 * Records `expected` as agreed, except for `disagreements`. Those keep their value in `previous`, the old
 * record aligned to `expected`, so that an edit still to be applied stays recognisable as one.
 */
export function saveBaseline(
  projectDir: string,
  expected: Estate,
  disagreements: readonly Disagreement[] = [],
  previous?: Estate,
): void {
  const agreed = new Estate(
    expected
      .entries()
      .filter(({ lookup }) => !lookup)
      .map(comparablePart),
  );
  for (const { kind, key, attribute } of disagreements) {
    const entry: Entry | undefined = agreed.get(kind, key);
    const old: Entry | undefined = previous?.get(kind, key);
    if (!entry) continue;
    if (attribute !== undefined) agreed.set(withOldValue(entry, attribute.split('.')[0], old));
    else if (old) agreed.set(old);
    else agreed.delete(kind, key);
  }
  // One object to a line keeps diffs and merges small.
  const lines = agreed.entries().map((entry) => JSON.stringify(entry));
  const text = `{"version":${FORMAT_VERSION},"entries":[\n${lines.join(',\n')}\n]}\n`;
  const file = join(projectDir, BASELINE_FILE);
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileAtomic.sync(file, text);
}

function comparablePart(entry: Entry): Entry {
  const { kind, key, parent, id, unresolved } = entry;
  const attrs = Object.entries(entry.attrs).filter(([name]) => !KINDS[kind].fields[name]?.local);
  return { kind, key, parent, id, unresolved, attrs: Object.fromEntries(attrs) } as Entry;
}

function withOldValue(entry: Entry, attribute: string, old: Entry | undefined): Entry {
  const known = old !== undefined && !old.unresolved?.includes(attribute);
  const kept = withAttrs(entry, { ...entry.attrs, [attribute]: known ? attrsOf(old)[attribute] : undefined });
  return known ? kept : { ...kept, unresolved: [...new Set([...(entry.unresolved ?? []), attribute])] };
}
