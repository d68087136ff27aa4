import { badRequest } from './errors';
import { ascending, between, inNetwork, ipAt, isIpv6, network, overlap, type Span } from './ip';
import { type Call, collection, type Routes, withUri } from './routing';
import type { Store } from './store';
import { findSubnet, renderSubnet, subnetHolding, subnetOfCall } from './subnets';
import type { IpRange, Subnet } from './types';
import { renderUser } from './users';

export const spanOf = (range: IpRange): Span => between(range.start_ip, range.end_ip);

export const rangesOf = (store: Store, subnet: Subnet): IpRange[] =>
  store.ranges.all().filter((range) => range.subnet === subnet);

export const dynamicRangeHolding = (store: Store, subnet: Subnet, ip: string): IpRange | undefined =>
  rangesOf(store, subnet).find((range) => range.type === 'dynamic' && overlap(spanOf(range), between(ip)));

/** The single addresses of a subnet that are spoken for, with MAAS's word for why. */
export function addressesInUse(store: Store, subnet: Subnet): Map<string, string> {
  const used = new Map<string, string>();
  for (const { ip, subnet: home } of store.addresses.all())
    if (ip && home === subnet) used.set(ip, 'assigned-ip');
  for (const ip of subnet.dns_servers) if (inNetwork(ip, subnet.cidr)) used.set(ip, 'dns-server');
  if (subnet.gateway_ip) used.set(subnet.gateway_ip, 'gateway-ip');
  return used;
}

/** MAAS keeps this many addresses at the start of an IPv6 /64 for itself. */
const KEPT_OF_A_64 = 2n ** 32n;

/** The addresses of a subnet that are in no range and not in use. */
function freeSpans(store: Store, subnet: Subnet): Span[] {
  const whole = network(subnet.cidr);
  const end = whole.last - (isIpv6(subnet.cidr) ? 0n : 1n);
  const taken = [
    ...rangesOf(store, subnet).map(spanOf),
    ...[...addressesInUse(store, subnet).keys()].map((ip) => between(ip)),
  ];
  const free: Span[] = [];
  let next = whole.first + (subnet.cidr.endsWith('/64') ? KEPT_OF_A_64 : 1n);
  for (const { first, last } of taken.sort((a, b) => ascending(a.first, b.first))) {
    if (first > next) free.push({ first: next, last: first - 1n });
    if (last >= next) next = last + 1n;
  }
  return next <= end ? [...free, { first: next, last: end }] : free;
}

function checkRange(store: Store, range: Omit<IpRange, 'id'>, existing?: IpRange): void {
  const refuse = (message: string, fields = ['start_ip', 'end_ip']): never => {
    throw badRequest(Object.fromEntries(fields.map((field) => [field, [message]])));
  };
  const { start_ip: start, end_ip: end, subnet, type } = range;
  const span = between(start, end);
  const whole = network(subnet.cidr);
  const [startInside, endInside] = [inNetwork(start, subnet.cidr), inNetwork(end, subnet.cidr)];
  if (isIpv6(start) !== isIpv6(end))
    refuse('Start IP address and end IP address must be in the same address family.');
  if (span.last < span.first) refuse('End IP address must not be less than Start IP address.', ['end_ip']);
  if (!startInside && !endInside) refuse(`IP addresses must be within subnet: ${subnet.cidr}.`);
  if (!startInside) refuse(`Start IP address must be within subnet: ${subnet.cidr}.`, ['start_ip']);
  if (!endInside) refuse(`End IP address must be within subnet: ${subnet.cidr}.`, ['end_ip']);
  if (span.first === whole.first)
    refuse('Reserved network address cannot be included in IP range.', ['start_ip']);
  if (!isIpv6(end) && span.last === whole.last)
    refuse('Broadcast address cannot be included in IP range.', ['end_ip']);
  if (isIpv6(start) && type === 'dynamic' && span.last - span.first < 255n) {
    refuse('IPv6 dynamic range must be at least 256 addresses in size.');
  }

  const taken = rangesOf(store, subnet)
    // In an unmanaged subnet, dynamic ranges live inside the reserved ones.
    .filter((other) => other !== existing && (subnet.managed || other.type === type))
    .map(spanOf);
  if (subnet.cidr.endsWith('/64')) taken.push({ first: whole.first, last: whole.first + KEPT_OF_A_64 - 1n });
  if (type === 'dynamic') {
    const singles = [...addressesInUse(store, subnet).keys()].map((ip) => between(ip));
    const held = existing?.type === 'dynamic' ? spanOf(existing) : undefined;
    taken.push(...singles.filter((single) => !held || !overlap(single, held)));
  }
  const isInReserved = rangesOf(store, subnet).some(
    (other) =>
      other.type === 'reserved' && spanOf(other).first <= span.first && span.last <= spanOf(other).last,
  );
  const needsReserved = type === 'dynamic' && !subnet.managed;
  if (taken.some((other) => overlap(other, span)) || (needsReserved && !isInReserved)) {
    refuse(
      `Requested ${type} range conflicts with an existing ${type === 'dynamic' ? 'IP address or ' : ''}range.`,
    );
  }
}

function saveRange({ store, form, user }: Call, existing?: IpRange): IpRange {
  const start_ip = form.need('start_ip', form.ip('start_ip') ?? existing?.start_ip);
  const subnet = form.reference('subnet', (key) => findSubnet(store, key));
  const values = {
    start_ip,
    end_ip: form.need('end_ip', form.ip('end_ip') ?? existing?.end_ip),
    type: form.need('type', form.oneOf('type', ['dynamic', 'reserved']) ?? existing?.type),
    subnet: form.need('subnet', subnet ?? existing?.subnet ?? subnetHolding(store, start_ip)),
    // An empty comment counts as none, and so clears nothing.
    comment: form.text('comment') || (existing?.comment ?? ''),
    user: existing ? existing.user : user,
  };
  form.check();
  checkRange(store, values, existing);
  return store.ranges.save(values, existing);
}

export const rangeRoutes: Routes = {
  ...collection<IpRange>('ipranges/', 'ipranges/{id}/', {
    list: ({ store }) => store.ranges.all(),
    find: ({ store, params }) => store.ranges.get(params[0]),
    render: (range) =>
      withUri(
        { ...range, subnet: renderSubnet(range.subnet), user: range.user && renderUser(range.user) },
        `ipranges/${range.id}/`,
      ),
    save: saveRange,
    remove: (range, { store }) => store.ranges.delete(range),
  }),
  'GET subnets/{id}/ unreserved_ip_ranges': (call) =>
    freeSpans(call.store, subnetOfCall(call)).map(({ first, last }) => ({
      start: ipAt(first),
      end: ipAt(last),
      num_addresses: Number(last - first + 1n),
    })),
  'GET subnets/{id}/ reserved_ip_ranges': (call) => {
    const subnet = subnetOfCall(call);
    return [
      ...rangesOf(call.store, subnet).map((range) => ({ ...spanOf(range), purpose: range.type })),
      ...[...addressesInUse(call.store, subnet)].map(([ip, purpose]) => ({ ...between(ip), purpose })),
    ]
      .sort((a, b) => ascending(a.first, b.first))
      .map(({ first, last, purpose }) => ({
        start: ipAt(first),
        end: ipAt(last),
        num_addresses: Number(last - first + 1n),
        purpose: [purpose],
      }));
  },
};
