import type { Comparison } from '../../engine/compare';
import type { Debt, PutBackDebt, UpdateDebt } from '../../engine/journal';
import type { WriteOperation } from '../../engine/operations';
import { creates, writes, type PlannedChange } from '../../engine/planned-change';
import { HOOK } from '../../engine/state-index';
import { valueOf, type Entry } from '../../model/entry';
import { KINDS, providerAttributes } from '../../model/kinds';
import { machineBehind, outlivesItsResource } from '../../model/management';
import { refOf, type ObjectRef } from '../../model/object-ref';
import type { ResourceRecord } from '../../model/stack-record';
import { baselineEntry } from '../../project/baseline';
import { isMainResource } from './moves';
import { createDebt } from './resume';

/** What the journal needs before a write through the API. */
export function debtsOfWrite(
  { declared }: Comparison,
  stack: string,
  { action, entry, attributes }: WriteOperation,
): Debt[] {
  const subject = { stack, ...refOf(entry) };
  if (action === 'delete') return [{ type: 'delete', ...subject }];
  const names = attributes.map(({ attribute }) => attribute);
  const wanted = baselineEntry(entry, declared.get(entry.kind, entry.key) !== undefined);
  const isMade = action === 'create' || names.some((name) => KINDS[entry.kind].fields[name]?.replaces);
  return [
    { type: 'baseline', ...subject, entry: wanted, attributes: action === 'create' ? undefined : names },
    ...(isMade ? [{ type: 'create' as const, ...subject }] : []),
    ...(names.some((name) => name.startsWith('power.'))
      ? [{ type: 'host' as const, ...subject, powerOnly: true as const }]
      : []),
  ];
}

/** A failed update leaves all its planned values in state, even one that the API writer was to send afterwards. */
function valuesBefore(
  { kind }: Entry,
  { before, changed }: PlannedChange,
  attributes: readonly string[],
): UpdateDebt['before'] {
  const isPlanned = (name: string): boolean =>
    attributes.includes(name) || providerAttributes(kind, name).some((one) => changed.includes(one));
  return Object.fromEntries(
    Object.keys(KINDS[kind].fields)
      .filter(isPlanned)
      .map((name) => {
        const { blind, secrecy } = KINDS[kind].fields[name] ?? {};
        const held = blind && secrecy === 'public' ? providerAttributes(kind, name) : [];
        return [name, Object.fromEntries(held.map((one) => [one, before[one] ?? null]))];
      }),
  );
}

/**
 * What the journal needs before OpenTofu makes a change. `resource` is absent if the code has dropped it, and
 * `attributes` are those of ours that an update changes.
 */
export function debtsOfChange(
  comparison: Comparison,
  stack: string,
  change: PlannedChange,
  resource: ResourceRecord | undefined,
  attributes: readonly string[],
): Debt[] {
  const { expected, live, stateIndex } = comparison;
  const isHost = change.type === 'maas_machine' || change.type === 'maas_instance';
  if (!resource) {
    const orphan = change.action === 'delete' ? stateIndex.at(stack, change.address) : undefined;
    const found = orphan && stateIndex.objectOf(orphan, live);
    const recorded =
      (orphan && stateIndex.objectOf(orphan, expected)) ?? (found && outlivesItsResource(found) && found);
    const vmHost =
      change.type === 'maas_vm_host' ? live.all('vmHost').find(({ id }) => id === change.id) : undefined;
    const isBehind = ({ id, key }: Entry): boolean =>
      isHost ? id === change.id : key === vmHost?.attrs.machine;
    const host = orphan && (isHost || vmHost) ? live.all('machine').find(isBehind) : undefined;
    return [
      ...(recorded ? [{ type: 'delete' as const, stack, ...refOf(recorded) }] : []),
      ...(host ? [{ type: 'host' as const, stack, ...refOf(host) }] : []),
    ];
  }
  if (!writes(change) || resource.type === HOOK) return [];

  const subject = { stack, ...refOf(resource) };
  // The tags of a NIC or a disk are written one by one.
  if (!isMainResource(resource)) return [{ type: 'update', ...subject, before: { tags: {} } }];
  const entry: Entry | undefined = expected.get(resource.kind, resource.key);
  const isNew = change.action === 'replace' || !live.get(resource.kind, resource.key);
  const debts: Debt[] = creates(change) ? createDebt(comparison, stack, resource, change.id) : [];
  if (entry && entry.kind !== 'deployment') {
    debts.push({
      type: 'baseline',
      ...subject,
      entry: baselineEntry(entry, true),
      attributes: isNew ? undefined : attributes,
    });
    if (!isNew) debts.push({ type: 'update', ...subject, before: valuesBefore(entry, change, attributes) });
  }
  if (isHost && creates(change))
    debts.push({ type: 'host', stack, ...refOf(machineBehind(expected, resource) ?? resource) });
  // A VM host that names a machine is made by deploying that machine.
  if (entry?.kind === 'vmHost' && entry.attrs.machine !== undefined && creates(change))
    debts.push({ type: 'host', stack, kind: 'machine', key: entry.attrs.machine });
  return debts;
}

/**
 * The values that the provider resets when it makes this change, if any. `edited` are the attributes that the run
 * sets to the code's value. The others keep the value that MAAS has, or had before an earlier run reset it.
 */
export function putBackDebt(
  { expected, live, journal }: Comparison,
  stack: string,
  { kind, key }: ObjectRef,
  edited: readonly string[],
): PutBackDebt | undefined {
  const [ours, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
  const owed = journal.find('putBack', { kind, key })?.values ?? {};
  const values = Object.entries(KINDS[kind].fields).flatMap(([name, { providerResetsTo, tf }]) => {
    if (!ours || providerResetsTo === undefined) return [];
    const value =
      !found || edited.includes(name)
        ? valueOf(ours, name)
        : name in owed
          ? owed[name]
          : valueOf(found, name);
    const isConfigured = tf !== undefined && value !== null;
    return value === undefined || value === providerResetsTo || isConfigured ? [] : [[name, value] as const];
  });
  return values.length > 0
    ? { type: 'putBack', stack, kind, key, values: Object.fromEntries(values) }
    : undefined;
}
