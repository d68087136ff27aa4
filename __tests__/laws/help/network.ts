import type { HelpByKind } from '.';
import {
  addressAt,
  GATEWAYS,
  holds,
  HOST_FABRIC,
  HOST_SUBNETS,
  IPV4_NETWORKS,
  RANGES,
  SINGLES,
} from '../addresses';
import { lineOf, valueOf, type Declared } from '../code';
import type { Draw } from '../draw';

const isForHosts = ({ key }: Declared) => key in HOST_SUBNETS;
const isIpv6 = ({ data }: Declared) => data.cidr.includes(':');
const isUntagged = ({ key }: Declared) => key.endsWith('/0');

/** Subnets in which the laws hand out addresses, and that no other edit of the batch changes. */
export const openSubnets = (draw: Draw) =>
  draw.all('subnet').filter((one) => !isForHosts(one) && !draw.isTaken(one));

function freeNetwork(draw: Draw, ipv6 = draw.random.chance(25)) {
  const free = IPV4_NETWORKS.filter((cidr) => !draw.isUsed(cidr));
  return (
    (!ipv6 && draw.random.pick(free)) || `2001:db8:${draw.random.integer(0x1000, 0xfffe).toString(16)}::/64`
  );
}

/** Whether an object outside the subnet has one of its addresses. */
function lendsAddresses(draw: Draw, subnet: Declared) {
  const records = [draw.before, draw.code].flatMap((code) => code.all('dnsRecord'));
  return records.some(({ data }) =>
    String(data.data)
      .split(' ')
      .some((word) => holds(subnet.data.cidr, word)),
  );
}

const isServed = (draw: Draw, subnet: Declared) =>
  [draw.before, draw.code].some((code) => code.get('dhcp', subnet.data.vlan)?.data.primaryRack);

function freeVid(draw: Draw) {
  const vid = draw.random.integer(100, 4094);
  return draw.isUsed(String(vid)) || draw.code.all('vlan').some(({ key }) => key.endsWith(`/${vid}`))
    ? undefined
    : vid;
}

function addRange(draw: Draw, subnet: Declared, type?: string) {
  const at = (place: number) => addressAt(subnet.data.cidr, place);
  const place = RANGES.find((first) => !draw.isUsed(at(first)) && !draw.isUsed(at(first + 1)));
  const values = place && { ...(type && { type }), start: at(place), end: at(place + 3) };
  return values ? draw.add('ipRange', subnet.key, draw.name(), values) : undefined;
}

/** The other of the two addresses at which this end of a range can be. */
function otherEnd(range: Declared, end: 'start' | 'end') {
  const { cidr } = range.parent!.data;
  const pairs = RANGES.map((first) =>
    (end === 'start' ? [0, 1] : [2, 3]).map((n) => addressAt(cidr, first + n)),
  );
  return pairs.find((pair) => pair.includes(range.data[end]))?.find((address) => address !== range.data[end]);
}

/** A subnet of the same family as `other`, with which no route joins it yet. */
function routeEnd(draw: Draw, other?: Declared) {
  const routes = [draw.before, draw.code].flatMap((code) => code.all('staticRoute'));
  const isJoined = ({ key }: Declared) =>
    routes.some(({ data }) =>
      [key, other?.key].every((end) => end === data.source || end === data.destination),
    );
  const suits = (one: Declared) =>
    !other || (one.key !== other.key && isIpv6(one) === isIpv6(other) && !isJoined(one));
  return draw.random.pick(draw.all('subnet').filter((one) => !draw.isTaken(one) && suits(one)));
}

const nextHop = (draw: Draw, subnet: Declared) => addressAt(subnet.data.cidr, draw.random.pick(GATEWAYS)!);

function spareRack(draw: Draw, { data }: Declared) {
  const spare = draw.code
    .all('rack')
    .filter(({ key }) => key !== data.primaryRack && key !== data.secondaryRack);
  return data.primaryRack && draw.random.pick(spare)?.key;
}

const relayTarget = (draw: Draw) =>
  draw.random.pick(draw.all('dhcp').filter((dhcp) => dhcp.data.primaryRack && !draw.isTaken(dhcp)))?.key;

export const network: HelpByKind = {
  fabric: { canRemove: (_, { key }) => key !== HOST_FABRIC },

  vlan: {
    start(draw, fabric) {
      const vid = freeVid(draw);
      return vid ? draw.add('vlan', fabric.key, String(vid), {}) : undefined;
    },
    notAtCreation: ['vid'],
    values: { vid: freeVid },
    canEdit: (draw, vlan, attribute) =>
      attribute === 'vid'
        ? !isUntagged(vlan) && vlan.key !== `${HOST_FABRIC}/14`
        : !isUntagged(vlan) || 'id' in vlan.data,
    canRemove: (_, vlan) => !isUntagged(vlan),
  },

  dhcp: {
    fits: (draw, vlan) =>
      !isUntagged(vlan) && ![draw.before, draw.code].some((code) => code.get('dhcp', vlan.key)),
    makesItsParent: true,
    start(draw, vlan, wanted) {
      const relay = relayTarget(draw);
      if (vlan && relay && (wanted ? wanted === 'relay' : draw.random.chance(50)))
        return draw.add('dhcp', vlan.key, '', { relay });
      // MAAS takes a rack that has an interface with the VLAN's VID, so any rack suits an untagged one.
      const rack = draw.random.pick(draw.code.all('rack'));
      if (!rack) return undefined;
      const key = `${draw.add('fabric', undefined, draw.name(), {}).key}/0`;
      addRange(
        draw,
        draw.add('subnet', undefined, draw.name(), { cidr: freeNetwork(draw, false), vlan: key }),
        'dynamic',
      );
      return draw.add('dhcp', key, '', { primaryRack: rack.key });
    },
    notAtCreation: ['enabled'],
    values: {
      primaryRack: spareRack,
      secondaryRack: spareRack,
      relay: (draw, { data }) => data.relay && relayTarget(draw),
    },
    canEdit: (_, { data }, attribute) => attribute !== 'enabled' || 'primaryRack' in data,
  },

  subnet: {
    // Left out, the VLAN is the one that a real rack controller serves.
    start: (draw) =>
      draw.add('subnet', undefined, draw.name(), {
        cidr: freeNetwork(draw),
        vlan: draw.random.pick(draw.all('vlan'))?.key,
      }),
    alone: ['cidr'],
    values: {
      gatewayIp: nextHop,
      disabledBootArchitectures: (draw) => draw.random.some(['pxe', 'ipxe', 'uefi_amd64_tftp']),
    },
    related: {
      cidr(draw, subnet) {
        const hasParts = draw.code.all().some((one) => one !== subnet && lineOf(one).includes(subnet));
        if (hasParts || draw.isReferredTo(subnet) || lendsAddresses(draw, subnet)) return undefined;
        return { cidr: freeNetwork(draw, isIpv6(subnet)), ...(subnet.data.gatewayIp && { gatewayIp: null }) };
      },
    },
    canEdit: (draw, subnet, attribute) =>
      isForHosts(subnet)
        ? !['cidr', 'vlan', 'managed', 'gatewayIp'].includes(attribute)
        : attribute !== 'vlan' || !isServed(draw, subnet),
    canClear: (draw, _, attribute) => attribute !== 'vlan' || draw.can.has('simulated'),
    canRemove: (draw, subnet) =>
      !isForHosts(subnet) && !isServed(draw, subnet) && !lendsAddresses(draw, subnet),
  },

  ipRange: {
    fits: (_, subnet) => !isForHosts(subnet),
    start: (draw, subnet) => addRange(draw, subnet),
    values: { start: (_, range) => otherEnd(range, 'start'), end: (_, range) => otherEnd(range, 'end') },
    canEdit: (draw, range, attribute) =>
      attribute !== 'type' || range.data.type !== 'dynamic' || !isServed(draw, range.parent!),
    canRemove: (draw, range) => range.data.type !== 'dynamic' || !isServed(draw, range.parent!),
  },

  staticRoute: {
    start(draw) {
      const source = routeEnd(draw);
      const destination = source && routeEnd(draw, source);
      return (
        destination &&
        draw.add('staticRoute', undefined, draw.name(), { source: source.key, destination: destination.key })
      );
    },
    values: {
      destination: (draw, { data }) => routeEnd(draw, draw.code.get('subnet', data.source))?.key,
      gatewayIp: (draw, { data }) => nextHop(draw, draw.code.get('subnet', data.source)!),
    },
    related: {
      source(draw, { data }) {
        const source = routeEnd(draw, draw.code.get('subnet', data.destination));
        return source && { source: source.key, gatewayIp: nextHop(draw, source) };
      },
    },
  },

  userReservedIp: {
    fits: (_, subnet) => !isForHosts(subnet),
    start(draw, subnet) {
      const ip = draw.freeAddress(subnet.data.cidr, SINGLES);
      return ip ? draw.add('userReservedIp', subnet.key, draw.name(), { ip }) : undefined;
    },
    values: { ip: (draw, { parent }) => draw.freeAddress(parent!.data.cidr, SINGLES) },
  },

  reservedIp: {
    fits: (_, subnet) => !isForHosts(subnet),
    start(draw, subnet) {
      const ip = draw.freeAddress(subnet.data.cidr, SINGLES);
      return ip ? draw.add('reservedIp', subnet.key, draw.name(), { ip }) : undefined;
    },
    values: { ip: (draw, { parent }) => draw.freeAddress(parent!.data.cidr, SINGLES) },
  },

  dhcpSnippet: {
    values: {
      value: (draw) =>
        `# \${${draw.name()}} é\ndefault-lease-time ${draw.random.integer(600, 9000)};${draw.random.pick(['', '\n'])}`,
    },
    // It is for one subnet, one machine, or all.
    canEdit: (_, snippet, attribute) =>
      !(attribute === 'subnet' && valueOf(snippet, 'machine')) &&
      !(attribute === 'machine' && valueOf(snippet, 'subnet')),
  },
};
