import type { Checked } from '../check';
import type { Entry } from '../entry';
import type { Values } from '../kind';
import { isAdopted } from '../management';
import type { Problem } from '../problem';

/** Notes a problem with an object, at one of its attributes if it has one. */
export type Report = (entry: Entry, attribute: string | undefined, message: string, remedy: string) => void;

export function collect(run: (report: Report) => void): Problem[] {
  const problems: Problem[] = [];
  run(({ kind, key }, attribute, message, remedy) =>
    problems.push({ kind, key, attribute, message, remedy }),
  );
  return problems;
}

export function label(entry: Entry): string {
  return `${entry.kind} ${entry.key}`;
}

/** Whether an attribute was written, even if its value is not known. */
export function has(entry: Entry, attribute: string): boolean {
  return attribute in entry.attrs || entry.unresolved?.includes(attribute) === true;
}

/** An entry in the form that the rules of a description take. */
export function checked(entry: Entry, report: Report): Checked<Values> {
  return {
    attrs: entry.attrs,
    unresolved: entry.unresolved,
    parent: entry.parent,
    existing: entry.existing,
    lookup: entry.lookup,
    resourceName: entry.resourceName,
    isAdopted: isAdopted(entry),
    isNew: !isAdopted(entry) && !entry.existing && !entry.lookup && !entry.lost,
    has: (attribute) => has(entry, attribute),
    report: (attribute, message, remedy) => report(entry, attribute, message, remedy),
  };
}
