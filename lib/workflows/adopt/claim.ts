import type { Comparison } from '../../engine/compare';
import { coverageAfter } from '../../engine/coverage';
import { unrecordedOf } from '../../engine/findings';
import { assignGroups } from '../../engine/machine-groups';
import { mergeLive } from '../../engine/merge';
import type { Operation } from '../../engine/operations';
import { objectsToTakeOver } from '../../engine/orphans';
import { StateIndex } from '../../engine/state-index';
import type { Survey } from '../../maas';
import { diffEstates } from '../../model/diff';
import { attrsOf, withoutDefaults, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isUntouched, type LiveEstate } from '../../model/live';
import { isAdopted, isManaged } from '../../model/management';
import { refText } from '../../model/object-ref';
import { overlay } from '../../model/overlay';
import { inScope } from '../../model/scope';
import type { FileEdit, Loaded } from '../../project/project';
import { saveSecretsOperation } from './discover';

/** A name is not enough to take a machine over: one that boots from another NIC is another machine. */
function dropNamesakes(expected: Estate, live: Estate): void {
  for (const own of [...expected.all('machine'), ...expected.all('vm')]) {
    const found: Entry | undefined = live.get(own.kind, own.key);
    const mac = found && attrsOf(found).mac;
    if (!found || isAdopted(own) || !own.attrs.mac || !mac || mac === own.attrs.mac) continue;
    for (const part of live.family(found)) live.delete(part.kind, part.key);
  }
}

/** Ids for what was written without one and is in MAAS already, so that it is imported and not created. */
function claims(
  { declared, expected, settings }: Loaded,
  live: LiveEstate,
  stateIndex: StateIndex,
): FileEdit[] {
  const differing = new Set(diffEstates(expected, live.estate, settings, live).map(refText));
  return declared.entries().flatMap((entry): FileEdit[] => {
    const { kind, key } = entry;
    const found = live.estate.get(kind, key);
    if (!found || isAdopted(entry) || !isManaged(declared, entry) || stateIndex.attributesOf(entry))
      return [];
    if (KINDS[kind].importId) return [{ op: 'set', kind, key, attribute: 'id', value: found.id }];
    return differing.has(refText({ kind, key }))
      ? []
      : [{ op: 'set', kind, key, attribute: 'existing', value: true }];
  });
}

/** All that MAAS holds and the app's record lacks. What it has stays: taking MAAS's side is `pull`'s job. */
function unrecorded({ declared, expected, recorded, settings }: Loaded, live: LiveEstate): Entry[] {
  const lacking = live.estate.entries().filter((entry) => {
    if (recorded.get(entry.kind, entry.key)) return false;
    if (declared.get(entry.kind, entry.key)) return true;
    return !isUntouched(entry, live) && inScope(settings.scope, entry, live.estate, live.hosts);
  });
  const strangers = lacking.filter(
    (entry): entry is Entry<'machine'> => entry.kind === 'machine' && !expected.get('machine', entry.key),
  );
  const grouped = new Map(
    assignGroups(expected.all('machine'), strangers).map((machine) => [machine.key, machine]),
  );
  return lacking.map((entry) => {
    if (entry.kind !== 'machine') return withoutDefaults(entry);
    const { group } = (grouped.get(entry.key) ?? expected.get('machine', entry.key) ?? entry).attrs;
    return withoutDefaults({ ...entry, attrs: { ...entry.attrs, group } });
  });
}

/** The attributes that an earlier release could not put into an app's record. */
function newAttributes(comparison: Comparison): FileEdit[] {
  return unrecordedOf(comparison).flatMap(({ kind, key, attribute, live: value }): FileEdit[] =>
    attribute !== undefined && comparison.recorded.get(kind, key)
      ? [{ op: 'set', kind, key, attribute, value }]
      : [],
  );
}

/** The operations that adopt a project which exists. They add what it leaves out, and never change what it says. */
export function adoptOperations(
  comparison: Comparison,
  survey: Survey,
  savesSecrets: boolean,
  stack?: string,
): Operation[] {
  const { project, expected, inventory, facts, stateIndex } = comparison;
  const live = { ...facts, estate: new Estate(comparison.live.entries()) };
  dropNamesakes(expected, live.estate);
  const merge = inventory || project.isGenerated ? mergeLive(comparison, live, {}) : undefined;
  const added = merge ? [] : unrecorded(comparison, live);
  const edits: FileEdit[] = merge
    ? [...claims(comparison, live, stateIndex), ...merge.changes]
    : [...added.map((entry) => ({ op: 'add' as const, entry })), ...newAttributes(comparison)];
  const whole = merge ? merge.estate : overlay(expected, new Estate(added));
  return [
    { op: 'scaffold', cdktf: false },
    { op: 'record', edits, inCode: project.isGenerated },
    // An inventory gets nothing here that it does not name, so filling it in is left to discover and pull.
    ...(merge ? [] : [{ op: 'saveCoverage' as const, coverage: coverageAfter(survey, comparison.coverage) }]),
    ...(savesSecrets ? [saveSecretsOperation(project, whole, live)] : []),
    { op: 'import', mode: 'adopt', live: live.estate, takeOver: objectsToTakeOver(comparison), stack },
    { op: 'saveBaseline' },
  ];
}
