/** The tags of one interface or one disk. Each resource owns the whole set. */
import type { Data } from '../engine/data';
import type { Resource } from '../engine/definition';
import { explain, type Api } from '../maas/api';
import { fail, find, getDisk, getMachine, integer } from '../maas/lookup';
import type { Disk, Nic, Node } from '../maas/replies';
import { machineId, nodeId, without } from './common';

function pathFromId(id: string, kind: string): string {
  const [, systemId, part] = /^([^/]*)\/(.*)$/.exec(id) ?? fail(`invalid resource ID: ${id}`);
  return `nodes/${systemId}/${kind}/${integer(part)}/`;
}

async function each(api: Api, path: string, op: string, tags: string[]): Promise<void> {
  for (const tag of tags) await api.post(path, op, { tag });
}

async function retag(data: Data, api: Api, path: string, known?: Disk): Promise<void> {
  const present = (known ?? (await api.get<Nic | Disk>(path))).tags ?? [];
  await each(api, path, 'remove_tag', without(present, data.list('tags')));
  await each(api, path, 'add_tag', without(data.list('tags'), present));
}

function nicPath(data: Data, systemId: string): string {
  return `nodes/${systemId}/interfaces/${data.number('interface_id')}/`;
}

const nicTag: Resource = {
  replaces: ['machine', 'device', 'interface_id'],
  exactlyOne: ['machine', 'device'],
  dropsWhenGone: true,
  async import(data, api) {
    const { system_id, id } = await api.get<Nic>(pathFromId(data.id, 'interfaces'));
    const device = await find<Node>(api, 'devices/', system_id, ['system_id', 'hostname']);
    if (!device)
      await getMachine(api, system_id).catch(explain(`error getting machine for system ID (${system_id})`));
    data.set({ id: `${system_id}/${id}`, [device ? 'device' : 'machine']: system_id });
  },
  async create(data, api) {
    const systemId = await nodeId(data, api);
    await retag(data, api, nicPath(data, systemId));
    data.id = `${systemId}/${data.number('interface_id')}`;
  },
  async read(data, api) {
    const { id, tags } = await api.get<Nic>(pathFromId(data.id, 'interfaces'));
    data.set({ interface_id: id, tags });
  },
  update: async (data, api) => retag(data, api, nicPath(data, await nodeId(data, api))),
  delete: async (data, api) =>
    each(api, nicPath(data, await nodeId(data, api)), 'remove_tag', data.list('tags')),
};

/** Only a create looks the machine up; an update and a delete take it for a system id. */
function diskPath(data: Data, systemId = data.text('machine')): string {
  return `nodes/${systemId}/blockdevices/${data.number('block_device_id')}/`;
}

const diskTag: Resource = {
  replaces: ['machine', 'block_device_id'],
  dropsWhenGone: true,
  noReadAfter: ['create'],
  async import(data, api) {
    const { system_id, id } = await api.get<Disk>(pathFromId(data.id, 'blockdevices'));
    data.id = `${system_id}/${id}`;
  },
  async create(data, api) {
    const systemId = await machineId(data, api);
    const disk = await getDisk(api, systemId, String(data.number('block_device_id')));
    await retag(data, api, diskPath(data, systemId), disk);
    data.id = `${systemId}/${disk.id}`;
  },
  async read(data, api) {
    const { system_id, id, tags } = await api.get<Disk>(pathFromId(data.id, 'blockdevices'));
    data.set({ machine: system_id, block_device_id: id, tags });
  },
  update: (data, api) => retag(data, api, diskPath(data)),
  delete: (data, api) => each(api, diskPath(data), 'remove_tag', data.list('tags')),
};

export const resources = { maas_network_interface_tag: nicTag, maas_block_device_tag: diskTag };
