import { compareEntries, HIDDEN, powerParameterOf, valueAt, type Difference } from '../model/diff';
import { attrsOf, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { isAdopted } from '../model/management';
import { refText, type ObjectRef } from '../model/object-ref';
import { isSecretRef } from '../model/secret';
import type { Values } from '../tofu';
import { baselineOf, droppedObjects } from './baseline';
import { fieldName, oncePerComparison, type Comparison } from './compare';
import { isReset } from './journal';
import { providerValues } from './provider-values';

/** The side that moved since the two last agreed. */
export type Cause = 'maas' | 'code' | 'both' | 'unknown';

/** Facts that only MAAS sets. */
const OBSERVED: readonly string[] = ['id', 'status', 'os', 'kernel'];

/** A value as text, in which the provider's spelling and ours are the same. */
function loosely(value: unknown): string {
  if (Array.isArray(value)) return value.map(loosely).sort().join('\n');
  return value === null || value === undefined || value === 'undefined' ? '' : String(value);
}

function powerInState(held: Values, attribute: string): unknown {
  if (!held.power_type) return undefined;
  if (attribute === 'power.type') return held.power_type;
  return (JSON.parse(String(held.power_parameters || '{}')) as Values)[powerParameterOf(attribute)];
}

const secretsInFile = oncePerComparison(({ project }) => project.savedSecrets());

function ofUnexpected(comparison: Comparison, found: Entry): Cause {
  const { stateIndex, live } = comparison;
  if (stateIndex.holding(live, found, 'nobody') || droppedObjects(comparison).has(refText(found)))
    return 'code';
  return baselineOf(comparison) ? 'maas' : 'unknown';
}

/** Whether the baseline says that MAAS had the object. DHCP that was off, with no rack, was no object. */
export function wasInMaas(comparison: Comparison, { kind, key }: ObjectRef): boolean {
  const base: Entry | undefined = baselineOf(comparison)?.get(kind, key);
  if (base?.kind !== 'dhcp') return base !== undefined;
  return base.attrs.enabled !== false || base.attrs.primaryRack !== undefined;
}

function ofMissing(comparison: Comparison, entry: Entry): Cause {
  const baseline = baselineOf(comparison);
  if (comparison.journal.find('create', entry)) return 'code';
  if (comparison.stateIndex.attributesOf(entry) || wasInMaas(comparison, entry)) return 'maas';
  if (baseline?.get(entry.kind, entry.key)) return 'code';
  if (isAdopted(entry)) return baseline ? 'unknown' : 'maas';
  return entry.lookup || (entry.existing && !baseline) ? 'unknown' : 'code';
}

/** The secrets file has what MAAS held when it was saved. The environment is where a new value is given. */
function ofSecret(comparison: Comparison, ours: Entry, theirs: Entry, attribute: string): Cause {
  const { facts } = comparison;
  const [mine, held] = [valueAt(ours, attribute), valueAt(theirs, attribute)];
  const saved = isSecretRef(mine) ? secretsInFile(comparison).get(mine.variable) : undefined;
  if (saved === undefined || !isSecretRef(mine)) return 'unknown';
  if (saved === facts.savedSecrets?.get(mine.variable)) return 'maas';
  return saved === (isSecretRef(held) ? facts.secrets.get(held.variable) : held) ? 'code' : 'both';
}

/** The side that has moved away from the baseline, if the baseline knows the attribute. */
export function causeByBaseline(comparison: Comparison, difference: Difference): Cause | undefined {
  const { kind, key, attribute = '' } = difference;
  const [base, ours, theirs] = [baselineOf(comparison), comparison.expected, comparison.live].map(
    (estate): Entry | undefined => estate?.get(kind, key),
  );
  if (!base || !ours || !theirs || valueOf(base, fieldName(attribute)) === undefined) return undefined;
  const differ = (before: Entry, after: Entry): boolean =>
    compareEntries(before, after, comparison.live, { secrets: comparison.facts.secrets }).some(
      (one) =>
        one.attribute === attribute || (one.attribute === 'power.type' && attribute.startsWith('power.')),
    );
  if (attribute === 'ip' || attribute === 'status') {
    const [was, is] = [valueOf(base, attribute), valueOf(theirs, attribute)];
    return was === valueOf(ours, attribute) ? 'maas' : was === is ? 'code' : 'both';
  }
  if (!differ(ours, base)) return 'maas';
  return differ(base, theirs) ? 'both' : 'code';
}

/** The side that has moved away from state, if state holds the attribute. */
function causeByState(
  comparison: Comparison,
  ours: Entry,
  theirs: Entry,
  attribute: string,
): Cause | undefined {
  const { expected, live, stateIndex, journal } = comparison;
  const stored = stateIndex.attributesOf(ours);
  // A create that failed half-way leaves the planned values in state.
  if (!stored || stateIndex.instanceOf(ours)?.instance.status === 'tainted') return undefined;
  const held = { ...stored, ...journal.find('stateValues', ours)?.values };
  const inState = (name: string): unknown =>
    held[name] === 0 && KINDS[ours.kind].fields[attribute].default === null ? null : held[name];
  const isAsInState = (estate: Estate, entry: Entry): boolean | undefined => {
    if (attribute.startsWith('power.')) {
      const base = powerInState(held, attribute);
      return base === undefined ? undefined : loosely(valueAt(entry, attribute)) === loosely(base);
    }
    const values = Object.entries(providerValues(estate, live, entry, attribute));
    if (values.length === 0 || values.some(([name]) => held[name] === undefined)) return undefined;
    return values.every(([name, value]) => loosely(value) === loosely(inState(name)));
  };
  const [isOurs, isTheirs] = [isAsInState(expected, ours), isAsInState(live, theirs)];
  if (isOurs === undefined || (isOurs && isTheirs)) return undefined;
  return isOurs ? 'maas' : isTheirs ? 'code' : 'both';
}

/**
 * Weighs state against the baseline. Plain OpenTofu updates only state, the API writer only the baseline, and a
 * refresh moves state along with MAAS.
 *
 * | State says | Baseline says | Cause                                                                      |
 * | ---------- | ------------- | -------------------------------------------------------------------------- |
 * | nothing    | any           | the baseline's                                                             |
 * | maas       | any           | maas                                                                       |
 * | both       | maas or code  | the baseline's, since state is out of date                                 |
 * | code       | maas          | maas if the code leaves it out, code if it is never refreshed, else unknown |
 * | otherwise  |               | state's, unless the code leaves it out and it is refreshed                  |
 */
function weigh(
  byState: Cause | undefined,
  byBaseline: Cause | undefined,
  ours: Entry,
  attribute: string,
): Cause {
  if (byState === undefined || byState === 'maas') return byState ?? byBaseline ?? 'unknown';
  if (byState === 'both' && byBaseline !== undefined) return byBaseline;
  const isWritten = attrsOf(ours)[attribute] !== undefined;
  const isNeverRefreshed = KINDS[ours.kind].fields[fieldName(attribute)].blind === true;
  if (byBaseline === 'maas') return !isWritten ? 'maas' : isNeverRefreshed ? 'code' : 'unknown';
  return isWritten || isNeverRefreshed ? byState : (byBaseline ?? 'unknown');
}

/** Whether a run of ours let the provider reset the attribute, and has yet to put it back. */
export function isOwedPutBack({ journal }: Comparison, difference: Difference): boolean {
  const debt = journal.find('putBack', difference);
  return debt !== undefined && isReset(debt, difference.attribute ?? '', difference.live);
}

/** The side that caused a difference. */
export function causeOf(comparison: Comparison, difference: Difference): Cause {
  const { kind, key, attribute } = difference;
  const [ours, theirs]: (Entry | undefined)[] = [
    comparison.expected.get(kind, key),
    comparison.live.get(kind, key),
  ];
  if (!ours) return theirs ? ofUnexpected(comparison, theirs) : 'unknown';
  if (!theirs || attribute === undefined) return ofMissing(comparison, ours);
  if (attribute === 'id' && difference.declared === null) return ours.lost ? 'maas' : 'code';
  if (isOwedPutBack(comparison, difference)) return 'code';
  if (difference.declared === HIDDEN && difference.live === HIDDEN)
    return ofSecret(comparison, ours, theirs, attribute);

  const byBaseline = causeByBaseline(comparison, difference);
  if (OBSERVED.includes(attribute)) return byBaseline ?? 'maas';
  // An unfinished run made the object, and has yet to give it a value for which MAAS has no default.
  if (!byBaseline && comparison.journal.find('create', difference)) return 'code';
  // State keeps the power settings of the import, whatever was applied since.
  if (byBaseline && attribute.startsWith('power.')) return byBaseline;
  // After a failed update, state has the values that were planned. It takes several writes to update a host's part.
  if (byBaseline && comparison.journal.findUpdate(difference, attribute))
    return byBaseline === 'both' && KINDS[kind].aspect ? 'code' : byBaseline;
  return weigh(causeByState(comparison, ours, theirs, attribute), byBaseline, ours, attribute);
}
