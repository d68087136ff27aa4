import ipaddr from 'ipaddr.js';

/** The first and last address of a network or range, as positions. */
export interface Span {
  first: bigint;
  last: bigint;
}

// IPv6 sits above all of IPv4, so one comparison also tells the families apart.
const IPV6_BASE = 1n << 128n;

export const isIpv6 = (ip: string): boolean => ip.includes(':');

export function canonicalIp(text: string): string | undefined {
  const valid = ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);
  return valid ? ipaddr.parse(text).toString() : undefined;
}

export function position(ip: string): bigint {
  const bytes = Buffer.from(ipaddr.parse(ip).toByteArray());
  return BigInt(`0x${bytes.toString('hex')}`) + (isIpv6(ip) ? IPV6_BASE : 0n);
}

export function ipAt(at: bigint): string {
  const hex = (at % IPV6_BASE).toString(16).padStart(at >= IPV6_BASE ? 32 : 8, '0');
  return ipaddr.fromByteArray([...Buffer.from(hex, 'hex')]).toString();
}

export function network(cidr: string): Span {
  const [ip, prefix] = cidr.split('/');
  const size = 1n << BigInt((isIpv6(ip) ? 128 : 32) - Number(prefix));
  const first = (position(ip) / size) * size;
  return { first, last: first + size - 1n };
}

/** Drops the host bits. */
export function canonicalCidr(text: string): string | undefined {
  const [ip, prefix] = text.split('/');
  if (!canonicalIp(ip) || !ipaddr.isValidCIDR(text)) return undefined;
  return `${ipAt(network(text).first)}/${Number(prefix)}`;
}

export const between = (start: string, end = start): Span => ({
  first: position(start),
  last: position(end),
});
export const overlap = (a: Span, b: Span): boolean => a.first <= b.last && b.first <= a.last;
export const inNetwork = (ip: string, cidr: string): boolean => overlap(between(ip), network(cidr));
export const ascending = (a: bigint, b: bigint): number => Number(a > b) - Number(a < b);

export function canonicalMac(text: string): string | undefined {
  if (/^([0-9a-f]{1,2}[:-]){5}[0-9a-f]{1,2}$/i.test(text)) {
    const octets = text.toLowerCase().split(/[:-]/);
    return octets.map((octet) => octet.padStart(2, '0')).join(':');
  }
  if (!/^([0-9a-f]{4}\.){2}[0-9a-f]{4}$/i.test(text)) return undefined;
  return text.toLowerCase().replaceAll('.', '').match(/../g)?.join(':');
}
