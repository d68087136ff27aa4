import { listAt, plain, PLAIN_WRITES, type Adapter } from '../adapter';
import { byId, sortedBy } from '../builder';
import { unless } from '../errors';
import type { RawMachine, RawSshKey } from '../replies';

export const SYSTEM_USERS = ['MAAS', 'maas-init-node'];

export const zone: Adapter<'zone'> = {
  ...plain('zone', 'zones'),
  referredToByName: true,
  path: (_, { attrs }) => `zones/${encodeURIComponent(attrs.name)}/`,
};

export const pool: Adapter<'pool'> = {
  ...plain('pool', 'pools'),
  referredToByName: true,
  path: (_, { id }) => `resourcepool/${id}/`,
};

export const tag: Adapter<'tag'> = {
  ...PLAIN_WRITES,
  lists: listAt('tags', 'tag'),
  referredToByName: true,
  read(snapshot, builder) {
    for (const raw of sortedBy(snapshot.tags, ({ name }) => name))
      builder.add('tag', { id: raw.name, name: raw.name, raw });
  },
  serve(snapshot, routes) {
    const members = new Map(snapshot.tags.map(({ name }): [string, RawMachine[]] => [name, []]));
    for (const machine of snapshot.machines) {
      for (const name of machine.tag_names ?? [])
        if (!routes.blankTags.has(name)) members.get(name)?.push(machine);
    }
    for (const [name, machines] of members) {
      if (!snapshot.narrowedTo || routes.blankTags.has(name))
        routes.set(`tags/${name}/?op=machines`, machines);
    }
  },
  path: (_, { attrs }) => `tags/${encodeURIComponent(attrs.name)}/`,
  idIn: (_, { attrs }) => attrs.name,
};

export const user: Adapter<'user'> = {
  lists: listAt('users', 'user'),
  read(snapshot, builder) {
    for (const raw of sortedBy(snapshot.users, ({ username }) => username)) {
      const name = raw.username;
      // The provider refuses to import the caller and external users, and needs an email address.
      const existing =
        name === snapshot.caller.username || raw.is_local === false || !raw.email?.includes('@');
      if (SYSTEM_USERS.includes(name)) builder.leaveOut('user', name, 'MAAS uses it internally', name);
      else builder.add('user', { id: name, name, raw, existing });
    }
  },
  serve: (snapshot, routes) => routes.set('users/?op=whoami', snapshot.caller),
  path: (_, { id }) => `users/${encodeURIComponent(id)}/`,
  create: (api, entry, extra) =>
    api.post(entry, {
      email: api.value(entry, 'email'),
      is_superuser: Number(entry.attrs.admin ?? 0),
      password: api.value(entry, 'password'),
      ...extra,
    }),
  idIn: (_, { attrs }) => attrs.name,
  update: null,
  delete: PLAIN_WRITES.delete,
};

/** MAAS has one object for each key. The id of an entry joins theirs with slashes. */
export const sshKeys: Adapter<'sshKeys'> = {
  lists: listAt('sshKeys', 'sshKeys'),
  read(snapshot, builder) {
    for (const { id, key } of byId(snapshot.sshKeys)) {
      const comment = key.trim().split(/\s+/)[2];
      builder.add('sshKeys', { id, name: comment ?? snapshot.caller.username, values: { keys: [key] } });
    }
  },
  async create(api, entry, extra) {
    const replies: RawSshKey[] = [];
    for (const key of entry.attrs.keys ?? []) replies.push(await api.post(entry, { key, ...extra }));
    return replies.length > 1 ? { ...replies.at(-1), id: replies.map(({ id }) => id).join('/') } : replies[0];
  },
  update: null,
  async delete(api, live) {
    for (const id of live.id.split('/'))
      await unless([404], api.client.send('DELETE', api.path({ ...live, id })));
  },
};

/** MAAS has no update for one, so a change replaces it. */
export const sslKey = plain('sslKey', 'sslKeys', { found: () => ({ name: 'certificate' }) });
