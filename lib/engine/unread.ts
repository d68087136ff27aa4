// What a narrowed read of MAAS covers.
import { filterKey, type MaasSnapshot, type MachineFilter } from '../maas';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { ObjectRef } from '../model/object-ref';
import type { StateIndex } from './state-index';

export type Host = Entry<'machine' | 'vm'>;

interface Sides {
  readonly expected: Estate;
  readonly live: Estate;
  readonly snapshot: MaasSnapshot;
  readonly stateIndex: StateIndex;
}

export const hostsIn = (estate: Estate): Host[] => [...estate.all('machine'), ...estate.all('vm')];

/** The machine or VM that an object is, or is a part of. */
export function hostOf(estate: Estate, { kind, key }: ObjectRef): Host | undefined {
  const entry: Entry | undefined = estate.get(kind, key);
  return entry?.kind === 'vm' ? entry : entry && estate.machineOf(entry);
}

export const byIds = (ids: readonly unknown[]): MachineFilter[] =>
  ids.flatMap((value) => (typeof value === 'string' && value !== '' ? { by: 'id', value } : []));

/** The filters that find a host which MAAS does not have under its id. */
export function byMarks({ attrs: { hostname, mac } }: Host): MachineFilter[] {
  return [
    ...(hostname === undefined ? [] : [{ by: 'hostname', value: hostname } as const]),
    ...(mac === undefined ? [] : [{ by: 'mac', value: mac } as const]),
  ];
}

/** Those of the filters whose machines a snapshot may lack. */
export function notCovered({ narrowedTo }: MaasSnapshot, filters: readonly MachineFilter[]): MachineFilter[] {
  return narrowedTo ? filters.filter((filter) => !narrowedTo.has(filterKey(filter))) : [];
}

/** What is still to be asked to know whether MAAS has a host of the code: its ids, and then its hostname and MAC. */
export function toFind({ live, snapshot, stateIndex }: Sides, host: Host): MachineFilter[] {
  const ids = [stateIndex.idOf(host), host.id];
  const found = live.get(host.kind, host.key);
  if (found && found.id === (ids[0] ?? ids[1])) return [];
  const unasked = notCovered(snapshot, byIds(ids));
  return unasked.length > 0 ? unasked : notCovered(snapshot, byMarks(host));
}

/** Tells the objects of the code that were not compared, because the read left their host out. */
export function unreadTest(sides: Sides): (ref: ObjectRef) => boolean {
  const { expected, snapshot } = sides;
  if (!snapshot.narrowedTo) return () => false;
  const unread = new Set(hostsIn(expected).filter((host) => toFind(sides, host).length > 0));
  return (ref) => unread.has(hostOf(expected, ref) as Host);
}
