import { isDeepStrictEqual } from 'node:util';
import { causeByBaseline, causeOf } from '../../engine/cause';
import { differencesOf, type Comparison } from '../../engine/compare';
import type { StateValuesDebt } from '../../engine/journal';
import { providerValues } from '../../engine/provider-values';
import { HOOK } from '../../engine/state-index';
import type { StatePatch } from '../../engine/state-patches';
import { providerCannotUpdate } from '../../maas';
import { escapeTemplates } from '../../model/addresses';
import type { Difference } from '../../model/diff';
import { nameOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS, providerAttributes } from '../../model/kinds';
import { refText } from '../../model/object-ref';
import { isSecretRef } from '../../model/secret';
import type { ResourceRecord } from '../../model/stack-record';
import type { Stack } from '../../project/project';
import type { Values } from '../../tofu';
import { Arrangement } from './arrange';
import { groupMember, ignoreChanges, type ConfigEdit } from './config-edits';
import { isMainResource } from './moves';

/** Whether a difference is somebody's edit in MAAS: the code has not changed since the two last agreed. */
export function isHandEdit(comparison: Comparison, difference: Difference): boolean {
  const cause = causeOf(comparison, difference);
  return cause === 'maas' || (cause === 'unknown' && causeByBaseline(comparison, difference) === 'maas');
}

/** What keeps OpenTofu from undoing the edits that were made in MAAS by hand. */
export interface HandEdits {
  /** They have the private configuration keep MAAS's values. */
  readonly configEdits: ConfigEdit[];
  /** They give state MAAS's values where the provider never refreshes them, since an update sends what state has. */
  readonly patches: StatePatch[];
  /** The values that state must hold again afterwards. With MAAS's, the edit would look like one of the code's. */
  readonly debts: StateValuesDebt[];
}

/** A group's `ignore_changes` would hold for all its machines, so this one's argument gets MAAS's value instead. */
function withMachineValues(resource: ResourceRecord, values: Values): ConfigEdit {
  const literals = Object.entries(values).map(([name, value]) => [
    name,
    value ? escapeTemplates(String(value)) : null,
  ]);
  return (config) =>
    void Object.assign(groupMember(config, resource.address, resource.key), Object.fromEntries(literals));
}

/** A record's full name ends in its domain's, which somebody may have changed. */
function renamedWithDomain(comparison: Comparison, found: Entry, pushed: ReadonlySet<string>): Values {
  const domain = found.kind === 'dnsRecord' ? comparison.live.parentOf(found) : undefined;
  const renamed = domain && differencesOf(comparison, domain).find(({ attribute }) => attribute === 'name');
  const isKept = renamed && !pushed.has(refText(renamed)) && isHandEdit(comparison, renamed);
  return isKept ? { fqdn: `${nameOf(found)}.${nameOf(domain)}` } : {};
}

/** The attributes that the provider would update because what they refer to gets another name. */
function renamedReferences({ expected, live }: Comparison, ours: Entry, found: Entry): string[] {
  return Object.entries(KINDS[ours.kind].fields).flatMap(([name, { ref }]) =>
    ref &&
    !isDeepStrictEqual(providerValues(expected, live, ours, name), providerValues(live, live, found, name))
      ? name
      : [],
  );
}

/** The hand edits of a stack's objects, except those in `pushed` and the machines that are made anew. */
export function keepHandEdits(
  comparison: Comparison,
  stack: Stack,
  arrangement: Arrangement,
  pushed: ReadonlySet<string>,
): HandEdits {
  const { expected, live, snapshot, journal } = comparison;
  const result: HandEdits = { configEdits: [], patches: [], debts: [] };
  for (const resource of stack.record.resources) {
    const { kind, key, address } = resource;
    const [ours, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    if (!ours || !found || resource.type === HOOK || arrangement.isRenewed(expected.machineOf(ours) ?? ours))
      continue;
    const differences = differencesOf(comparison, ours).filter(({ attribute = '' }) =>
      KINDS[kind].fields[attribute]?.writer.startsWith('provider'),
    );
    const kept = differences.filter((one) => !pushed.has(refText(one)) && isHandEdit(comparison, one));
    const names = kept.map(({ attribute = '' }) => attribute);
    if (!isMainResource(resource)) {
      if (names.includes('tags')) result.configEdits.push(ignoreChanges(address, ['tags']));
      continue;
    }

    const spelt = (estate: Estate, entry: Entry, some: readonly string[]): Values =>
      Object.fromEntries(
        some
          .flatMap((name) => Object.entries(providerValues(estate, live, entry, name)))
          .filter(([, value]) => value !== undefined && !isSecretRef(value)),
      );
    // Where the provider's update fails, OpenTofu must see no change at all, and the API writer makes it.
    const ignored = providerCannotUpdate(snapshot, found, ours)
      ? [...differences.map(({ attribute = '' }) => attribute), ...renamedReferences(comparison, ours, found)]
      : names;
    if (ignored.length > 0) {
      result.configEdits.push(
        kind === 'machine'
          ? withMachineValues(resource, spelt(live, found, names))
          : ignoreChanges(
              address,
              ignored.flatMap((attribute) => providerAttributes(kind, attribute)),
            ),
      );
    }

    const instance = arrangement.placement.held.get(address);
    const blind = names.filter((name) => KINDS[kind].fields[name].blind);
    const patched = { ...spelt(live, found, blind), ...renamedWithDomain(comparison, found, pushed) };
    if (instance && Object.keys(patched).length > 0) {
      result.patches.push({ type: 'set', address: instance.address, values: patched });
    }
    const stored = instance && {
      ...instance.instance.attributes,
      ...journal.find('stateValues', ours)?.values,
    };
    const agreed = spelt(
      expected,
      ours,
      names.filter((name) => KINDS[kind].fields[name].secrecy === 'public'),
    );
    const values = Object.fromEntries(
      Object.keys({ ...agreed, ...patched }).map((name) => [name, stored ? stored[name] : agreed[name]]),
    );
    // State's value of the others may be a secret, which the journal must not hold. The code's plain one is none.
    const others = names.filter((name) => KINDS[kind].fields[name].secrecy !== 'public');
    Object.assign(values, spelt(expected, ours, others));
    if (Object.values(values).some((value) => value !== undefined)) {
      result.debts.push({ type: 'stateValues', stack: stack.name, kind, key, address, values });
    }
  }
  return result;
}
