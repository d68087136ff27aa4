/** The boot source, its selections, and the images that they bring. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { oneOf } from '../engine/validate';
import { explain, nonZero, type Api, type Form } from '../maas/api';
import { waitUntil } from '../maas/clock';
import { fail, integer, splitId } from '../maas/lookup';
import type { Named } from '../maas/replies';
import { ARCHITECTURES, without } from './common';
import { getSetting } from './settings';

const SOURCE_SETTINGS = ['url', 'keyring_data', 'keyring_filename'];
const KEYRING = '/usr/share/keyrings/ubuntu-cloudimage-keyring.gpg';

async function onlySource(api: Api): Promise<{ id: number }> {
  const [source, another] = await api.get<{ id: number }[]>('boot-sources/');
  if (another) fail('expected a single boot source');
  return source ?? fail('boot source was not found');
}

async function overwriteSource(data: Data, api: Api): Promise<void> {
  const { id } = await onlySource(api);
  data.id ||= String(id);
  await api.put(`boot-sources/${id}/`, nonZero(data.pick(...SOURCE_SETTINGS)));
}

const source: Resource = {
  exactlyOne: ['keyring_data', 'keyring_filename'],
  create: overwriteSource,
  read: async (data, api) => data.copy(await onlySource(api), 'created', 'updated', ...SOURCE_SETTINGS),
  update: overwriteSource,
  delete: async (_data, api) =>
    api.put(`boot-sources/${(await onlySource(api)).id}/`, {
      url: 'http://images.maas.io/ephemeral-v3/stable/',
      keyring_filename: api.installationMethod === 'snap' ? `/snap/maas/current${KEYRING}` : KEYRING,
    }),
};

interface Selection {
  id: number;
  os: string;
  release: string;
  boot_source_id: number;
}

interface Image extends Named {
  architecture: string;
  sets?: Record<string, { complete: boolean }>;
}

function selectionsPath(data: Data): string {
  return `boot-sources/${data.number('boot_source')}/selections/`;
}

function selectionPath(data: Data): string {
  return `${selectionsPath(data)}${integer(data.id)}/`;
}

function selectionForm(data: Data): Form {
  return {
    subarches: '*',
    labels: '*',
    ...nonZero(data.pick('os', 'release', 'arches', 'subarches', 'labels')),
  };
}

function copySelection(data: Data, found: Selection): void {
  data.copy(found, 'id', 'os', 'release', 'arches', 'subarches', 'labels');
  data.set({ boot_source: found.boot_source_id });
}

async function findSelection(data: Data, api: Api): Promise<Selection | undefined> {
  const selections = await api.get<Selection[]>(selectionsPath(data));
  return selections.find(({ os, release }) => os === data.text('os') && release === data.text('release'));
}

/** MAAS ignores the filter, which the real client spells with a capital. */
async function images(data: Data, api: Api): Promise<Image[]> {
  const all = await api.get<Image[]>('boot-resources/', { Type: 'synced' });
  return all.filter(({ name }) => name === `${data.text('os')}/${data.text('release')}`);
}

async function isSynced(data: Data, api: Api): Promise<boolean> {
  const arches: string[] = [];
  for (const { id, architecture } of await images(data, api)) {
    const { sets = {} } = await api.get<Image>(`boot-resources/${id}/`);
    if (Object.values(sets).some(({ complete }) => !complete)) return false;
    arches.push(architecture.split('/')[0]);
  }
  return without(arches, data.list('arches')).length + without(data.list('arches'), arches).length === 0;
}

async function sync(api: Api, timeout: string, done: () => Promise<boolean>): Promise<void> {
  await api.run('boot-resources/', 'import');
  if (!(await done())) await waitUntil(timeout, done, api.interrupted);
}

async function isCommissioningRelease(data: Data, api: Api): Promise<boolean> {
  const series = await getSetting(api, 'commissioning_distro_series').catch(
    explain('failed to get commissioning distro series from client'),
  );
  return data.text('os') === 'ubuntu' && data.text('release') === series;
}

async function writeSelection(data: Data, api: Api): Promise<Selection> {
  const [path, form, release] = [selectionsPath(data), selectionForm(data), data.text('release')];
  if (!(await isCommissioningRelease(data, api))) {
    return api.post<Selection>(path, '', form).catch(explain(`error creating ${data.text('os')} ${release}`));
  }
  const existing = await findSelection(data, api);
  if (!existing) fail(`expected default boot source selection for ubuntu/${release} not found`);
  return api.put(`${path}${existing.id}/`, form);
}

const selection: Resource = {
  replaces: ['boot_source'],
  checks: { arches: oneOf(ARCHITECTURES, 'key') },
  async import(data) {
    const [sourceId, id] = splitId(data.id, 'BOOT_SOURCE:BOOT_SOURCE_SELECTION_ID');
    try {
      data.set({ boot_source: integer(sourceId), id });
    } catch (error) {
      explain('failed to parse BOOT_SOURCE id, expected int-like, err')(error as Error);
    }
  },
  async create(data, api) {
    const written = await writeSelection(data, api);
    await sync(api, data.timeout('create'), () => isSynced(data, api));
    data.copy(written, 'id');
  },
  read: async (data, api) => copySelection(data, await api.get(selectionPath(data))),
  async update(data, api) {
    await api.put(selectionPath(data), selectionForm(data));
    await sync(api, data.timeout('update'), () => isSynced(data, api));
  },
  async delete(data, api) {
    if (await isCommissioningRelease(data, api)) return;
    try {
      await api.delete(selectionPath(data));
    } catch (error) {
      if ((error as Error).message.includes('404 Not Found')) return;
      throw error;
    }
    await sync(api, data.timeout('delete'), async () => (await images(data, api)).length === 0);
  },
};

export const resources = { maas_boot_source: source, maas_boot_source_selection: selection };

export const dataSources: Record<string, DataSource> = {
  maas_boot_source: {
    read: async (data, api) =>
      data.copy(await onlySource(api), 'id', 'created', 'updated', ...SOURCE_SETTINGS),
  },
  maas_boot_source_selection: {
    async read(data, api) {
      const name = `${data.text('os')} ${data.text('release')}`;
      copySelection(
        data,
        (await findSelection(data, api)) ?? fail(`boot source selection (${name}) was not found`),
      );
    },
  },
  maas_boot_resources: {
    read: async (data, api) => data.set({ id: 'boot_resources', boot_resources: await images(data, api) }),
  },
};
