// The answers of `whois` and `ip`, in the shape that `--json` prints.
import type { MaasSnapshot } from '../maas';
import { compareIps, parseNetwork } from '../model/address';
import { attrsOf } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { suggest, UserError } from '../model/problem';
import type { Project } from '../project/project';
import { firstFree, usageOf, type Segment, type Use } from './address-map';
import { Directory } from './directory';
import { namesIn } from './from-estate';
import { holderSlot, type Holding } from './holdings';
import { openSource, type Source, type SourceOptions } from './open';
import { compareKeys } from './order';
import { placeFinder, type Place } from './places';
import { parseQuery, type Query } from './query';
import { chooseSubnet, contains, knownSubnets, subnetsInReplies, type Range, type Subnet } from './subnets';

type Options = Pick<SourceOptions, 'live' | 'stack' | 'onProgress'>;

interface Answer {
  readonly source: 'project' | 'maas';
}

export interface Held extends Place, Pick<Holding, 'type' | 'value' | 'use' | 'part' | 'onlyInProject'> {
  /** These four are the holder's. */
  readonly kind: string;
  readonly key: string;
  readonly name: string;
  readonly id?: string;
}

export interface SubnetSummary
  extends Place, Pick<Subnet, 'key' | 'name' | 'managed' | 'vlan' | 'onlyInProject'> {
  readonly cidr: string;
}

export interface RangeSummary extends Place, Pick<Range, 'type' | 'comment' | 'onlyInProject'> {
  readonly start: string;
  readonly end: string;
}

export interface Match extends Held {
  readonly status?: string;
  /** The holder's other addresses and MACs. */
  readonly alsoHolds: readonly Pick<Holding, 'type' | 'value' | 'use' | 'part'>[];
}

export interface Whois extends Answer {
  readonly query: string;
  readonly matches: readonly Match[];
  /** Set when the text is an address. A `use` of `null` is one that no host can have, or one in no subnet. */
  readonly address?: {
    readonly ip: string;
    readonly use: Use | null;
    readonly subnet: SubnetSummary | null;
    readonly range: RangeSummary | null;
  };
  /** A name that is spelt nearly so, when nothing matches. */
  readonly suggestion?: string;
}

export interface NextFree extends Answer {
  readonly subnet: SubnetSummary;
  readonly addresses: readonly string[];
}

/** Counts are text, because those of IPv6 are too large for a JSON number. */
export interface AddressList extends Answer {
  readonly subnet: SubnetSummary;
  readonly counts: Readonly<Record<Use | 'total', string>>;
  readonly ranges: readonly RangeSummary[];
  readonly segments: readonly {
    readonly start: string;
    readonly end: string;
    readonly count: string;
    readonly use: Use;
    readonly range: RangeSummary | null;
    readonly holders: readonly Held[];
  }[];
}

/** Turns what the index holds into answers, with the place of each. */
class Describer {
  readonly directory: Directory;
  readonly source: Answer['source'];
  private readonly placeOf: ReturnType<typeof placeFinder>;
  private readonly estate: Estate;

  constructor(from: Source, onlyFor?: Query) {
    this.directory = new Directory(from.expected, from.facts, onlyFor);
    this.source = from.facts ? 'maas' : 'project';
    this.placeOf = placeFinder(from);
    this.estate = from.facts?.live ?? from.expected;
  }

  held({ holder: { kind, key, name, id }, origins, ...rest }: Holding): Held {
    return { kind, key, name, id, ...rest, ...this.placeOf(origins) };
  }

  match(holding: Holding): Match {
    const { holder } = holding;
    const entry = this.estate.get(holder.kind as KindName, holder.key);
    const alsoHolds = this.directory.holdings
      .of(holder)
      .filter((other) => other !== holding && (other.type === 'ip' || other.type === 'mac'))
      .map(({ type, value, use, part }) => ({ type, value, use, part }))
      .sort((a, b) => compareKeys(a.part ?? '', b.part ?? '', false));
    return {
      ...this.held(holding),
      status: entry && (attrsOf(entry).status as string | undefined),
      alsoHolds,
    };
  }

  subnet({ key, name, network, managed, vlan, onlyInProject }: Subnet): SubnetSummary {
    const place = this.placeOf([{ kind: 'subnet', key, attribute: '' }]);
    return { key, name, cidr: network.text, vlan, managed, onlyInProject, ...place };
  }

  range({ type, first, last, comment, key, onlyInProject }: Range): RangeSummary {
    const place = key === undefined ? {} : this.placeOf([{ kind: 'ipRange', key, attribute: '' }]);
    return {
      type,
      start: first.text,
      end: last.text,
      comment: comment || undefined,
      onlyInProject,
      ...place,
    };
  }
}

function idsOf(snapshot: MaasSnapshot, wanted: (subnet: Subnet) => boolean): number[] {
  const cidrs = new Set(
    subnetsInReplies(snapshot)
      .filter(wanted)
      .map(({ network }) => network.text),
  );
  return snapshot.subnets.filter(({ cidr }) => cidrs.has(parseNetwork(cidr)?.text ?? '')).map(({ id }) => id);
}

export async function whois(project: Project, query: string, options: Options): Promise<Whois> {
  const parsed = parseQuery(query);
  const { ip, mac } = parsed;
  const subnetsToList = (snapshot: MaasSnapshot): number[] =>
    ip ? idsOf(snapshot, (subnet) => contains(subnet, ip)) : [];
  const from = await openSource(project, { ...options, subnetsToList });
  const describer = new Describer(from, parsed);
  const { directory, source } = describer;
  // A hostname and a key, or two spellings of one name, are one match.
  const seen = new Set<string>();
  const isNew = ({ holder, type }: Holding): boolean =>
    type !== 'name' || seen.size < seen.add(holderSlot(holder)).size;
  const matches = directory.holdings
    .find(query)
    .filter(isNew)
    .map((holding) => describer.match(holding));
  if (!ip) {
    const names = (): string[] =>
      from.facts
        ? directory.holdings.all().flatMap(({ type, value }) => (type === 'name' ? value : []))
        : namesIn(from.expected);
    const suggestion =
      matches.length > 0 || mac || /^[\d.:]*$/.test(query) ? undefined : suggest(query, names());
    return { source, query, matches, suggestion };
  }
  const { subnet, segment } = directory.placeOf(ip) ?? {};
  const address = {
    ip: ip.text,
    use: segment?.use ?? (matches.length > 0 ? 'assigned' : null),
    subnet: subnet ? describer.subnet(subnet) : null,
    range: segment?.range ? describer.range(segment.range) : null,
  };
  return { source, query, matches, address };
}

async function openSubnet(
  project: Project,
  typed: string,
  options: Options,
): Promise<{ describer: Describer; subnet: Subnet; segments: Segment[] }> {
  const subnetsToList = (snapshot: MaasSnapshot, live: Estate, expected: Estate): number[] => {
    const chosen = chooseSubnet(knownSubnets(expected, { live, snapshot }), typed, expected);
    // MAAS files an address under one subnet only, which may be one around this.
    return idsOf(snapshot, (subnet) => contains(subnet, chosen.network.first));
  };
  const source = await openSource(project, { ...options, subnetsToList });
  const describer = new Describer(source);
  const subnet = chooseSubnet(describer.directory.subnets, typed, source.expected);
  return { describer, subnet, segments: describer.directory.segmentsOf(subnet) };
}

/** All of `count` or none, so that a script never goes on with too few. */
export async function nextFree(
  project: Project,
  typed: string,
  count: number,
  options: Options,
): Promise<NextFree> {
  const { describer, subnet, segments } = await openSubnet(project, typed, options);
  const addresses = firstFree(segments, count);
  if (addresses.length === count)
    return { source: describer.source, subnet: describer.subnet(subnet), addresses };
  const cidr = subnet.network.text;
  const has =
    addresses.length === 0 ? 'no free address' : `only ${addresses.length} of the ${count} addresses free`;
  throw new UserError({
    message: `${cidr} has ${has}`,
    remedy: subnet.managed
      ? `maastf ip list ${cidr} shows what holds the others`
      : 'it is not managed, so MAAS hands out addresses only from its reserved ranges: add one, and apply it',
  });
}

export async function listAddresses(project: Project, typed: string, options: Options): Promise<AddressList> {
  const { describer, subnet, segments } = await openSubnet(project, typed, options);
  const counts = Object.entries(usageOf(segments)).map(([use, amount]) => [use, String(amount)]);
  return {
    source: describer.source,
    subnet: describer.subnet(subnet),
    counts: Object.fromEntries(counts) as AddressList['counts'],
    ranges: subnet.ranges
      .toSorted((a, b) => compareIps(a.first, b.first))
      .map((range) => describer.range(range)),
    segments: segments.map(({ first, last, size, use, range, holdings }) => ({
      start: first.text,
      end: last.text,
      count: String(size),
      use,
      range: range ? describer.range(range) : null,
      holders: holdings.map((holding) => describer.held(holding)),
    })),
  };
}
