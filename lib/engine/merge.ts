import { checkEstate } from '../model/checks';
import { label } from '../model/checks/report';
import { isIgnored, type Difference } from '../model/diff';
import { attrsOf, referencesOf, withAttrs, withoutDefaults, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import type { Aspect, KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { isUntouched, type LeftOut, type LiveEstate } from '../model/live';
import { refText } from '../model/object-ref';
import { UserError } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import type { FileEdit } from '../project/project';
import { assignGroups } from './machine-groups';

export interface MergeOptions {
  /**
   * Whether an object that the project lacks belongs in it. What is nested in one of its own always does.
   * @default - only the status and hardware of machines that were written by hand
   */
  wants?(entry: Entry): boolean;
  /** Whether an object is added although it is as MAAS made it. */
  insistsOn?(entry: Entry): boolean;
  /** Whether a lookup becomes the project's own. */
  claims?(entry: Entry): boolean;
  readonly manage?: readonly Aspect[];
  /** The objects and attributes to add whatever `wants` says, as an earlier release could not record them. */
  readonly unrecorded?: readonly Difference[];
}

export interface Merge {
  /** The project's objects with the additions. */
  readonly estate: Estate;
  /** Each after those that it refers to. */
  readonly added: readonly Entry[];
  /** For `Project.record`: the additions, and facts about objects that the project had. */
  readonly changes: readonly FileEdit[];
  readonly leftOut: readonly LeftOut[];
}

interface Known {
  readonly expected: Estate;
  readonly settings: ProjectSettings;
}

function asLookup(entry: Entry): Entry {
  const { identity } = KINDS[entry.kind];
  const finds = ([name]: [string, unknown]): boolean =>
    identity.includes(name) || name === 'name' || name === 'group';
  const { existing: _existing, unresolved: _unresolved, ...rest } = entry;
  return withAttrs({ ...rest, lookup: true }, Object.fromEntries(Object.entries(entry.attrs).filter(finds)));
}

/** Adds, as lookups, what `entry` sits in or refers to and nobody holds. */
export function lookUpAround(entry: Entry, merged: Estate, live: LiveEstate): void {
  const { parent: outer } = KINDS[entry.kind];
  const around = [...referencesOf(entry), ...(outer ? [{ kind: outer, key: entry.parent ?? '' }] : [])];
  for (const { kind, key } of around) {
    const target: Entry | undefined = merged.get(kind, key) ? undefined : live.estate.get(kind, key);
    if (!target) continue;
    const lookup = asLookup(target);
    lookUpAround(lookup, merged, live);
    if (!isUntouched(target, live) || !merged.resolve(kind, key)) merged.set(lookup);
  }
}

/** Leaves out the additions that the checks refuse, as when one has taken a declared object's address. */
function settle(merged: Estate, expected: Estate): LeftOut[] {
  const leftOut: LeftOut[] = [];
  for (let problems = checkEstate(merged); problems.length > 0; problems = checkEstate(merged)) {
    const added = merged.entries().filter(({ kind, key }) => !expected.get(kind, key));
    const before = leftOut.length;
    for (const { kind, key = '', message } of problems) {
      const culprit = expected.get(kind as KindName, key)
        ? added.find((entry) => message.endsWith(label(entry)))
        : merged.get(kind as KindName, key);
      if (!culprit || !merged.get(culprit.kind, culprit.key)) continue;
      for (const part of merged.family(culprit)) merged.delete(part.kind, part.key);
      const reason = culprit.key === key ? message : `${kind} ${key}: ${message}`;
      leftOut.push({ kind: culprit.kind, name: culprit.key, reason, id: culprit.id });
    }
    if (leftOut.length === before) throw new UserError(problems);
  }
  return leftOut;
}

function setsBetween(before: Entry, after: Entry): FileEdit[] {
  const { kind, key } = before;
  const values = ({ id, existing, lookup, attrs }: Entry): Record<string, unknown> => ({
    id,
    existing,
    ...attrs,
    lookup,
  });
  const old = values(before);
  return Object.entries(values(after))
    .filter(([attribute, value]) => value !== old[attribute])
    .map(([attribute, value]) => ({ op: 'set', kind, key, attribute, value }));
}

/**
 * What a project must gain to hold the objects that are new in MAAS. Nothing that it says is changed, and no
 * key or group moves. `live.estate` must have been aligned with `expected`.
 */
export function mergeLive({ expected, settings }: Known, live: LiveEstate, options: MergeOptions): Merge {
  const merged = new Estate(expected.entries());
  const managing = (entry: Entry): Entry => {
    if (
      entry.kind !== 'machine' ||
      entry.lookup ||
      !options.wants?.(live.estate.get('machine', entry.key) ?? entry)
    )
      return entry;
    const { manage: had = [] } = entry.attrs;
    const manage = [...new Set([...had, ...(options.manage ?? [])])].sort();
    return manage.length === had.length ? entry : { ...entry, attrs: { ...entry.attrs, manage } };
  };
  const isShunned = (entry: Entry | undefined): boolean =>
    entry !== undefined &&
    !expected.get(entry.kind, entry.key) &&
    (isIgnored(settings, entry) || isShunned(live.estate.parentOf(entry)));
  const isInOwn = (entry: Entry): boolean => {
    const parent = live.estate.parentOf(entry);
    const held = parent && merged.get(parent.kind, parent.key);
    return held ? !held.lookup : parent !== undefined && isInOwn(parent);
  };

  const unrecorded = groupBy(options.unrecorded ?? [], refText);
  const isWanted = (entry: Entry): boolean => {
    if (unrecorded.has(refText(entry))) return true;
    if (options.wants) return options.wants(entry) || isInOwn(entry);
    const machine = expected.get('machine', live.estate.machineOf(entry)?.key ?? '');
    return machine !== undefined && isUnrecordedHost(machine) && isInOwn(entry);
  };

  const touched: Entry[] = [];
  for (const found of live.estate.entries()) {
    const own: Entry | undefined = expected.get(found.kind, found.key);
    let next = own;
    if (!own) {
      if (options.insistsOn?.(found) || (!isUntouched(found, live) && !isShunned(found) && isWanted(found))) {
        next = withoutDefaults(found);
      }
    } else if (own.lookup) {
      if (options.claims?.(found)) next = withAttrs(found, { ...withoutDefaults(found).attrs, ...own.attrs });
    } else if (isUnrecordedHost(own)) {
      next = withAttrs(own, { ...withoutDefaults(found).attrs, ...own.attrs });
    } else if (unrecorded.has(refText(own))) {
      const values = unrecorded.get(refText(own))?.map(({ attribute, live: value }) => [attribute, value]);
      next = withAttrs(own, { ...own.attrs, ...Object.fromEntries(values ?? []) });
    }
    if (!next) continue;
    next = managing(next);
    if (next === own) continue;
    merged.set(next);
    touched.push(next);
  }
  for (const entry of touched) lookUpAround(entry, merged, live);

  const isNew = ({ kind, key }: Entry): boolean => !expected.get(kind, key);
  const arriving = merged.all('machine').filter(isNew);
  for (const machine of assignGroups(expected.all('machine'), arriving)) merged.set(machine);

  const leftOut = touched.length > 0 ? settle(merged, expected) : [];
  const added = merged.entries().filter(isNew);
  const facts = touched.flatMap((entry) => {
    const before = expected.get(entry.kind, entry.key);
    return before ? setsBetween(before, entry) : [];
  });
  return {
    estate: merged,
    added,
    leftOut,
    changes: [...facts, ...added.map((entry) => ({ op: 'add' as const, entry }))],
  };
}

/** A machine that was written by hand, and whose status and hardware have yet to be taken from MAAS. */
function isUnrecordedHost(entry: Entry): boolean {
  return (entry.kind === 'machine' || entry.kind === 'vm') && attrsOf(entry).status === undefined;
}
