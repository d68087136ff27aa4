// How typed text is read. The report's script bundles this file, so it may not use Node.
import { parseIp, parseMac, parseNetwork, type Ip } from '../model/address';

export interface Query {
  readonly ip?: Ip;
  readonly mac?: string;
  /** Every spelling under which the index may hold it. */
  readonly terms: readonly string[];
}

/** Also as logs and tools print one: with a prefix length, a port, brackets or a zone, or mapped into IPv6. */
function readIp(text: string): Ip | undefined {
  const bare = text
    .replace(/\/\d+$/, '')
    .replace(/^\[(.*)\](:\d+)?$/, '$1')
    .replace(/^([\d.]+\.\d+):\d+$/, '$1')
    .replace(/%.+$/, '')
    .replace(/^::ffff:(?=\d+\.)/, '');
  return parseIp(bare);
}

/** Also without leading zeros (BSD's arp), in two halves (HP switches), with spaces, or after PXE's `01-`. */
function readMac(text: string): string | undefined {
  const groups = text.replace(/^01[:-](?=(\w\w[:-]){5}\w\w$)/, '').split(/[\s:.-]+/);
  const width = 12 / groups.length;
  if (width % 2 !== 0 || groups.some(({ length }) => length === 0 || length > width)) return undefined;
  return parseMac(groups.map((group) => (groups.length === 6 ? group.padStart(2, '0') : group)).join(''));
}

export function parseQuery(typed: string): Query {
  const text = typed.trim().toLowerCase();
  const network = parseNetwork(text);
  const ip = network?.aligned && network.first.value !== network.last.value ? undefined : readIp(text);
  const mac = ip ? undefined : readMac(text);
  const terms = [
    ip?.text,
    mac,
    network?.text === text || !ip ? network?.text : undefined,
    text.replace(/\.$/, ''),
  ];
  return { ip, mac, terms: [...new Set(terms.filter((term) => term !== undefined))] };
}
