// What machines, virtual machines and devices share.
import { parseIp, SpanIndex } from '../../model/address';
import { powerParameterOf } from '../../model/diff';
import { valueOf, type Entry } from '../../model/entry';
import { POWER_DRIVERS, powerParameters, type PowerSettings } from '../../model/power';
import { byId, sortedBy, type Builder, type Found } from '../builder';
import type { Form } from '../client';
import type { MaasSnapshot, RawLink, RawMachine, RawNode } from '../replies';
import type { WriteContext } from '../write-context';

export const bySystemId = <T extends RawNode>(nodes: readonly T[]): T[] =>
  sortedBy(nodes, ({ system_id }) => system_id);

export const systemIdIn = (reply: unknown): string | undefined => (reply as RawNode | undefined)?.system_id;

/** The physical machines that are in the estate, each with its key. */
export function machinesIn(snapshot: MaasSnapshot, builder: Builder): [RawMachine, string][] {
  return bySystemId(snapshot.machines).flatMap((raw) => {
    const key = builder.find('machine', raw.system_id);
    return key === undefined ? [] : [[raw, key]];
  });
}

export function linksOf(node: RawNode): RawLink[] {
  return byId(node.interface_set).flatMap(({ links }) => byId(links));
}

/** Every address that a node has, leases included. */
export function addressesOf(node: RawNode): string[] {
  return [
    ...new Set([...(node.ip_addresses ?? []), ...linksOf(node).flatMap((link) => link.ip_address || [])]),
  ];
}

export function fixedAddresses(links: readonly RawLink[]): string[] {
  return links.flatMap(({ mode, ip_address }) => (mode !== 'dhcp' && ip_address) || []);
}

/** Finds a machine's main address: that of its boot NIC, else the first, IPv4 before IPv6. */
function mainAddressFinder(snapshot: MaasSnapshot): (machine: RawMachine) => string | undefined {
  const dynamic = new SpanIndex(
    snapshot.ranges.flatMap((owner) => {
      const [first, last] = [parseIp(owner.start_ip), parseIp(owner.end_ip)];
      return owner.type === 'dynamic' && first && last ? [{ first, last, owner }] : [];
    }),
  );
  return (machine) => {
    const addresses = fixedAddresses([...byId(machine.boot_interface?.links), ...linksOf(machine)]);
    return sortedBy(addresses, (text) => (text.includes(':') ? '6' : '4')).find((text) => {
      const ip = parseIp(text);
      return ip && !dynamic.find(ip);
    });
  };
}

/** Reads what physical and virtual machines share. */
export function hostReader(snapshot: MaasSnapshot): (raw: RawMachine) => Found {
  const automatic = new Set(snapshot.tags.filter((tag) => tag.definition).map((tag) => tag.name));
  const mainAddress = mainAddressFinder(snapshot);
  return (raw) => ({
    id: raw.system_id,
    name: raw.hostname,
    raw,
    references: { tags: raw.tag_names?.filter((name) => !automatic.has(name)) },
    values: {
      mac: raw.boot_interface?.mac_address,
      ip: mainAddress(raw),
      os: raw.osystem && raw.distro_series ? `${raw.osystem}/${raw.distro_series}` : undefined,
    },
  });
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

/** Updates a physical or virtual machine. MAAS refuses to change a locked one, so locking comes last. */
export async function updateHost(
  api: WriteContext,
  host: Entry<'machine' | 'vm'>,
  attributes: readonly string[],
): Promise<void> {
  const { client } = api;
  const { id, attrs: now } = api.live(host.kind, host.key);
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
  // `update_nodes` leaves the tag's other members alone.
  const changeMembers = (tag: string, members: Form): Promise<unknown> =>
    client.send('POST', `${api.path(api.live('tag', tag))}?op=update_nodes`, members);

  if (lock === false) await client.send('POST', `${path}?op=unlock`);
  if (Object.keys(form).length > 0) await client.send('PUT', path, form);
  if (attributes.includes('tags')) {
    const [wanted = [], held = []] = [host.attrs.tags, now.tags];
    for (const tag of wanted) if (!held.includes(tag)) await changeMembers(tag, { add: id });
    for (const tag of held) if (!wanted.includes(tag)) await changeMembers(tag, { remove: id });
  }
  if (lock === true) await client.send('POST', `${path}?op=lock`);
}
