import { align } from '../../model/align';
import { diffEstates } from '../../model/diff';
import { attrsOf, withoutDefaults, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isUntouched, type LiveEstate } from '../../model/live';
import { isAdopted, isManaged } from '../../model/management';
import { inScope } from '../../model/scope';
import { mergeLive } from './discover';
import { assignGroups } from '../../engine/machine-groups';
import { StateIndex } from '../drift';
import type { FileEdit, Loaded, Project } from '../../project/project';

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
  const differing = new Set(
    diffEstates(expected, live.estate, settings, live).map(({ kind, key }) => `${kind} ${key}`),
  );
  return declared.entries().flatMap((entry): FileEdit[] => {
    const { kind, key } = entry;
    const found = live.estate.get(kind, key);
    if (!found || isAdopted(entry) || !isManaged(declared, entry) || stateIndex.attributesOf(entry))
      return [];
    if (KINDS[kind].importId) return [{ op: 'set', kind, key, attribute: 'id', value: found.id }];
    return differing.has(`${kind} ${key}`)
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

export interface Claimed {
  /** MAAS under the project's keys. */
  readonly live: LiveEstate;
  readonly files: readonly string[];
}

/** Writes down what a hand-written project leaves out and adoption needs. It never changes what the project says. */
export async function claim(project: Project, found: LiveEstate): Promise<Claimed> {
  const loaded = await project.load();
  const stateIndex = await StateIndex.read(project);
  const live = { ...found, estate: align(loaded.expected, found.estate, { idOf: stateIndex.idOf }) };
  dropNamesakes(loaded.expected, live.estate);

  const changes: FileEdit[] = loaded.inventory
    ? [...claims(loaded, live, stateIndex), ...mergeLive(loaded, live, {}).changes]
    : unrecorded(loaded, live).map((entry) => ({ op: 'add', entry }));
  const { files = [] } = changes.length > 0 ? await project.record(changes) : {};
  return { live, files };
}
