import { differencesOf, type Comparison } from '../../engine/compare';
import type { CreateDebt } from '../../engine/journal';
import type { MakeReadyOperation } from '../../engine/operations';
import { stateIdOf } from '../../engine/state-index';
import { isBusy } from '../../engine/steps/hosts';
import type { Reason } from '../../guard';
import { blocked } from '../../guard/verdict';
import { attrsOf, valueOf, type Entry } from '../../model/entry';
import { createTakesOver, DEPLOYED, machineBehind } from '../../model/management';
import { refOf, type ObjectRef } from '../../model/object-ref';
import { some } from '../../model/some';
import type { ResourceRecord } from '../../model/stack-record';
import type { AddressedInstance } from '../../tofu';

/**
 * What to do with a resource that an earlier run of ours began to create.
 * - `create`: make it again, since nothing came of it or the provider's create takes over what is there.
 * - `takeIn`: MAAS has it, and state is to hold it.
 */
export interface Resumption {
  readonly action: 'create' | 'takeIn';
  readonly found?: Entry;
  /** A host that the earlier run left on its way to Ready, or on its way from there. */
  readonly unready?: MakeReadyOperation['hosts'][number];
}

const UNCOMMISSIONED = ['New', 'Failed commissioning', 'Failed testing'];
const UNDEPLOYED = ['Allocated', 'Failed deployment'];

/** The debt that lets the next run know an object which this create or replacement may leave behind. */
export function createDebt(
  { expected, live }: Comparison,
  stack: string,
  ref: ObjectRef,
  replaces?: string,
): CreateDebt[] {
  const debt = { type: 'create', stack, ...refOf(ref), replaces } as const;
  if (ref.kind === 'deployment') {
    const written = expected.get(ref.kind, ref.key);
    if (!written || written.attrs.machine !== undefined) return [debt];
    const ready = live.all('machine').filter(({ attrs }) => attrs.status === 'Ready');
    return [{ ...debt, candidates: ready.flatMap(({ id }) => id ?? []) }];
  }
  // What MAAS had before we wrote is somebody else's, and must not be taken in by running apply twice.
  const found: Entry | undefined = live.get(ref.kind, ref.key);
  return !found || replaces !== undefined || createTakesOver(found) ? [debt] : [];
}

function fitsConstraints({ attrs }: Entry<'deployment'>, host: Entry<'machine'>): boolean {
  const { minCores = 0, minMemoryMiB = 0 } = attrs;
  return (
    (['pool', 'zone', 'architecture'] as const).every(
      (name) => (attrs[name] ?? valueOf(host, name)) === valueOf(host, name),
    ) &&
    (host.attrs.cores ?? 0) >= minCores &&
    (host.attrs.memoryMiB ?? 0) >= minMemoryMiB
  );
}

function isOwnedByCaller({ snapshot }: Comparison, { id }: Entry): boolean {
  return snapshot.machines.find(({ system_id }) => system_id === id)?.owner === snapshot.caller.username;
}

/** The release of a host that an earlier run took and did not get installed. */
function toRelease(comparison: Comparison, host: Entry<'machine'> | undefined): Resumption['unready'] {
  if (!host?.id || !isOwnedByCaller(comparison, host)) return undefined;
  return UNDEPLOYED.includes(host.attrs.status ?? '')
    ? { key: host.key, id: host.id, by: 'release' }
    : undefined;
}

/** The hosts that an unfinished deployment may be on. `claimed` has the system ids that other deployments hold. */
function hostsOfDeployment(
  comparison: Comparison,
  resource: ResourceRecord,
  held: AddressedInstance | undefined,
  claimed: ReadonlySet<unknown>,
): Entry<'machine'>[] {
  const { expected, live, journal } = comparison;
  if (held) return live.all('machine').filter(({ id }) => id === held.instance.attributes.id);
  const written = expected.get('deployment', resource.key);
  const named = live.get('machine', machineBehind(expected, resource)?.key ?? '');
  if (!written || written.attrs.machine !== undefined) return named ? [named] : [];
  const candidates = new Set<unknown>(journal.find('create', resource)?.candidates);
  return live
    .all('machine')
    .filter((host) => candidates.has(host.id) && !claimed.has(host.id))
    .filter((host) => isOwnedByCaller(comparison, host) && fitsConstraints(written, host));
}

/** A tainted deployment on a host that runs nothing failed, whichever run it was that tried. */
export function resumeDeployment(
  comparison: Comparison,
  resource: ResourceRecord,
  held: AddressedInstance | undefined,
  claimed: ReadonlySet<unknown>,
): Resumption | Reason | undefined {
  const debt = comparison.journal.find('create', resource);
  if (held ? held.instance.status !== 'tainted' : !debt) return undefined;
  const hosts = hostsOfDeployment(comparison, resource, held, claimed);
  if (hosts.length > 1) {
    const names = some(hosts.map(({ attrs, id }) => `${attrs.hostname} (${id})`));
    return blocked(
      'ambiguous-host',
      `an interrupted apply took a host for it, which may be any of ${names}`,
      {
        remedy:
          'give the deployment the id of that host once it is Deployed, or release the hosts that it took',
      },
    );
  }
  const [host] = hosts;
  const status = host?.attrs.status ?? '';
  if (status === 'Ready') return { action: 'create' };
  if (!host?.id || !isOwnedByCaller(comparison, host)) return undefined;
  const unready = toRelease(comparison, host);
  if (unready) return { action: 'create', unready };
  return status === DEPLOYED && debt && debt.replaces !== host.id
    ? { action: 'takeIn', found: host }
    : undefined;
}

/** `isLost` says that the id in state, or in the code, is no longer in MAAS. */
export function resumeObject(
  comparison: Comparison,
  resource: ResourceRecord,
  held: AddressedInstance | undefined,
  isLost: boolean,
): Resumption | undefined {
  const { kind, key } = resource;
  const [ours, found]: (Entry | undefined)[] = [
    comparison.expected.get(kind, key),
    comparison.live.get(kind, key),
  ];
  const debt = comparison.journal.find('create', resource);
  const isTainted = held?.instance.status === 'tainted';
  const isUncommissioned = found?.kind === 'machine' && UNCOMMISSIONED.includes(found.attrs.status ?? '');
  if (!ours || (held && !isTainted && !isLost) || !(debt || (isTainted && isUncommissioned)))
    return undefined;

  if (!found && ours.kind === 'vmHost')
    return {
      action: 'create',
      unready: toRelease(comparison, comparison.live.get('machine', ours.attrs.machine ?? '')),
    };
  if (!found) return kind === 'machine' && isLost ? undefined : { action: 'create' };
  if (debt?.replaces !== undefined && debt.replaces === stateIdOf(comparison.live, found)) return undefined;
  if (ours.kind === 'machine' && ours.attrs.mac !== undefined && ours.attrs.mac !== attrsOf(found).mac)
    return undefined;
  if (createTakesOver(ours) && differencesOf(comparison, ours).some(({ attribute }) => attribute !== 'id')) {
    return { action: 'create' };
  }
  const unready =
    isUncommissioned && found.id ? ({ key, id: found.id, by: 'commission' } as const) : undefined;
  return { action: 'takeIn', found, unready };
}

/** The system ids of the hosts that an earlier run left commissioning, deploying or releasing. */
export function hostsLeftBusy({ live, journal }: Comparison): string[] {
  const keys = new Set(journal.all('host').map(({ key }) => key));
  const candidates = new Set(journal.all('create').flatMap((debt) => debt.candidates ?? []));
  return live
    .all('machine')
    .flatMap(({ key, id = '', attrs }) =>
      (keys.has(key) || candidates.has(id)) && isBusy(attrs.status) ? id : [],
    );
}
