/** Fabrics, spaces, VLANs and DHCP. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { memberCode } from '../engine/values';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, getFabric, getVlan, lookup, splitId } from '../maas/lookup';
import type { IpRange, Named, Vlan } from '../maas/replies';
import { collection } from './common';

const fabric: Resource = {
  ...collection('fabrics/', (data) => nonZero(data.pick('name'))),
  dropsWhenGone: true,
  import: async (data, api) => data.copy(await getFabric(api, data.id), 'id', 'name'),
};

const getSpace = lookup<Named>('space', 'spaces/', 'id', 'name');

const space: Resource = {
  ...collection('spaces/', (data) => data.pick('name')),
  updatesAfterCreate: true,
  import: async (data, api) => data.copy(await getSpace(api, data.id), 'id', 'name'),
};

const VLAN_ATTRIBUTES = ['mtu', 'dhcp_on', 'name', 'space'];

function vlanForm(data: Data): Form {
  return { ...nonZero(data.pick('vid', 'mtu', 'name', 'space')), ...data.pick('dhcp_on') };
}

async function vlanInFabric(api: Api, fabricName: string, identifier: string): Promise<Vlan> {
  return getVlan(api, (await getFabric(api, fabricName)).id, identifier);
}

async function vlanPath(data: Data, api: Api): Promise<string> {
  const { fabric_id, vid } = await vlanInFabric(api, data.text('fabric'), data.id);
  return `fabrics/${fabric_id}/vlans/${vid}/`;
}

const vlan: Resource = {
  replaces: ['fabric', 'vid'],
  updatesAfterCreate: true,
  async import(data, api) {
    const { id, vid, fabric_id } = await vlanInFabric(api, ...splitId(data.id, 'FABRIC:VLAN'));
    data.set({ id, vid, fabric: fabric_id });
  },
  async create(data, api) {
    const { id } = await getFabric(api, data.text('fabric'));
    data.copy(await api.post(`fabrics/${id}/vlans/`, '', vlanForm(data)), 'id');
  },
  read: async (data, api) =>
    data.copy(await vlanInFabric(api, data.text('fabric'), data.id), ...VLAN_ATTRIBUTES),
  update: async (data, api) => api.put(await vlanPath(data, api), vlanForm(data)),
  delete: async (data, api) => api.delete(await vlanPath(data, api)),
};

const DHCP_OFF = { primary_rack: '', secondary_rack: '', dhcp_on: false };

function dhcpPath(data: Data): string {
  return `fabrics/${data.number('fabric')}/vlans/${data.number('vlan')}/`;
}

async function checkDynamicRanges(data: Data, api: Api): Promise<void> {
  const ranges = data.list<number>('ip_ranges');
  for (const id of ranges) {
    const { type } = await api.get<IpRange>(`ipranges/${id}/`);
    if (type !== 'dynamic') fail(`IP range %!s(int=${id}) is not dynamic`);
  }
  for (const id of data.list<number>('subnets')) {
    const reserved = await api.get<{ purpose: string[] }[]>(`subnets/${id}/`, { op: 'reserved_ip_ranges' });
    if (!reserved.some(({ purpose }) => purpose.includes('dynamic'))) {
      fail(`subnet %!s(int=${id}) does not have any dynamic IP ranges`);
    }
  }
  const [fabricId, vid] = [data.number('fabric'), data.number('vlan')];
  for (const id of ranges) {
    const { subnet } = await api.get<IpRange>(`ipranges/${id}/`);
    if (subnet.vlan.fabric_id === fabricId && subnet.vlan.vid === vid) continue;
    fail(
      `IP range id=${id} in fabric id=${subnet.vlan.fabric_id}, vlan vid=${subnet.vlan.vid} and subnet ` +
        `id=${subnet.id} is not in the same VLAN as the VLAN DHCP resource, with fabric id=${fabricId} ` +
        `and vlan vid=${vid}`,
    );
  }
}

async function writeDhcp(data: Data, api: Api): Promise<void> {
  if (data.has('relay_vlan')) await api.put(dhcpPath(data), DHCP_OFF);
  await api.put(dhcpPath(data), {
    dhcp_on: data.has('primary_rack_controller'),
    ...nonZero({
      primary_rack: data.get('primary_rack_controller'),
      secondary_rack: data.get('secondary_rack_controller'),
      relay_vlan: data.get('relay_vlan'),
    }),
  });
}

/** The real provider prints the SDK's set as it lies in memory. */
function printSet(ids: number[]): string {
  const members = ids.map((id) => `"${memberCode({ kind: 'number' }, id)}":${id}`);
  return `*Set(map[string]interface {}${ids.length > 0 ? `{${members.join(', ')}}` : '(nil)'})`;
}

const vlanDhcp: Resource = {
  replaces: ['fabric', 'vlan'],
  atLeastOne: ['primary_rack_controller', 'relay_vlan'],
  requiredWith: { secondary_rack_controller: 'primary_rack_controller' },
  conflicts: {
    primary_rack_controller: ['relay_vlan'],
    secondary_rack_controller: ['relay_vlan'],
    relay_vlan: ['primary_rack_controller', 'secondary_rack_controller'],
  },
  checks: {
    relay_vlan: (id, name) => (Number(id) < 1 ? `expected ${name} to be at least (1), got ${id}` : undefined),
  },
  async create(data, api) {
    await checkDynamicRanges(data, api);
    await writeDhcp(data, api);
    data.id = `${data.number('fabric')}/${data.number('vlan')}`;
  },
  async read(data, api) {
    const { primary_rack, secondary_rack, relay_vlan } = await api.get<Vlan>(dhcpPath(data));
    data.set({
      primary_rack_controller: primary_rack,
      secondary_rack_controller: secondary_rack,
      relay_vlan: relay_vlan?.id ?? 0,
    });
  },
  async update(data, api) {
    for (const name of ['ip_ranges', 'subnets'].filter((attribute) => data.changed(attribute))) {
      const change = `from ${printSet(data.previous(name))} to ${printSet(data.list(name))}`;
      fail(`Changing '${name}' ${change} is not allowed. Please recreate the resource.`);
    }
    await writeDhcp(data, api);
  },
  async delete(data, api) {
    await api.put(dhcpPath(data), { secondary_rack: '', dhcp_on: false });
    await api.put(dhcpPath(data), { ...DHCP_OFF, relay_vlan: '' });
  },
};

export const resources = {
  maas_fabric: fabric,
  maas_space: space,
  maas_vlan: vlan,
  maas_vlan_dhcp: vlanDhcp,
};

export const dataSources: Record<string, DataSource> = {
  maas_fabric: { read: async (data, api) => data.copy(await getFabric(api, data.text('name')), 'id') },
  maas_vlan: {
    read: async (data, api) =>
      data.copy(await vlanInFabric(api, data.text('fabric'), data.text('vlan')), 'id', ...VLAN_ATTRIBUTES),
  },
};
