import { attrsOf, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { readBaselineFile, writeBaselineFile } from './baseline-file';

export { BASELINE_FILE } from './baseline-file';

/** An attribute on which code and MAAS differ; without `attribute`, an object that MAAS lacks. */
export interface Disagreement {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute?: string;
}

/** The record, under the keys of that time: `align` it before comparing. */
export function loadBaseline(projectDir: string): Estate | undefined {
  const entries = readBaselineFile(projectDir);
  return entries && new Estate(entries);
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
  writeBaselineFile(projectDir, agreed.entries());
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
