import { loadSecrets } from '../inventory';
import { align } from '../model/align';
import { compareEntries, HIDDEN, powerParameterOf, valueAt, type Difference } from '../model/diff';
import { attrsOf, nameOf, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { isAdopted } from '../model/management';
import { isSecretRef } from '../model/secret';
import type { Values } from '../tofu';
import { loadBaseline } from '../project/baseline';
import type { Comparison } from './compare';

/** The side that moved since the two last agreed. */
export type Cause = 'maas' | 'code' | 'both' | 'unknown';

/** Facts that only MAAS sets. */
const OBSERVED: readonly string[] = ['id', 'status', 'os', 'kernel'];

/** A value in a form in which the provider's spelling and ours are the same. */
function loosely(value: unknown): string {
  if (Array.isArray(value)) return value.map(loosely).sort().join('\n');
  return value === null || value === undefined || value === 'undefined' ? '' : String(value);
}

function powerInState(held: Values, attribute: string): unknown {
  if (!held.power_type) return undefined;
  if (attribute === 'power.type') return held.power_type;
  return (JSON.parse(String(held.power_parameters || '{}')) as Values)[powerParameterOf(attribute)];
}

/** Tells the cause of each difference, from state and from the record of what was last agreed. */
export class Causes {
  /** The record of what was last agreed, under today's keys. */
  readonly applied?: Estate;
  private readonly appliedIds: ReadonlySet<string>;
  private secretsInFile?: ReadonlyMap<string, string>;

  constructor(private readonly comparison: Comparison) {
    const applied = loadBaseline(comparison.project.dir);
    this.applied = applied && align(comparison.expected, applied);
    this.appliedIds = new Set(applied?.entries().map((entry) => this.identify(entry)));
  }

  of(difference: Difference): Cause {
    const { expected, live, stateIndex } = this.comparison;
    const { kind, key, attribute } = difference;
    const [ours, theirs]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    if (!ours) {
      if (theirs && (stateIndex.abandonedAddressOf(theirs) || this.appliedIds.has(this.identify(theirs))))
        return 'code';
      return this.applied ? 'maas' : 'unknown';
    }
    if (!theirs || attribute === undefined) return this.ofMissing(ours);
    if (attribute === 'id' && difference.declared === null) return ours.lost ? 'maas' : 'code';
    if (difference.declared === HIDDEN && difference.live === HIDDEN)
      return this.ofSecret(ours, theirs, attribute);

    const recorded = this.byRecord(ours, theirs, attribute);
    if (OBSERVED.includes(attribute)) return recorded ?? 'maas';
    // State keeps the power settings of the import, whatever was applied since.
    if (recorded && attribute.startsWith('power.')) return recorded;
    const stated = this.byState(ours, theirs, attribute);
    if (stated === undefined || stated === 'maas') return stated ?? recorded ?? 'unknown';

    // A refresh moves state along with MAAS, so only an attribute that is never refreshed is proof by itself.
    const isWritten = attrsOf(ours)[attribute] !== undefined;
    const isProof = KINDS[kind].fields[attribute.split('.')[0]].blind === true;
    if (recorded === 'maas') return stated === 'both' || !isWritten ? 'maas' : isProof ? 'code' : 'unknown';
    return isWritten || isProof ? stated : (recorded ?? 'unknown');
  }

  private identify(entry: Entry): string {
    return `${entry.kind} ${entry.id ?? nameOf(entry) ?? entry.key} ${attrsOf(entry).type === ADDRESS_RECORD}`;
  }

  private ofMissing(entry: Entry): Cause {
    if (this.comparison.stateIndex.attributesOf(entry) || this.applied?.get(entry.kind, entry.key))
      return 'maas';
    if (isAdopted(entry)) return this.applied ? 'unknown' : 'maas';
    return entry.existing || entry.lookup ? (this.applied && !entry.lookup ? 'code' : 'unknown') : 'code';
  }

  /** The file holds what MAAS had when it was saved; the environment is where a new value is given. */
  private ofSecret(ours: Entry, theirs: Entry, attribute: string): Cause {
    const { project, facts } = this.comparison;
    const [mine, held] = [valueAt(ours, attribute), valueAt(theirs, attribute)];
    this.secretsInFile ??= loadSecrets(project.dir);
    const saved = isSecretRef(mine) ? this.secretsInFile.get(mine.variable) : undefined;
    if (saved === undefined || !isSecretRef(mine)) return 'unknown';
    if (saved === facts.savedSecrets?.get(mine.variable)) return 'maas';
    return saved === (isSecretRef(held) ? facts.secrets.get(held.variable) : held) ? 'code' : 'both';
  }

  private byRecord(ours: Entry, theirs: Entry, attribute: string): Cause | undefined {
    const base: Entry | undefined = this.applied?.get(ours.kind, ours.key);
    if (!base || valueOf(base, attribute.split('.')[0]) === undefined) return undefined;
    const differ = (before: Entry, after: Entry): boolean =>
      compareEntries(before, after, this.comparison.live, {}).some(
        (change) =>
          change.attribute === attribute ||
          (change.attribute === 'power.type' && attribute.startsWith('power.')),
      );
    if (attribute === 'ip' || attribute === 'status') {
      const [was, is] = [valueOf(base, attribute), valueOf(theirs, attribute)];
      return was === valueOf(ours, attribute) ? 'maas' : was === is ? 'code' : 'both';
    }
    if (!differ(ours, base)) return 'maas';
    return differ(base, theirs) ? 'both' : 'code';
  }

  private byState(ours: Entry, theirs: Entry, attribute: string): Cause | undefined {
    const { expected, live, stateIndex } = this.comparison;
    const held = stateIndex.attributesOf(ours);
    if (!held) return undefined;
    const { tf, ref, default: otherwise } = KINDS[ours.kind].fields[attribute] ?? {};
    const isSubnetVlan = ours.kind === 'subnet' && attribute === 'vlan';

    let base = tf === undefined ? undefined : held[tf];
    if (attribute.startsWith('power.')) base = powerInState(held, attribute);
    else if (isSubnetVlan) base = `${held.fabric} ${held.vlan}`;
    else if (base === 0 && otherwise === null) base = null;
    if (base === undefined) return undefined;

    const spelt = (estate: Estate, entry: Entry): string => {
      const value = valueAt(entry, attribute);
      const target =
        ref && typeof value === 'string' ? (estate.resolve(ref, value) as Entry | undefined) : undefined;
      if (isSubnetVlan && target)
        return `${live.get('fabric', target.parent ?? '')?.id} ${valueOf(target, 'vid')}`;
      return loosely(target ? nameOf(target) : value);
    };
    const [isOurs, isTheirs] = [
      spelt(expected, ours) === loosely(base),
      spelt(live, theirs) === loosely(base),
    ];
    if (isOurs && isTheirs) return undefined;
    return isOurs ? 'maas' : isTheirs ? 'code' : 'both';
  }
}
