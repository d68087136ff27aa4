/** Global settings, package repositories and scripts. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { compactJson } from '../engine/json';
import { oneOf } from '../engine/validate';
import { explain, nonZero, type Api, type Form } from '../maas/api';
import { fail, find, lookup } from '../maas/lookup';
import type { Named } from '../maas/replies';
import { ARCHITECTURES, byId, collection, isBase64 } from './common';

/** The reply's JSON text without its quotes, so escapes stay as they are. */
export async function getSetting(api: Api, name: string): Promise<string> {
  const json = await api.text('maas/', { op: 'get_config', name });
  return json === 'null' ? '' : json.replace(/^"+|"+$/g, '');
}

function setSetting(data: Data, api: Api): Promise<void> {
  return api.run('maas/', 'set_config', { name: data.get('key'), value: data.get('value') });
}

const UNSETTABLE = 'maas_auto_ipmi_workaround_flags';

const configuration: Resource = {
  checks: {
    key: (key, name) =>
      String(key).includes(UNSETTABLE)
        ? `invalid value for ${name} (Key '${UNSETTABLE}' cannot currently be set through Terraform due to a ` +
          '[bug in MAAS](https://bugs.launchpad.net/maas/+bug/2112191).)'
        : undefined,
  },
  async create(data, api) {
    const [key, value] = [data.text('key'), data.text('value')].map((text) => JSON.stringify(text));
    await setSetting(data, api).catch(explain(`error setting key ${key} with value ${value} in MAAS`));
    data.id = data.text('key');
  },
  read: async (data, api) => data.set({ key: data.id, value: await getSetting(api, data.id) }),
  async update(data, api) {
    if (data.changed('key')) {
      fail(
        `Changing 'key' from ${data.id} to ${data.text('key')} is not allowed. Please recreate the resource.`,
      );
    }
    await setSetting(data, api);
  },
  async delete() {},
};

const REPOSITORY_LISTS = ['arches', 'components', 'disabled_components', 'disabled_pockets', 'distributions'];
const REPOSITORY_SETTINGS = ['name', 'url', 'key', 'disable_sources'];
const REPOSITORY = [...REPOSITORY_LISTS, ...REPOSITORY_SETTINGS, 'enabled'];

function repositoryForm(data: Data): Form {
  const lists = Object.fromEntries(REPOSITORY_LISTS.map((name) => [name, data.list(name).join()]));
  return { ...nonZero({ ...lists, ...data.pick(...REPOSITORY_SETTINGS) }), ...data.pick('enabled') };
}

async function getRepository(api: Api, identifier: string): Promise<Named> {
  const found = await find<Named & { url: string }>(api, 'package-repositories/', identifier, [
    'url',
    'name',
    'id',
  ]);
  return found ?? fail(`could not find repo with identifier ${JSON.stringify(identifier)}`);
}

const repositories = collection('package-repositories/', repositoryForm, ...REPOSITORY);

const repository: Resource = {
  ...repositories,
  conflicts: { components: ['disabled_components'], disabled_components: ['components'] },
  checks: {
    arches: oneOf(ARCHITECTURES, 'key'),
    disabled_components: oneOf(['restricted', 'universe', 'multiverse'], 'key'),
    disabled_pockets: oneOf(['updates', 'security', 'backports'], 'key'),
  },
  import: async (data, api) => data.copy(await getRepository(api, data.id), 'id'),
  async create(data, api) {
    if (data.has('disabled_components')) {
      fail(
        '`disabled_components` are used for Ubuntu repos, which cannot be created, only imported. ' +
          'Specify `components` for custom repos instead.',
      );
    }
    await repositories.create(data, api).catch(explain('Could not create Package Repository'));
  },
};

interface Script extends Named {
  type: number;
  hardware_type: number;
  parallel: number;
  packages: unknown;
  parameters: unknown;
  results: unknown;
  history: { id: number; data: string }[];
}

const getScript = lookup<Script>('node script', 'scripts/', 'id', 'name');

function scriptFile(data: Data): Form {
  if (!isBase64(data.text('script'))) fail('illegal base64 data at input byte 0');
  return { script: Buffer.from(data.text('script'), 'base64') };
}

const script: Resource = {
  import: async (data, api) => data.set({ id: (await getScript(api, data.id)).name }),
  create: async (data, api) =>
    data.set({ id: (await api.post<Script>('scripts/', '', scriptFile(data))).name }),
  async read(data, api) {
    const found = await api.get<Script>(`scripts/${data.id}`, { include_script: true });
    data.copy(found, 'name', 'title', 'description', 'tags', 'timeout', 'for_hardware');
    data.copy(found, 'apply_configured_networking', 'destructive', 'may_reboot', 'recommission');
    data.set({
      script: byId(found.history).at(-1)?.data,
      script_type: ['commissioning', '', 'testing', 'release'][found.type],
      hardware_type: ['node', 'cpu', 'memory', 'storage', 'network', 'gpu'][found.hardware_type],
      parallel: ['disabled', 'instance', 'any'][found.parallel],
      packages: compactJson(found.packages),
      parameters: compactJson(found.parameters),
      results: compactJson(found.results),
    });
  },
  update: async (data, api) =>
    data.set({ id: (await api.put<Script>(`scripts/${data.id}`, scriptFile(data))).name }),
  delete: (data, api) => api.delete(`scripts/${data.id}`),
};

export const resources = {
  maas_configuration: configuration,
  maas_package_repository: repository,
  maas_node_script: script,
};

export const dataSources: Record<string, DataSource> = {
  maas_configuration: {
    async read(data, api) {
      const key = data.text('key');
      data.set({
        id: key,
        value: await getSetting(api, key).catch(explain(`error getting key ${key} from MAAS`)),
      });
    },
  },
  maas_package_repository: {
    read: async (data, api) => data.copy(await getRepository(api, data.text('name')), 'id', ...REPOSITORY),
  },
};
