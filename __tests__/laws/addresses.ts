/** The laws use only the networks that are set aside for documentation, at fixed places in each. */
import ipaddr from 'ipaddr.js';

/** Where hosts have their links. The laws never move or shrink these. */
export const HOST_SUBNETS = {
  'law-hosts': { cidr: '192.0.2.0/26', vid: 0 },
  'law-storage': { cidr: '192.0.2.64/26', vid: 0 },
  'law-tagged': { cidr: '192.0.2.128/26', vid: 14 },
};
export const HOST_FABRIC = 'law-core';

const blocks = (prefix: string, count: number) => upTo(0, count - 1).map((n) => `${prefix}.${n * 32}/27`);
export const IPV4_NETWORKS = [...blocks('198.51.100', 8), ...blocks('203.0.113', 7)];
/** For name servers, BMCs and the like. No subnet of the laws holds it. */
export const ELSEWHERE = '203.0.113.224/27';

export const GATEWAYS = [1, 2, 3];
/** A range starts at one of these or the next, and ends two or three after it. */
export const RANGES = [4, 8, 12];
export const SINGLES = upTo(16, 30);
export const STATIC_LINKS = upTo(32, 62);

function upTo(first: number, last: number) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/**
 * In IPv6 the places are 256 addresses apart, which is the least that a dynamic range may hold. They lie past the
 * first 2^32, in which MAAS takes no range.
 */
export function addressAt(cidr: string, place: number) {
  const [network] = ipaddr.parseCIDR(cidr);
  const bytes = network.toByteArray();
  bytes[network.kind() === 'ipv4' ? 3 : 14] += place;
  if (network.kind() === 'ipv6') bytes[11] = 1;
  return ipaddr.fromByteArray(bytes).toString();
}

export function holds(cidr: string, address: string) {
  const network = ipaddr.parseCIDR(cidr);
  if (!/[.:]/.test(address) || !ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  return parsed.kind() === network[0].kind() && parsed.match(network);
}
