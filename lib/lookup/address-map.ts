// What each address of a subnet is used for. It works on runs of addresses, so an IPv6 /64 costs no more than a /24.
import { compareIps, ipFromValue, lastKeptByMaas, SpanIndex, type Ip } from '../model/address';
import type { Holding } from './holdings';
import type { Range, Subnet } from './subnets';

export const USES = ['assigned', 'dynamic', 'reserved', 'unmanaged', 'free'] as const;
export type Use = (typeof USES)[number];

export interface HeldAddress {
  readonly ip: Ip;
  readonly holdings: readonly Holding[];
}

/** A run of addresses with one use. An assigned address is a run of its own. */
export interface Segment {
  readonly first: Ip;
  readonly last: Ip;
  readonly size: bigint;
  readonly use: Use;
  readonly range?: Range;
  readonly holdings: readonly Holding[];
}

/** The host addresses of a subnet. Each is counted under one use, so the uses add up to `total`. */
export type Usage = Readonly<Record<Use | 'total', bigint>>;

function keptByMaas({ network }: Subnet): Range[] {
  const last = lastKeptByMaas(network);
  if (!last) return [];
  return [{ type: 'reserved', first: network.firstHost, last, comment: 'MAAS keeps the start of every /64' }];
}

/**
 * | The address is in           | Managed subnet | Unmanaged subnet |
 * | --------------------------- | -------------- | ---------------- |
 * | a dynamic range             | dynamic        | dynamic          |
 * | what MAAS keeps             | reserved       | reserved         |
 * | a reserved range            | reserved       | free             |
 * | one that is not applied yet | reserved       | unmanaged        |
 * | no range                    | free           | unmanaged        |
 */
function layersOf(subnet: Subnet, inner: readonly Subnet[]): { use: Use; ranges: Range[] }[] {
  const ofType = (type: Range['type']): Range[] => subnet.ranges.filter((range) => range.type === type);
  const nested = inner.map(({ network: { first, last, text } }): Range => {
    return { type: 'reserved', first, last, comment: `subnet ${text}` };
  });
  const kept = { use: 'reserved' as const, ranges: [...keptByMaas(subnet), ...nested] };
  const dynamic = { use: 'dynamic' as const, ranges: ofType('dynamic') };
  return subnet.managed
    ? [dynamic, { use: 'reserved', ranges: ofType('reserved') }, kept]
    : [
        dynamic,
        kept,
        { use: 'free', ranges: ofType('reserved').filter(({ onlyInProject }) => !onlyInProject) },
      ];
}

/** Every host address of the subnet, in order. `inner` are the subnets that nest in it. */
export function segmentsOf(
  subnet: Subnet,
  held: readonly HeldAddress[],
  inner: readonly Subnet[] = [],
): Segment[] {
  const { firstHost, lastHost } = subnet.network;
  const layers = layersOf(subnet, inner);
  const indexes = layers.map(({ ranges }) => new SpanIndex(ranges.map((owner) => ({ ...owner, owner }))));
  const holders = new Map(held.map(({ ip, holdings }) => [ip.value, holdings]));
  const edges = [
    firstHost.value,
    lastHost.value + 1n,
    ...held.flatMap(({ ip }) => [ip.value, ip.value + 1n]),
    ...layers.flatMap(({ ranges }) => ranges.flatMap(({ first, last }) => [first.value, last.value + 1n])),
  ];
  const cuts = [...new Set(edges)]
    .filter((value) => value >= firstHost.value && value <= lastHost.value + 1n)
    .sort((a, b) => (a < b ? -1 : 1));
  return cuts.slice(0, -1).map((start, at) => {
    const size = cuts[at + 1] - start;
    const first = ipFromValue(firstHost.family, start);
    const last = size === 1n ? first : ipFromValue(first.family, start + size - 1n);
    const layer = indexes.findIndex((index) => index.find(first));
    const holdings = holders.get(start);
    const use = holdings ? 'assigned' : (layers[layer]?.use ?? (subnet.managed ? 'free' : 'unmanaged'));
    return { first, last, size, use, range: indexes[layer]?.find(first)?.owner, holdings: holdings ?? [] };
  });
}

export function usageOf(segments: readonly Segment[]): Usage {
  const usage = { total: 0n, assigned: 0n, dynamic: 0n, reserved: 0n, unmanaged: 0n, free: 0n };
  for (const { use, size } of segments) {
    usage[use] += size;
    usage.total += size;
  }
  return usage;
}

/** The lowest free addresses: `count` of them, or all that there are. */
export function firstFree(segments: readonly Segment[], count: number): string[] {
  const found: string[] = [];
  for (const { first, last } of segments.filter(({ use }) => use === 'free')) {
    for (let value = first.value; value <= last.value && found.length < count; value++) {
      found.push(ipFromValue(first.family, value).text);
    }
  }
  return found;
}

/** The part of a sorted list that lies from `first` to `last`. */
export function between<T>(sorted: readonly T[], ipOf: (item: T) => Ip, first: Ip, last: Ip): T[] {
  const countWhile = (holds: (ip: Ip) => boolean): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(ipOf(sorted[middle]))) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return sorted.slice(
    countWhile((ip) => compareIps(ip, first) < 0),
    countWhile((ip) => compareIps(ip, last) <= 0),
  );
}
