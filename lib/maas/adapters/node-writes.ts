// The writes that machines, virtual machines and devices share.
import { isDeepStrictEqual } from 'node:util';
import { powerParameterOf } from '../../model/diff';
import { valueOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { POWER_DRIVERS, powerParameters, type PowerSettings } from '../../model/power';
import { UserError } from '../../model/problem';
import type { Form } from '../client';
import type { RawMachine, RawNode } from '../replies';
import type { WriteContext } from '../write-context';

type Node = Entry<'machine' | 'vm' | 'device'>;

/** `update_nodes` leaves the tag's other members alone. */
export async function writeTags(api: WriteContext, node: Node): Promise<void> {
  const { id, attrs: now } = api.live(node.kind, node.key);
  const change = (tag: string, members: Form): Promise<unknown> =>
    api.client.send('POST', `${api.path(api.live('tag', tag))}?op=update_nodes`, members);
  const [wanted = [], held = []] = [node.attrs.tags, now.tags];
  for (const tag of wanted) if (!held.includes(tag)) await change(tag, { add: id });
  for (const tag of held) if (!wanted.includes(tag)) await change(tag, { remove: id });
}

/** MAAS keeps the annotations that a request leaves out, and removes those that it sends empty. */
export async function writeAnnotations(api: WriteContext, node: Node): Promise<void> {
  const { workload_annotations: held = {} } = await api.get<RawNode>(node);
  const form = Object.fromEntries([
    ...Object.keys(held).map((name) => [name, '']),
    ...Object.entries(node.attrs.annotations ?? {}).map(([name, value]) => [name, api.reveal(node, value)]),
  ]) as Form;
  if (Object.keys(form).length > 0)
    await api.client.send('POST', `${api.pathByKey(node)}?op=set_workload_annotations`, form);
}

/** MAAS cannot edit one, so a changed one is unmounted and mounted again. */
async function writeSpecialFilesystems(api: WriteContext, machine: Entry<'machine'>): Promise<void> {
  const { special_filesystems = [] } = await api.get<RawMachine>(machine);
  const held = special_filesystems.map(({ fstype, mount_point, mount_options }) => ({
    fstype,
    mount_point: mount_point ?? '',
    mount_options: mount_options ?? '',
  }));
  const wanted = (machine.attrs.specialFilesystems ?? []).map(
    ({ fsType, mountPoint, mountOptions = '' }) => ({
      fstype: fsType,
      mount_point: mountPoint,
      mount_options: mountOptions,
    }),
  );
  const lacking = (all: Form[], others: Form[]): Form[] =>
    all.filter((one) => !others.some((other) => isDeepStrictEqual(one, other)));
  const path = api.pathByKey(machine);
  for (const { mount_point } of lacking(held, wanted))
    await api.client.send('POST', `${path}?op=unmount_special`, { mount_point });
  for (const form of lacking(wanted, held)) await api.client.send('POST', `${path}?op=mount_special`, form);
}

/** The form for a machine's power settings, or only for the parameters named. MAAS keeps those left out. */
function powerForm(api: WriteContext, entry: Entry, only?: readonly string[]): Form {
  const power = valueOf(entry, 'power') as PowerSettings;
  const parameters = powerParameters(power);
  const defaults = POWER_DRIVERS.get(power.type)?.defaults ?? {};
  const fields = (only ?? Object.keys(parameters)).map((name) => [
    `power_parameters_${name}`,
    api.reveal(entry, parameters[name] ?? defaults[name] ?? ''),
  ]);
  return { power_type: power.type, ...Object.fromEntries(fields) };
}

/** MAAS ignores the fields of a later version, and its reply lacks them. */
function refuseIgnored(host: Entry, attributes: readonly string[], reply: object): void {
  const { kind, key } = host;
  const ignored = attributes.filter((name) => {
    const { api, recordedSince } = KINDS[kind].fields[name] ?? {};
    return recordedSince !== undefined && api !== undefined && !(api in reply) && valueOf(host, name);
  });
  if (ignored.length === 0) return;
  const message = `this version of MAAS has no ${ignored.join(' and no ')}`;
  throw new UserError({ kind, key, message, remedy: 'take that out of the code, or upgrade MAAS' });
}

/** Updates a physical or virtual machine. MAAS refuses to change a locked one, so locking comes last. */
export async function updateHost(
  api: WriteContext,
  host: Entry<'machine' | 'vm'>,
  attributes: readonly string[],
): Promise<void> {
  const { client } = api;
  const { id } = api.live(host.kind, host.key);
  const path = `machines/${id}/`;
  const lock = attributes.includes('locked') ? valueOf(host, 'locked') : undefined;
  const power = attributes.filter((name) => /^power\b/.test(name));
  const isWhole = power.includes('power') || power.includes('power.type');
  const form = {
    ...api.form(
      host,
      attributes.filter((name) => name !== 'locked'),
    ),
    ...(power.length > 0 && powerForm(api, host, isWhole ? undefined : power.map(powerParameterOf))),
  };

  if (lock === false) await client.send('POST', `${path}?op=unlock`);
  if (Object.keys(form).length > 0) refuseIgnored(host, attributes, await client.send('PUT', path, form));
  if (attributes.includes('tags')) await writeTags(api, host);
  if (attributes.includes('annotations')) await writeAnnotations(api, host);
  if (host.kind === 'machine' && attributes.includes('specialFilesystems'))
    await writeSpecialFilesystems(api, host);
  if (lock === true) await client.send('POST', `${path}?op=lock`);
}
