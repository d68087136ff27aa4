import { parseIp, SpanIndex } from '../../model/address';
import { isSecretParameter, powerSettings, type PowerSettings, type PowerValue } from '../../model/power';
import type { Named, RawLink, RawMachine, RawNode } from '../replies';
import type { MaasSnapshot } from '../snapshot';
import { byId, sortedBy, type Builder } from './builder';
import { readInterfaces, readStorage } from './hardware';

type Placed = { readonly [K in 'pool' | 'zone' | 'domain']?: Named | null };

function placement(raw: Placed, builder: Builder, ...kinds: (keyof Placed)[]): Record<string, unknown> {
  return Object.fromEntries(kinds.map((kind) => [kind, builder.key(kind, raw[kind]?.id)]));
}

function powerOf(snapshot: MaasSnapshot, machine: RawMachine, builder: Builder): PowerSettings {
  const parameters: Record<string, PowerValue> = {};
  for (const [name, held] of Object.entries(snapshot.power[machine.system_id] ?? {})) {
    const variable = `${name}_${machine.system_id}`;
    const text = typeof held === 'object' && held !== null ? JSON.stringify(held) : String(held ?? '');
    if (isSecretParameter(name)) parameters[name] = builder.secret(variable, text) ?? '';
    else parameters[name] = Array.isArray(held) ? held.map(String) : (builder.hidden(variable, text) ?? '');
  }
  // The provider has no way to say "no power type".
  return powerSettings(machine.power_type || 'manual', parameters);
}

function linksOf(node: RawNode): RawLink[] {
  return byId(node.interface_set).flatMap(({ links }) => byId(links));
}

/** Every address that a node has, leases included. */
export function addressesOf(node: RawNode): string[] {
  return [
    ...new Set([...(node.ip_addresses ?? []), ...linksOf(node).flatMap((link) => link.ip_address || [])]),
  ];
}

function fixedAddresses(links: readonly RawLink[]): string[] {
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

function readVmHosts(snapshot: MaasSnapshot, builder: Builder): void {
  for (const raw of byId(snapshot.vmHosts)) {
    const given = snapshot.vmHostParameters.get(String(raw.id)) ?? {};
    const variable = (name: string): string => `vm_host_${raw.id}_${name}`;
    const machine = builder.key('machine', raw.host?.system_id);
    const values = {
      ...placement(raw, builder, 'pool', 'zone'),
      machine,
      address: builder.hidden(variable('address'), String(given.power_address ?? '')) || undefined,
      user: given.power_user || undefined,
      project: given.project || undefined,
      password: builder.secret(variable('password'), given.power_pass || given.password),
      certificate: builder.secret(variable('certificate'), given.certificate),
      privateKey: builder.secret(variable('key'), given.key),
    };
    // The provider would import a controller's system id, which no machine here can stand for.
    const existing = Boolean(raw.host?.system_id) && machine === undefined;
    builder.add('vmHost', { id: raw.id, name: raw.name, raw, values, existing });
  }
}

export function readNodes(snapshot: MaasSnapshot, builder: Builder): void {
  const automatic = new Set(snapshot.tags.filter((tag) => tag.definition).map((tag) => tag.name));
  const mainAddress = mainAddressFinder(snapshot);
  const hostValues = (raw: RawMachine): Record<string, unknown> => ({
    ...placement(raw, builder, 'pool', 'zone', 'domain'),
    mac: raw.boot_interface?.mac_address,
    ip: mainAddress(raw),
    tags: raw.tag_names?.flatMap((name) => (automatic.has(name) ? [] : (builder.key('tag', name) ?? []))),
    os: raw.osystem && raw.distro_series ? `${raw.osystem}/${raw.distro_series}` : undefined,
  });

  const machines = sortedBy(snapshot.machines, ({ system_id }) => system_id);
  for (const raw of machines.filter(({ pod }) => !pod)) {
    const group = builder.key('pool', raw.pool?.id) ?? 'default';
    const values = { ...hostValues(raw), group, power: powerOf(snapshot, raw, builder) };
    const key = builder.add('machine', { id: raw.system_id, name: raw.hostname, raw, values });
    if (key === undefined) continue;
    readInterfaces(raw, key, builder);
    readStorage(snapshot, raw, key, builder);
  }
  for (const raw of sortedBy(snapshot.devices, ({ system_id }) => system_id)) {
    const macs = (raw.interface_set ?? []).flatMap((nic) => nic.mac_address || []);
    const values = { ...placement(raw, builder, 'zone', 'domain'), macs, ips: fixedAddresses(linksOf(raw)) };
    builder.add('device', {
      id: raw.system_id,
      name: raw.hostname,
      raw,
      values,
      existing: macs.length === 0,
    });
  }
  readVmHosts(snapshot, builder);
  for (const raw of machines.filter(({ pod }) => pod)) {
    const values = { ...hostValues(raw), host: builder.key('vmHost', raw.pod?.id) };
    builder.add('vm', { id: raw.system_id, name: raw.hostname, raw, values });
  }
}
