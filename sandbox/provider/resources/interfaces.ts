/** A machine's network interfaces and their links. */
import type { Data } from '../engine/data';
import { crash, type DataSource, type Resource } from '../engine/definition';
import { ipAddress, oneOf } from '../engine/validate';
import { nonZero, type Api, type Form } from '../maas/api';
import {
  fail,
  getFabric,
  getMachine,
  getNic,
  getSubnet,
  getVlan,
  machinePath,
  splitId,
} from '../maas/lookup';
import type { Nic } from '../maas/replies';
import { machineId, nodeId, partPath } from './common';

function nicForm(data: Data, ...names: string[]): Form {
  return nonZero({ ...data.pick('name', 'mtu', 'vlan', ...names), tags: data.list('tags').join() });
}

function copyNic(data: Data, nic: Nic, ...names: string[]): void {
  data.copy(nic, 'name', 'tags', ...names);
  data.set({ mtu: nic.effective_mtu, vlan: nic.vlan?.id ?? 0 });
}

async function findPhysical(api: Api, systemId: string, identifier: string): Promise<Nic | undefined> {
  return (await api.get<Nic[]>(`nodes/${systemId}/interfaces/`)).find(
    ({ type, mac_address, name, id }) =>
      type === 'physical' &&
      (mac_address?.toLowerCase() === identifier.toLowerCase() || [name, String(id)].includes(identifier)),
  );
}

async function getPhysical(api: Api, systemId: string, identifier: string): Promise<Nic> {
  const nic = await findPhysical(api, systemId, identifier);
  return nic ?? fail(`physical network interface (${identifier}) was not found on machine (${systemId})`);
}

const physical: Resource = {
  replaces: ['machine', 'mac_address'],
  dropsWhenGone: true,
  noReadAfter: ['create', 'update'],
  async import(data, api) {
    const [machine, name] = splitId(data.id, 'MACHINE/NETWORK_INTERFACE');
    data.set({ machine });
    data.copy(await getPhysical(api, await machineId(data, api), name), 'id');
  },
  async create(data, api) {
    const systemId = await machineId(data, api);
    const existing = await findPhysical(api, systemId, data.text('mac_address'));
    const [path, form] = [`nodes/${systemId}/interfaces/`, nicForm(data, 'mac_address')];
    const nic = await (existing
      ? api.put<Nic>(`${path}${existing.id}/`, form)
      : api.post<Nic>(path, 'create_physical', form));
    copyNic(data, nic, 'id', 'mac_address');
  },
  read: async (data, api) =>
    copyNic(data, await api.get(await partPath(data, api, 'interfaces')), 'mac_address'),
  async update(data, api) {
    const nic = await api.put<Nic>(await partPath(data, api, 'interfaces'), nicForm(data, 'mac_address'));
    copyNic(data, nic, 'mac_address');
  },
  delete: async (data, api) => api.post(await partPath(data, api, 'interfaces'), 'disconnect'),
};

interface Virtual {
  kind: 'bond' | 'bridge' | 'vlan';
  replaces: string[];
  /** Attributes that MAAS keeps in the interface's `params`. */
  settings: string[];
  form: (data: Data, api: Api, systemId: string) => Promise<Form>;
  copy: (data: Data, nic: Nic) => void;
}

function virtual({ kind, replaces, settings, form, copy }: Virtual): Resource {
  const wholeForm = async (data: Data, api: Api, systemId: string): Promise<Form> => ({
    ...nicForm(data, 'accept_ra', ...settings),
    ...nonZero(await form(data, api, systemId)),
  });
  return {
    replaces: ['machine', ...replaces],
    dropsWhenGone: true,
    async import(data) {
      const [machine, id] = splitId(data.id, `MACHINE:${kind.toUpperCase()}_INTERFACE_ID`);
      data.set({ machine, id });
    },
    async create(data, api) {
      const systemId = await machineId(data, api);
      const fields = await wholeForm(data, api, systemId);
      data.copy(await api.post(`nodes/${systemId}/interfaces/`, `create_${kind}`, fields), 'id');
    },
    async read(data, api) {
      const nic = await api.get<Nic>(await partPath(data, api, 'interfaces'));
      copy(data, nic);
      const { params } = nic;
      if (typeof params === 'string') crash('the params of an interface are not an object');
      copyNic(data, nic);
      data.set({ accept_ra: params['accept-ra'] ?? false });
      for (const name of settings) data.set({ [name]: params[name] });
    },
    async update(data, api) {
      const systemId = await machineId(data, api);
      await api.put(`nodes/${systemId}/interfaces/${data.id}/`, await wholeForm(data, api, systemId));
    },
    delete: async (data, api) => api.delete(await partPath(data, api, 'interfaces')),
  };
}

const bond = virtual({
  kind: 'bond',
  replaces: ['parents'],
  settings: ['downdelay', 'lacp_rate', 'miimon', 'mode', 'num_grat_arp', 'updelay', 'xmit_hash_policy'].map(
    (name) => `bond_${name}`,
  ),
  async form(data, api, systemId) {
    const parents: number[] = [];
    for (const name of data.list('parents')) {
      const { id, type } = await getNic(api, systemId, name);
      if (type === 'physical') parents.push(id);
    }
    return { ...data.pick('mac_address'), parents };
  },
  copy: (data, nic) => data.copy(nic, 'mac_address', 'parents'),
});

const bridge = virtual({
  kind: 'bridge',
  replaces: ['name'],
  settings: ['bridge_fd', 'bridge_stp', 'bridge_type'],
  form: async (data, api, systemId) => ({
    ...data.pick('mac_address'),
    parents: (await getNic(api, systemId, data.text('parent'))).id,
  }),
  copy(data, { parents, mac_address }) {
    if (parents.length !== 1) fail('expected only one parent');
    data.set({ parent: parents[0], mac_address });
  },
});

const vlan = virtual({
  kind: 'vlan',
  replaces: ['fabric', 'vlan'],
  settings: [],
  async form(data, api, systemId) {
    const parent = await getNic(api, systemId, data.text('parent'));
    const fabric = await getFabric(api, data.text('fabric'));
    return { parents: parent.id, vlan: (await getVlan(api, fabric.id, String(data.number('vlan')))).id };
  },
  copy(data, nic) {
    data.set({ parent: nic.parents[0] ?? crash('a VLAN interface has no parent') });
    if (!data.has('fabric')) data.set({ fabric: nic.vlan?.fabric_id ?? 0 });
  },
});

const EDITABLE = ['New', 'Ready', 'Allocated', 'Broken', 'Failed testing'];

async function linkedNic(data: Data, api: Api, systemId: string): Promise<Nic & { path: string }> {
  const nic = await getNic(api, systemId, data.text('network_interface'));
  return { ...nic, path: `nodes/${systemId}/interfaces/${nic.id}/` };
}

const link: Resource = {
  defaults: { default_gateway: false, mode: 'AUTO' },
  replaces: ['ip_address', 'mode', 'network_interface', 'subnet'],
  exactlyOne: ['machine', 'device'],
  conflicts: { default_gateway: ['device'] },
  checks: { ip_address: ipAddress, mode: oneOf(['AUTO', 'DHCP', 'STATIC', 'LINK_UP']) },
  dropsWhenGone: true,
  async create(data, api) {
    const { path, links } = await linkedNic(data, api, await nodeId(data, api));
    const subnet = await getSubnet(api, data.text('subnet'));
    for (const { id } of links) await api.post(path, 'unlink_subnet', { id });
    const linked = await api.post<Nic>(path, 'link_subnet', {
      ...nonZero({ ...data.pick('mode', 'ip_address'), subnet: subnet.id }),
      ...data.pick('default_gateway'),
    });
    data.copy(linked.links[0], 'id');
  },
  async read(data, api) {
    const nic = await linkedNic(data, api, await nodeId(data, api));
    const found =
      nic.links.find(({ id }) => String(id) === data.id) ??
      fail(
        `cannot find link (${data.id}) on the network interface (${nic.id}) from machine (${nic.system_id})`,
      );
    data.copy(found, 'ip_address');
  },
  async update(data, api) {
    const { system_id, status_name } = await getMachine(api, data.text('machine'));
    if (!EDITABLE.includes(status_name)) fail('machine is not in a permitted state for update');
    const { path } = await linkedNic(data, api, system_id);
    await api.post(machinePath(system_id), 'clear_default_gateways');
    if (data.has('default_gateway')) await api.post(path, 'set_default_gateway', { link_id: data.id });
  },
  async delete(data, api) {
    const { path } = await linkedNic(data, api, await nodeId(data, api));
    await api.post(path, 'unlink_subnet', { id: data.id });
  },
};

export const resources = {
  maas_network_interface_physical: physical,
  maas_network_interface_bond: bond,
  maas_network_interface_bridge: bridge,
  maas_network_interface_vlan: vlan,
  maas_network_interface_link: link,
};

export const dataSources: Record<string, DataSource> = {
  maas_network_interface_physical: {
    read: async (data, api) =>
      copyNic(data, await getPhysical(api, data.text('machine'), data.text('name')), 'id', 'mac_address'),
  },
};
