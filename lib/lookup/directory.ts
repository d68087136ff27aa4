import type { MaasSnapshot } from '../maas';
import { compareIps, parseIp, type Ip } from '../model/address';
import type { Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import { between, segmentsOf, type HeldAddress, type Segment } from './address-map';
import type { AddressReplies } from './address-replies';
import { holdingsOf } from './from-estate';
import { holdingsInReplies } from './from-replies';
import { HoldingIndex, type Holding } from './holdings';
import type { Query } from './query';
import { knownSubnets, subnetAround, type Subnet } from './subnets';

/** What MAAS said. `live` is under the project's keys. */
export interface LiveFacts {
  readonly live: Estate;
  readonly snapshot: MaasSnapshot;
  readonly replies: AddressReplies;
}

/** The one index behind `whois`, `ip`, `ls` and the report: who holds what, and what is left of each subnet. */
export class Directory {
  readonly holdings = new HoldingIndex();
  /** By address. */
  readonly subnets: readonly Subnet[];
  private sortedAddresses?: HeldAddress[];

  /**
   * With `facts`, it holds all that MAAS has, and what the project has promised besides.
   * With `onlyFor`, it is good for that query alone.
   */
  constructor(expected: Estate, facts?: LiveFacts, onlyFor?: Query) {
    const add = (holdings: readonly Holding[]): void => holdings.forEach((one) => this.holdings.add(one));
    if (facts) {
      const { live, snapshot, replies } = facts;
      const known = holdingsOf(live);
      add(known);
      add(holdingsInReplies(live, known, snapshot, replies));
      add(holdingsOf(expected).map((one) => ({ ...one, onlyInProject: true })));
    } else add(holdingsOf(expected, onlyFor));
    this.subnets = knownSubnets(expected, facts);
  }

  segmentsOf(subnet: Subnet): Segment[] {
    const { first, last } = subnet.network;
    return segmentsOf(
      subnet,
      between(this.addresses(), ({ ip }) => ip, first, last),
      this.nestedIn(subnet),
    );
  }

  /** The subnet of an address, and its use there. A network or broadcast address has none. */
  placeOf(ip: Ip): { subnet: Subnet; segment?: Segment } | undefined {
    const subnet = subnetAround(this.subnets, ip);
    if (!subnet) return undefined;
    const holdings = this.holdings.find(ip.text).filter(({ type }) => type === 'ip');
    const segments = segmentsOf(subnet, holdings.length > 0 ? [{ ip, holdings }] : []);
    return {
      subnet,
      segment: segments.find(({ first, last }) => first.value <= ip.value && ip.value <= last.value),
    };
  }

  private nestedIn(outer: Subnet): Subnet[] {
    const { first, last } = outer.network;
    return between(this.subnets, ({ network }) => network.first, first, last).filter(
      (subnet) => subnet !== outer && subnet.network.last.value <= last.value,
    );
  }

  private addresses(): HeldAddress[] {
    if (this.sortedAddresses) return this.sortedAddresses;
    const byText = groupBy(
      this.holdings.all().filter(({ type }) => type === 'ip'),
      ({ value }) => value,
    );
    const held = [...byText].flatMap(([text, holdings]) => {
      const ip = parseIp(text);
      return ip ? { ip, holdings } : [];
    });
    return (this.sortedAddresses = held.sort((a, b) => compareIps(a.ip, b.ip)));
  }
}
