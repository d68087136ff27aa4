/** Subnets, their ranges, and static routes. */
import type { Data } from '../engine/data';
import { crash, type DataSource, type Resource } from '../engine/definition';
import { ipAddress, oneOf } from '../engine/validate';
import type { Values } from '../engine/values';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, find, getFabric, getSubnet, getVlan, integer, splitId } from '../maas/lookup';
import type { IpRange, Subnet } from '../maas/replies';
import { collection, copyNames, keepId } from './common';

const rangeType = oneOf(['dynamic', 'reserved']);
const SETTINGS = ['rdns_mode', 'allow_dns', 'allow_proxy'];
const REFRESHED = ['gateway_ip', 'dns_servers'];

async function subnetForm(data: Data, api: Api): Promise<Form> {
  const fabric = data.has('fabric') ? await getFabric(api, data.text('fabric')) : undefined;
  const vlan = fabric && data.has('vlan') ? await getVlan(api, fabric.id, data.text('vlan')) : undefined;
  return {
    ...data.pick('cidr', ...SETTINGS),
    ...nonZero({ ...data.pick('name', ...REFRESHED), vid: vlan?.vid }),
    fabric: fabric?.id,
    vlan: vlan?.id,
    managed: true,
    active_discovery: false,
  };
}

/** Deletes every range of the subnet, whoever made it. */
async function replaceRanges(data: Data, api: Api): Promise<void> {
  for (const { id, subnet } of await api.get<IpRange[]>('ipranges/')) {
    if (String(subnet.id) === data.id) await api.delete(`ipranges/${id}/`);
  }
  for (const range of data.list<Values>('ip_ranges')) {
    await api.post('ipranges/', '', { ...nonZero(range), subnet: data.id });
  }
}

const subnets = collection('subnets/', subnetForm, ...REFRESHED);

const subnet: Resource = {
  ...subnets,
  defaults: { allow_dns: true, allow_proxy: true, rdns_mode: 2 },
  requiredWith: { vlan: 'fabric' },
  checks: {
    gateway_ip: ipAddress,
    dns_servers: (value, _name, key) => ipAddress(value, key.replace('dns_servers.', 'element '), key),
    rdns_mode: (mode, name) =>
      [0, 1, 2].includes(Number(mode))
        ? undefined
        : `expected ${name} to be in the range (0 - 2), got ${mode}`,
    'ip_ranges.start_ip': ipAddress,
    'ip_ranges.end_ip': ipAddress,
    'ip_ranges.type': rangeType,
  },
  updatesAfterCreate: true,
  async import(data, api) {
    const found = await getSubnet(api, data.id);
    data.copy(found, 'id', 'cidr', 'name', ...SETTINGS);
    data.set({ fabric: found.vlan.fabric_id, vlan: found.vlan.vid });
  },
  async update(data, api) {
    await subnets.update(data, api);
    if (data.changed('ip_ranges')) await replaceRanges(data, api);
  },
};

const BOUNDS = ['type', 'start_ip', 'end_ip'];

async function rangeForm(data: Data, api: Api): Promise<Form> {
  const parent = await find<Subnet>(api, 'subnets/', data.text('subnet'), ['id', 'cidr']);
  if (!parent) crash('the subnet of an IP range does not exist');
  return { ...data.pick(...BOUNDS), ...nonZero(data.pick('comment')), subnet: parent.id };
}

async function getRange(api: Api, identifier: string): Promise<IpRange> {
  if (identifier.split(':').length !== 2) return api.get(`ipranges/${integer(identifier)}/`);
  const [start, end] = splitId(identifier, 'START_IP:END_IP');
  const ranges = await api.get<IpRange[]>('ipranges/');
  const range = ranges.find(({ start_ip, end_ip }) => start_ip === start && end_ip === end);
  return range ?? fail(`IP range (${start}->${end}) was not found`);
}

const ipRange: Resource = {
  ...collection('ipranges/', rangeForm, 'comment', ...BOUNDS),
  checks: { start_ip: ipAddress, end_ip: ipAddress, type: rangeType },
  updatesAfterCreate: true,
  async import(data, api) {
    const range = await getRange(api, data.id);
    data.copy(range, 'id', ...BOUNDS);
    data.set({ subnet: range.subnet.id });
  },
};

const staticRoute: Resource = {
  ...collection('static-routes/', (data) =>
    nonZero(data.pick('source', 'destination', 'gateway_ip', 'metric')),
  ),
  defaults: { metric: 0 },
  import: keepId,
  async read(data, api) {
    const route = await api.get<{ source: Subnet; destination: Subnet }>(
      `static-routes/${integer(data.id)}/`,
    );
    data.copy(route, 'gateway_ip', 'metric');
    copyNames(data, route, 'source', 'destination');
  },
};

export const resources = {
  maas_subnet: subnet,
  maas_subnet_ip_range: ipRange,
  maas_static_route: staticRoute,
};

export const dataSources: Record<string, DataSource> = {
  maas_subnet: {
    async read(data, api) {
      const found = await getSubnet(api, data.text('cidr'));
      data.copy(found, 'id', 'name', ...SETTINGS, ...REFRESHED);
      data.copy(found.vlan, 'fabric', 'vid');
    },
  },
};
