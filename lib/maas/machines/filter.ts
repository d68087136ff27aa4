import type { ProjectSettings } from '../../model/project';
import { fits } from '../../model/scope';
import type { Lists } from '../replies';

/** Some of MAAS's machines, which can be found without listing the others. */
export type MachineFilter =
  | { readonly by: 'all' }
  /** By its system id, its hostname, or the MAC of any of its NICs. */
  | { readonly by: 'id' | 'hostname' | 'mac'; readonly value: string }
  /** Those that have an address, and this hostname in any letter case. MAAS's own filter heeds the case. */
  | { readonly by: 'namesake'; readonly value: string }
  /** The members of the one with this name. */
  | { readonly by: 'zone' | 'pool' | 'domain' | 'tag'; readonly value: string }
  /** Those with a NIC on the one with this id. */
  | { readonly by: 'subnet' | 'vlan'; readonly value: string }
  /** Those whose BMC, PDU or chassis is at this address. */
  | { readonly by: 'bmc'; readonly value: string }
  /** Those that have an address of this span, on a NIC or on their BMC. */
  | { readonly by: 'nicAddresses' | 'bmcAddresses'; readonly value: readonly [first: string, last: string] }
  | { readonly by: 'scope'; readonly value: NonNullable<ProjectSettings['scope']> };

export const ALL_MACHINES: MachineFilter = { by: 'all' };

/** A text that two filters share only if they are the same. */
export function filterKey(filter: MachineFilter): string {
  if (filter.by === 'all') return filter.by;
  return `${filter.by} ${typeof filter.value === 'string' ? filter.value : JSON.stringify(filter.value)}`;
}

export const query = (name: string, values: readonly string[]): string =>
  values.map((value) => `${name}=${encodeURIComponent(value)}`).join('&');

/**
 * The queries of `machines/` that together find every machine of a scope, and maybe others. It is `undefined` if MAAS
 * has no filter for the scope. MAAS refuses a name that it does not know, so patterns are matched against its lists.
 */
export function scopeQueries(
  { pools, zones, tags, hostnames }: NonNullable<ProjectSettings['scope']>,
  lists: Pick<Lists, 'pools' | 'zones' | 'tags'>,
): string[] | undefined {
  const fitting = (
    patterns: readonly string[] | undefined,
    all: readonly { name: string }[],
  ): string[] | undefined =>
    patterns?.length
      ? all.map(({ name }) => name).filter((name) => patterns.some((pattern) => fits(pattern, name)))
      : undefined;
  const isLiteral = hostnames?.length && !hostnames.some((name) => name.includes('*'));
  const anyOf = Object.entries({
    pool: fitting(pools, lists.pools),
    zone: fitting(zones, lists.zones),
    hostname: isLiteral ? hostnames : undefined,
  }).flatMap(([name, values]) => (values ? query(name, values) : []));
  if (anyOf.includes('')) return [];
  // Given several tags, MAAS lists the machines that have them all.
  const byTag = fitting(tags, lists.tags)?.map((name) => [...anyOf, query('tags', [name])].join('&'));
  return byTag ?? (anyOf.length > 0 ? [anyOf.join('&')] : undefined);
}
