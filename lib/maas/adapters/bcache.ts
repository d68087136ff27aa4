import type { Entry } from '../../model/entry';
import { UserError } from '../../model/problem';
import { PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { Form } from '../client';
import type { RawBcache, RawCacheSet, RawMachine, RawMember } from '../replies';
import { machinesIn } from './nodes';
import { fetchGroups, filesystemValues, memberName } from './storage';

/** The disk, partition or RAID that an attribute names. */
function memberNamed(machine: RawMachine, entry: Entry<'bcache'>, attribute: 'backing' | 'cache'): RawMember {
  const disks = [...(machine.physicalblockdevice_set ?? []), ...(machine.virtualblockdevice_set ?? [])];
  const name = entry.attrs[attribute];
  const member = disks
    .flatMap((disk): RawMember[] => [disk, ...(disk.partitions ?? [])])
    .find((one) => memberName(machine, one) === name);
  if (member) return member;
  const { kind, key } = entry;
  const message = `${attribute} ${name} is no disk, partition or RAID of ${machine.hostname}`;
  throw new UserError({ kind, key, message, remedy: 'name one that the machine has' });
}

const memberForm = (role: string, { type, id }: RawMember): Form => ({
  [`${role}_${type === 'partition' ? 'partition' : 'device'}`]: id,
});

/** MAAS wraps a caching device in a cache set, which is made here with the first bcache that needs it. */
export const bcache: Adapter<'bcache'> = {
  ...PLAIN_WRITES,
  fetch: async (fetcher) => ({ bcaches: await fetchGroups<RawBcache>(fetcher, 'bcaches', 'bcaches') }),
  read(snapshot, builder) {
    for (const [machine, parent] of machinesIn(snapshot, builder)) {
      const bcaches = snapshot.bcaches.get(machine.system_id);
      if (machine.bcaches?.length && !bcaches) builder.gap(`the bcaches of ${machine.hostname}`);
      for (const raw of byId(bcaches)) {
        const values = {
          backing: memberName(machine, raw.backing_device),
          cache: memberName(machine, raw.cache_set.cache_device),
          ...filesystemValues(raw.virtual_device?.filesystem),
        };
        builder.add('bcache', { id: raw.id, name: raw.name, parent, raw, values });
      }
    }
  },
  path: (api, { id, parent }) => `nodes/${api.live('machine', parent).id}/bcache/${id}/`,
  async create(api, entry, extra) {
    const { client } = api;
    const machine = await api.get<RawMachine>(api.live('machine', entry.parent));
    const [backing, cache] = [memberNamed(machine, entry, 'backing'), memberNamed(machine, entry, 'cache')];
    const node = `nodes/${machine.system_id}/`;
    const sets = await client.get<RawCacheSet[]>(`${node}bcache-cache-sets/`);
    const set =
      sets.find(({ cache_device: { id, type } }) => id === cache.id && type === cache.type) ??
      (await client.send<RawCacheSet>('POST', `${node}bcache-cache-sets/`, memberForm('cache', cache)));
    const made = await api.post<RawBcache>(entry, {
      cache_set: set.id,
      ...memberForm('backing', backing),
      ...extra,
    });
    const { fsType, mountPoint, mountOptions } = entry.attrs;
    const device = `${node}blockdevices/${made.virtual_device?.id}/`;
    if (fsType) await client.send('POST', `${device}?op=format`, { fstype: fsType });
    if (mountPoint)
      await client.send('POST', `${device}?op=mount`, {
        mount_point: mountPoint,
        mount_options: mountOptions,
      });
    return made;
  },
};
