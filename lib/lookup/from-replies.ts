// What MAAS's replies show and an estate leaves out: leases, neighbours, and objects that no project can hold.
import type { MaasSnapshot, RawInterface, RawNode } from '../maas';
import { parseIp } from '../model/address';
import { attrsOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { isSecretParameter } from '../model/power';
import type { AddressReplies, RawAllocation } from './address-replies';
import { addressesIn, holderOf, interfaceUse } from './from-estate';
import { UNSPECIFIC, type Holder, type Holding } from './holdings';

const ALLOCATION = { userReserved: 4, lease: 6 };

type Nic = RawInterface & { readonly discovered?: readonly { readonly ip_address?: string | null }[] | null };

class Collector {
  readonly holdings: Holding[] = [];
  private readonly nodes = new Map<string, Holder>();
  private readonly values = new Set<string>();

  constructor(live: Estate, known: readonly Holding[]) {
    const isNode = (entry: Entry): boolean => attrsOf(entry).hostname !== undefined;
    for (const entry of live.entries().filter(isNode)) this.nodes.set(entry.id ?? '', holderOf(live, entry));
    for (const { value } of known) this.values.add(value);
  }

  isHeld(value: string): boolean {
    return this.values.has(value);
  }

  node(kind: string, { system_id: id, hostname }: Pick<RawNode, 'system_id' | 'hostname'>): Holder {
    const holder = this.nodes.get(id) ?? { kind, key: id, name: hostname, id, isNode: true };
    this.nodes.set(id, holder);
    return holder;
  }

  add(
    holder: Holder,
    type: Holding['type'],
    value: string | null | undefined,
    use: string,
    part?: string,
  ): void {
    if (!value) return;
    this.values.add(value);
    this.holdings.push({ type, value, holder, use, part, origins: [] });
  }

  addAddresses(holder: Holder, text: unknown, use: string, part?: string): void {
    if (typeof text !== 'string') return;
    for (const { type, value } of addressesIn(text)) this.add(holder, type, value, use, part);
  }
}

function addNode(found: Collector, kind: string, raw: RawNode): Holder {
  const holder = found.node(kind, raw);
  found.add(holder, 'name', raw.hostname, 'hostname');
  found.add(holder, 'name', raw.domain && `${raw.hostname}.${raw.domain.name}`, 'DNS name');
  found.add(holder, 'id', raw.system_id, 'system id');
  for (const { name, type, mac_address: mac, links = [], discovered } of (raw.interface_set ?? []) as Nic[]) {
    found.addAddresses(holder, mac, interfaceUse(type), name);
    for (const { mode, ip_address: ip } of links) {
      found.addAddresses(holder, ip, mode === 'dhcp' ? 'lease on' : interfaceUse(type), name);
    }
    for (const { ip_address: ip } of discovered ?? []) found.addAddresses(holder, ip, 'lease on', name);
  }
  for (const ip of raw.ip_addresses ?? []) found.addAddresses(holder, ip, UNSPECIFIC.ip);
  return holder;
}

function addAllocation(
  found: Collector,
  { ip, alloc_type: type, user, node_summary: node }: RawAllocation,
): void {
  const value = parseIp(ip)?.text ?? ip;
  if (found.isHeld(value)) return;
  if (node)
    return found.add(found.node('node', node), 'ip', value, node.via ? 'NIC' : UNSPECIFIC.ip, node.via);
  const use =
    type === ALLOCATION.userReserved
      ? `reserved by ${user ?? 'a user'}`
      : type === ALLOCATION.lease
        ? 'lease'
        : 'allocated by MAAS';
  found.add({ kind: 'address', key: value, name: value }, 'ip', value, use);
}

/** `known` is what `live` holds. */
export function holdingsInReplies(
  live: Estate,
  known: readonly Holding[],
  snapshot: MaasSnapshot,
  { allocations, neighbours }: AddressReplies,
): Holding[] {
  const found = new Collector(live, known);
  for (const raw of snapshot.machines) {
    const holder = addNode(found, 'machine', raw);
    // A URL with a token in it is a secret to the estate, but its host is an address like any other.
    for (const [name, value] of Object.entries(snapshot.power[raw.system_id] ?? {})) {
      if (!isSecretParameter(name)) found.addAddresses(holder, value, 'BMC');
    }
    for (const disk of raw.physicalblockdevice_set ?? []) {
      found.add(holder, 'serial', (disk as { serial?: string }).serial, 'disk', disk.name);
    }
  }
  for (const raw of snapshot.devices) addNode(found, 'device', raw);
  for (const raw of snapshot.racks) addNode(found, 'rack', raw);
  for (const raw of snapshot.regions) addNode(found, 'region', raw);
  for (const { fqdn, ip_addresses: addresses = [] } of snapshot.dnsResources) {
    const holder = { kind: 'dnsRecord', key: fqdn, name: fqdn };
    if (!found.isHeld(fqdn)) found.add(holder, 'name', fqdn, 'DNS name');
    for (const { ip } of addresses) if (ip && !found.isHeld(ip)) found.addAddresses(holder, ip, 'its data');
  }
  for (const { ip } of snapshot.reservedIps) {
    if (!found.isHeld(ip))
      found.addAddresses({ kind: 'reservedIp', key: ip, name: ip }, ip, 'DHCP reservation');
  }
  for (const allocation of allocations) addAllocation(found, allocation);
  // Racks see MAAS's own hosts too. A stranger is one with an address or a MAC that nothing else holds.
  const strangers = neighbours.filter(({ ip, mac_address: mac }) =>
    [ip, mac].some((one) => one && !found.isHeld(one)),
  );
  for (const { ip, mac_address: mac, hostname } of strangers) {
    const holder = { kind: 'neighbour', key: String(mac ?? ip), name: String(hostname || (mac ?? ip)) };
    for (const one of [ip, mac]) found.addAddresses(holder, one, 'seen on the network');
  }
  return found.holdings;
}
