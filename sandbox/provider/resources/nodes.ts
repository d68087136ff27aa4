/** The nodes that are not machines: devices and rack controllers. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { nonZero } from '../maas/api';
import { fail, getDevice } from '../maas/lookup';
import type { Nic, Node } from '../maas/replies';
import { copyNames } from './common';

function copyDevice(data: Data, device: Node): void {
  data.copy(device, 'description', 'fqdn', 'hostname', 'owner', 'ip_addresses');
  copyNames(data, device, 'domain', 'zone');
  data.set({ id: device.system_id, network_interfaces: device.interface_set });
}

const device: Resource = {
  replaces: ['hostname'],
  import: async (data, api) => data.set({ id: (await getDevice(api, data.id)).system_id }),
  async create(data, api) {
    const macs = data.list<Nic>('network_interfaces').map((nic) => nic.mac_address);
    const form = nonZero({ ...data.pick('description', 'domain', 'hostname'), mac_addresses: macs });
    data.id = (await api.post<Node>('devices/', '', form)).system_id;
  },
  read: async (data, api) => copyDevice(data, await getDevice(api, data.id)),
  async update(data, api) {
    const path = `devices/${data.id}/`;
    if (data.changed('network_interfaces')) {
      const nics = `nodes/${data.id}/interfaces/`;
      const ignore = (): void => undefined;
      for (const { id } of (await api.get<Node>(path)).interface_set)
        await api.delete(`${nics}${id}/`).catch(ignore);
      for (const { mac_address, name } of data.list<Nic>('network_interfaces')) {
        await api.run(nics, 'create_physical', nonZero({ mac_address, name })).catch(ignore);
      }
    }
    await api.put(path, nonZero(data.pick('description', 'domain', 'hostname', 'zone')));
  },
  delete: (data, api) => api.delete(`devices/${data.id}/`),
};

interface Rack extends Node {
  service_set: object[];
}

function rackSubnets(rack: Rack): object[] {
  const subnets = rack.interface_set.flatMap((nic) => nic.links).map((link) => link.subnet);
  // A link with no subnet counts as subnet 0.
  return [...new Map(subnets.map((subnet) => [subnet?.id ?? 0, subnet]))].map(([id, subnet]) => ({
    id,
    cidr: subnet?.cidr,
    fabric: subnet?.vlan.fabric,
    vlan: subnet?.vlan.vid,
  }));
}

export const resources = { maas_device: device };

export const dataSources: Record<string, DataSource> = {
  maas_device: { read: async (data, api) => copyDevice(data, await getDevice(api, data.text('hostname'))) },
  maas_devices: {
    read: async (data, api) => data.set({ id: 'maas_devices', devices: await api.get('devices/') }),
  },
  maas_rack_controller: {
    async read(data, api) {
      const [rack] = await api.get<Rack[]>('rackcontrollers/', data.pick('hostname'));
      if (!rack) fail(`rack controller (${data.text('hostname')}) was not found`);
      // The real provider reports the description as the version too.
      const { system_id, description, service_set } = rack;
      data.set({ id: system_id, description, version: description, services: service_set });
    },
  },
  maas_rack_controllers: {
    async read(data, api) {
      const controllers = (await api.get<Rack[]>('rackcontrollers/')).map((rack) => ({
        id: rack.system_id,
        hostname: rack.hostname,
        services: rack.service_set,
        subnets: rackSubnets(rack),
      }));
      data.set({ id: 'maas_rack_controllers', controllers });
    },
  },
};
