// Which machines a command must read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mayHaveScope } from '../inventory/folder';
import { ALL_MACHINES, type MachineFilter } from '../maas';
import type { Estate } from '../model/estate';
import { machineBehind } from '../model/management';
import type { ObjectRef } from '../model/object-ref';
import type { ProjectSettings } from '../model/project';
import { fits } from '../model/scope';
import { BASELINE_FILE } from '../project/baseline-file';
import type { Loaded, Project } from '../project/project';
import { baselineOf } from './baseline';
import type { Comparison } from './compare';
import { Journal } from './journal';
import type { OpenStack, Session } from './session';
import { systemIdOf, StateIndex } from './state-index';
import { byIds, byMarks, hostOf, hostsIn, notCovered, toFind, type Host } from './unread';

/** The machines that a command is about. */
export interface Concern {
  /** Those that the code alone shows. They are read first. */
  first(loaded: Loaded): MachineFilter[];
  /** Those that the comparison so far shows. It is asked again after each further read. */
  rest(comparison: Comparison): MachineFilter[] | Promise<MachineFilter[]>;
}

export const firstFor = (hosts: readonly Host[]): MachineFilter[] =>
  hosts.flatMap((host) => (host.id === undefined ? byMarks(host) : byIds([host.id])));

/** The hosts that some of the names are the key of, with or without the kind. */
export function hostsNamed(expected: Estate, names: readonly string[]): Host[] {
  const given = new Set(names);
  return hostsIn(expected).filter(({ kind, key }) => given.has(key) || given.has(`${kind}.${key}`));
}

/** The filters for the hosts that these objects are, are a part of, or deploy. */
export function hostsBehind(comparison: Comparison, refs: Iterable<ObjectRef>): MachineFilter[] {
  const { expected, stateIndex } = comparison;
  return [...refs].flatMap((ref) => {
    const host = hostOf(expected, ref) ?? machineBehind(expected, ref);
    if (host) return toFind(comparison, host);
    const deployment = ref.kind === 'deployment' ? expected.get(ref.kind, ref.key) : undefined;
    return deployment ? byIds([stateIndex.idOf(deployment), deployment.id]) : [];
  });
}

/** The machines that a project with this scope would report as unmanaged. */
function strangersIn({ scope = {} }: ProjectSettings): MachineFilter[] {
  const { declaredOnly, kinds = [] } = scope;
  const takesHosts = kinds.length === 0 || kinds.includes('machine') || kinds.includes('vm');
  if (declaredOnly || !takesHosts) return [];
  const isFiltered = [scope.pools, scope.zones, scope.tags, scope.hostnames].some((one) => one?.length);
  return [isFiltered ? { by: 'scope', value: scope } : ALL_MACHINES];
}

/** All that a project holds, and all that its scope takes in. */
const WHOLE_PROJECT: Concern = {
  first: ({ expected, settings }) => [...firstFor(hostsIn(expected)), ...strangersIn(settings)],
  rest(comparison) {
    const { expected, settings } = comparison;
    const objects = [...hostsIn(expected), ...expected.all('deployment')];
    return [...hostsBehind(comparison, objects), ...strangersIn(settings)];
  },
};

/**
 * What every narrowed read needs. A host that the code has dropped, wholly or in part, would seem to be gone from
 * MAAS. One that was matched by its name may be another than its id says.
 */
function looseEnds(comparison: Comparison): MachineFilter[] {
  const { expected, recorded, live, snapshot, stateIndex } = comparison;
  const dropped = [baselineOf(comparison), recorded].flatMap((estate) =>
    (estate?.entries() ?? []).flatMap((entry) =>
      estate && !expected.get(entry.kind, entry.key) ? (hostOf(estate, entry) ?? []) : [],
    ),
  );
  const read = new Set(snapshot.machines.map(({ system_id }) => system_id));
  const undeclared = stateIndex
    .instances()
    .filter(({ owner }) => owner === 'nobody' || owner === 'app')
    .flatMap((held): MachineFilter[] => {
      const value = systemIdOf(held);
      if (typeof value !== 'string' || value === '' || read.has(value)) return [];
      // Hand-written code may give a hostname for a part's machine.
      return held.instance.attributes.machine
        ? [
            { by: 'id', value },
            { by: 'hostname', value },
          ]
        : byIds([value]);
    });
  const matched = hostsIn(expected).filter(({ kind, key }) => live.get(kind, key));
  return [...firstFor([...new Set(dropped)]), ...undeclared, ...hostsBehind(comparison, matched)];
}

/** The machines that OpenTofu plans along with these addresses: all of each group that they depend on. */
export function plannedAlong({ workspace, record }: OpenStack, addresses: readonly string[]): ObjectRef[] {
  const { resource = {}, locals = {} } = workspace.config;
  const blockOf = (address: string): string => address.split('[')[0];
  const needed = new Set<string>();
  const visit = (block: string): void => {
    const [type, name] = block.split('.');
    const body = type === 'local' ? locals[name] : resource[type]?.[name];
    for (const other of JSON.stringify(body ?? null).match(/\b(local|maas_\w+|null_resource)\.[\w-]+/g) ??
      []) {
      if (needed.has(other)) continue;
      needed.add(other);
      visit(other);
    }
  };
  new Set(addresses.map(blockOf)).forEach(visit);
  return record.resources.filter(({ address }) => needed.has(blockOf(address)));
}

/** The concern to read by, or nothing for all of MAAS. */
async function concernOf(project: Project, given: Concern | undefined): Promise<Concern | undefined> {
  // What an interrupted run left behind can be on any machine.
  if (project.type === 'empty' || !new Journal(project).isEmpty) return undefined;
  // A first baseline needs every host of the project.
  if (given && existsSync(join(project.dir, project.fileName(BASELINE_FILE)))) return given;
  // Without a scope, the inventory is loaded while MAAS is listing.
  if (project.type === 'inventory' && !mayHaveScope(project.dir)) return undefined;
  return (await project.load()).settings.scope && WHOLE_PROJECT;
}

/** Like `session.compare`, but it reads only the machines of `given`, or else those of the project's scope. */
export async function compareConcerned(
  session: Session,
  given?: Concern,
  readIndex: () => Promise<StateIndex> = () => session.stateIndex(),
): Promise<Comparison> {
  const concern = await concernOf(session.project, given);
  if (!concern) return session.compare(readIndex);
  session.narrowTo(concern.first(await session.project.load()));
  let comparison = await session.compare(readIndex);
  while (comparison.snapshot.narrowedTo) {
    const { snapshot, stateIndex } = comparison;
    const loose = notCovered(snapshot, looseEnds(comparison));
    const lacking = loose.length > 0 ? loose : notCovered(snapshot, await concern.rest(comparison));
    if (lacking.length === 0) break;
    await session.readMore(lacking);
    comparison = await session.compare(async () => stateIndex);
  }
  return comparison;
}

/** Makes the read from which objects are discovered: the project's own scope, and the one that is `given` besides. */
export async function readScopes(session: Session, given: ProjectSettings['scope']): Promise<void> {
  const { project } = session;
  const wanted = given ? strangersIn({ scope: given }) : [];
  if (project.type === 'empty' && given) session.narrowTo(wanted);
  if (await concernOf(project, undefined))
    await compareConcerned(session, undefined, async () => new StateIndex());
  const { machines } = await session.readMore(wanted);
  // Advice on a mistyped hostname needs all the others.
  const isUnknown = (pattern: string): boolean => !machines.some(({ hostname }) => fits(pattern, hostname));
  if (given?.hostnames?.some(isUnknown)) await session.readMore([ALL_MACHINES]);
}
