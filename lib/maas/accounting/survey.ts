import type { NotKept } from '../../model/coverage';
import { compareText } from '../../model/estate';
import type { Values } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { LISTS } from '../adapters';
import { hiddenMachines } from '../adapters/machines';
import type { MaasClient } from '../client';
import { unless } from '../errors';
import type { MaasSnapshot } from '../replies';
import { collectionAt, COLLECTIONS, type Collection } from './collections';
import { withDescribed } from './described';
import { LOSSES, type Loss, type LossName } from './losses';
import { classesOf } from './shape';

/** What one MAAS holds beyond what a project can record. */
export interface Survey {
  readonly notKept: readonly NotKept[];
  readonly unknownFields: readonly string[];
}

/** Pairs of a request's path and its reply. */
export type Replies = Iterable<readonly [string, unknown]>;

const { shapes: SHAPES, paths: DESCRIBED_PATHS } = withDescribed(KINDS);

function collectionOf(path: string): Collection | undefined {
  const shape = DESCRIBED_PATHS.get(path);
  return shape === undefined ? collectionAt(path) : { shape };
}

const CLASSES = new Map(Object.entries(SHAPES).map(([name, shape]) => [name, classesOf(shape)]));

const objectsIn = (value: unknown): Values[] =>
  [value].flat().filter((item): item is Values => typeof item === 'object' && item !== null);

/** Calls `visit` with each object in a value and with its parts, and with `copies` too if asked. */
export function walk(
  shape: string,
  value: unknown,
  visit: (shape: string, object: Values) => void,
  withCopies = false,
): void {
  const { parts, copies } = SHAPES[shape];
  const inner = Object.entries(withCopies ? { ...parts, ...copies } : (parts ?? {}));
  for (const object of objectsIn(value)) {
    visit(shape, object);
    for (const [field, name] of inner) walk(name, object[field], visit, withCopies);
  }
}

/** The fields that have no class, as `SHAPE.FIELD`, and the paths that are no known collection. */
export function unknownIn(replies: Replies, withCopies = false): string[] {
  const unknown = new Set<string>();
  const visit = (shape: string, object: Values): void => {
    for (const field of Object.keys(object))
      if (!CLASSES.get(shape)?.has(field)) unknown.add(`${shape}.${field}`);
  };
  for (const [path, reply] of replies) {
    const collection = collectionOf(path);
    if (!collection) unknown.add(path);
    else if ('shape' in collection) walk(collection.shape, reply, visit, withCopies);
  }
  return [...unknown].sort(compareText);
}

const isSet = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);

function labelOf({ hostname, name, filename, start_ip, id }: Values): string {
  return String(hostname ?? name ?? filename ?? start_ip ?? id);
}

function lossesIn(replies: Replies, snapshot: MaasSnapshot): NotKept[] {
  const holders = new Map<LossName, Set<string>>();
  const note = (loss: LossName, holder: string): unknown =>
    holders.set(loss, (holders.get(loss) ?? new Set<string>()).add(holder));
  const lostFields = new Map(
    Object.entries(SHAPES).map(([name, { notKept, alsoLost }]) => [
      name,
      Object.entries({ ...notKept, ...alsoLost }),
    ]),
  );
  for (const [path, reply] of replies) {
    const collection = collectionOf(path) ?? {};
    for (const top of objectsIn(reply)) {
      if ('notKept' in collection) note(collection.notKept as LossName, labelOf(top));
      if (!('shape' in collection)) continue;
      walk(collection.shape as string, top, (shape, object) => {
        for (const [field, loss] of lostFields.get(shape) ?? []) {
          const test = SHAPES[shape].tests?.[field] ?? isSet;
          if (object[field] !== undefined && test(object[field] as never, object, snapshot))
            note(loss, labelOf(top));
        }
      });
    }
  }
  for (const id of hiddenMachines(snapshot)) note('hiddenMachines', id);
  return Object.entries<Loss>(LOSSES).flatMap(([name, { what, reason, general }]) => {
    const found = holders.get(name as LossName);
    return found ? [{ what, reason, holders: general ? [] : [...found].sort(compareText) }] : [];
  });
}

/** The snapshot's objects, under the paths that list them. */
export function repliesIn(snapshot: MaasSnapshot): [string, unknown][] {
  const all = (byOwner: ReadonlyMap<string, readonly object[]>): object[] => [...byOwner.values()].flat();
  return [
    ...Object.entries(LISTS).map(([name, { path }]): [string, unknown] => [
      path,
      Reflect.get(snapshot, name),
    ]),
    ['ipaddresses/', snapshot.ipAddresses],
    ['nodes/*/raids/', all(snapshot.raids)],
    ['nodes/*/volume-groups/', all(snapshot.volumeGroups)],
    ['nodes/*/bcaches/', all(snapshot.bcaches)],
    ['boot-sources/*/selections/', all(snapshot.selections)],
  ];
}

/** Finds what a MAAS holds that is not kept, or not known. It makes a few small requests beyond the snapshot's. */
export async function readSurvey(client: MaasClient, snapshot: MaasSnapshot): Promise<Survey> {
  const replies = repliesIn(snapshot);
  for (const [path, collection] of Object.entries(COLLECTIONS)) {
    // A MAAS that lacks a collection, or has dropped it, has nothing in it.
    if ('surveyed' in collection) replies.push([path, await unless([403, 404, 410], client.get(path))]);
  }
  return { notKept: lossesIn(replies, snapshot), unknownFields: unknownIn(replies) };
}
