import { isBetween, parseIp, parseNetwork } from '../address';
import { byHosts, byNobody, LABEL, NAME_IN_MAAS, UNUSED } from '../felt';
import {
  byIdentity,
  byName,
  called,
  descriptionField,
  kind,
  nameField,
  optional,
  required,
  type Owner,
  type Values,
} from '../kind';
import { choice, cidr, flag, integer, ip, list, mac, set, text, word } from '../values';
import { slug } from './organisation';

/** The key of the VLAN that every MAAS starts with. */
export const DEFAULT_VLAN = 'fabric-0/0';

const DHCP_CONFIGURATION = byHosts("changes the DHCP server's configuration");

const isVlanOfFabric = (vlan: string, fabric: Owner<unknown>): boolean =>
  vlan.replace(/\/\d+$/, '') === fabric.key;

const servesDhcp = (dhcp: Values | undefined): boolean =>
  dhcp !== undefined && dhcp.enabled !== false && dhcp.relay === undefined;

function hasAddressInSubnet(addresses: string, { attrs }: Owner<{ cidr: string }>): boolean {
  const network = parseNetwork(attrs.cidr);
  return addresses.split(' ').some((text) => {
    const address = parseIp(text);
    return address !== undefined && network !== undefined && isBetween(address, network.first, network.last);
  });
}

export const space = kind({
  doc: 'A space: VLANs that can reach one another.',
  section: 'spaces',
  file: 'network.yaml',
  path: 'spaces/',
  fields: {
    name: nameField(slug, { blind: true, writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    description: descriptionField({ writer: 'api' }),
  },
  identity: ['name'],
  resource: () => 'maas_space',
  importId: byName,
  resourceTypes: ['maas_space'],
  matching: byIdentity('space'),
  creation: UNUSED,
  removal: byHosts('can change the NTP servers that DHCP gives to the hosts of its VLANs'),
  dependents: [{ kind: 'vlan', effect: 'cleared', via: 'space' }],
  restore: { phase: 'beforeMachines' },
});

export const fabric = kind({
  doc: 'A fabric: a set of connected switches.',
  section: 'fabrics',
  file: 'network.yaml',
  path: 'fabrics/',
  fields: {
    name: nameField(slug, { blind: true, writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
  },
  identity: ['name'],
  resource: () => 'maas_fabric',
  importId: byName,
  resourceTypes: ['maas_fabric'],
  matching: byIdentity('fabric'),
  creation: UNUSED,
  removal: byNobody('MAAS deletes only a fabric without subnets and interfaces'),
  dependents: [
    { kind: 'subnet', effect: 'refuses', via: 'vlan', names: isVlanOfFabric },
    { kind: 'interface', effect: 'refuses', via: 'vlan', names: isVlanOfFabric },
    { kind: 'vlan', effect: 'deleted', via: 'parent' },
  ],
  restore: { phase: 'fabrics' },
});

export const vlan = kind({
  doc: 'A VLAN, under its VID. VLAN 0, the untagged one, comes with its fabric and is never created.',
  section: 'vlans',
  file: 'network.yaml',
  parent: 'fabric',
  path: 'fabrics/{parent}/vlans/',
  fields: {
    vid: required(
      integer(0, 4094),
      'Its 802.1Q id.',
      called('vid', {
        fromKey: true,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the network under its hosts'),
      }),
    ),
    name: optional(
      text,
      'Its name.',
      called('name', { default: '', writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    ),
    mtu: optional(
      integer(552, 65535),
      'Its MTU.',
      called('mtu', {
        default: 1500,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the MTU of its hosts'),
      }),
    ),
    space: optional(
      word,
      'The space that it is in.',
      called('space', {
        ref: 'space',
        default: null,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('can change the NTP servers that DHCP gives to its hosts'),
      }),
    ),
  },
  identity: ['vid'],
  resource: () => 'maas_vlan',
  importId: ({ id, attrs, parent }) => {
    const owner = byName({ id: parent.id ?? parent.name ?? '', attrs: parent, parent: {} });
    return `${owner}:${attrs.vid ?? id}`;
  },
  resourceTypes: ['maas_vlan'],
  matching: byIdentity('vlan'),
  creation: UNUSED,
  removal: byHosts('moves its subnets and NICs to the untagged VLAN, and deletes its VLAN interfaces'),
  dependents: [
    { kind: 'dhcp', effect: 'deleted', via: 'parent' },
    { kind: 'dhcp', effect: 'cleared', via: 'relay' },
    { kind: 'subnet', effect: 'moved', via: 'vlan' },
    { kind: 'interface', effect: 'deleted', via: 'vlan', only: ({ type }) => type === 'vlan' },
    { kind: 'interface', effect: 'moved', via: 'vlan' },
  ],
  restore: { phase: 'beforeMachines' },
});

export const dhcp = kind({
  doc: 'DHCP on a VLAN: served by rack controllers, or relayed to another VLAN.',
  section: 'dhcp',
  file: 'network.yaml',
  parent: 'vlan',
  single: true,
  fields: {
    enabled: optional(flag, 'False records racks that are chosen while DHCP is off.', {
      default: true,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('starts or stops DHCP for its hosts'),
      providerWritesAs: [],
    }),
    primaryRack: optional(word, 'The rack that serves it.', {
      ref: 'rack',
      default: null,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes which rack answers its hosts'),
      providerWritesAs: ['primary_rack_controller'],
    }),
    secondaryRack: optional(word, 'The rack that stands by.', {
      ref: 'rack',
      default: null,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes which racks answer its hosts'),
      providerWritesAs: ['secondary_rack_controller'],
    }),
    relay: optional(word, 'The VLAN that it is relayed to, as `FABRIC/VID`.', {
      ref: 'vlan',
      default: null,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes which DHCP server answers its hosts'),
      providerWritesAs: ['relay_vlan'],
    }),
  },
  identity: [],
  resource: () => 'maas_vlan_dhcp',
  resourceTypes: ['maas_vlan_dhcp'],
  matching: { ...byIdentity('dhcp'), stateId: 'own' },
  creation: byHosts('starts a DHCP server that answers every host on the VLAN'),
  removal: byHosts('turns DHCP off for its hosts'),
  dependents: [],
  restore: { phase: 'dhcp' },
});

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
        felt: byHosts('changes the network under its hosts'),
      }),
    ),
    name: nameField(word, { blind: true, writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    vlan: optional(word, 'The VLAN that carries it, as `FABRIC/VID`.', {
      ref: 'vlan',
      api: 'vlan',
      default: DEFAULT_VLAN,
      blind: true,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes the network under its hosts'),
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
        felt: byHosts('changes how its addresses resolve to names'),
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
  removal: byHosts('takes away the addresses, routes and DHCP of its hosts'),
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
        felt: byHosts('changes which addresses MAAS hands out'),
      }),
    ),
    start: required(
      ip,
      'Its first address.',
      called('start_ip', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes which addresses MAAS hands out'),
      }),
    ),
    end: required(
      ip,
      'Its last address.',
      called('end_ip', {
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes which addresses MAAS hands out'),
      }),
    ),
    comment: optional(
      text,
      'Free text.',
      called('comment', { default: '', writer: 'providerOrApi', secrecy: 'public', felt: LABEL }),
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
  removal: byHosts('changes which addresses MAAS hands out'),
  dependents: [],
  restore: { phase: 'beforeMachines' },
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
  dependents: [],
  restore: { phase: 'beforeMachines' },
});

export const reservedIp = kind({
  doc: 'A DHCP reservation (MAAS 3.6 and later).',
  section: 'reservedIps',
  file: 'network.yaml',
  parent: 'subnet',
  path: 'reservedips/',
  fields: {
    ip: required(ip, 'The address.', {
      api: 'ip',
      fromKey: true,
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('changes the address that DHCP gives to its NIC'),
      replaces: true,
    }),
    mac: required(mac, 'The NIC that gets it.', {
      api: 'mac_address',
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('gives its address to another NIC'),
      replaces: true,
    }),
    comment: optional(text, 'Free text.', {
      api: 'comment',
      default: '',
      writer: 'api',
      secrecy: 'public',
      felt: LABEL,
    }),
  },
  identity: ['ip'],
  resourceTypes: [],
  matching: byIdentity('reservedIp'),
  creation: byHosts('gives its NIC this address at the next DHCP lease'),
  removal: byHosts('lets DHCP give its NIC another address'),
  dependents: [],
  restore: { phase: 'afterMachines' },
});

export const dhcpSnippet = kind({
  doc: 'A piece of dhcpd.conf, for all of MAAS, a subnet or a machine.',
  section: 'dhcpSnippets',
  file: 'network.yaml',
  path: 'dhcp-snippets/',
  fields: {
    name: nameField(word, {
      tf: undefined,
      writer: 'api',
      secrecy: 'public',
      felt: byNobody('it reaches the DHCP server only as a comment'),
    }),
    value: required(text, 'The configuration text.', {
      api: 'value',
      writer: 'api',
      secrecy: 'mayHoldSecret',
      felt: DHCP_CONFIGURATION,
    }),
    description: descriptionField({ writer: 'api' }),
    enabled: optional(flag, 'Whether it is in use.', {
      api: 'enabled',
      default: true,
      writer: 'api',
      secrecy: 'public',
      felt: DHCP_CONFIGURATION,
    }),
    subnet: optional(word, 'The subnet that it is for.', {
      api: 'subnet',
      ref: 'subnet',
      default: null,
      writer: 'api',
      secrecy: 'public',
      felt: DHCP_CONFIGURATION,
    }),
    machine: optional(word, 'The machine that it is for.', {
      api: 'node',
      ref: 'machine',
      default: null,
      writer: 'api',
      secrecy: 'public',
      felt: DHCP_CONFIGURATION,
    }),
  },
  identity: ['name'],
  resourceTypes: [],
  matching: byIdentity('dhcpSnippet'),
  creation: DHCP_CONFIGURATION,
  removal: DHCP_CONFIGURATION,
  dependents: [],
  restore: { phase: 'afterMachines' },
});
