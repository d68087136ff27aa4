import type { Estate } from '../../model/estate';
import type { HostLayout } from '../../model/host-layout';
import { UserError } from '../../model/problem';
import type { WriteTarget } from '../write-context';
import { firstStage, readHost, type HeldHost, type LayoutWrite } from './held';
import { NetworkWrites } from './network';
import { StorageWrites } from './storage';

export { heldIn, readHost, type HeldHost } from './held';

interface Work {
  /** What the layout needs and neither the host nor MAAS has. */
  readonly missing: readonly string[];
  next(): readonly LayoutWrite[];
  /** What is still absent once there are no writes. */
  unmade(): string[];
}

function workOn(held: HeldHost, { interfaces, storage }: HostLayout, live: Estate): Work {
  const idOf = (kind: 'vlan' | 'subnet', key: string): number => Number(live.get(kind, key)?.id);
  const references = (interfaces ?? []).flatMap(({ vlan, links }) => [
    ...(vlan === undefined ? [] : [['vlan', vlan] as const]),
    ...links.map(({ subnet }) => ['subnet', subnet] as const),
  ]);
  const network = interfaces && new NetworkWrites(held.machine, interfaces, idOf);
  const disks = storage && new StorageWrites(held, storage);
  const names = held.machine.interface_set?.map(({ name }) => name) ?? [];
  return {
    missing: [
      ...references.flatMap(([kind, key]) => (Number.isNaN(idOf(kind, key)) ? `${kind} ${key}` : [])),
      ...(network?.missing() ?? []),
      ...(disks?.missing() ?? []),
    ],
    next: () => firstStage([() => network?.next() ?? [], () => disks?.next() ?? []]),
    unmade: () => [
      ...(interfaces ?? []).flatMap(({ name }) => (names.includes(name) ? [] : name)),
      ...(disks?.unmade() ?? []),
    ],
  };
}

/** The first thing that `layOut` would do or find missing, such as `create bond0`. It is absent if the host matches. */
export function firstDifference(held: HeldHost, layout: HostLayout, live: Estate): string | undefined {
  const work = workOn(held, layout, live);
  return work.missing.length > 0 ? `find ${work.missing[0]}` : work.next()[0]?.what;
}

/**
 * Lays a Ready host out, and gives what it did. It reads the host before each stage, so it writes nothing where
 * the host matches, and can run again after any failure. `target.live` gives the ids of VLANs and subnets.
 */
export async function layOut(
  { client, live }: Pick<WriteTarget, 'client' | 'live'>,
  systemId: string,
  layout: HostLayout,
): Promise<string[]> {
  const done: string[] = [];
  const sent = new Set<string>();
  for (;;) {
    const held = await readHost(client, systemId);
    const { hostname, status_name: status } = held.machine;
    const refuse = (why: string, remedy: string): UserError =>
      new UserError({ message: `${hostname} cannot be laid out: ${why}`, remedy });
    const work = workOn(held, layout, live);
    if (work.missing.length > 0)
      throw refuse(`MAAS has no ${work.missing.join(', no ')}`, 'commission it again, or correct the layout');
    const writes = work.next();
    if (writes.length === 0) {
      const unmade = work.unmade();
      if (unmade.length === 0) return done;
      throw refuse(`a member of ${unmade.join(', ')} does not exist`, 'correct the layout');
    }
    if (status !== 'Ready') throw refuse(`it is ${status}`, 'only a Ready host can be laid out');
    for (const { what, method, path, form } of writes) {
      const request = JSON.stringify([method, path, form, what]);
      if (sent.has(request))
        throw refuse(`MAAS accepted "${what}" and holds something else`, 'see the host in MAAS');
      sent.add(request);
      await client.send(method, `nodes/${systemId}/${path}`, form);
      done.push(what);
    }
  }
}
