import { nameOf, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';

/** A physical or virtual machine. */
export type Host = Entry<'machine' | 'vm'>;

/** The machines that an estate holds as its own. */
export function hostsOf(estate: Estate): Host[] {
  return [...estate.all('machine'), ...estate.all('vm')].filter(({ lookup }) => !lookup);
}

/** What MAAS calls the object under a key, where that is known. */
export function nameAt(estate: Estate, kind: KindName, key: unknown): string | undefined {
  const entry = typeof key === 'string' ? estate.resolve(kind, key) : undefined;
  return entry && nameOf(entry);
}

export function fqdnOf(estate: Estate, host: Host): string | undefined {
  const domain = nameAt(estate, 'domain', valueOf(host, 'domain'));
  return host.attrs.hostname && domain && `${host.attrs.hostname}.${domain}`;
}

/** Every address that is known of a host, its main one first. */
export function addressesOf(estate: Estate, host: Host): string[] {
  const parts = host.kind === 'machine' ? estate.family(host) : [host];
  return [...new Set(parts.flatMap(({ attrs }) => ('ip' in attrs && attrs.ip) || []))];
}
