import { isSecretParameter } from '../../model/power';
import type { MaasSnapshot } from '../snapshot';
import { byId, sortedBy, type Builder } from './builder';

const SYSTEM_USERS = ['MAAS', 'maas-init-node'];
const SCRIPT_TYPES: Readonly<Record<number, string>> = { 0: 'commissioning', 2: 'testing', 3: 'release' };

export function readOrganisation(snapshot: MaasSnapshot, builder: Builder): void {
  for (const raw of byId(snapshot.zones)) builder.add('zone', { id: raw.id, name: raw.name, raw });
  for (const raw of byId(snapshot.pools)) builder.add('pool', { id: raw.id, name: raw.name, raw });
  for (const raw of sortedBy(snapshot.tags, ({ name }) => name)) {
    builder.add('tag', { id: raw.name, name: raw.name, raw });
  }
  for (const raw of sortedBy(snapshot.racks, ({ system_id }) => system_id)) {
    builder.add('rack', { id: raw.system_id, name: raw.hostname, raw });
  }
  for (const raw of sortedBy(snapshot.users, ({ username }) => username)) {
    const name = raw.username;
    // The provider refuses to import the caller and external users, and needs an email address.
    const existing = name === snapshot.caller.username || raw.is_local === false || !raw.email?.includes('@');
    if (SYSTEM_USERS.includes(name)) builder.leaveOut('user', name, 'MAAS uses it internally', name);
    else builder.add('user', { id: name, name, raw, existing });
  }
  for (const { id, key } of byId(snapshot.sshKeys)) {
    const comment = key.trim().split(/\s+/)[2];
    builder.add('sshKeys', { id, name: comment ?? snapshot.caller.username, values: { keys: [key] } });
  }
}

function readScripts(snapshot: MaasSnapshot, builder: Builder): void {
  for (const raw of byId(snapshot.scripts)) {
    const { name } = raw;
    const bytes = Buffer.from(byId(raw.history).at(-1)?.data ?? '', 'base64');
    const values = { content: bytes.toString(), type: SCRIPT_TYPES[raw.type] };
    if (raw.default) builder.leaveOut('script', name, 'it comes with MAAS', name);
    else builder.add('script', { id: name, name, raw, values });
  }
}

function readBootSources(snapshot: MaasSnapshot, builder: Builder): void {
  for (const raw of byId(snapshot.bootSources)) {
    const parent = builder.add('bootSource', {
      id: raw.id,
      name: URL.canParse(raw.url) ? new URL(raw.url).hostname : 'images',
      raw,
      values: { url: builder.hidden(`boot_source_${raw.id}_url`, raw.url) },
    });
    if (parent === undefined) continue;
    for (const selection of byId(snapshot.selections.get(String(raw.id)))) {
      const name = selection.os === 'ubuntu' ? selection.release : `${selection.os}-${selection.release}`;
      builder.add('bootSelection', { id: selection.id, name, parent, raw: selection });
    }
  }
}

export function readSettings(snapshot: MaasSnapshot, builder: Builder): void {
  for (const [name, held] of snapshot.settings) {
    const text = typeof held === 'object' && held !== null ? JSON.stringify(held) : String(held ?? '');
    const variable = `setting_${name}`;
    const value = isSecretParameter(name) ? builder.secret(variable, text) : builder.hidden(variable, text);
    builder.add('setting', { name, values: { name, value: value ?? '' } });
  }
  for (const raw of byId(snapshot.repositories)) {
    const url = builder.hidden(`repository_${raw.id}_url`, raw.url);
    builder.add('repository', { id: raw.id, name: raw.name, raw, values: { url } });
  }
  readScripts(snapshot, builder);
  readBootSources(snapshot, builder);
}
