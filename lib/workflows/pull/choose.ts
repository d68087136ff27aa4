import { isOwedPutBack } from '../../engine/cause';
import type { Comparison } from '../../engine/compare';
import type { Explained, Finding } from '../../engine/findings';
import { objectNames, parseNames } from '../../engine/names';
import { attrsOf, referencesOf, withAttrs, type Entry } from '../../model/entry';
import { refText } from '../../model/object-ref';
import { UserError } from '../../model/problem';

export interface Choice {
  /** Names of objects, each with what is nested in it. Without any, everything. */
  readonly keys?: readonly string[];
  /** Also undoes edits to the code that were never applied. Naming a key does so too. */
  readonly all?: boolean;
}

/** The named objects, and all that is nested in them, by `refText`. */
export function namedObjects(
  { expected, live, stateIndex }: Comparison,
  keys: readonly string[],
): Set<string> {
  const refs = parseNames(objectNames([expected, live], stateIndex), keys).flatMap(({ ref }) => ref ?? []);
  return new Set(
    refs.flatMap((ref) => {
      const entries: (Entry | undefined)[] = [expected.get(ref.kind, ref.key), live.get(ref.kind, ref.key)];
      const family = [expected, live].flatMap((estate, index) =>
        entries[index] ? estate.family(entries[index]) : [],
      );
      const deployment = ref.kind === 'machine' ? [{ kind: 'deployment' as const, key: ref.key }] : [];
      return [ref, ...family, ...deployment].map(refText);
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
      .flatMap((reference) => outwards(estate.get(reference.kind, reference.key)).map(refText));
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
  isInStack: (finding: Finding) => boolean = () => true,
): Explained[] {
  // What an unfinished apply must still put back is damage, and is never recorded.
  const reported = explained.filter(
    ({ ignored, differences }) => !ignored && !isOwedPutBack(comparison, differences[0]),
  );
  // The project is all that is left of what a restore could not bring back.
  const isLost = ({ finding }: Explained): boolean => finding.cause === 'restore';
  const named = keys.length > 0 ? namedObjects(comparison, keys) : undefined;
  const chosen = new Set(
    (named
      ? reported.filter(({ finding }) => named.has(refText(finding)))
      : reported.filter((one) => !isLost(one) && (all || one.finding.cause !== 'code'))
    ).filter(({ finding }) => isInStack(finding)),
  );
  if (keys.length === 0 && !all) refuseStrangeMaas(comparison, chosen);
  const newcomers = new Map(
    reported.filter(({ finding }) => finding.type === 'unmanaged').map((one) => [refText(one.finding), one]),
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
    const stranded = one.finding.type === 'missing' ? (referrers.get(refText(one.finding)) ?? []) : [];
    for (const other of [...needed, ...stranded]) chosen.add(other);
  }
  return explained.filter((one) => chosen.has(one));
}
