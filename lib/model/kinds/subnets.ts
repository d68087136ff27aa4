import { compareIps, isBetween, isLinkLocalV6, parseIp, parseNetwork } from '../address';
import { checkInside } from '../check';
import { byHosts, byNobody, LABEL, NAME_IN_MAAS, UNUSED } from '../felt';
import {
  byIdentity,
  called,
  descriptionField,
  kind,
  nameField,
  optional,
  required,
  type Owner,
  type Values,
} from '../kind';
import { choice, cidr, flag, integer, ip, list, set, text, word } from '../values';
import { DEFAULT_VLAN } from './network';

const servesDhcp = (dhcp: Values | undefined): boolean =>
  dhcp !== undefined && dhcp.enabled !== false && dhcp.relay === undefined;

function hasAddressInSubnet(addresses: string, { attrs }: Owner<{ cidr: string }>): boolean {
  const network = parseNetwork(attrs.cidr);
  return addresses.split(' ').some((text) => {
    const address = parseIp(text);
    return address !== undefined && network !== undefined && isBetween(address, network.first, network.last);
  });
}

export const subnet = kind({
  doc: 'An IPv4 or IPv6 subnet.',
  section: 'subnets',
  file: 'network.yaml',
  path: 'subnets/',
  fields: {
    cidr: required(
      cidr,
      'The network, such as `10.0.0.0/24`.',
      called('cidr', {
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the network under its hosts', 'usersOrNames'),
      }),
    ),
    name: nameField(word, {
      blind: true,
      writer: 'providerOrApi',
      unique: 'subnet name',
      mayRepeat: 'always',
      secrecy: 'public',
      felt: NAME_IN_MAAS,
    }),
    vlan: optional(word, 'The VLAN that carries it, as `FABRIC/VID`.', {
      ref: 'vlan',
      api: 'vlan',
      default: DEFAULT_VLAN,
      blind: true,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes the network under its hosts', 'usersOrNames'),
      providerWritesAs: ['fabric', 'vlan'],
    }),
    gatewayIp: optional(
      ip,
      'Its gateway.',
      called('gateway_ip', {
        default: null,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the gateway of its hosts'),
      }),
    ),
    dnsServers: optional(
      list(ip),
      'Its DNS servers, in order.',
      called('dns_servers', {
        default: [],
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the DNS servers of its hosts'),
      }),
    ),
    allowDns: optional(
      flag,
      "Hosts may use MAAS's DNS.",
      called('allow_dns', {
        default: true,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes whether its hosts may use the DNS of MAAS'),
      }),
    ),
    allowProxy: optional(
      flag,
      "Hosts may use MAAS's proxy.",
      called('allow_proxy', {
        default: true,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes whether its hosts may use the proxy of MAAS'),
      }),
    ),
    rdnsMode: optional(
      integer(0, 2),
      'Reverse DNS: 0 off, 1 on, 2 on with RFC 2317 glue.',
      called('rdns_mode', {
        default: 2,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes how its addresses resolve to names', 'names'),
      }),
    ),
    managed: optional(flag, 'MAAS hands out its addresses.', {
      api: 'managed',
      default: true,
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('changes which addresses MAAS hands out'),
      providerResetsTo: true,
    }),
    activeDiscovery: optional(flag, 'MAAS scans it.', {
      api: 'active_discovery',
      default: false,
      writer: 'api',
      secrecy: 'public',
      felt: byNobody('a scan only asks which addresses answer'),
      providerResetsTo: false,
    }),
    description: descriptionField({ writer: 'api' }),
    disabledBootArchitectures: optional(set(word), 'Boot methods that are switched off.', {
      api: 'disabled_boot_architectures',
      default: [],
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('changes which of its hosts can boot over the network'),
    }),
  },
  identity: ['cidr'],
  resource: () => 'maas_subnet',
  importId: ({ id, attrs }) => attrs.cidr ?? id,
  resourceTypes: ['maas_subnet'],
  matching: byIdentity('subnet'),
  creation: UNUSED,
  removal: byHosts('takes away the addresses, routes and DHCP of its hosts', 'usersOrNames'),
  dependents: [
    {
      kind: 'ipRange',
      effect: 'refuses',
      via: 'parent',
      only: ({ type }, subnet, find) =>
        type === 'dynamic' && servesDhcp(find('dhcp', subnet.attrs.vlan ?? DEFAULT_VLAN)),
    },
    { kind: 'ipRange', effect: 'deleted', via: 'parent' },
    { kind: 'reservedIp', effect: 'deleted', via: 'parent' },
    { kind: 'userReservedIp', effect: 'deleted', via: 'parent' },
    { kind: 'staticRoute', effect: 'deleted', via: 'source' },
    { kind: 'staticRoute', effect: 'deleted', via: 'destination' },
    { kind: 'dhcpSnippet', effect: 'deleted', via: 'subnet' },
    {
      kind: 'link',
      effect: 'refuses',
      via: 'subnet',
      only: ({ ip, mode }) => ip !== undefined && mode !== 'dhcp',
    },
    { kind: 'link', effect: 'deleted', via: 'subnet' },
    { kind: 'device', effect: 'refuses', via: 'ips', names: hasAddressInSubnet },
    { kind: 'vm', effect: 'refuses', via: 'ip', names: hasAddressInSubnet },
    { kind: 'dnsRecord', effect: 'cleared', via: 'data', names: hasAddressInSubnet },
  ],
  restore: { phase: 'beforeMachines' },
  check(object) {
    const { attrs } = object;
    const { gatewayIp, cidr } = attrs;
    const gateway = parseIp(gatewayIp);
    // An IPv6 router is usually known by its link-local address.
    if (gateway && isLinkLocalV6(gateway) && parseNetwork(cidr)?.first.family === 6) return;
    checkInside(object, 'gatewayIp', gatewayIp, cidr);
  },
  // The check for overlaps finds equal ones too, and says more.
  uniqueBy: () => [],
});

const RANGE_BOUNDS = byHosts('changes which addresses MAAS hands out', 'users', {
  when: 'the range only grows',
  holds(before, after) {
    const ends = [after.start, after.end, before.start, before.end].map((end) => parseIp(String(end)));
    const [first, last, ...old] = ends;
    return (
      before.type === after.type && old.every((end) => end && first && last && isBetween(end, first, last))
    );
  },
});

export const ipRange = kind({
  doc: 'A dynamic or reserved range of a subnet.',
  section: 'ranges',
  file: 'network.yaml',
  parent: 'subnet',
  path: 'ipranges/',
  fields: {
    type: required(
      choice(['dynamic', 'reserved']),
      'Dynamic ranges feed DHCP.',
      called('type', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: RANGE_BOUNDS,
      }),
    ),
    start: required(
      ip,
      'Its first address.',
      called('start_ip', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: RANGE_BOUNDS,
      }),
    ),
    end: required(
      ip,
      'Its last address.',
      called('end_ip', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: RANGE_BOUNDS,
      }),
    ),
    comment: optional(
      text,
      'Free text.',
      called('comment', {
        cannotBeCleared: 'write another comment, such as "-"',
        default: '',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: LABEL,
      }),
    ),
  },
  identity: ['start', 'end'],
  resource: () => 'maas_subnet_ip_range',
  // The provider splits the pair at the colon, which rules IPv6 out.
  importId: ({ id, attrs: { start, end } }) =>
    start && end && !start.includes(':') ? `${start}:${end}` : id,
  resourceTypes: ['maas_subnet_ip_range'],
  matching: byIdentity('ipRange'),
  creation: byNobody('a new range takes no address from a host that has one'),
  removal: byHosts('lets MAAS give the addresses in it to others'),
  dependents: [],
  restore: { phase: 'beforeMachines' },
  check({ attrs, isNew, report }) {
    const [start, end] = [parseIp(attrs.start), parseIp(attrs.end)];
    if (!start || !end) return;
    if (start.family !== end.family) {
      report('end', `start ${start.text} and end ${end.text} mix IPv4 and IPv6`, 'use one family');
    } else if (compareIps(start, end) > 0) {
      report('end', `end ${end.text} comes before start ${start.text}`, 'swap them');
    } else if (isNew && attrs.type === 'dynamic' && start.family === 6 && end.value - start.value < 255n) {
      report('end', 'MAAS needs 256 addresses in a dynamic IPv6 range', 'make it larger');
    }
  },
  // The check for overlaps finds equal ones too, and says more.
  uniqueBy: () => [],
});

export const staticRoute = kind({
  doc: 'A route that MAAS gives to the hosts of one subnet.',
  section: 'routes',
  file: 'network.yaml',
  path: 'static-routes/',
  fields: {
    source: required(
      word,
      'The subnet whose hosts get it.',
      called('source', {
        ref: 'subnet',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes which hosts get the route'),
      }),
    ),
    destination: required(
      word,
      'The subnet that it leads to.',
      called('destination', {
        ref: 'subnet',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the routes of its hosts'),
      }),
    ),
    gatewayIp: required(
      ip,
      'The next hop, in the source subnet.',
      called('gateway_ip', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the routes of its hosts'),
      }),
    ),
    metric: optional(
      integer(0),
      'Its weight.',
      called('metric', {
        default: 0,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes which route its hosts prefer'),
      }),
    ),
  },
  identity: ['source', 'destination', 'gatewayIp'],
  resource: () => 'maas_static_route',
  since: '2.6',
  importId: ({ id }) => id,
  resourceTypes: ['maas_static_route'],
  matching: byIdentity('staticRoute'),
  creation: byNobody('it takes no route away from any host'),
  removal: byHosts('takes a route away from its hosts'),
  usedThrough: ['source'],
  dependents: [],
  restore: { phase: 'beforeDhcp' },
});
