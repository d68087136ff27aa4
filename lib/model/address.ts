import * as ipaddr from 'ipaddr.js';

/** An IPv4 or IPv6 address, as a number so that it can be compared. */
export interface Ip {
  readonly family: 4 | 6;
  readonly value: bigint;
  /** The canonical spelling, which is the one MAAS replies with. */
  readonly text: string;
}

/** A network and the addresses in it that a host may have. */
export interface Network {
  /** The canonical CIDR. */
  readonly text: string;
  /** False when the CIDR was written with host bits set, as in `10.0.0.5/24`. */
  readonly aligned: boolean;
  readonly first: Ip;
  readonly last: Ip;
  readonly firstHost: Ip;
  readonly lastHost: Ip;
}

const BITS = { 4: 32, 6: 128 } as const;

export function ipFromValue(family: 4 | 6, value: bigint): Ip {
  const length = BITS[family] / 8;
  const bytes = Array.from({ length }, (_, at) => Number((value >> BigInt(8 * (length - 1 - at))) & 0xffn));
  const address = ipaddr.fromByteArray(bytes);
  const text = address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();
  return { family, value, text };
}

const CANONICAL_IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const CANONICAL_MAC = /^[\da-f]{2}(?::[\da-f]{2}){5}$/;

/** Whether the text is an IPv4 address as MAAS spells it. */
export const isCanonicalIpv4 = (text: string): boolean => CANONICAL_IPV4.test(text);

/** Reads an address. Short and octal IPv4 forms, which other tools read differently, are refused. */
export function parseIp(text: string | undefined): Ip | undefined {
  if (text === undefined || text.includes('%')) return undefined;
  // Nearly every address of an estate is one of these, and ipaddr.js takes ten times as long.
  if (isCanonicalIpv4(text))
    return {
      family: 4,
      value: BigInt(text.split('.').reduce((sum, part) => sum * 256 + Number(part), 0)),
      text,
    };
  if (!(text.includes(':') ? ipaddr.IPv6.isValid(text) : ipaddr.IPv4.isValidFourPartDecimal(text))) {
    return undefined;
  }
  // ipaddr.js is lax about an IPv4 tail, and reads `::10.0.0.1` as `::ffff:10.0.0.1`.
  const tail = text.slice(text.lastIndexOf(':') + 1);
  if (tail !== text && tail.includes('.') && !ipaddr.IPv4.isValidFourPartDecimal(tail)) return undefined;
  const bytes = ipaddr.parse(text === `::${tail}` && tail.includes('.') ? `::0:${tail}` : text).toByteArray();
  return ipFromValue(
    bytes.length === 4 ? 4 : 6,
    bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
  );
}

/** The links of a rack name the same subnet one after another. */
let lastNetwork: { text?: string; network?: Network } = {};

export function parseNetwork(text: string | undefined): Network | undefined {
  if (lastNetwork.text !== text) lastNetwork = { text, network: readNetwork(text) };
  return lastNetwork.network;
}

function readNetwork(text: string | undefined): Network | undefined {
  const [, address, length] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text ?? '') ?? [];
  const ip = parseIp(address);
  if (!ip || Number(length) > BITS[ip.family]) return undefined;
  const size = 1n << BigInt(BITS[ip.family] - Number(length));
  const start = ip.value - (ip.value % size);
  const at = (offset: bigint): Ip => ipFromValue(ip.family, start + offset);
  // Point-to-point networks have no network or broadcast address, and IPv6 has no broadcast.
  const tiny = size <= 2n;
  const first = at(0n);
  return {
    text: `${first.text}/${length}`,
    aligned: start === ip.value,
    first,
    last: at(size - 1n),
    firstHost: at(tiny ? 0n : 1n),
    lastHost: at(tiny || ip.family === 6 ? size - 1n : size - 2n),
  };
}

/** Orders addresses, IPv4 before IPv6. */
export function compareIps(a: Ip, b: Ip): number {
  return a.family - b.family || Number(a.value > b.value) - Number(a.value < b.value);
}

export function isBetween(ip: Ip, first: Ip, last: Ip): boolean {
  return compareIps(first, ip) <= 0 && compareIps(ip, last) <= 0;
}

/** The end of the start of an IPv6 /64, ::1 to ::ffff:ffff. MAAS hands none of that out, and takes no range there. */
export function lastKeptByMaas({ first, text }: Network): Ip | undefined {
  return first.family === 6 && text.endsWith('/64') ? ipFromValue(6, first.value + 0xffffffffn) : undefined;
}

export function isLinkLocalV6(ip: Ip): boolean {
  return ip.family === 6 && ipaddr.parse(ip.text).range() === 'linkLocal';
}

/** A run of addresses and what it belongs to. */
export interface Span<T> {
  readonly first: Ip;
  readonly last: Ip;
  readonly owner: T;
}

/** Runs of addresses, sorted once so that searches stay cheap in a large estate. */
export class SpanIndex<T> {
  private readonly spans: Span<T>[];
  /** For each span, the one at or before it that ends last. */
  private readonly reach: Span<T>[] = [];

  constructor(spans: readonly Span<T>[]) {
    this.spans = [...spans].sort((a, b) => compareIps(a.first, b.first));
    for (const span of this.spans) {
      const furthest = this.reach.at(-1);
      this.reach.push(furthest && compareIps(furthest.last, span.last) >= 0 ? furthest : span);
    }
  }

  /** Each span that runs into an earlier one, with that one. */
  overlaps(): [Span<T>, Span<T>][] {
    return this.spans.flatMap((span, index): [Span<T>, Span<T>][] => {
      const earlier = this.reach[index - 1];
      return earlier && compareIps(span.first, earlier.last) <= 0 ? [[span, earlier]] : [];
    });
  }

  /** A span that holds the address. */
  find(ip: Ip): Span<T> | undefined {
    let [low, high] = [0, this.spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareIps(this.spans[middle].first, ip) <= 0) low = middle + 1;
      else high = middle;
    }
    const span = this.reach[low - 1];
    return span && compareIps(ip, span.last) <= 0 ? span : undefined;
  }
}

/** Reads a MAC written with colons, dashes, Cisco's dots or no separator, and spells it as MAAS does. */
export function parseMac(text: string): string | undefined {
  if (CANONICAL_MAC.test(text)) return text;
  const spellings = /^(?:\w\w(?:[:.-]\w\w){5}|\w{4}(?:[.-]\w{4}){2}|\w{12})$/;
  const digits = text.toLowerCase().replace(/[:.-]/g, '');
  return spellings.test(text) && /^[\da-f]{12}$/.test(digits) ? digits.replace(/..(?!$)/g, '$&:') : undefined;
}
