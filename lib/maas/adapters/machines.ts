import { isSecretParameter, powerSettings, type PowerSettings, type PowerValue } from '../../model/power';
import { listAt, NO_WRITES, PLAIN_WRITES, type Adapter } from '../adapter';
import type { Builder } from '../builder';
import type { RawMachine, RawNode, RawParameters } from '../replies';
import { bySystemId, fixedAddresses, hostReader, linksOf, systemIdIn, updateHost } from './nodes';

function powerOf(machine: RawMachine, given: RawParameters, builder: Builder): PowerSettings {
  const parameters: Record<string, PowerValue> = {};
  for (const [name, held] of Object.entries(given)) {
    const variable = `${name}_${machine.system_id}`;
    const text = typeof held === 'object' && held !== null ? JSON.stringify(held) : String(held ?? '');
    if (isSecretParameter(name)) parameters[name] = builder.secret(variable, text) ?? '';
    else parameters[name] = Array.isArray(held) ? held.map(String) : (builder.hidden(variable, text) ?? '');
  }
  // The provider has no way to say "no power type".
  return powerSettings(machine.power_type || 'manual', parameters);
}

export const machine: Adapter<'machine'> = {
  lists: listAt('machines', 'machine'),
  fetch: async ({ get }) => ({ power: await get('machines/?op=power_parameters') }),
  read(snapshot, builder) {
    const readHost = hostReader(snapshot);
    for (const raw of bySystemId(snapshot.machines).filter(({ pod }) => !pod)) {
      const host = readHost(raw);
      const given = snapshot.power[raw.system_id];
      const power =
        given === undefined
          ? builder.gap(`the power settings of ${raw.hostname}`)
          : powerOf(raw, given ?? {}, builder);
      const group = builder.key('pool', raw.pool) ?? 'default';
      builder.add('machine', { ...host, values: { ...host.values, group, power } });
    }
  },
  serve({ machines, power }, routes) {
    routes.set('machines/?op=power_parameters', power);
    for (const { system_id: id } of machines)
      routes.set(`machines/${id}/?op=power_parameters`, power[id] ?? {});
  },
  create: (api, entry, extra) =>
    api.post(
      entry,
      {
        ...api.form(entry, ['architecture']),
        mac_addresses: entry.attrs.mac,
        commission: false,
        power_type: 'manual',
        ...extra,
      },
      'status',
      'kernel',
      'locked',
    ),
  idIn: systemIdIn,
  update: updateHost,
  delete: PLAIN_WRITES.delete,
};

/** MAAS has no object for a deployment; its machine's status tells of it. */
export const deployment: Adapter<'deployment'> = { ...NO_WRITES, read: () => undefined };

/** MAAS refuses to update a device that has a parent unless the form repeats `parent`, and the provider's does not. */
export const device: Adapter<'device'> = {
  lists: listAt('devices', 'device'),
  read(snapshot, builder) {
    for (const raw of bySystemId(snapshot.devices)) {
      const macs = (raw.interface_set ?? []).flatMap((nic) => nic.mac_address || []);
      const values = { macs, ips: fixedAddresses(linksOf(raw)) };
      builder.add('device', {
        id: raw.system_id,
        name: raw.hostname,
        raw,
        values,
        existing: macs.length === 0,
      });
    }
  },
  create: (api, entry, extra) => api.post(entry, { mac_addresses: entry.attrs.macs, ...extra }),
  idIn: systemIdIn,
  async update(api, entry, attributes) {
    const { parent } = await api.get<RawNode>(entry);
    return api.put(entry, { ...api.form(entry, attributes), parent: parent ?? undefined });
  },
  delete: PLAIN_WRITES.delete,
  providerCannotUpdate: ({ devices }, { id }) =>
    devices.some((raw) => raw.system_id === id && Boolean(raw.parent)),
};
