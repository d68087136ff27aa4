// What machines, virtual machines and devices share.
import { parseIp, SpanIndex } from '../../model/address';
import type { Nic } from '../../model/kinds/nodes';
import { byId, sortedBy, type Builder, type Found } from '../builder';
import type { MaasSnapshot, RawLink, RawMachine, RawNode } from '../replies';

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

/** The NICs of a node that is no physical machine. */
export function nicsOf(node: RawNode): Nic[] {
  return byId(node.interface_set).map(({ name, mac_address, links = [] }) => {
    const ips = fixedAddresses(links);
    return {
      name,
      ...(mac_address && { mac: mac_address }),
      ...(ips.length > 0 && { ips }),
    };
  });
}

export function annotationsOf({ system_id, workload_annotations = {} }: RawNode, builder: Builder): object {
  return Object.fromEntries(
    sortedBy(Object.entries(workload_annotations), ([name]) => name).map(([name, text]) => [
      name,
      builder.hidden(`annotation_${system_id}_${name}`, text),
    ]),
  );
}

/** Finds the tags of a node that MAAS did not choose by itself. */
export function manualTagFinder(snapshot: MaasSnapshot): (node: RawNode) => string[] | undefined {
  const automatic = new Set(snapshot.tags.filter((tag) => tag.definition).map((tag) => tag.name));
  return ({ tag_names }) => tag_names?.filter((name) => !automatic.has(name));
}

/** Reads what physical and virtual machines share. */
export function hostReader(snapshot: MaasSnapshot, builder: Builder): (raw: RawMachine) => Found {
  const manualTags = manualTagFinder(snapshot);
  const mainAddress = mainAddressFinder(snapshot);
  return (raw) => ({
    id: raw.system_id,
    name: raw.hostname,
    raw,
    references: { tags: manualTags(raw) },
    values: {
      mac: raw.boot_interface?.mac_address,
      ip: mainAddress(raw),
      annotations: annotationsOf(raw, builder),
      os: raw.osystem && raw.distro_series ? `${raw.osystem}/${raw.distro_series}` : undefined,
    },
  });
}
