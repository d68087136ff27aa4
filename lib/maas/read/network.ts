import { ADDRESS_RECORD } from '../../model/kinds/dns';
import type { RawSubnet } from '../replies';
import type { MaasSnapshot } from '../snapshot';
import { byId, type Builder } from './builder';

/** The `alloc_type` of an address that MAAS saw in a DHCP lease. */
const DISCOVERED = 6;

function readFabrics(snapshot: MaasSnapshot, builder: Builder): void {
  // Space -1 stands for "no space" in listings.
  const spaces = byId(snapshot.spaces).filter(({ id }) => id >= 0);
  const spaceKeys = new Map(
    spaces.map((raw) => [raw.name, builder.add('space', { id: raw.id, name: raw.name, raw })]),
  );
  for (const fabric of byId(snapshot.fabrics)) {
    const parent = builder.add('fabric', { id: fabric.id, name: fabric.name, raw: fabric });
    for (const raw of parent === undefined ? [] : byId(fabric.vlans)) {
      const values = { space: spaceKeys.get(raw.space ?? '') };
      builder.add('vlan', { id: raw.id, name: String(raw.vid), parent, raw, values });
    }
  }
  for (const vlan of snapshot.fabrics.flatMap(({ vlans }) => vlans)) {
    const parent = builder.key('vlan', vlan.id);
    if (parent === undefined || !(vlan.dhcp_on || vlan.relay_vlan || vlan.primary_rack)) continue;
    const values = {
      enabled: vlan.dhcp_on || Boolean(vlan.relay_vlan),
      primaryRack: builder.key('rack', vlan.primary_rack),
      secondaryRack: builder.key('rack', vlan.secondary_rack),
      relay: builder.key('vlan', vlan.relay_vlan?.id),
    };
    builder.add('dhcp', { id: vlan.id, name: 'dhcp', parent, values });
  }
}

/** MAAS names a subnet after its CIDR unless told otherwise, which makes a poor key. */
function subnetName({ name, cidr }: RawSubnet): string {
  return name && name !== cidr ? name : `net-${cidr.replace(/[^\da-f]+/gi, '-').replace(/^-/, '')}`;
}

export function readNetwork(snapshot: MaasSnapshot, builder: Builder): void {
  readFabrics(snapshot, builder);
  for (const raw of byId(snapshot.subnets)) {
    const values = { vlan: builder.key('vlan', raw.vlan.id) };
    builder.add('subnet', { id: raw.id, name: subnetName(raw), raw, values });
  }
  for (const raw of byId(snapshot.ranges)) {
    const parent = builder.key('subnet', raw.subnet.id);
    const name = raw.type === 'dynamic' ? 'dhcp' : raw.type;
    if (parent !== undefined) builder.add('ipRange', { id: raw.id, name, parent, raw });
  }
  for (const raw of byId(snapshot.reservedIps)) {
    const parent = builder.key('subnet', raw.subnet.id);
    if (parent !== undefined) builder.add('reservedIp', { id: raw.id, name: raw.ip, parent, raw });
  }
  for (const raw of byId(snapshot.routes)) {
    const [source, destination] = [raw.source, raw.destination].map(({ id }) => builder.key('subnet', id));
    const name = `${source}-to-${destination}`;
    builder.add('staticRoute', { id: raw.id, name, raw, values: { source, destination } });
  }
}

export function readDns(snapshot: MaasSnapshot, builder: Builder): void {
  const domains = new Map(
    byId(snapshot.domains).map((raw) => [
      raw.name,
      builder.add('domain', { id: raw.id, name: raw.name, raw }),
    ]),
  );
  const add = (id: number, fqdn: string, type: string, data: string, ttl: unknown): void => {
    // The innermost domain that holds the name.
    const labels = fqdn.split('.');
    const cut = labels.findIndex((_, index) => domains.has(labels.slice(index).join('.')));
    const parent = cut < 0 ? undefined : domains.get(labels.slice(cut).join('.'));
    if (parent === undefined) return builder.leaveOut('dnsRecord', fqdn, 'its domain is not known', id);
    const name = labels.slice(0, cut).join('.') || '@';
    const key = type === ADDRESS_RECORD || type === 'CNAME' ? name : `${name}-${type.toLowerCase()}`;
    builder.add('dnsRecord', { id, name: key, parent, values: { name, type, data, ttl } });
  };
  for (const { id, fqdn, address_ttl, ip_addresses = [] } of byId(snapshot.dnsResources)) {
    const addresses = ip_addresses.flatMap(({ ip }) => ip || []);
    if (addresses.length === 0) continue;
    if (ip_addresses.every(({ alloc_type }) => alloc_type === DISCOVERED)) {
      builder.leaveOut('dnsRecord', fqdn, 'MAAS made it for a DHCP lease');
    } else add(id, fqdn, ADDRESS_RECORD, addresses.join(' '), address_ttl);
  }
  for (const { id, fqdn, rrtype, rrdata, ttl } of byId(snapshot.dnsRecords))
    add(id, fqdn, rrtype, rrdata, ttl);
}

export function readSnippets(snapshot: MaasSnapshot, builder: Builder): void {
  for (const raw of byId(snapshot.snippets)) {
    const { id, name } = raw;
    const values = {
      subnet: builder.key('subnet', raw.subnet?.id),
      machine: builder.key('machine', raw.node?.system_id),
    };
    // Recorded without its owner, it would come back as a snippet for all of MAAS.
    if ((raw.node && !values.machine) || (raw.subnet && !values.subnet)) {
      builder.leaveOut('dhcpSnippet', name, 'it is for a controller, a device or a VM', id);
    } else builder.add('dhcpSnippet', { id, name, raw, values });
  }
}
