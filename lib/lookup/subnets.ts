import type { MaasSnapshot } from '../maas';
import { compareIps, isBetween, parseIp, parseNetwork, type Ip, type Network } from '../model/address';
import { addressOf } from '../model/addresses';
import { valueOf } from '../model/entry';
import type { Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import { ObjectNames, type NamedObject } from '../model/object-ref';
import { suggest, UserError } from '../model/problem';

export interface Range {
  readonly type: 'dynamic' | 'reserved';
  readonly first: Ip;
  readonly last: Ip;
  readonly comment?: string;
  /** Absent for one that no project holds. */
  readonly key?: string;
  /** Set when MAAS was asked, and only the project has it. */
  readonly onlyInProject?: true;
}

export interface Subnet {
  readonly key: string;
  readonly name: string;
  readonly network: Network;
  /** When false, MAAS hands out addresses only from the reserved ranges. */
  readonly managed: boolean;
  readonly vlan?: string;
  readonly ranges: readonly Range[];
  readonly onlyInProject?: true;
}

function rangeOf(type: string, start: string, end: string, rest: Pick<Range, 'comment' | 'key'>): Range[] {
  const [first, last] = [parseIp(start), parseIp(end)];
  return first && last ? [{ type: type === 'dynamic' ? type : 'reserved', first, last, ...rest }] : [];
}

function subnetsOf(estate: Estate): Subnet[] {
  return estate.all('subnet').flatMap((entry) => {
    const { key, attrs } = entry;
    const network = parseNetwork(attrs.cidr);
    const ranges = estate
      .children('ipRange', key)
      .flatMap(({ key, attrs: { type, start, end, comment } }) =>
        rangeOf(type, start, end, { key, comment }),
      );
    const vlan = entry.lookup ? attrs.vlan : String(valueOf(entry, 'vlan'));
    return network
      ? { key, name: attrs.name ?? key, network, managed: attrs.managed !== false, vlan, ranges }
      : [];
  });
}

/** Under their CIDRs, with every range, also where an estate cannot hold them. */
export function subnetsInReplies(snapshot: MaasSnapshot): Subnet[] {
  const rangesBySubnet = groupBy(snapshot.ranges, ({ subnet }) => subnet.id);
  return snapshot.subnets.flatMap((raw) => {
    const network = parseNetwork(raw.cidr);
    const ranges = (rangesBySubnet.get(raw.id) ?? []).flatMap(({ type, start_ip, end_ip }) =>
      rangeOf(type, start_ip, end_ip, {}),
    );
    const managed = (raw as { managed?: boolean }).managed !== false;
    return network ? { key: raw.cidr, name: raw.name, network, managed, ranges } : [];
  });
}

/** One subnet for each CIDR, as the first list has it, with the ranges of both. */
function mergeSubnets(
  first: readonly Subnet[],
  second: readonly Subnet[],
  mark: { onlyInProject?: true } = {},
): Subnet[] {
  const merged = new Map(first.map((subnet) => [subnet.network.text, subnet]));
  const keys = new Set(first.map(({ key }) => key));
  const slot = ({ type, first, last }: Range): string => `${type} ${first.text} ${last.text}`;
  for (const subnet of second) {
    const known = merged.get(subnet.network.text);
    // The project may give another CIDR to a subnet that MAAS has. A key names one subnet.
    const key = keys.has(subnet.key) ? subnet.network.text : subnet.key;
    const had = new Set(known?.ranges.map(slot));
    const more = subnet.ranges
      .filter((range) => !had.has(slot(range)))
      .map((range) => ({ ...range, ...mark }));
    merged.set(
      subnet.network.text,
      known ? { ...known, ranges: [...known.ranges, ...more] } : { ...subnet, key, ...mark },
    );
  }
  return [...merged.values()];
}

/** By address, the outer before the inner: those of the project and, if it was asked, those of MAAS. */
export function knownSubnets(expected: Estate, maas?: { live: Estate; snapshot: MaasSnapshot }): Subnet[] {
  const inMaas = maas && mergeSubnets(subnetsOf(maas.live), subnetsInReplies(maas.snapshot));
  const all = inMaas
    ? mergeSubnets(inMaas, subnetsOf(expected), { onlyInProject: true })
    : subnetsOf(expected);
  return all.sort(
    (a, b) => compareIps(a.network.first, b.network.first) || compareIps(b.network.last, a.network.last),
  );
}

export const contains = ({ network }: Subnet, ip: Ip): boolean => isBetween(ip, network.first, network.last);

/** Of `knownSubnets`, the smallest that holds the address. Before 3.7, MAAS lets subnets nest. */
export function subnetAround(subnets: readonly Subnet[], ip: Ip): Subnet | undefined {
  return subnets.findLast((subnet) => contains(subnet, ip));
}

/** The subnet that the user means by its name or CIDR, or as any other object of `expected` is named. */
export function chooseSubnet(subnets: readonly Subnet[], typed: string, expected: Estate): Subnet {
  const objects = subnets.map(({ key, name, network }): NamedObject => {
    const entry = expected.get('subnet', key);
    const address = entry && addressOf(expected, entry);
    return {
      ref: { kind: 'subnet', key },
      addresses: address ? [address] : [],
      keys: [key, name, network.text],
    };
  });
  const fitting = new ObjectNames(objects)
    .matches(parseNetwork(typed)?.text ?? typed)
    .map((one) => subnets[objects.indexOf(one)]);
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) {
    const remedy = `give its CIDR: ${fitting.map(({ network }) => network.text).join(' or ')}`;
    throw new UserError({ message: `${fitting.length} subnets are called ${typed}`, remedy });
  }
  const ip = parseIp(typed.replace(/\/\d+$/, ''));
  const meant = ip
    ? subnetAround(subnets, ip)?.network.text
    : suggest(
        typed,
        subnets.map(({ name }) => name),
      );
  throw new UserError({
    message: `there is no subnet ${typed}`,
    remedy: meant ? `did you mean ${meant}?` : 'give its name or CIDR, as maastf ls subnet shows them',
  });
}
