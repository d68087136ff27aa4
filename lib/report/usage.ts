import type { MaasSnapshot } from '../maas';
import { addressesOf } from '../maas';
import { parseIp, parseNetwork, SpanIndex, type Ip, type Network } from '../model/address';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';

export const USES = ['assigned', 'dynamic', 'reserved', 'free'] as const;

/** The host addresses of a subnet. Each is counted under one use, so the uses add up to `total`. */
export type Usage = Readonly<Record<(typeof USES)[number] | 'total', bigint>>;

/** The host in a BMC's address, which may be bare or a URL. */
function hostOf(address: unknown): string {
  const text = String(address);
  const url = text.includes('://') ? text : `bmc://${text}`;
  return parseIp(text) || !URL.canParse(url) ? text : new URL(url).hostname.replace(/^\[|\]$/g, '');
}

/** Every address that something is known to have. Some are names, or repeated. */
export function addressesInUse(snapshot: MaasSnapshot, live: Estate): string[] {
  return [
    ...[...snapshot.machines, ...snapshot.devices, ...snapshot.racks].flatMap(addressesOf),
    ...Object.values(snapshot.power).map((parameters) => hostOf(parameters?.power_address)),
    ...snapshot.dnsResources.flatMap(({ ip_addresses = [] }) => ip_addresses.flatMap(({ ip }) => ip ?? [])),
    ...live.all('subnet').flatMap(({ attrs }) => [attrs.gatewayIp ?? [], attrs.dnsServers ?? []].flat()),
    ...live.all('staticRoute').map(({ attrs }) => attrs.gatewayIp),
    ...live.all('reservedIp').map(({ attrs }) => attrs.ip),
  ];
}

function usageOf(network: Network, ranges: readonly Entry<'ipRange'>[], taken: readonly Ip[]): Usage {
  const { firstHost, lastHost } = network;
  const spans = ranges.flatMap(({ attrs }) => {
    const [first, last] = [parseIp(attrs.start), parseIp(attrs.end)];
    return first && last ? [{ first, last, owner: attrs.type }] : [];
  });
  const sizes = { dynamic: 0n, reserved: 0n };
  for (const { first, last, owner } of spans) {
    const from = first.value < firstHost.value ? firstHost : first;
    const to = last.value > lastHost.value ? lastHost : last;
    sizes[owner] += to.value - from.value + 1n;
  }
  const index = new SpanIndex(spans);
  for (const ip of taken) {
    const range = index.find(ip);
    if (range) sizes[range.owner]--;
  }
  const [total, assigned] = [lastHost.value - firstHost.value + 1n, BigInt(taken.length)];
  return { total, assigned, ...sizes, free: total - assigned - sizes.dynamic - sizes.reserved };
}

/** By subnet key. The estate has passed its checks, so no two subnets or ranges overlap. */
export function usages(live: Estate, addresses: readonly string[]): Map<string, Usage> {
  const subnets = live.all('subnet').flatMap(({ key, attrs }) => {
    const network = parseNetwork(attrs.cidr);
    return network ? [{ key, network, taken: new Map<bigint, Ip>() }] : [];
  });
  const index = new SpanIndex(
    subnets.map((owner) => ({ first: owner.network.firstHost, last: owner.network.lastHost, owner })),
  );
  for (const ip of addresses.map(parseIp)) if (ip) index.find(ip)?.owner.taken.set(ip.value, ip);
  return new Map(
    subnets.map(({ key, network, taken }) => [
      key,
      usageOf(network, live.children('ipRange', key), [...taken.values()]),
    ]),
  );
}
