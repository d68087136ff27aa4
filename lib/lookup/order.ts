// How tables sort, on the terminal and on the page. The report's script bundles this file.
import { parseIp } from '../model/address';

/** As people count: `node-2` before `node-10`. */
export const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** Text that sorts as its value does. IPv4 needs none; the groups of IPv6 are hexadecimal. */
export function sortKey(text: string): string {
  const ip = text.includes(':') ? parseIp(text.split(/[/ ]/)[0]) : undefined;
  return ip ? `v6 ${ip.value}` : text;
}

/** Compares two sort keys. An empty one comes last, in either direction. */
export function compareKeys(a: string, b: string, descending: boolean): number {
  if (a === '' || b === '') return Number(a === '') - Number(b === '');
  return descending ? naturally(b, a) : naturally(a, b);
}
