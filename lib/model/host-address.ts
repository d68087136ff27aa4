import { isBetween, parseIp, parseNetwork } from './address';
import type { Entry } from './entry';
import type { Estate } from './estate';
import { isManaged } from './management';

export function holdsAddress(subnet: Entry<'subnet'> | undefined, address: string | undefined): boolean {
  const [ip, network] = [parseIp(address), parseNetwork(subnet?.attrs.cidr)];
  return ip !== undefined && network !== undefined && isBetween(ip, network.first, network.last);
}

export const linksOfHost = (estate: Estate, key: string): Entry<'link'>[] =>
  estate.children('interface', key).flatMap((nic) => estate.children('link', nic.key));

/** The static link without an address that takes its host's `ip`, unless another link has that already. */
export function linkForHostIp(
  estate: Estate,
  { key, attrs: { ip } }: Entry<'machine'>,
): Entry<'link'> | undefined {
  const links = ip === undefined ? [] : linksOfHost(estate, key);
  if (links.some(({ attrs }) => attrs.ip === ip && attrs.mode === 'static')) return undefined;
  return links.find(
    (link) =>
      link.attrs.mode === 'static' &&
      link.attrs.ip === undefined &&
      !link.unresolved?.includes('ip') &&
      isManaged(estate, link) &&
      holdsAddress(estate.get('subnet', link.attrs.subnet), ip),
  );
}
