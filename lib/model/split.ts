import { terraformName } from './addresses';
import { referencesOf, valueOf, type Entry } from './entry';
import { Estate } from './estate';
import type { KindName } from './kind';
import { KINDS } from './kinds';
import { UserError } from './problem';

/** The objects of one stack. */
export interface Part {
  readonly name: string;
  readonly estate: Estate;
}

const REFERABLE: ReadonlySet<KindName | undefined> = new Set(
  Object.values(KINDS).flatMap(({ fields, parent }) => [
    parent,
    ...Object.values(fields).map(({ ref }) => ref),
  ]),
);

/** The pool or zone whose stack holds an object. Nothing for a shared one. */
function placeOf(estate: Estate, entry: Entry | undefined, by: 'pool' | 'zone'): string | undefined {
  if (!entry) return undefined;
  if (entry.kind === 'machine') return entry.lookup ? undefined : (valueOf(entry, by) as string | undefined);
  if (entry.kind === 'vm') return placeOf(estate, estate.get('vmHost', entry.attrs.host), by);
  const machine = referencesOf(entry).find(({ kind }) => kind === 'machine')?.key;
  if (entry.kind === 'deployment' && machine === undefined) return entry.attrs[by];
  return placeOf(
    estate,
    machine === undefined ? estate.machineOf(entry) : estate.get('machine', machine),
    by,
  );
}

/**
 * Splits an estate into a base, which comes first and manages what is shared, and one part for each pool or
 * zone with its machines and what runs on them. A part is there even when it is empty: its state may still
 * hold a machine that has just left.
 */
export function splitEstate(estate: Estate, by: 'pool' | 'zone', baseName: string): Part[] {
  const exclusive = estate.all('tag').filter(({ attrs }) => attrs.exclusive);
  if (exclusive.length > 0) {
    const message = 'no stack of a split estate knows all the members of an exclusive tag';
    throw new UserError(
      exclusive.map(({ kind, key }) => ({
        kind,
        key,
        attribute: 'exclusive',
        message,
        remedy: 'remove exclusive, or splitBy',
      })),
    );
  }

  const placed = estate.entries().map((entry) => ({ entry, place: placeOf(estate, entry, by) }));
  const shared = placed.flatMap(({ entry, place }) => (place === undefined ? [entry] : []));
  // As `existing`, a new pool is only named, so a part can be planned before the base has made it.
  const referable = shared
    .filter(({ kind }) => REFERABLE.has(kind))
    .map((entry): Entry => (entry.lookup ? entry : { ...entry, existing: true }));
  const places = new Set(['default', ...estate.all(by).map(({ key }) => key)]);
  const parts = new Map([...places].map((place) => [place, new Estate(referable)]));
  for (const { entry, place } of placed) if (place !== undefined) parts.get(place)?.set(entry);

  return [
    { name: baseName, estate: new Estate(shared) },
    ...[...parts].map(([place, part]) => ({
      name: `${baseName}-${terraformName(`${by}-${place}`)}`,
      estate: part,
    })),
  ];
}
