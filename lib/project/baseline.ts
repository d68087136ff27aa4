import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import type { RecordPlace } from '../model/maas-name';
import { readBaselineFile } from './baseline-file';

export { BASELINE_FILE } from './baseline-file';

/** An object as the code had it when the code and MAAS last agreed. */
export type BaselineEntry = Entry & {
  /** The code declared it, and it was not only in the recorded file. The first release did not write this. */
  readonly declared?: true;
  /** What a restore did not bring back: each attribute, or `*` for the object, with the value that MAAS had instead. */
  readonly notRestored?: Readonly<Record<string, unknown>>;
};

export const wasDeclared = (entry: BaselineEntry | undefined): boolean => entry?.declared === true;

/** The baseline, under the keys of that time: `align` it before comparing. */
export function loadBaseline(place: RecordPlace): Estate | undefined {
  const entries = readBaselineFile(place)?.entries;
  return entries && new Estate(entries);
}

/** The part of an object that MAAS can be compared with. */
export function baselineEntry(entry: Entry, isDeclared: boolean): BaselineEntry {
  const { kind, key, parent, id, unresolved } = entry;
  const attrs = Object.fromEntries(
    Object.entries(entry.attrs).filter(([name]) => !KINDS[kind].fields[name]?.local),
  );
  return { kind, key, parent, id, unresolved, attrs, ...(isDeclared && { declared: true }) } as BaselineEntry;
}

/**
 * The recorded objects, less those that the code declared and has dropped since. An app or a CSV file leaves an
 * object's id and facts in the recorded file, and those must not stand in for the object.
 */
export function withoutDropped(place: RecordPlace, recorded: Estate, declared: Estate): Estate {
  const undeclared = recorded
    .entries()
    .filter((entry) => !declared.get(entry.kind, entry.key) && (!KINDS[entry.kind].aspect || entry.created));
  const baseline = undeclared.length > 0 ? loadBaseline(place) : undefined;
  const dropped = undeclared.filter(({ kind, key }) => wasDeclared(baseline?.get(kind, key)));
  if (dropped.length === 0) return recorded;
  const kept = new Estate(recorded.entries());
  for (const { kind, key } of dropped.flatMap((entry) => recorded.family(entry))) kept.delete(kind, key);
  return kept;
}
