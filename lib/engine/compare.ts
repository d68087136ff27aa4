import { estateFrom, type LiveEstate, type MaasSnapshot } from '../maas';
import { align } from '../model/align';
import { diffEstates, type Difference, type DiffFacts } from '../model/diff';
import { Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import { refText, type ObjectRef } from '../model/object-ref';
import { Project, type Loaded } from '../project/project';
import { splitByCoverage } from './coverage';
import { Journal } from './journal';
import { withoutRestoreTag } from './restore-marks';
import { StateIndex } from './state-index';
import { unreadTest } from './unread';

/** Code, state and MAAS, side by side under the code's keys. */
export interface Comparison extends Loaded {
  readonly project: Project;
  readonly snapshot: MaasSnapshot;
  readonly stateIndex: StateIndex;
  readonly journal: Journal;
  /** What MAAS holds, aligned with `expected`. */
  readonly live: Estate;
  readonly facts: DiffFacts & Omit<LiveEstate, 'estate'>;
  /** All of them, the ignored ones too. */
  readonly differences: readonly Difference[];
  /** What MAAS holds and the release that wrote the project could not record. It is no drift. */
  readonly unrecorded: readonly Difference[];
  /** Whether a narrowed read left out the host of this object of the code, which then has no differences. */
  readonly isUnread: (ref: ObjectRef) => boolean;
}

const liveEstates = new WeakMap<MaasSnapshot, LiveEstate>();

/** A command that edits files or state compares again, and MAAS's side is then still the same. */
function liveEstateOf(snapshot: MaasSnapshot): LiveEstate {
  const live = liveEstates.get(snapshot) ?? estateFrom(withoutRestoreTag(snapshot));
  liveEstates.set(snapshot, live);
  return live;
}

/** Compares a project with a bulk read that was already made. It writes nothing. */
export async function compareWith(
  project: Project,
  snapshot: MaasSnapshot,
  stateIndex: StateIndex,
): Promise<Comparison> {
  const loaded = await project.load();
  const { estate, ...read } = liveEstateOf(snapshot);
  const live = align(loaded.expected, estate, { idOf: stateIndex.idOf });
  const facts = { ...read, savedSecrets: project.secrets() };
  const isUnread = unreadTest({ expected: loaded.expected, live, snapshot, stateIndex });
  const all = diffEstates(loaded.expected, live, { ...loaded.settings, ignore: [] }, facts).filter(
    (one) => !isUnread(one),
  );
  const { drift: differences, unrecorded } = splitByCoverage(project, loaded, live, all);
  const journal = new Journal(project);
  return {
    ...loaded,
    project,
    snapshot,
    stateIndex,
    journal,
    live,
    facts,
    differences,
    unrecorded,
    isUnread,
  };
}

/** Makes a function of a comparison work its result out only once. */
export function oncePerComparison<T>(work: (comparison: Comparison) => T): (comparison: Comparison) => T {
  const results = new WeakMap<Comparison, T>();
  return (comparison) => {
    if (!results.has(comparison)) results.set(comparison, work(comparison));
    return results.get(comparison) as T;
  };
}

const differencesByObject = oncePerComparison(({ differences }) => groupBy(differences, refText));

/** The differences of one object, the ignored ones too. */
export function differencesOf(comparison: Comparison, ref: ObjectRef): readonly Difference[] {
  return differencesByObject(comparison).get(refText(ref)) ?? [];
}

/** The attribute that a difference such as `power.address` is a part of. */
export const fieldName = (attribute: string): string => attribute.split('.')[0];
