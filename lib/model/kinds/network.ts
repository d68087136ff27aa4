import { byName, called, descriptionField, kind, nameField, optional, required } from '../kind';
import { choice, cidr, flag, integer, ip, list, mac, set, text, word } from '../values';
import { slug } from './organisation';

/** The key of the VLAN that every MAAS starts with. */
export const DEFAULT_VLAN = 'fabric-0/0';

export const space = kind({
  doc: 'A space: VLANs that can reach one another.',
  section: 'spaces',
  path: 'spaces/',
  fields: { name: nameField(slug, { blind: true }), description: descriptionField() },
  identity: ['name'],
  resource: () => 'maas_space',
  importId: byName,
});

export const fabric = kind({
  doc: 'A fabric: a set of connected switches.',
  section: 'fabrics',
  path: 'fabrics/',
  fields: { name: nameField(slug, { blind: true }) },
  identity: ['name'],
  resource: () => 'maas_fabric',
  importId: byName,
});

export const vlan = kind({
  doc: 'A VLAN, under its VID. VLAN 0, the untagged one, comes with its fabric and is never created.',
  section: 'vlans',
  parent: 'fabric',
  path: 'fabrics/{parent}/vlans/',
  fields: {
    vid: required(integer(0, 4094), 'Its 802.1Q id.', called('vid', { fromKey: true, blind: true })),
    name: optional(text, 'Its name.', called('name', { default: '' })),
    mtu: optional(integer(552, 65535), 'Its MTU.', called('mtu', { default: 1500 })),
    space: optional(word, 'The space that it is in.', called('space', { ref: 'space', default: null })),
  },
  identity: ['vid'],
  resource: () => 'maas_vlan',
  importId: ({ id, attrs, parent }) => {
    const owner = byName({ id: parent.id ?? parent.name ?? '', attrs: parent, parent: {} });
    return `${owner}:${attrs.vid ?? id}`;
  },
});

export const dhcp = kind({
  doc: 'DHCP on a VLAN: served by rack controllers, or relayed to another VLAN.',
  section: 'dhcp',
  parent: 'vlan',
  single: true,
  fields: {
    enabled: optional(flag, 'False records racks that are chosen while DHCP is off.', { default: true }),
    primaryRack: optional(word, 'The rack that serves it.', { ref: 'rack', default: null }),
    secondaryRack: optional(word, 'The rack that stands by.', { ref: 'rack', default: null }),
    relay: optional(word, 'The VLAN that it is relayed to, as `FABRIC/VID`.', { ref: 'vlan', default: null }),
  },
  identity: [],
  resource: () => 'maas_vlan_dhcp',
});

export const subnet = kind({
  doc: 'An IPv4 or IPv6 subnet.',
  section: 'subnets',
  path: 'subnets/',
  fields: {
    cidr: required(cidr, 'The network, such as `10.0.0.0/24`.', called('cidr', { blind: true })),
    name: nameField(word, { blind: true }),
    vlan: optional(word, 'The VLAN that carries it, as `FABRIC/VID`.', {
      ref: 'vlan',
      api: 'vlan',
      default: DEFAULT_VLAN,
      blind: true,
    }),
    gatewayIp: optional(ip, 'Its gateway.', called('gateway_ip', { default: null })),
    dnsServers: optional(list(ip), 'Its DNS servers, in order.', called('dns_servers', { default: [] })),
    allowDns: optional(
      flag,
      "Hosts may use MAAS's DNS.",
      called('allow_dns', { default: true, blind: true }),
    ),
    allowProxy: optional(
      flag,
      "Hosts may use MAAS's proxy.",
      called('allow_proxy', { default: true, blind: true }),
    ),
    rdnsMode: optional(
      integer(0, 2),
      'Reverse DNS: 0 off, 1 on, 2 on with RFC 2317 glue.',
      called('rdns_mode', { default: 2, blind: true }),
    ),
    managed: optional(flag, 'MAAS hands out its addresses.', { api: 'managed', default: true }),
    activeDiscovery: optional(flag, 'MAAS scans it.', { api: 'active_discovery', default: false }),
    description: descriptionField(),
    disabledBootArchitectures: optional(set(word), 'Boot methods that are switched off.', {
      api: 'disabled_boot_architectures',
      default: [],
    }),
  },
  identity: ['cidr'],
  resource: () => 'maas_subnet',
  importId: ({ id, attrs }) => attrs.cidr ?? id,
});

export const ipRange = kind({
  doc: 'A dynamic or reserved range of a subnet.',
  section: 'ranges',
  parent: 'subnet',
  path: 'ipranges/',
  fields: {
    type: required(choice(['dynamic', 'reserved']), 'Dynamic ranges feed DHCP.', called('type')),
    start: required(ip, 'Its first address.', called('start_ip')),
    end: required(ip, 'Its last address.', called('end_ip')),
    comment: optional(text, 'Free text.', called('comment', { default: '' })),
  },
  identity: ['start', 'end'],
  resource: () => 'maas_subnet_ip_range',
  // The provider splits the pair at the colon, which rules IPv6 out.
  importId: ({ id, attrs: { start, end } }) =>
    start && end && !start.includes(':') ? `${start}:${end}` : id,
});

export const staticRoute = kind({
  doc: 'A route that MAAS gives to the hosts of one subnet.',
  section: 'routes',
  path: 'static-routes/',
  fields: {
    source: required(word, 'The subnet whose hosts get it.', called('source', { ref: 'subnet' })),
    destination: required(word, 'The subnet that it leads to.', called('destination', { ref: 'subnet' })),
    gatewayIp: required(ip, 'The next hop, in the source subnet.', called('gateway_ip')),
    metric: optional(integer(0), 'Its weight.', called('metric', { default: 0 })),
  },
  identity: ['source', 'destination', 'gatewayIp'],
  resource: () => 'maas_static_route',
  since: '2.6',
  importId: ({ id }) => id,
});

export const reservedIp = kind({
  doc: 'A DHCP reservation (MAAS 3.6 and later).',
  section: 'reservedIps',
  parent: 'subnet',
  path: 'reservedips/',
  fields: {
    ip: required(ip, 'The address.', { api: 'ip', fromKey: true }),
    mac: required(mac, 'The NIC that gets it.', { api: 'mac_address' }),
    comment: optional(text, 'Free text.', { api: 'comment', default: '' }),
  },
  identity: ['ip'],
});

export const dhcpSnippet = kind({
  doc: 'A piece of dhcpd.conf, for all of MAAS, a subnet or a machine.',
  section: 'dhcpSnippets',
  path: 'dhcp-snippets/',
  fields: {
    name: nameField(word, { tf: undefined }),
    value: required(text, 'The configuration text.', { api: 'value' }),
    description: descriptionField(),
    enabled: optional(flag, 'Whether it is in use.', { api: 'enabled', default: true }),
    subnet: optional(word, 'The subnet that it is for.', { api: 'subnet', ref: 'subnet', default: null }),
    machine: optional(word, 'The machine that it is for.', { api: 'node', ref: 'machine', default: null }),
  },
  identity: ['name'],
});
