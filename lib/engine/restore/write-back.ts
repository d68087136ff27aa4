import { isDeepStrictEqual } from 'node:util';
import { attrsOf, valueOf, withoutDefaults, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, isAdopted, isManaged } from '../../model/management';
import type { ObjectRef } from '../../model/object-ref';
import { isNumberedFabric } from '../../model/overlay';
import type { FileEdit, Loaded } from '../../project/project';
import { addressesInUse } from './addresses';
import type { RestoreContext } from './context';
import { isController } from './losses';

/** The host that a deployment is on. Its old id is looked up in the project, as MAAS now has other ids. */
function hostOf(
  { expected }: Loaded,
  { live }: RestoreContext,
  { id, attrs }: Entry<'deployment'>,
): Entry | undefined {
  const key = attrs.machine ?? expected.all('machine').find((machine) => id && machine.id === id)?.key;
  const host = live.get('machine', key ?? '');
  return host?.attrs.status === DEPLOYED ? host : undefined;
}

/** Whether an object that MAAS lacks is a change yet to be applied, and never was in MAAS. */
function isStillToCome({ expected }: Loaded, { running }: RestoreContext, entry: Entry): boolean {
  if (isAdopted(entry) || !isManaged(expected, entry) || entry.kind === 'vmHost' || entry.kind === 'vm')
    return false;
  if (entry.kind === 'deployment')
    return entry.attrs.machine !== undefined && !running.has(entry.attrs.machine);
  return !running.has(expected.machineOf(entry)?.key ?? '');
}

/** The facts that differ because MAAS is new, and are no loss. */
function newFacts({ expected }: Loaded, entry: Entry, found: Entry): Record<string, unknown> {
  const needsImport = isManaged(expected, entry) && KINDS[entry.kind].importId !== undefined;
  const facts = { lost: undefined, ...((entry.id !== undefined || needsImport) && { id: found.id }) };
  // A disk that apply made becomes an adopted one, whose partitions are recorded and never written by OpenTofu.
  if (entry.kind === 'disk') return { ...facts, created: undefined };
  if (isNumberedFabric(entry)) return { ...facts, name: valueOf(found, 'name') };
  if (isController(entry)) {
    const nics = attrsOf(entry).nics === undefined ? undefined : attrsOf(found).nics;
    return { ...facts, hostname: valueOf(found, 'hostname'), nics };
  }
  if (entry.kind === 'link' && valueOf(entry, 'mode') === 'auto' && valueOf(found, 'mode') === 'static') {
    return { ...facts, mode: 'static', ip: valueOf(found, 'ip') };
  }
  // Without that status, `deploy` would plan to install the host again.
  const isUp = entry.kind === 'machine' && valueOf(found, 'status') === DEPLOYED;
  return isUp && entry.attrs.deploy ? { ...facts, status: DEPLOYED } : facts;
}

/**
 * The edits that make the project describe the new MAAS. What did not come back keeps its description, and
 * gives up its id, which may now be another object's.
 */
export function writeBack(loaded: Loaded, context: RestoreContext, only?: readonly ObjectRef[]): FileEdit[] {
  const { expected } = loaded;
  const entries =
    only?.flatMap(({ kind, key }): Entry | [] => expected.get(kind, key) ?? []) ?? expected.entries();
  const changes = entries.flatMap((entry): FileEdit[] => {
    const { kind, key } = entry;
    const found: Entry | undefined =
      kind === 'deployment' ? hostOf(loaded, context, entry) : context.live.get(kind, key);
    const isGone =
      !isStillToCome(loaded, context, entry) && (entry.id !== undefined || isManaged(expected, entry));
    const lost = { id: undefined, ...(!isController(entry) && !entry.lookup && { lost: true }) };
    const facts = found ? newFacts(loaded, entry, found) : isGone ? lost : {};
    // Once it is no longer lost it has a resource again, which must import it.
    if (found && entry.lost && KINDS[kind].importId) Object.assign(facts, { id: found.id });
    const before: Record<string, unknown> = {
      ...entry.attrs,
      id: entry.id,
      lost: entry.lost,
      created: entry.created,
    };
    return Object.entries(facts)
      .filter(([attribute, value]) => !isDeepStrictEqual(before[attribute], value))
      .map(([attribute, value]) => ({ op: 'set', kind, key, attribute, value }));
  });

  if (only) return changes;

  // What the project never spelt out: a default fabric that is no longer the default, and a host's only NIC or disk.
  const implied = context.wanted.entries().flatMap((entry): FileEdit[] => {
    const found: Entry | undefined = context.live.get(entry.kind, entry.key);
    if (!found || entry.lookup || expected.get(entry.kind, entry.key)) return [];
    // A machine's NICs count as recorded once its status is.
    const { status, deploy } = context.wanted.machineOf(entry)?.attrs ?? {};
    const isPlain = entry.kind === 'fabric' ? found.id === '0' : !status && !deploy;
    return isPlain ? [] : [{ op: 'add', entry: withoutDefaults({ ...found, existing: true }) }];
  });
  // The addresses that the restore reserved because nothing else in MAAS holds them. A DNS record holds its own.
  const inUse = addressesInUse(context);
  const held = context.live.all('userReservedIp').flatMap((entry): FileEdit[] => {
    const holder = inUse.get(entry.attrs.ip);
    const isOurs = holder && !(holder.kind === 'dnsRecord' && context.live.get(holder.kind, holder.key));
    const isNew = !expected.get(entry.kind, entry.key) && expected.parentOf(entry);
    return isOurs && isNew ? [{ op: 'add', entry: withoutDefaults(entry) }] : [];
  });
  return [...changes, ...implied, ...held];
}
