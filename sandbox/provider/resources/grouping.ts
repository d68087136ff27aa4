/** Zones, resource pools and tags. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, find, lookup, type Lookup } from '../maas/lookup';
import type { Machine, Named } from '../maas/replies';
import { without } from './common';

const getZone = lookup<Named>('zone', 'zones/', 'id', 'name');
const getPool = lookup<Named>('resource pool', 'resourcepools/', 'id', 'name');

function group(path: string, get: Lookup<Named>, own: (data: Data, api: Api) => Promise<string>): Resource {
  const form = (data: Data): Form => nonZero(data.pick('name', 'description'));
  return {
    import: async (data, api) => data.copy(await get(api, data.id), 'id'),
    create: async (data, api) => data.copy(await api.post(path, '', form(data)), 'id'),
    read: async (data, api) => data.copy(await get(api, data.id), 'id', 'name', 'description'),
    update: async (data, api) => api.put(await own(data, api), form(data)),
    delete: async (data, api) => api.delete(await own(data, api)),
  };
}

function groupSource(get: Lookup<Named>): DataSource {
  return {
    read: async (data, api) => data.copy(await get(api, data.text('name')), 'id', 'name', 'description'),
  };
}

const TAG_SETTINGS = ['definition', 'comment', 'kernel_opts'];
const getTag = lookup<Named>('tag', 'tags/', 'name');

function tagForm(data: Data): Form {
  return nonZero(data.pick('name', ...TAG_SETTINGS));
}

async function taggedMachines(data: Data, api: Api): Promise<string[]> {
  return (await api.get<Machine[]>(`tags/${data.id}/`, { op: 'machines' })).map(({ system_id }) => system_id);
}

async function listedMachines(data: Data, api: Api): Promise<string[]> {
  const machines = await api.get<Machine[]>('machines/');
  const ids = new Set<string>();
  for (const name of data.list('machines')) {
    const machine = machines.find(({ system_id, hostname, fqdn }) =>
      [system_id, hostname, fqdn].includes(name),
    );
    if (!machine) fail(`machine (${name}) not found`);
    if (ids.has(machine.system_id)) fail(`machine (${machine.system_id}) is referenced more than once`);
    ids.add(machine.system_id);
  }
  return [...ids];
}

const tag: Resource = {
  replaces: ['name'],
  updatesAfterCreate: true,
  async import(data, api) {
    data.copy(await getTag(api, data.id), 'name');
    data.set({ machines: await taggedMachines(data, api) });
  },
  async create(data, api) {
    const existing = await find<Named>(api, 'tags/', data.text('name'), ['name']);
    data.id = (existing ?? (await api.post<Named>('tags/', '', tagForm(data)))).name;
  },
  async read(data, api) {
    const found = await find<Named>(api, 'tags/', data.id, ['name']);
    if (found) data.copy(found, ...TAG_SETTINGS);
    else data.id = '';
  },
  async update(data, api) {
    const path = `tags/${data.id}/`;
    if (data.changed(...TAG_SETTINGS)) await api.put(path, tagForm(data));
    if (!data.has('machines')) return;
    const add = await listedMachines(data, api);
    await api.run(path, 'update_nodes', { add });
    const remove = without(await taggedMachines(data, api), add);
    if (remove.length > 0) await api.run(path, 'update_nodes', { remove }).catch(() => undefined);
  },
  delete: (data, api) => api.delete(`tags/${data.id}/`),
};

export const resources = {
  maas_zone: group('zones/', getZone, async (data, api) => `zones/${(await getZone(api, data.id)).name}/`),
  maas_resource_pool: group('resourcepools/', getPool, async (data) => `resourcepool/${data.id}/`),
  maas_tag: tag,
};

export const dataSources = { maas_zone: groupSource(getZone), maas_resource_pool: groupSource(getPool) };
