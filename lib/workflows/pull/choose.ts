import { referencesOf, withAttrs, attrsOf, type Entry } from '../../model/entry';
import { KIND_NAMES } from '../../model/kind';
import { suggest, UserError } from '../../model/problem';
import { shown } from '../../model/values';
import type { Comparison, Explained } from '../drift';

export interface Choice {
  /** Each is `KEY` or `KIND.KEY`, and takes in what is nested in the object. Without any, everything. */
  readonly keys?: readonly string[];
  /** Also undoes edits to the code that were never applied. Naming a key does so too. */
  readonly all?: boolean;
}

const slotOf = ({ kind, key }: Pick<Entry, 'kind' | 'key'>): string => `${kind}.${key}`;

function named(
  { expected, live }: Comparison,
  explained: readonly Explained[],
  keys: readonly string[],
): Explained[] {
  const slots = new Set<string>();
  const unknown = keys.filter((text) => {
    const found = KIND_NAMES.flatMap((kind) =>
      [expected, live].flatMap((estate) => {
        const entry: Entry | undefined = estate.get(
          kind,
          text.startsWith(`${kind}.`) ? text.slice(kind.length + 1) : text,
        );
        return entry ? estate.family(entry) : [];
      }),
    );
    for (const entry of found) slots.add(slotOf(entry));
    for (const { key } of found.filter(({ kind }) => kind === 'machine'))
      slots.add(slotOf({ kind: 'deployment', key }));
    return found.length === 0;
  });
  if (unknown.length === 0) return explained.filter(({ finding }) => slots.has(slotOf(finding)));
  const known = explained.map(({ finding }) => finding.key);
  throw new UserError(
    unknown.map((text) => {
      const meant = suggest(text, known);
      return {
        message: `nothing has the key ${shown(text)}`,
        remedy: meant ? `did you mean ${meant}?` : 'take a key from maastf drift',
      };
    }),
  );
}

/** The objects that a finding makes the project refer to, or stop referring to. */
function neighbours(
  { expected, live }: Comparison,
  { finding }: Explained,
): { gained: string[]; lost: string[] } {
  const { type, kind, key, attribute } = finding;
  const around = (estate: typeof live): string[] => {
    const entry: Entry | undefined = estate.get(kind, key);
    if (!entry) return [];
    const parts =
      attribute === null || kind === 'setting'
        ? estate.family(entry)
        : [withAttrs(entry, { [attribute]: attrsOf(entry)[attribute] })];
    const outwards = (one: Entry | undefined): Entry[] =>
      one ? [one, ...outwards(estate.parentOf(one))] : [];
    return parts
      .flatMap(referencesOf)
      .flatMap((reference) => outwards(estate.get(reference.kind, reference.key)).map(slotOf));
  };
  return {
    gained: type === 'missing' ? [] : around(live),
    lost: type === 'unmanaged' ? [] : around(expected),
  };
}

/** On a reinstalled MAAS, or the wrong one, a pull would erase the very records that a restore needs. */
function refuseStrangeMaas({ expected }: Comparison, chosen: Iterable<Explained>): void {
  const gone = [...chosen].filter(({ finding }) => finding.type === 'missing' && finding.kind === 'machine');
  const known = expected.all('machine').length;
  if (gone.length < 2 || gone.length <= known / 2) return;
  throw new UserError({
    message: `this MAAS lacks ${gone.length} of the project's ${known} machines, so nothing was changed`,
    remedy:
      'check MAAS_API_URL; refill a new MAAS with maastf restore, or pass --all if they are really gone',
  });
}

/**
 * The findings to take. A reference must lead somewhere, so a new object that a taken one refers to comes too,
 * and so does whatever still refers to one that is gone.
 */
export function choose(
  comparison: Comparison,
  explained: readonly Explained[],
  { keys = [], all }: Choice,
): Explained[] {
  const reported = explained.filter(({ ignored }) => !ignored);
  // The project is all that is left of what a restore could not bring back.
  const isLost = ({ finding: { type, kind, key } }: Explained): boolean =>
    type === 'missing' && comparison.expected.get(kind, key)?.lost === true;
  const chosen = new Set(
    keys.length > 0
      ? named(comparison, reported, keys)
      : reported.filter((one) => !isLost(one) && (all || one.finding.cause !== 'code')),
  );
  if (keys.length === 0 && !all) refuseStrangeMaas(comparison, chosen);
  const newcomers = new Map(
    reported.filter(({ finding }) => finding.type === 'unmanaged').map((one) => [slotOf(one.finding), one]),
  );
  const referrers = new Map<string, Explained[]>();
  for (const one of explained.filter((each) => !chosen.has(each))) {
    // An object that exists only in the code is never removed for the sake of another.
    if (one.finding.type === 'missing' && one.finding.cause === 'code') continue;
    for (const slot of neighbours(comparison, one).lost) {
      if (!referrers.get(slot)?.push(one)) referrers.set(slot, [one]);
    }
  }
  for (const one of chosen) {
    const needed = neighbours(comparison, one).gained.flatMap((slot) => newcomers.get(slot) ?? []);
    const stranded = one.finding.type === 'missing' ? (referrers.get(slotOf(one.finding)) ?? []) : [];
    for (const other of [...needed, ...stranded]) chosen.add(other);
  }
  return explained.filter((one) => chosen.has(one));
}
