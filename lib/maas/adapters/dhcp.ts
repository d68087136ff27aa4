import { valueOf, type Entry } from '../../model/entry';
import { listAt, plain, PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { Form } from '../client';
import type { RawReservedIp, RawSnippet, RawVlan } from '../replies';
import type { WriteContext } from '../write-context';

/** Reserved IPs came with MAAS 3.6. */
export const reservedIp = plain('reservedIp', 'reservedIps', {
  optional: true,
  found: ({ ip }: RawReservedIp) => ({ name: ip }),
});

/**
 * Sets the DHCP fields of a VLAN. MAAS checks each field against the values from before the request, so some
 * changes take more than one:
 *
 * | Change | In one request, MAAS would |
 * |---|---|
 * | No primary rack, where there is a secondary | promote the secondary |
 * | A relay, where DHCP is on | refuse every relay |
 * | The primary rack becomes the secondary | refuse it as being the primary |
 * | The secondary rack becomes the primary | drop the new secondary |
 */
async function writeDhcp(api: WriteContext, entry: Entry<'dhcp'>): Promise<RawVlan> {
  const path = api.path(api.live('vlan', entry.key));
  const put = (form: Form): Promise<RawVlan> => api.client.send('PUT', path, form);
  const enabled = valueOf(entry, 'enabled') === true;
  const relay = enabled ? api.value(entry, 'relay') : '';
  const [primary, secondary] = [api.value(entry, 'primaryRack'), api.value(entry, 'secondaryRack')];
  const form = {
    dhcp_on: enabled && !relay,
    primary_rack: primary,
    secondary_rack: secondary,
    relay_vlan: relay,
  };

  const now = await api.client.get<RawVlan>(path);
  if (now.secondary_rack && !primary) await put({ secondary_rack: '' });
  if (now.dhcp_on && relay) await put({ dhcp_on: false });
  if (secondary && (secondary === now.primary_rack || primary === now.secondary_rack))
    await put({ ...form, secondary_rack: '' });
  return put(form);
}

/** MAAS has no object for DHCP, only fields of the VLAN, whose id it shares. */
export const dhcp: Adapter<'dhcp'> = {
  read(snapshot, builder) {
    for (const vlan of snapshot.fabrics.flatMap(({ vlans }) => vlans)) {
      const parent = builder.key('vlan', vlan);
      if (parent === undefined || !(vlan.dhcp_on || vlan.relay_vlan || vlan.primary_rack)) continue;
      builder.add('dhcp', {
        id: vlan.id,
        name: 'dhcp',
        parent,
        values: { enabled: vlan.dhcp_on || Boolean(vlan.relay_vlan) },
        references: {
          primaryRack: vlan.primary_rack,
          secondaryRack: vlan.secondary_rack,
          relay: vlan.relay_vlan,
        },
      });
    }
  },
  create: writeDhcp,
  update: (api, entry, attributes) => writeDhcp(api, api.edited(entry, attributes)),
  delete: (api, live) => writeDhcp(api, { ...live, attrs: { enabled: false } }),
  providerCannotUpdate: (_, { attrs: now }, { attrs: { primaryRack, secondaryRack } }) =>
    secondaryRack !== undefined && (secondaryRack === now.primaryRack || primaryRack === now.secondaryRack),
};

/** Snippets are on their way out of MAAS. */
export const dhcpSnippet: Adapter<'dhcpSnippet'> = {
  ...PLAIN_WRITES,
  lists: listAt('snippets', 'dhcpSnippet', true),
  read(snapshot, builder) {
    const systemIds = new Map(snapshot.machines.map((raw) => [raw.hostname, raw.system_id]));
    for (const raw of byId(snapshot.snippets)) {
      const { id, name, node, subnet } = raw;
      const machine = builder.find('machine', node?.system_id ?? systemIds.get(node?.hostname ?? ''));
      // Recorded without its owner, it would come back as a snippet for all of MAAS.
      if ((node && !machine) || (subnet && !builder.key('subnet', subnet))) {
        builder.leaveOut('dhcpSnippet', name, 'it is for a controller, a device or a VM', id);
      } else builder.add('dhcpSnippet', { id, name, raw, values: { machine } });
    }
  },
  async update(api, entry, attributes) {
    // MAAS takes the id of the present revision for the text, unless the form has the text.
    const { value } = await api.get<RawSnippet>(entry);
    const form = api.form(entry, attributes);
    const { subnet, machine } = api.edited(entry, attributes).attrs;
    const isGlobal = ('subnet' in form || 'node' in form) && !subnet && !machine;
    // A new subnet or node clears the other by itself. An empty one clears nothing, and can get the form refused.
    return api.put(entry, {
      value,
      ...form,
      subnet: form.subnet || undefined,
      node: form.node || undefined,
      global_snippet: isGlobal || undefined,
    });
  },
};
