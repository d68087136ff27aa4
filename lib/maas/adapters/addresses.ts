import type { Adapter } from '../adapter';
import { sortedBy } from '../builder';
import { unless } from '../errors';
import type { RawAddress } from '../replies';
import { SYSTEM_USERS } from './organisation';

const PATH = 'ipaddresses/';
/** The `alloc_type` of an address that a user has reserved. */
const USER_RESERVED = 4;

/** Asked by owner, MAAS lists only reserved addresses. The list of all addresses costs as much as that of machines. */
export const userReservedIp: Adapter<'userReservedIp'> = {
  async fetch({ each, list }) {
    const names = (await list('users')).map(({ username }) => username);
    const owners = names.filter((name) => !SYSTEM_USERS.includes(name));
    const replies = await each<RawAddress[]>(owners, (name) => `${PATH}?owner=${name}`);
    return { ipAddresses: [...replies.values()].flat() };
  },
  read(snapshot, builder) {
    const named = new Set(
      snapshot.dnsResources.flatMap(({ ip_addresses = [] }) => ip_addresses.map(({ ip }) => ip)),
    );
    for (const raw of sortedBy(snapshot.ipAddresses, ({ ip }) => ip)) {
      // MAAS hands out no address outside its subnets, so a reservation there holds nothing back.
      const parent = builder.key('subnet', raw.subnet);
      if (parent === undefined) continue;
      const values = { mac: raw.interface_set?.[0]?.mac_address, owner: raw.owner?.username };
      const implied = named.has(raw.ip) && !values.mac;
      builder.add('userReservedIp', { id: raw.ip, name: raw.ip, parent, raw, values, implied });
    }
  },
  async create(api, { attrs: { ip, mac } }, extra) {
    const reserve = (nic?: string): Promise<unknown> =>
      api.client.send('POST', `${PATH}?op=reserve`, { ip, mac: nic, ...extra });
    // MAAS 3.4 and 3.7 answer 500 to a reservation with a MAC. The address is then held without it, which drift reports.
    return (mac && (await unless([500], reserve(mac)))) || reserve();
  },
  idIn: (_, { attrs }) => attrs.ip,
  // Only its address can change, which replaces it.
  update: () => Promise.resolve(),
  async delete(api, { attrs: { ip } }) {
    // `force` frees another user's address, but a host's too, so MAAS is first asked what the address is.
    const [held] = await api.client.get<(RawAddress & { alloc_type: number })[]>(
      `${PATH}?${new URLSearchParams({ all: 'true', ip }).toString()}`,
    );
    if (held?.alloc_type === USER_RESERVED)
      await api.client.send('POST', `${PATH}?op=release`, { ip, force: true });
  },
};
