import { compareIps, parseIp, parseNetwork, SpanIndex, type Span } from '../address';
import { checkInside } from '../check';
import { valueOf, type Entry } from '../entry';
import type { Estate } from '../estate';
import { deploymentOf, isManaged } from '../management';
import { checked, label, type Report } from './report';

/** The estate's subnets, for finding the one that holds an address. */
export function subnetIndex(estate: Estate): SpanIndex<Entry<'subnet'>> {
  return new SpanIndex(
    estate.all('subnet').flatMap((owner) => {
      const network = parseNetwork(owner.attrs.cidr);
      return network ? [{ first: network.first, last: network.last, owner }] : [];
    }),
  );
}

function rangeSpans(estate: Estate): Span<Entry<'ipRange'>>[] {
  return estate.all('ipRange').flatMap((owner) => {
    const [first, last] = [parseIp(owner.attrs.start), parseIp(owner.attrs.end)];
    return first && last && first.family === last.family && compareIps(first, last) <= 0
      ? [{ first, last, owner }]
      : [];
  });
}

function checkOverlaps(estate: Estate, report: Report): void {
  for (const [{ owner }, { owner: other }] of subnetIndex(estate).overlaps()) {
    // MAAS itself holds nested subnets, so two that it already has are not ours to refuse.
    const bothInMaas = [owner, other].every(
      (subnet) => subnet.id !== undefined || subnet.existing || subnet.lookup,
    );
    const same = owner.attrs.cidr === other.attrs.cidr;
    if (bothInMaas && (!same || owner.lookup || other.lookup)) continue;
    const message = `cidr ${owner.attrs.cidr} overlaps ${other.attrs.cidr} of ${label(other)}`;
    report(owner, 'cidr', message, 'choose networks that do not overlap');
  }
  for (const subnet of estate.all('subnet')) {
    for (const range of estate.children('ipRange', subnet.key)) {
      checkInside(checked(range, report), 'start', range.attrs.start, subnet.attrs.cidr);
      checkInside(checked(range, report), 'end', range.attrs.end, subnet.attrs.cidr);
    }
  }
  for (const [span, other] of new SpanIndex(rangeSpans(estate)).overlaps()) {
    if (span.owner.parent !== other.owner.parent) continue;
    const message = `it overlaps ${label(other.owner)}, ${other.first.text} to ${other.last.text}`;
    report(span.owner, 'start', message, `start it after ${other.last.text}, or shorten the other`);
  }
}

function checkStaticAddresses(estate: Estate, report: Report): void {
  const dynamic = new SpanIndex(rangeSpans(estate).filter(({ owner }) => owner.attrs.type === 'dynamic'));
  const subnets = subnetIndex(estate);
  const check = (entry: Entry, attribute: string, address: string | undefined): void => {
    const ip = parseIp(address);
    const range = ip && dynamic.find(ip);
    if (!range) return;
    const message = `${attribute} ${address} is inside the dynamic range ${range.owner.key}`;
    report(entry, attribute, message, `choose an address outside ${range.first.text} to ${range.last.text}`);
  };
  for (const subnet of estate.all('subnet')) {
    if (subnet.id === undefined) check(subnet, 'gatewayIp', subnet.attrs.gatewayIp);
  }
  for (const entry of [...estate.all('machine'), ...estate.all('vm')]) {
    check(entry, 'ip', entry.attrs.ip);
    const ip = parseIp(entry.attrs.ip);
    const deployment = entry.kind === 'machine' ? deploymentOf(entry) : undefined;
    if (ip && deployment && deployment.id === undefined && !subnets.find(ip)) {
      report(entry, 'ip', `ip ${ip.text} is in no known subnet`, 'declare its subnet, or look it up');
    }
  }
  for (const link of estate.all('link')) {
    if (link.attrs.mode === 'static' && link.id === undefined) check(link, 'ip', link.attrs.ip);
    checkInside(
      checked(link, report),
      'ip',
      link.attrs.ip,
      estate.get('subnet', link.attrs.subnet)?.attrs.cidr,
    );
  }
}

function checkDhcp(estate: Estate, report: Report): void {
  const served = new Set<unknown>();
  for (const subnet of estate.all('subnet')) {
    const dynamic = estate.children('ipRange', subnet.key).some(({ attrs }) => attrs.type !== 'reserved');
    if (dynamic) served.add(valueOf(subnet, 'vlan'));
  }
  for (const dhcp of estate.all('dhcp').filter((entry) => isManaged(estate, entry))) {
    const vlan = estate.get('vlan', dhcp.key);
    const isNewVlan = vlan !== undefined && vlan.id === undefined && isManaged(estate, vlan);
    // A VLAN that is in MAAS already may have ranges that this estate does not list.
    if (isNewVlan && dhcp.attrs.primaryRack !== undefined && !served.has(dhcp.key)) {
      report(
        dhcp,
        undefined,
        'DHCP has no addresses to hand out',
        'add a dynamic range to a subnet on this VLAN',
      );
    }
    if (
      estate.get('dhcp', dhcp.attrs.relay ?? '')?.attrs.relay !== undefined &&
      dhcp.attrs.relay !== dhcp.key
    ) {
      report(dhcp, 'relay', `relay ${dhcp.attrs.relay} is itself relayed`, 'name the VLAN that serves DHCP');
    }
  }
}

/** The provider finds a route's subnets by name, and takes the first that has it. */
function checkRouteNames(estate: Estate, route: Entry<'staticRoute'>, report: Report): void {
  for (const attribute of ['source', 'destination'] as const) {
    const subnet = estate.get('subnet', route.attrs[attribute]);
    const isNamesake = (other: Entry<'subnet'>): boolean =>
      other !== subnet && !other.lookup && other.attrs.name === subnet?.attrs.name;
    const other = subnet?.id === undefined ? undefined : estate.all('subnet').find(isNamesake);
    if (!other) continue;
    const message = `the provider finds its ${attribute} by name, and ${label(other)} has the same`;
    report(route, attribute, message, 'rename one of the two subnets');
  }
}

/** The rules of addressing that span objects. */
export function checkNetwork(estate: Estate, report: Report): void {
  checkOverlaps(estate, report);
  checkStaticAddresses(estate, report);
  checkDhcp(estate, report);
  for (const route of estate.all('staticRoute')) {
    const { source, destination, gatewayIp } = route.attrs;
    checkInside(checked(route, report), 'gatewayIp', gatewayIp, estate.get('subnet', source)?.attrs.cidr);
    if (route.id === undefined && isManaged(estate, route)) checkRouteNames(estate, route, report);
    if (source !== undefined && source === destination) {
      report(route, 'destination', 'it leads from a subnet to itself', 'name another destination');
    }
  }
}
