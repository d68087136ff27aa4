import type { RawMachine } from '../../maas';
import { valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { holdsAddress, linksOfHost } from '../../model/host-address';
import type { HostInterface, HostLink } from '../../model/host-layout';
import type { Attrs } from '../../model/kinds';
import type { LayoutInterface } from '../../model/kinds/layout';
import { Misfit, pickNics } from './pick';

/** The code and MAAS, under the code's keys. */
export interface Estates {
  readonly expected: Estate;
  readonly live: Estate;
}

const staticLinksOf = (estate: Estate, key: string): Entry<'link'>[] =>
  linksOfHost(estate, key).filter(({ attrs }) => attrs.mode === 'static' && attrs.ip !== undefined);

/**
 * Gives links their addresses. In each subnet the first link gets the host's `ip`, and the others those that the
 * host has had there. An automatic link that gets one becomes static, and a static one without takes the next free.
 */
function addresser({ expected, live }: Estates, machine: Entry<'machine'>): (link: HostLink) => HostLink {
  const { ip } = machine.attrs;
  const free = new Map<string, string[]>();
  const held = staticLinksOf(live, machine.key);
  const addressesIn = (subnet: string): string[] => {
    const [recorded, now] = [staticLinksOf(expected, machine.key), held].map((links) =>
      links.flatMap(({ attrs }) => (attrs.subnet === subnet ? (attrs.ip ?? []) : [])),
    );
    const own = holdsAddress(expected.get('subnet', subnet), ip) ? [ip ?? ''] : [];
    return [...new Set([...own, ...recorded, ...now])];
  };
  // MAAS gave a running host this address by itself, and the record has it as the host's `ip`.
  const isAutomatic = (address: string): boolean =>
    linksOfHost(live, machine.key).some(
      ({ attrs }) => attrs.ip === address && (attrs.mode ?? 'auto') === 'auto',
    );
  return (link) => {
    const { subnet, mode = 'auto' } = link;
    if (mode !== 'static' && mode !== 'auto') return link;
    if (!free.has(subnet)) free.set(subnet, addressesIn(subnet));
    const address = free.get(subnet)?.shift();
    if (address === undefined || (mode === 'auto' && isAutomatic(address))) return link;
    return { ...link, mode: 'static', ip: address };
  };
}

/** A layout's interfaces on one host's NICs. Throws a `Misfit`. */
export function interfacesFor(
  estates: Estates,
  machine: Entry<'machine'>,
  raw: RawMachine,
  { interfaces }: Attrs<'layout'>,
): HostInterface[] | undefined {
  if (!interfaces) return undefined;
  const parentKeys = Object.values(interfaces).flatMap(({ parents = [] }) => parents);
  // A parent that the layout does not describe is the NIC of that name.
  const all: Record<string, LayoutInterface> = { ...interfaces };
  for (const key of parentKeys) all[key] ??= {};
  const physical = Object.entries(all).filter(([, { type = 'physical' }]) => type === 'physical');
  const picked = pickNics(raw, Object.fromEntries(physical));
  const nameOf = (key: string): string => {
    const [parent] = all[key].parents ?? [];
    const follows = all[key].type === 'vlan' && key.startsWith(`${parent}.`);
    return picked.get(key)?.name ?? (follows ? nameOf(parent) + key.slice(parent.length) : key);
  };
  const vlanOf = (subnet = ''): string | undefined => {
    const found = estates.live.get('subnet', subnet) ?? estates.expected.get('subnet', subnet);
    return found && ((valueOf(found, 'vlan') as string | null) ?? undefined);
  };

  const addressed = addresser(estates, machine);
  const links = new Map<string, HostLink[]>();
  const pairs = Object.entries(all).flatMap(([key, nic]) =>
    Object.entries(nic.links ?? {}).map(([subnet, link]) => [key, { ...link, subnet }] as const),
  );
  const isStatic = ([, { mode }]: (typeof pairs)[number]): number => Number(mode === 'static');
  for (const [key, link] of pairs.toSorted((a, b) => isStatic(b) - isStatic(a)))
    links.set(key, [...(links.get(key) ?? []), addressed(link)]);

  return Object.entries(all).map(([key, { match: _rule, ...nic }]): HostInterface => {
    const name = nameOf(key);
    const isTaken = raw.interface_set?.some((other) => other.type === 'physical' && other.name === name);
    if (!picked.has(key) && isTaken) throw new Misfit(`it has a physical NIC called ${name}`);
    return {
      ...nic,
      name,
      parents: nic.parents?.map(nameOf),
      vlan: nic.vlan ?? vlanOf(Object.keys(nic.links ?? {})[0]),
      links: links.get(key) ?? [],
    };
  });
}
