import {
  estateFrom,
  readSnapshot,
  settingsIn,
  type LiveEstate,
  type MaasClient,
  type MaasSnapshot,
} from '../maas';
import { align } from '../model/align';
import { diffEstates, type Difference, type DiffFacts } from '../model/diff';
import type { Estate } from '../model/estate';
import type { Loaded, Project } from '../project/project';
import { StateIndex } from './state-index';

/** Code, state and MAAS, side by side under the code's keys. */
export interface Comparison extends Loaded {
  readonly project: Project;
  readonly snapshot: MaasSnapshot;
  readonly stateIndex: StateIndex;
  /** What MAAS holds, aligned with `expected`. */
  readonly live: Estate;
  readonly facts: DiffFacts & Omit<LiveEstate, 'estate'>;
  /** All of them, the ignored ones too. */
  readonly differences: readonly Difference[];
}

/** Compares a project with a bulk read that was already made. */
export async function compareWith(
  project: Project,
  snapshot: MaasSnapshot,
  known?: StateIndex,
): Promise<Comparison> {
  const loaded = await project.load();
  const stateIndex = known ?? (await StateIndex.read(project));
  const { estate, ...read } = estateFrom(snapshot);
  const live = align(loaded.expected, estate, { idOf: stateIndex.idOf });
  const facts = { ...read, savedSecrets: project.secrets() };
  const differences = diffEstates(loaded.expected, live, { ...loaded.settings, ignore: [] }, facts);
  return { ...loaded, project, snapshot, stateIndex, live, facts, differences };
}

/** Reads MAAS once, and loads the code and the state while MAAS is listing its machines. */
export async function compareWithMaas(
  project: Project,
  client: MaasClient,
  onProgress?: (message: string) => void,
  readStateIndex: (project: Project) => Promise<StateIndex> = StateIndex.read,
): Promise<Comparison> {
  let stateIndex: StateIndex | undefined;
  const settings = async (): Promise<string[]> => {
    const { expected } = await project.load();
    stateIndex = await readStateIndex(project);
    return settingsIn(expected);
  };
  const snapshot = await readSnapshot(client, { settings, onProgress });
  return compareWith(project, snapshot, stateIndex);
}
