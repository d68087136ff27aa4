import type { Entry } from '../../model/entry';
import { isSecretParameter } from '../../model/power';
import { UserError } from '../../model/problem';
import { listAt, plain, PLAIN_WRITES, type Adapter } from '../adapter';
import { byId, sortedBy } from '../builder';
import type { Form } from '../client';
import type { MaasSnapshot, RawBootSource, RawRepository, RawSelection } from '../replies';
import { settingDefault, settingPath } from '../settings';
import type { WriteContext } from '../write-context';

/** A setting that takes a list starts as null, and holds an empty list once it has been cleared. */
function textOf(held: unknown): string {
  if (held === null || (Array.isArray(held) && held.length === 0)) return '';
  return typeof held === 'object' ? JSON.stringify(held) : String(held);
}

function writeSetting(api: WriteContext, entry: Entry<'setting'>): Promise<unknown> {
  return api.client.send('POST', 'maas/?op=set_config', api.form(entry, ['name', 'value']));
}

/** A setting always exists. To delete it is to give it MAAS's default. */
export const setting: Adapter<'setting'> = {
  // MAAS answers 400 to a name that it does not know.
  async fetch({ each, settings }) {
    const listed = await settings.listed;
    const held = await each(listed, settingPath, 400);
    const others = new Set((await settings.wanted).filter((name) => !listed.includes(name)));
    return { settings: new Map([...held, ...(await each([...others], settingPath, 400))]) };
  },
  read(snapshot, builder) {
    for (const [name, held] of snapshot.settings) {
      const text = textOf(held);
      const variable = `setting_${name}`;
      const value = isSecretParameter(name) ? builder.secret(variable, text) : builder.hidden(variable, text);
      builder.add('setting', { name, values: { name, value: value ?? '' } });
    }
  },
  serve(snapshot, routes) {
    for (const [name, value] of snapshot.settings) routes.set(`maas/?name=${name}&op=get_config`, value);
  },
  create: writeSetting,
  update: writeSetting,
  async delete(api, live) {
    const { version } = await api.client.get<MaasSnapshot['version']>('version/');
    const value = settingDefault(version, live.attrs.name);
    if (value !== undefined) return writeSetting(api, { ...live, attrs: { ...live.attrs, value } });
    const message = 'it has no default to go back to';
    throw new UserError({ kind: live.kind, key: live.key, message, remedy: 'give it a value in the code' });
  },
};

export const repository: Adapter<'repository'> = {
  ...plain('repository', 'repositories', {
    found: ({ id, url }: RawRepository, builder) => ({
      values: { url: builder.hidden(`repository_${id}_url`, url) },
    }),
  }),
  create: (api, entry, extra) =>
    api.post(entry, { ...api.formWithLists(entry, api.initial(entry)), ...extra }),
  update(api, entry, attributes) {
    const [path, form] = [api.pathByKey(entry), api.formWithLists(entry, attributes)];
    // MAAS reads an empty field as a list of one blank item, which it refuses.
    const clearsList = Object.values(form).some((value) => Array.isArray(value) && value.length === 0);
    return clearsList ? api.client.sendJson('PUT', path, form) : api.client.send('PUT', path, form);
  },
};

/** MAAS takes a keyring only as a file. */
function keyringForm(base64: string | undefined): Form {
  return { keyring_data: base64 ? new Blob([Buffer.from(base64, 'base64')]) : undefined };
}

/** MAAS answers 500 to an update of a source that has keyring data, unless it comes with a keyring file. */
export const bootSource: Adapter<'bootSource'> = {
  ...plain('bootSource', 'bootSources', {
    found: ({ id, url }: RawBootSource, builder) => ({
      name: URL.canParse(url) ? new URL(url).hostname : 'images',
      values: { url: builder.hidden(`boot_source_${id}_url`, url) },
    }),
  }),
  create: (api, entry, extra) => api.post(entry, { ...keyringForm(entry.attrs.keyringData), ...extra }),
  async update(api, entry, attributes) {
    const held = (await api.get<RawBootSource>(entry)).keyring_data ?? undefined;
    const wanted = attributes.includes('keyringData') ? entry.attrs.keyringData : held;
    if (held && !wanted) {
      const remedy = 'remove the boot source and apply, then add it again';
      throw new UserError({
        kind: entry.kind,
        key: entry.key,
        message: 'MAAS cannot clear its keyringData',
        remedy,
      });
    }
    return api.put(entry, { ...api.form(entry, attributes), ...keyringForm(wanted) });
  },
  providerCannotUpdate: (_, { attrs }) => Boolean(attrs.keyringData),
};

export const bootSelection: Adapter<'bootSelection'> = {
  async fetch({ each, list }) {
    const ids = (await list('bootSources')).map(({ id }) => String(id));
    return { selections: await each<RawSelection[]>(ids, (id) => `boot-sources/${id}/selections/`) };
  },
  read(snapshot, builder) {
    for (const source of byId(snapshot.bootSources)) {
      const [parent, selections] = [
        builder.key('bootSource', source),
        snapshot.selections.get(String(source.id)),
      ];
      if (!selections) builder.gap(`the selections of boot source ${source.id}`);
      for (const raw of parent === undefined ? [] : byId(selections)) {
        const name = raw.os === 'ubuntu' ? raw.release : `${raw.os}-${raw.release}`;
        builder.add('bootSelection', { id: raw.id, name, parent, raw });
      }
    }
  },
  serve(snapshot, routes) {
    for (const [id, selections] of snapshot.selections)
      routes.collection(`boot-sources/${id}/selections/`, selections);
  },
  create: (api, entry, extra) =>
    api.post(entry, { ...api.formWithLists(entry, api.initial(entry)), ...extra }),
  update: (api, entry, attributes) => api.put(entry, api.formWithLists(entry, attributes)),
  delete: PLAIN_WRITES.delete,
};

/** MAAS's replies give a key no id. Its path is made of its system and release. */
export const licenseKey: Adapter<'licenseKey'> = {
  ...PLAIN_WRITES,
  lists: listAt('licenseKeys', 'licenseKey', true),
  read(snapshot, builder) {
    for (const raw of sortedBy(
      snapshot.licenseKeys,
      ({ osystem, distro_series }) => `${osystem}/${distro_series}`,
    )) {
      const { osystem: os, distro_series: release } = raw;
      const values = { licenseKey: builder.secret(`license_key_${os}_${release}`, raw.license_key) };
      builder.add('licenseKey', { id: `${os}/${release}`, name: release, raw, values });
    }
  },
  path: (_, { attrs }) => `license-key/${encodeURIComponent(attrs.os)}/${encodeURIComponent(attrs.release)}`,
  idIn: (_, { attrs }) => `${attrs.os}/${attrs.release}`,
};
