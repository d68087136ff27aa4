import { badRequest, databaseConflict, forbidden, found } from './errors';
import { type Call, type Routes, withUri } from './routing';
import type { Store } from './store';
import type { Json, SshKey, User } from './types';

const KEYS = 'account/prefs/sshkeys/';

export const renderUser = (user: User): Json => withUri(user, `users/${user.username}/`);
const renderKey = ({ owner, ...key }: SshKey): Json => withUri(key, `${KEYS}${key.id}/`);

export const findUser = (store: Store, name: string): User | undefined =>
  store.users.find(({ username }) => username === name);

function createUser({ store, form }: Call): Json {
  const [username, email] = ['username', 'email', 'password', 'is_superuser'].map((key) => {
    const value = form.text(key);
    if (value === undefined) throw badRequest(`No provided ${key}!`);
    return value;
  });
  if (!['0', '1'].includes(form.required('is_superuser')))
    throw badRequest('Invalid is_superuser: use 0 or 1.');
  if (findUser(store, username) || store.users.some((user) => email && user.email === email))
    throw databaseConflict();
  const user = { username, email, is_local: true, is_superuser: form.text('is_superuser') === '1' };
  store.users.push(user);
  return renderUser(user);
}

function removeUser({ store, user: caller, query, params: [username] }: Call): void {
  if (username === caller.username) throw badRequest('An administrator cannot self-delete.');
  const user = findUser(store, username);
  const heirName = query.text('transfer_resources_to');
  const heir = heirName ? found(findUser(store, heirName), 'User') : undefined;
  const owned = store.allNodes().filter((node) => node.fields.owner === username);
  if (!heir && owned.length > 0) {
    throw badRequest(
      `User ${username} cannot be deleted: ${owned.length} node(s) are still allocated to this user.`,
    );
  }
  for (const node of owned) node.fields.owner = heir?.username;
  for (const range of store.ranges.all()) if (range.user === user) range.user = heir ?? null;
  store.sshKeys.deleteWhere((key) => key.owner === user);
  store.users = store.users.filter((other) => other !== user);
}

const keysOf = ({ store, user }: Call): SshKey[] => store.sshKeys.all().filter(({ owner }) => owner === user);

function ownKey({ store, user, params }: Call): SshKey {
  const key = store.sshKeys.get(params[0]);
  if (key.owner !== user) throw forbidden("Can't get a key you don't own.");
  return key;
}

function createKey(call: Call): Json {
  const { store, form, user } = call;
  const key = form.required('key');
  if (key && !/^(ssh|ecdsa|sk)-\S+ [A-Za-z0-9+/]+=*( |$)/.test(key))
    form.fail('key', 'Invalid SSH public key.');
  if (keysOf(call).some((other) => other.key === key)) {
    form.fail('__all__', 'This key has already been added for this user.');
  }
  form.check();
  return renderKey(store.sshKeys.save({ key, keysource: null, owner: user }));
}

/** Launchpad and GitHub are out of reach, so every account there has one made-up key. */
function importKeys(call: Call): Json[] {
  const { store, form, user } = call;
  const source = form.need('keysource', form.text('keysource') || undefined);
  const keysource = source.includes(':') ? source : `lp:${source}`;
  const key = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA${store.digest(keysource).toString('hex', 0, 21)} ${keysource}`;
  const known = keysOf(call).find((other) => other.keysource === keysource);
  return [renderKey(known ?? store.sshKeys.save({ key, keysource, owner: user }))];
}

export const userRoutes: Routes = {
  'GET users/': ({ store }) => store.users.map(renderUser),
  'GET users/ whoami': ({ user }) => renderUser(user),
  'POST users/': createUser,
  'GET users/{name}/': ({ store, params }) => renderUser(found(findUser(store, params[0]), 'User')),
  'DELETE users/{name}/': removeUser,
  [`GET ${KEYS}`]: (call) => keysOf(call).map(renderKey),
  [`POST ${KEYS}`]: createKey,
  [`POST ${KEYS} import`]: importKeys,
  [`GET ${KEYS}{id}/`]: (call) => renderKey(ownKey(call)),
  [`DELETE ${KEYS}{id}/`]: (call) => call.store.sshKeys.delete(ownKey(call)),
};
