// Patches that put right the values in state which OpenTofu has got wrong, or has not seen yet.
import { differencesOf, type Comparison } from '../../engine/compare';
import type { WriteOperation } from '../../engine/operations';
import { providerValues } from '../../engine/provider-values';
import type { StatePatch } from '../../engine/state-patches';
import { providerCannotUpdate } from '../../maas';
import type { Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { refText } from '../../model/object-ref';
import type { Stack } from '../../project/project';
import { isMainResource, type Placement } from './moves';

/**
 * Where the API writer stands in for the provider, state never learns the values that the provider does not refresh,
 * and OpenTofu would plan the very update that it must not make. These patches give state each such value that MAAS
 * has as the code says, or will have after `writes`.
 */
export function blindValuePatches(
  comparison: Comparison,
  stack: Stack,
  { held }: Placement,
  writes: readonly WriteOperation[] = [],
): StatePatch[] {
  const { expected, live, snapshot } = comparison;
  return stack.record.resources.flatMap((resource): StatePatch[] => {
    const [ours, found]: (Entry | undefined)[] = [expected, live].map((estate) =>
      estate.get(resource.kind, resource.key),
    );
    const instance = held.get(resource.address);
    if (!ours || !found || !instance || !providerCannotUpdate(snapshot, found, ours)) return [];
    const written = writes.flatMap(({ entry, attributes }) =>
      refText(entry) === refText(ours) ? attributes : [],
    );
    const willAgree = (name: string): boolean =>
      written.some(({ attribute }) => attribute === name) ||
      !differencesOf(comparison, ours).some(({ attribute }) => attribute === name);
    const stale = Object.entries(KINDS[ours.kind].fields)
      .filter(([name, { blind }]) => blind && willAgree(name))
      .flatMap(([name]) => Object.entries(providerValues(expected, live, ours, name)))
      .filter(([name, value]) => value !== undefined && value !== instance.instance.attributes[name]);
    return stale.length > 0
      ? [{ type: 'set', address: instance.address, values: Object.fromEntries(stale) }]
      : [];
  });
}

/**
 * State learns what the API writer wrote only at OpenTofu's next apply. Until then, code that went back to the old
 * value would agree with state, and so look like a hand edit. These patches give state the new values at once.
 */
export function writtenValuePatches(
  { expected, live }: Comparison,
  stack: Stack,
  writes: readonly WriteOperation[],
): StatePatch[] {
  const addresses = new Map(
    stack.record.resources.filter(isMainResource).map((resource) => [refText(resource), resource.address]),
  );
  return writes.flatMap(({ entry, attributes }): StatePatch[] => {
    const address = addresses.get(refText(entry));
    const values = attributes
      .filter(({ attribute }) => {
        const field = KINDS[entry.kind].fields[attribute];
        return field?.secrecy === 'public' && !field.blind;
      })
      .flatMap(({ attribute }) => Object.entries(providerValues(expected, live, entry, attribute)))
      .filter(([, value]) => value !== undefined);
    return address && values.length > 0 ? [{ type: 'set', address, values: Object.fromEntries(values) }] : [];
  });
}

/** These patches take back the values that a failed update left in state, so that OpenTofu plans it again. */
export function failedUpdatePatches(comparison: Comparison, stack: Stack, { held }: Placement): StatePatch[] {
  return stack.record.resources.filter(isMainResource).flatMap((resource) => {
    const instance = held.get(resource.address);
    return differencesOf(comparison, resource).flatMap(({ attribute = '' }): StatePatch[] => {
      const values = comparison.journal.findUpdate(resource, attribute)?.before[attribute] ?? {};
      return instance && Object.keys(values).length > 0
        ? [{ type: 'set', address: instance.address, values }]
        : [];
    });
  });
}
