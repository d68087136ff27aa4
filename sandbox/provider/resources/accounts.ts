/** Users and the caller's SSH keys. */
import type { Data } from '../engine/data';
import type { Resource } from '../engine/definition';
import { explain, type Api } from '../maas/api';
import { fail, integer, lookup } from '../maas/lookup';
import { keepId } from './common';

interface User {
  username: string;
  email: string | null;
  is_superuser: boolean;
  is_local: boolean;
}

const getUser = lookup<User>('user', 'users/', 'username');

function copyUser(data: Data, { username, email, is_superuser }: User): void {
  data.set({ name: username, email, is_admin: is_superuser });
}

const user: Resource = {
  defaults: { is_admin: false },
  replaces: ['name', 'email', 'is_admin', 'password', 'transfer_to_user'],
  checks: {
    email: (value, name) =>
      /^([^<>]*<[^\s@<>]+@[^\s@<>]+>|[^\s@<>]+@[^\s@<>]+)$/.test(String(value).trim())
        ? undefined
        : `expected ${name} to be a valid e-mail address, got: ${value}`,
  },
  checkPlan(data) {
    if (!data.has('transfer_to_user') || data.text('transfer_to_user') !== data.text('name')) return;
    fail(
      `\`transfer_to_user\` cannot have the same value as \`name\` ("${data.text('name')}"). ` +
        'Specify another user to transfer resources to on delete',
    );
  },
  async import(data, api) {
    const found = await getUser(api, data.id);
    const { username: caller } = await api.get<User>('users/', { op: 'whoami' });
    if (!found.is_local) {
      fail('cannot operate on non-local users, use the user service providing the user account instead');
    }
    if (found.username === caller) fail(`cannot operate on the currently logged in user "${caller}"`);
    copyUser(data, found);
  },
  async create(data, api) {
    const form = {
      ...data.pick('password', 'email'),
      username: data.get('name'),
      is_superuser: +data.has('is_admin'),
    };
    data.id = (await api.post<User>('users/', '', form)).username;
  },
  read: async (data, api) => copyUser(data, await api.get(`users/${data.id}/`)),
  // The heir is looked up, and then lost on the way to the request.
  async delete(data, api) {
    const heir = data.text('transfer_to_user');
    if (heir)
      await getUser(api, heir).catch(explain(`user "${heir}" to transfer resources to doesn't exist`));
    await api.delete(`users/${data.id}/`);
  },
};

interface SshKey {
  id: number;
  key: string;
  keysource: string | null;
}

const KEYS = 'account/prefs/sshkeys/';

async function uploadKeys(data: Data, api: Api): Promise<SshKey[]> {
  const keys: SshKey[] = [];
  for (const key of data.list('keys')) {
    keys.push(await api.post<SshKey>(KEYS, '', { key }).catch(explain('error creating SSH key')));
  }
  return keys;
}

async function fetchKeys(api: Api, keysource: string): Promise<SshKey[]> {
  const keys = await api
    .post<SshKey[]>(KEYS, 'import', { keysource })
    .catch(explain(`error importing SSH key from source '${keysource}'`));
  return keys.length > 0 ? keys : fail(`no SSH keys imported from source '${keysource}'`);
}

async function keyIds(data: Data): Promise<number[]> {
  return data.id.split('/').map(integer);
}

const sshKeys: Resource = {
  replaces: ['keys', 'keysource'],
  exactlyOne: ['keys', 'keysource'],
  import: keepId,
  async create(data, api) {
    if (!data.has('keys') && !data.has('keysource')) {
      fail("either 'keys' or 'keysource' must be specified to create an SSH key");
    }
    const keys = await (data.has('keys')
      ? uploadKeys(data, api).catch(explain('error creating SSH keys from key set'))
      : fetchKeys(api, data.text('keysource')).catch(explain('error importing SSH keys from keysource')));
    data.id = keys.map(({ id }) => id).join('/');
  },
  async read(data, api) {
    const keys: string[] = [];
    const source = data.text('keysource');
    for (const id of await keyIds(data).catch(explain('error converting SSH key id to int'))) {
      const { key, keysource } = await api
        .get<SshKey>(`${KEYS}${id}/`)
        .catch(explain(`error getting SSH key with id: ${id} error`));
      if (source && keysource !== source) {
        fail(
          `SSH key with id: ${id} has a different keysource '${keysource ?? ''}' than the resource '${source}'`,
        );
      }
      keys.push(key);
    }
    data.set({ keys });
  },
  async delete(data, api) {
    for (const id of await keyIds(data)) {
      await api.delete(`${KEYS}${id}/`).catch(explain(`failed to delete SSH key with id: ${id} with error`));
    }
  },
};

export const resources = { maas_user: user, maas_ssh_keys: sshKeys };
