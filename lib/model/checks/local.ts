import { BUILT_INS } from '../built-ins';
import { nameOf, type Entry } from '../entry';
import { KINDS } from '../kinds';
import { problemsOf } from '../parse';
import { checked, type Report } from './report';

/** The rules that one object can break by itself. */
export function checkLocally(entry: Entry, report: Report): void {
  const object = checked(entry, report);
  KINDS[entry.kind].check?.(object);
  for (const [name, value] of object.isNew ? Object.entries(entry.attrs) : []) {
    const issues = KINDS[entry.kind].fields[name]?.whenNew?.safeParse(value).error?.issues ?? [];
    for (const { attribute, message, remedy } of problemsOf(name, issues))
      report(entry, attribute, message, remedy);
  }
  if (entry.lookup && entry.existing)
    report(entry, 'lookup', 'it is both lookup and existing', 'keep one of the two');
  // A fabric's own check refuses every name that MAAS keeps for itself.
  if (!object.isNew || entry.kind === 'fabric') return;
  const madeByMaas = BUILT_INS.find((made) => made.kind === entry.kind && nameOf(made) === nameOf(entry));
  if (madeByMaas) {
    const remedy = `write id: ${madeByMaas.id} to adopt it, or existing: true to refer to it`;
    report(entry, undefined, `every MAAS has ${nameOf(entry)} already`, remedy);
  }
}
