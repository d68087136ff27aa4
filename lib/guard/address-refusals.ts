/** What MAAS refuses of subnets, ranges, routes, DHCP and addresses, given all that it holds besides the code. */
import {
  compareIps,
  isBetween,
  isLinkLocalV6,
  lastKeptByMaas,
  parseIp,
  parseNetwork,
  type Ip,
} from '../model/address';
import { valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { conflict, sets, type Refuser } from './conflict';
import type { HeldAddress } from './maas-index';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { blocked, type Reason } from './verdict';

interface Ends {
  readonly first: Ip;
  readonly last: Ip;
}

const overlap = (a: Ends | undefined, b: Ends | undefined): boolean =>
  Boolean(a && b && compareIps(a.first, b.last) <= 0 && compareIps(b.first, a.last) <= 0);
const holds = (outer: Ends | undefined, ip: Ip): boolean =>
  Boolean(outer && isBetween(ip, outer.first, outer.last));

function endsOf({ attrs }: Entry<'ipRange'>): Ends | undefined {
  const [first, last] = [parseIp(attrs.start), parseIp(attrs.end)];
  return first && last && { first, last };
}

const refused = (message: string, remedy: string): Reason => blocked('refused', message, { remedy });
const spanText = ({ attrs }: Entry<'ipRange'>): string =>
  `the ${attrs.type} range ${attrs.start}-${attrs.end}`;

function rangesOf(
  outcome: Outcome,
  subnet: string | undefined,
  via: ObjectChange['via'],
): Entry<'ipRange'>[] {
  const index = outcome.once(`ranges ${via}`, () =>
    groupBy(outcome.metBy('ipRange', via), ({ parent }) => parent),
  );
  return index.get(subnet) ?? [];
}

/** An address that is not one of those that a subnet can give out. */
function outside(outcome: Outcome, subnet: string | undefined, text: string | undefined): Reason | false {
  const [ip, network] = [parseIp(text), parseNetwork(outcome.after.get('subnet', subnet ?? '')?.attrs.cidr)];
  if (!ip || !network) return false;
  const isEdge = ip.value === network.first.value || (ip.family === 4 && ip.value === network.last.value);
  const isTiny = network.last.value - network.first.value <= 1n;
  return (
    (!holds(network, ip) || (isEdge && !isTiny)) &&
    refused(`${ip.text} is no address of a host in ${network.text}`, 'choose one that is')
  );
}

function inDynamicRange(
  outcome: Outcome,
  { via }: ObjectChange,
  subnet: string | undefined,
  text: string | undefined,
): Reason | undefined {
  const ip = parseIp(text);
  const range =
    ip &&
    rangesOf(outcome, subnet, via).find((one) => one.attrs.type === 'dynamic' && holds(endsOf(one), ip));
  return (
    range &&
    conflict(outcome, range, 'refused', `${text} is in ${spanText(range)}`, 'choose an address outside it')
  );
}

/** The addresses in use, less those that the API writer frees before any other write. */
function addressesHeld(outcome: Outcome, first: Ip, last: Ip): HeldAddress[] {
  const freed = outcome.once('freed', () => {
    const deletes = outcome.changes.filter(({ via, action }) => via === 'api' && action === 'delete');
    return new Set(deletes.map(({ found }) => found?.kind === 'userReservedIp' && found.attrs.ip));
  });
  return outcome.maas.addressesBetween(first, last).filter(({ ip }) => !freed.has(ip.text));
}

/** The addresses in a subnet that a dynamic range must leave out, each with what has it. */
function heldAddresses(outcome: Outcome, subnet: Entry<'subnet'>, ends: Ends): string[] {
  const { gatewayIp, dnsServers = [] } = subnet.attrs;
  const routes = outcome.after.all('staticRoute').filter(({ attrs }) => attrs.source === subnet.key);
  const own = [gatewayIp, ...dnsServers, ...routes.map(({ attrs }) => attrs.gatewayIp)].flatMap(
    (text) => parseIp(text) ?? [],
  );
  return [
    ...own.filter((ip) => holds(ends, ip)).map(({ text }) => `${text}, a gateway or DNS server`),
    ...addressesHeld(outcome, ends.first, ends.last)
      .filter(({ isLease }) => !isLease)
      .map(({ ip, holder }) => `${ip.text} of ${holder}`),
  ];
}

export const addressRefusals: { readonly [K in KindName]?: Refuser<K> } = {
  subnet(write, outcome) {
    const { wanted, via } = write;
    const network = parseNetwork(wanted.attrs.cidr);
    if (!network) return [];
    const gateway = parseIp(outcome.after.get('subnet', wanted.key)?.attrs.gatewayIp);
    const refusesNesting = !/^3\.[0-6]\./.test(outcome.maas.snapshot.version.version);
    const isInTheWay = (other: Entry<'subnet'>): boolean =>
      other.key !== wanted.key &&
      (refusesNesting ? overlap(network, parseNetwork(other.attrs.cidr)) : other.attrs.cidr === network.text);
    const other = sets(write, 'cidr') ? outcome.metBy('subnet', via).find(isInTheWay) : undefined;
    const stranded = outcome.after
      .children('reservedIp', wanted.key)
      .find(({ attrs }) => sets(write, 'cidr') && write.found && outside(outcome, wanted.key, attrs.ip));
    return [
      other &&
        conflict(
          outcome,
          other,
          'exists',
          `it overlaps ${other.attrs.cidr}, which MAAS has`,
          'choose another network',
        ),
      gateway &&
        !holds(network, gateway) &&
        !isLinkLocalV6(gateway) &&
        refused(`its gateway ${gateway.text} is outside ${network.text}`, 'give it a gateway inside'),
      stranded &&
        refused(`${network.text} leaves out the reserved IP ${stranded.attrs.ip}`, 'remove that first'),
    ];
  },

  ipRange(write, outcome) {
    const { wanted, via } = write;
    const ends = endsOf(wanted);
    const subnet = outcome.after.get('subnet', wanted.parent ?? '');
    if (!ends || !subnet || !sets(write, 'type', 'start', 'end')) return [];
    const { type, start, end } = wanted.attrs;
    // OpenTofu makes a subnet managed, and only afterwards can the API writer change that.
    const isManaged =
      outcome.before.get('subnet', subnet.key)?.attrs.managed !== false || subnet.attrs.managed !== false;
    const others = rangesOf(outcome, subnet.key, via).filter(({ key }) => key !== wanted.key);
    const other = others.find((one) => (isManaged || one.attrs.type === type) && overlap(ends, endsOf(one)));
    const [held] = type === 'dynamic' ? heldAddresses(outcome, subnet, ends) : [];
    const isReserved = others.some(
      (one) => one.attrs.type === 'reserved' && [ends.first, ends.last].every((ip) => holds(endsOf(one), ip)),
    );
    const network = parseNetwork(subnet.attrs.cidr);
    const kept = network && lastKeptByMaas(network);
    return [
      kept &&
        isBetween(ends.first, network.first, kept) &&
        refused(`MAAS keeps the start of every /64 for itself`, `begin after ${kept.text}`),
      outside(outcome, subnet.key, start) || outside(outcome, subnet.key, end),
      compareIps(ends.first, ends.last) > 0 && refused('it ends before it starts', 'swap the two'),
      other &&
        conflict(outcome, other, 'refused', `it overlaps ${spanText(other)}`, 'choose other addresses'),
      held !== undefined &&
        refused(`a dynamic range cannot hold ${held}`, 'choose other addresses, or free that one first'),
      type === 'dynamic' &&
        !isManaged &&
        !isReserved &&
        refused(
          'in a subnet that is not managed, MAAS takes a dynamic range only inside a reserved one',
          'give the subnet managed: true',
        ),
    ];
  },

  reservedIp(write, outcome) {
    if (!sets(write, 'ip', 'mac')) return [];
    const { key, parent, attrs } = write.wanted;
    const ip = parseIp(attrs.ip);
    const owner = outcome.maas.nodeWithMac(attrs.mac);
    const held = ip && addressesHeld(outcome, ip, ip).find(({ node }) => !node || node !== owner);
    const twin = outcome.after
      .children('reservedIp', parent ?? '')
      .find((other) => other.key !== key && other.attrs.mac === attrs.mac);
    return [
      outside(outcome, parent, attrs.ip),
      inDynamicRange(outcome, write, parent, attrs.ip),
      held && refused(`${held.holder} has ${attrs.ip}`, 'choose another address, or free that one first'),
      twin && refused(`this MAC has ${twin.attrs.ip} in the subnet already`, 'keep one of the two'),
    ];
  },

  userReservedIp(write, outcome) {
    if (!sets(write, 'ip')) return [];
    const { parent, attrs } = write.wanted;
    const ip = parseIp(attrs.ip);
    const [held] = ip ? addressesHeld(outcome, ip, ip) : [];
    return [
      outside(outcome, parent, attrs.ip),
      inDynamicRange(outcome, write, parent, attrs.ip),
      held && refused(`${held.holder} has ${attrs.ip}`, 'choose another address, or free that one first'),
    ];
  },

  link(write, outcome) {
    const { subnet, ip, mode } = write.wanted.attrs;
    if (mode?.toLowerCase() !== 'static' || !sets(write, 'ip', 'subnet', 'mode')) return [];
    const address = parseIp(ip);
    // The rule for a new link knows the hosts that have its address.
    const held = address && addressesHeld(outcome, address, address).find(({ node }) => !node);
    return [
      outside(outcome, subnet, ip),
      inDynamicRange(outcome, write, subnet, ip),
      held &&
        blocked('address-in-use', `${held.holder} has ${ip}`, { remedy: 'choose another, or free it first' }),
    ];
  },

  staticRoute({ wanted: { attrs } }, { after }) {
    const [source, destination] = [attrs.source, attrs.destination].map((key) =>
      parseNetwork(after.get('subnet', key)?.attrs.cidr),
    );
    const gateway = parseIp(attrs.gatewayIp);
    if (!source) return [];
    return [
      gateway &&
        !holds(source, gateway) &&
        refused(`its gateway is outside ${source.text}`, 'choose one inside'),
      destination &&
        (destination.text === source.text || destination.first.family !== source.first.family) &&
        refused('a route leads to another subnet of the same IP version', 'name another destination'),
    ];
  },

  dhcp(write, outcome) {
    const { wanted } = write;
    const { after, maas } = outcome;
    const racks = [wanted.attrs.primaryRack, wanted.attrs.secondaryRack].flatMap(
      (key) => after.get('rack', key ?? '') ?? [],
    );
    const vid = after.resolve('vlan', wanted.parent ?? '')?.attrs.vid;
    if (vid === undefined || !sets(write, 'enabled', 'primaryRack', 'secondaryRack')) return [];
    const away = racks.find(
      ({ id }) =>
        !maas.nodeWithId(id)?.interface_set?.some(({ vlan }) => vlan && maas.vlan(vlan.id)?.vid === vid),
    );
    // A range or a subnet whose place is not known until apply may be on this VLAN.
    const mayServe = (range: Entry<'ipRange'>): boolean => {
      const subnet = after.get('subnet', range.parent ?? '');
      return (
        range.attrs.type !== 'reserved' &&
        (!subnet || (valueOf(subnet, 'vlan') ?? wanted.parent) === wanted.parent)
      );
    };
    const isOn = racks.length > 0 && valueOf(wanted, 'enabled') === true;
    return [
      away &&
        refused(`${away.attrs.hostname} has no interface with VID ${vid}`, 'give it one, or relay this VLAN'),
      isOn &&
        !after.all('ipRange').some(mayServe) &&
        refused('DHCP needs a dynamic range on its VLAN', 'add one to a subnet there'),
    ];
  },
};
