import { powerParameterOf } from '../model/diff';
import { attrsOf, nameOf, valueOf, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { UserError } from '../model/problem';
import type { Form } from './client';
import { MaasError } from './errors';
import { settingDefault } from './settings';
import type { MaasSnapshot } from './snapshot';
import { formOf, formValue, liveObject, powerForm, spell, type WriteTarget } from './write-form';

export type { WriteTarget };

/** Attributes with an `api` name that MAAS reports and takes from no form, or from no update. */
const NOT_EDITABLE: Partial<Record<KindName, readonly string[]>> = {
  machine: ['status', 'kernel', 'cores', 'memoryMiB'],
  vm: ['status', 'kernel', 'cores', 'memoryMiB'],
  interface: ['type'],
  reservedIp: ['ip', 'mac'],
  domain: ['isDefault'],
  vmHost: ['type'],
};

/** Attributes that take more than their `api` name. */
const SPECIAL: Partial<Record<KindName, readonly string[]>> = {
  machine: ['power', 'tags', 'locked'],
  vm: ['tags', 'locked'],
  dhcp: ['enabled', 'primaryRack', 'secondaryRack', 'relay'],
  dnsRecord: ['data', 'ttl'],
};

/** The API has no update for these. */
const FIXED: readonly KindName[] = ['user', 'rack', 'sshKeys'];

/** Storage and virtual machines need more than a form; racks register themselves. */
const NOT_CREATED: readonly KindName[] = [
  'rack',
  'disk',
  'raid',
  'volumeGroup',
  'logicalVolume',
  'deployment',
  'vmHost',
  'vm',
];

export function canUpdate(kind: KindName, attribute: string): boolean {
  const [name] = attribute.split('.');
  if (FIXED.includes(kind) || NOT_EDITABLE[kind]?.includes(name)) return false;
  return SPECIAL[kind]?.includes(name) || KINDS[kind].fields[name]?.api !== undefined;
}

export const canCreate = (kind: KindName): boolean => !NOT_CREATED.includes(kind);

function listPath(target: WriteTarget, { kind, parent = '' }: Entry): string {
  const { path = '', parent: outer } = KINDS[kind];
  return outer && path.includes('{parent}')
    ? path.replace('{parent}', liveObject(target, outer, parent).id)
    : path;
}

function pathOf(target: WriteTarget, entry: Entry): string {
  const found: Entry & { id: string } = liveObject(target, entry.kind, entry.key);
  const name = encodeURIComponent(nameOf(found) ?? '');
  switch (found.kind) {
    case 'pool':
      return `resourcepool/${found.id}/`;
    case 'zone':
    case 'tag':
    case 'script':
      return `${listPath(target, found)}${name}/`;
    case 'vlan':
      return `${listPath(target, found)}${found.attrs.vid}/`;
    case 'vm':
      return `machines/${found.id}/`;
    case 'dnsRecord':
      return `${found.attrs.type === ADDRESS_RECORD ? 'dnsresources' : 'dnsresourcerecords'}/${found.id}/`;
    default:
      return `${listPath(target, found)}${found.id}/`;
  }
}

/** Adds machines to a tag and removes others, by system id. The rest of its members stay. */
async function changeMembers(
  target: WriteTarget,
  tag: string,
  members: { add?: readonly string[]; remove?: readonly string[] },
): Promise<void> {
  await target.client.send(
    'POST',
    `tags/${encodeURIComponent(spell(target, 'tag', tag))}/?op=update_nodes`,
    members,
  );
}

async function writeDhcp(target: WriteTarget, dhcp: Entry<'dhcp'>): Promise<void> {
  const enabled = valueOf(dhcp, 'enabled') === true;
  const relay = enabled ? formValue(target, dhcp, 'relay') : '';
  await target.client.send('PUT', pathOf(target, liveObject(target, 'vlan', dhcp.key)), {
    dhcp_on: enabled && relay === '',
    primary_rack: formValue(target, dhcp, 'primaryRack'),
    secondary_rack: formValue(target, dhcp, 'secondaryRack'),
    relay_vlan: relay,
  });
}

async function writeSetting(target: WriteTarget, setting: Entry<'setting'>): Promise<void> {
  await target.client.send('POST', 'maas/?op=set_config', formOf(target, setting, ['name', 'value']));
}

function recordForm(target: WriteTarget, record: Entry<'dnsRecord'>, attributes: readonly string[]): Form {
  const names = record.attrs.type === ADDRESS_RECORD ? ['ip_addresses', 'address_ttl'] : ['rrdata', 'ttl'];
  return Object.fromEntries(
    ['data', 'ttl'].flatMap((name, index) =>
      attributes.includes(name) ? [[names[index], formValue(target, record, name)]] : [],
    ),
  );
}

async function updateHost(
  target: WriteTarget,
  host: Entry<'machine' | 'vm'>,
  attributes: readonly string[],
): Promise<void> {
  const { client } = target;
  const { id, attrs: now } = liveObject(target, host.kind, host.key);
  const path = `machines/${id}/`;
  const lock = attributes.includes('locked') ? valueOf(host, 'locked') : undefined;
  const power = attributes.filter((name) => /^power\b/.test(name));
  const isWhole = power.includes('power') || power.includes('power.type');
  const form = {
    ...formOf(
      target,
      host,
      attributes.filter((name) => name !== 'locked'),
    ),
    ...(power.length > 0 && powerForm(target, host, isWhole ? undefined : power.map(powerParameterOf))),
  };
  if (lock === false) await client.send('POST', `${path}?op=unlock`);
  if (Object.keys(form).length > 0) await client.send('PUT', path, form);
  if (attributes.includes('tags')) {
    const [wanted = [], held = []] = [host.attrs.tags, now.tags];
    for (const tag of wanted) if (!held.includes(tag)) await changeMembers(target, tag, { add: [id] });
    for (const tag of held) if (!wanted.includes(tag)) await changeMembers(target, tag, { remove: [id] });
  }
  if (lock === true) await client.send('POST', `${path}?op=lock`);
}

/**
 * Gives attributes of an object in MAAS the values that `entry` has, and leaves the others alone. Each must
 * pass `canUpdate`. Power settings go whole as `power`, or one by one, as in `power.address`.
 */
export async function updateObject(
  target: WriteTarget,
  entry: Entry,
  attributes: readonly string[],
): Promise<void> {
  if (entry.kind === 'machine' || entry.kind === 'vm') return updateHost(target, entry, attributes);
  if (entry.kind === 'dhcp') return writeDhcp(target, entry);
  if (entry.kind === 'setting') return writeSetting(target, entry);
  if (entry.kind === 'reservedIp' && attributes.some((name) => name !== 'comment')) {
    await deleteObject(target, liveObject(target, entry.kind, entry.key));
    return void (await createObject(target, entry));
  }
  if (entry.kind === 'device') {
    const path = pathOf(target, entry);
    const { parent } = await target.client.get<{ parent?: string | null }>(path);
    return target.client.send('PUT', path, {
      ...formOf(target, entry, attributes),
      parent: parent ?? undefined,
    });
  }
  const form =
    entry.kind === 'dnsRecord' ? recordForm(target, entry, attributes) : formOf(target, entry, attributes);
  await target.client.send('PUT', pathOf(target, entry), form);
}

/** The path and form that create an object. */
function creation(target: WriteTarget, entry: Entry): [string, Form] {
  // The API's defaults are not always the model's, so those that say something are sent too.
  const written = Object.entries(KINDS[entry.kind].fields)
    .filter(
      ([name, { ref, default: implied }]) =>
        attrsOf(entry)[name] !== undefined ||
        (!ref && String(implied ?? '') !== '' && !entry.unresolved?.includes(name)),
    )
    .map(([name]) => name);
  const form = (...without: string[]): Form =>
    formOf(
      target,
      entry,
      written.filter((name) => !without.includes(name)),
    );
  const parent = entry.parent ?? '';
  const path = listPath(target, entry);
  switch (entry.kind) {
    case 'ipRange':
    case 'reservedIp':
      return [path, { ...form(), subnet: spell(target, 'subnet', parent) }];
    case 'domain':
      return [path, { ...form('isDefault'), authoritative: formValue(target, entry, 'authoritative') }];
    case 'user':
      return [
        path,
        {
          ...form(),
          is_superuser: Number(entry.attrs.admin ?? 0),
          password: formValue(target, entry, 'password'),
        },
      ];
    case 'script':
      return [path, { ...form(), type: entry.attrs.type, script: new Blob([entry.attrs.content]) }];
    case 'device':
      return [path, { ...form(), mac_addresses: entry.attrs.macs }];
    case 'machine': {
      const own = form('status', 'kernel', 'locked');
      return [
        path,
        {
          ...own,
          ...formOf(target, entry, ['architecture']),
          mac_addresses: entry.attrs.mac,
          commission: false,
          power_type: 'manual',
        },
      ];
    }
    case 'dnsRecord': {
      const { name, type } = entry.attrs;
      const place = { name, domain: spell(target, 'domain', parent), ...recordForm(target, entry, written) };
      return type === ADDRESS_RECORD
        ? ['dnsresources/', place]
        : ['dnsresourcerecords/', { ...place, rrtype: type }];
    }
    case 'interface': {
      const { type = 'physical', parents = [] } = entry.attrs;
      const ids = parents.map((own) => spell(target, 'interface', `${parent}/${own}`));
      return [
        `${path}?op=create_${type}`,
        { ...form('type'), [type === 'bond' ? 'parents' : 'parent']: ids },
      ];
    }
    case 'link': {
      const { ip, defaultGateway, mode = 'auto' } = entry.attrs;
      return [
        `${pathOf(target, liveObject(target, 'interface', parent))}?op=link_subnet`,
        {
          mode: mode.toUpperCase(),
          subnet: formValue(target, entry, 'subnet'),
          ip_address: mode === 'static' ? ip : undefined,
          default_gateway: defaultGateway,
        },
      ];
    }
    default:
      return [path, form()];
  }
}

/**
 * Creates an object of a kind that passes `canCreate`; `extra` is added to its form. What it refers to must be
 * in `target.live`. A machine is only registered, with manual power, so that nothing can boot it.
 * It gives MAAS's reply.
 */
export async function createObject(target: WriteTarget, entry: Entry, extra: Form = {}): Promise<unknown> {
  if (entry.kind === 'dhcp') return writeDhcp(target, entry);
  if (entry.kind === 'setting') return writeSetting(target, entry);
  const [path, form] = creation(target, entry);
  const forms = entry.kind === 'sshKeys' ? (entry.attrs.keys ?? []).map((key) => ({ key })) : [form];
  let reply: unknown;
  for (const one of forms) reply = await target.client.send('POST', path, { ...one, ...extra });
  return reply;
}

/** The id of the object that `createObject` made, from its reply. */
export function idIn(kind: KindName, reply: unknown, entry: Entry): string | undefined {
  if (kind === 'tag' || kind === 'user' || kind === 'script') return nameOf(entry);
  if (kind === 'link' || kind === 'setting') return undefined;
  const { id, system_id } = (reply ?? {}) as { id?: number; system_id?: string };
  return (kind === 'machine' || kind === 'device' ? system_id : id)?.toString();
}

export const canDelete = (kind: KindName): boolean => kind !== 'rack' && kind !== 'deployment';

/** Deletes an object, given as MAAS has it. One that is gone already counts as deleted. */
export async function deleteObject(target: WriteTarget, entry: Entry): Promise<void> {
  if (entry.kind === 'dhcp') return writeDhcp(target, { ...entry, attrs: { enabled: false } });
  if (entry.kind === 'setting') {
    const { version } = await target.client.get<MaasSnapshot['version']>('version/');
    const value = settingDefault(version, entry.attrs.name);
    if (value === undefined)
      throw new UserError({
        kind: entry.kind,
        key: entry.key,
        message: 'it has no default',
        remedy: 'give it a value',
      });
    return writeSetting(target, { ...entry, attrs: { ...entry.attrs, value } });
  }
  try {
    await target.client.send('DELETE', pathOf(target, entry));
  } catch (error) {
    if (!(error instanceof MaasError && error.status === 404)) throw error;
  }
}

/** Whether the provider's update of this live object fails, so that its edits must go through the API. */
export function providerCannotUpdate(snapshot: MaasSnapshot, entry: Entry): boolean {
  return (
    entry.kind === 'device' &&
    snapshot.devices.some((raw) => raw.system_id === entry.id && Boolean(raw.parent))
  );
}
