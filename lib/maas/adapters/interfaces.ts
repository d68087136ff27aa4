import { INTERFACE_TYPES } from '../../model/kinds/interfaces';
import { PLAIN_WRITES, type Adapter } from '../adapter';
import { byId, type Found } from '../builder';
import type { RawInterface } from '../replies';
import { machinesIn } from './nodes';

function interfaceFound(raw: RawInterface): Found {
  const params = typeof raw.params === 'object' && raw.params !== null ? raw.params : {};
  const ofItsType = Object.entries(params).filter(([name]) => name.startsWith(`${raw.type}_`));
  return {
    id: raw.id,
    name: raw.name,
    raw: { ...raw, ...Object.fromEntries(ofItsType) },
    values: {
      parents: raw.parents,
      // MAAS works this out for the other types, from their parents.
      ...(raw.type !== 'physical' && { enabled: undefined }),
      // The provider compares with the effective MTU, which a child interface can raise.
      mtu: params.mtu ? (raw.effective_mtu ?? params.mtu) : undefined,
      acceptRa: params.accept_ra ?? params['accept-ra'],
      tags: raw.tags?.filter(Boolean),
    },
  };
}

export const networkInterface: Adapter<'interface'> = {
  ...PLAIN_WRITES,
  read(snapshot, builder) {
    for (const [machine, parent] of machinesIn(snapshot, builder)) {
      for (const raw of byId(machine.interface_set)) {
        const { id, name, type } = raw;
        if ((INTERFACE_TYPES as readonly string[]).includes(type))
          builder.add('interface', { ...interfaceFound(raw), parent });
        else builder.leaveOut('interface', `${parent}/${name}`, `the provider has no ${type} interfaces`, id);
      }
    }
  },
  serve({ machines, devices }, routes) {
    for (const node of [...machines, ...devices])
      routes.collection(`nodes/${node.system_id}/interfaces/`, node.interface_set);
  },
  create(api, entry, extra) {
    const { type = 'physical' } = entry.attrs;
    return api.client.send('POST', `${api.listPath(entry)}?op=create_${type}`, {
      ...api.form(entry, api.initial(entry, 'type')),
      [type === 'bond' ? 'parents' : 'parent']: api.items(entry, 'parents'),
      ...extra,
    });
  },
  async update(api, entry, attributes) {
    // A PUT keeps only one of the tags, unless it has them all.
    const { tags } = await api.get<RawInterface>(entry);
    return api.put(entry, { tags: tags?.join(',') || undefined, ...api.form(entry, attributes) });
  },
};

/** A link has no path of its own: its interface lists it, and has operations that make and remove it. */
export const link: Adapter<'link'> = {
  read(snapshot, builder) {
    for (const [machine] of machinesIn(snapshot, builder)) {
      const gateways = Object.values(machine.default_gateways ?? {}).map((gateway) => gateway?.link_id);
      for (const nic of byId(machine.interface_set)) {
        const parent = builder.find('interface', nic.id);
        if (parent === undefined) continue;
        for (const { id, mode, ip_address, subnet: named } of byId(nic.links)) {
          const subnet = builder.key('subnet', named);
          // A lease comes and goes by itself.
          const ip = mode === 'dhcp' ? undefined : ip_address || undefined;
          const values = { subnet, mode, ip, defaultGateway: gateways.includes(id) };
          if (subnet !== undefined) builder.add('link', { id, name: subnet, parent, values });
          // A link that is merely up is what MAAS gives an interface that has no other.
          else if (mode !== 'link_up') builder.leaveOut('link', parent, 'it names no subnet', id);
        }
      }
    }
  },
  create(api, entry, extra) {
    const { ip, defaultGateway, mode = 'auto' } = entry.attrs;
    return api.client.send('POST', `${api.path(api.live('interface', entry.parent))}?op=link_subnet`, {
      mode: mode.toUpperCase(),
      subnet: api.value(entry, 'subnet'),
      ip_address: mode === 'static' ? ip : undefined,
      default_gateway: defaultGateway,
      ...extra,
    });
  },
  // The reply is the interface, whose newest link is the one just made.
  idIn: (reply) =>
    byId((reply as RawInterface).links)
      .at(-1)
      ?.id.toString(),
  update: null,
  async delete(api, { id, parent }) {
    const path = api.path(api.live('interface', parent));
    // MAAS answers 400 for a link that is gone.
    const { links = [] } = await api.client.get<RawInterface>(path);
    if (links.some((one) => String(one.id) === id))
      await api.client.send('POST', `${path}?op=unlink_subnet`, { id });
  },
};
