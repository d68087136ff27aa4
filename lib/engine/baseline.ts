import { align } from '../model/align';
import { compareEntries } from '../model/diff';
import { attrsOf, valueOf, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { isUntouched } from '../model/live';
import { isChosenByMaas, isManaged } from '../model/management';
import { refText, type ObjectRef } from '../model/object-ref';
import { baselineEntry, loadBaseline, wasDeclared } from '../project/baseline';
import { causeOf } from './cause';
import { fieldName, oncePerComparison, type Comparison } from './compare';
import type { BaselineDebt } from './journal';
import { noteAwaited } from './restore/awaited';

/** `entry` with one attribute as `source` has it, or with that attribute unknown. */
function withValueFrom(entry: Entry, name: string, source: Entry | undefined): Entry {
  const isKnown = source !== undefined && !source.unresolved?.includes(name);
  const others = entry.unresolved?.filter((other) => other !== name) ?? [];
  const unresolved = isKnown ? others : [...others, name];
  const changed = withAttrs(entry, { ...entry.attrs, [name]: isKnown ? attrsOf(source)[name] : undefined });
  return { ...changed, unresolved: unresolved.length > 0 ? unresolved : undefined };
}

/** A host's tags are written one by one, so each that MAAS has as the code wanted it is agreed. */
function withAgreedTags(base: Entry, wanted: Entry, found: Entry): Entry {
  const [had, wants, has] = [base, wanted, found].map((entry) => (attrsOf(entry).tags ?? []) as string[]);
  const tags = [...new Set([...had, ...wants])].filter((tag) =>
    wants.includes(tag) === has.includes(tag) ? has.includes(tag) : had.includes(tag),
  );
  return withValueFrom(base, 'tags', withAttrs(wanted, { tags: tags.sort() }));
}

/**
 * An object's baseline after a write that may or may not have been made.
 *
 * | Write  | MAAS has the planned value | MAAS has another                             |
 * | ------ | -------------------------- | -------------------------------------------- |
 * | update | the planned value          | as before                                    |
 * | create | the planned value          | MAAS's, so that the code's counts as an edit |
 */
function afterWrite({ live }: Comparison, debt: BaselineDebt, base: Entry | undefined): Entry | undefined {
  const found: Entry | undefined = live.get(debt.kind, debt.key);
  if (!found) return base;
  const differing = compareEntries(debt.entry, found, live, {}).map(({ attribute = '' }) => attribute);
  if (!debt.attributes) {
    const owed = differing
      .map(fieldName)
      .filter(
        (name) => KINDS[debt.kind].fields[name].writer !== 'nobody' && !isChosenByMaas(debt.entry, name),
      );
    return owed.reduce((entry, name) => withValueFrom(entry, name, found), debt.entry);
  }
  const unknown = { ...debt.entry, unresolved: Object.keys(KINDS[debt.kind].fields), attrs: {} } as Entry;
  return debt.attributes.reduce((entry, attribute) => {
    if (isTagMembership(debt.kind, attribute)) return withAgreedTags(entry, debt.entry, found);
    return differing.includes(attribute) ? entry : withValueFrom(entry, fieldName(attribute), debt.entry);
  }, base ?? unknown);
}

/** Whether an attribute lists the tags that a host is a member of. */
export function isTagMembership(kind: KindName, attribute: string): boolean {
  const field = KINDS[kind].fields[attribute];
  return field?.ref === 'tag' && field.writer === 'api';
}

/** What the code and MAAS last agreed on, under today's keys, with the writes that the journal knows of. */
export const baselineOf = oncePerComparison((comparison): Estate | undefined => {
  const stored = loadBaseline(comparison.project);
  const debts = comparison.journal.all('baseline');
  if (!stored && debts.length === 0) return undefined;
  const baseline = align(comparison.expected, stored ?? new Estate());
  for (const debt of debts) {
    const entry = afterWrite(comparison, debt, baseline.get(debt.kind, debt.key));
    if (entry) baseline.set(entry);
  }
  return baseline;
});

/** An object that the code has dropped, and that MAAS still has. */
export interface Dropped {
  /** As the baseline has it. */
  readonly was: Entry;
  readonly found: Entry;
}

/** The id and the identity must both fit: on another MAAS, the same id is another object. */
function recognitionKey(entry: Entry, withId: boolean): string {
  const { identity, fields, parent } = KINDS[entry.kind];
  const values = identity.filter((name) => !fields[name].ref).map((name) => valueOf(entry, name));
  return JSON.stringify([entry.kind, values, withId ? entry.id : parent && entry.parent]);
}

/** The objects of the baseline that the code has dropped and MAAS still has, by `refText` of the live object. */
export const droppedObjects = oncePerComparison((comparison): ReadonlyMap<string, Dropped> => {
  const { expected, live, facts } = comparison;
  const isUnexpected = ({ kind, key }: Entry): boolean => !expected.get(kind, key);
  const dropped = baselineOf(comparison)?.entries().filter(isUnexpected) ?? [];
  const index = new Map(dropped.map((was) => [recognitionKey(was, was.id !== undefined), was]));
  const candidates = index.size === 0 ? [] : live.entries().filter(isUnexpected);
  return new Map(
    candidates.flatMap((found) => {
      const was = index.get(recognitionKey(found, true)) ?? index.get(recognitionKey(found, false));
      return was && !isUntouched(found, facts) ? [[refText(found), { was, found }] as const] : [];
    }),
  );
});

export interface BaselineOptions {
  /** Takes all that the code says as agreed, so that every difference counts as MAAS's doing. */
  readonly agreeToAll?: boolean;
  /** Notes every difference as something that the restore did not bring back. It needs `agreeToAll`. */
  readonly afterRestore?: boolean;
  /** Dropped objects that are no longer to be deleted. */
  readonly kept?: readonly ObjectRef[];
}

/**
 * The baseline to store now. It has the code's values, except where the code differs from MAAS by an edit that may
 * be its own. There it keeps the earlier value, or the dropped object, so that the edit is still seen as the code's.
 */
export function nextBaseline(
  comparison: Comparison,
  { agreeToAll, afterRestore = false, kept = [] }: BaselineOptions = {},
): Entry[] {
  const { declared, expected, differences } = comparison;
  const previous = agreeToAll ? undefined : baselineOf(comparison);
  // Opened without its app, a project cannot tell which of the recorded objects that app declares.
  const isDeclared = ({ kind, key }: ObjectRef): boolean =>
    declared.get(kind, key) !== undefined ||
    (comparison.project.hidesApp && wasDeclared(previous?.get(kind, key)));
  const owned = expected.entries().filter(({ lookup }) => !lookup);
  const next = new Estate(owned.map((entry) => baselineEntry(entry, isDeclared(entry))));
  if (agreeToAll) {
    noteAwaited(comparison, next, afterRestore);
    return next.entries();
  }

  // Nothing new is known of a host that was not read.
  for (const { kind, key } of owned.filter(comparison.isUnread)) {
    const old: Entry | undefined = previous?.get(kind, key);
    if (old) next.set(old);
    else next.delete(kind, key);
  }
  // MAAS has some objects before their resource is made, such as a setting. With a baseline, those would count as made.
  const awaitsCreation = (entry: Entry): boolean =>
    entry.id === undefined && isManaged(declared, entry) && !comparison.stateIndex.instanceOf(entry);
  for (const entry of previous ? owned : []) {
    if (!previous?.get(entry.kind, entry.key) && awaitsCreation(entry)) next.delete(entry.kind, entry.key);
  }
  for (const difference of differences) {
    const { kind, key, attribute } = difference;
    const [entry, old]: (Entry | undefined)[] = [next.get(kind, key), previous?.get(kind, key)];
    if (!entry || attribute === 'id') continue;
    if (attribute === undefined) {
      if (old) next.set(baselineEntry(old, isDeclared(entry)));
      else next.delete(kind, key);
    } else if (causeOf(comparison, difference) !== 'maas')
      next.set(withValueFrom(entry, fieldName(attribute), old));
  }
  noteAwaited(comparison, next, false);
  const isKept = new Set(kept.map(refText));
  for (const { was, found } of droppedObjects(comparison).values()) {
    if (!isKept.has(refText(found))) next.set(was);
  }
  return next.entries();
}
