import { called, kind, nameField, optional, required } from '../kind';
import { choice, flag, integer, ip, mac, matching, set, word } from '../values';

export const INTERFACE_TYPES = ['physical', 'bond', 'bridge', 'vlan'] as const;

const BOND_MODES = [
  'balance-rr',
  'active-backup',
  'balance-xor',
  'broadcast',
  '802.3ad',
  'balance-tlb',
  'balance-alb',
] as const;

// A field whose name starts with `bond` or `bridge` is for that type alone; the checks rely on this.
export const networkInterface = kind({
  doc: 'A network interface of a machine.',
  section: 'interfaces',
  parent: 'machine',
  aspect: 'interfaces',
  path: 'nodes/{parent}/interfaces/',
  fields: {
    name: nameField(matching(/^[\w.:@-]+$/, 'an interface name', 'write one such as eno1 or bond0.14')),
    type: optional(choice(INTERFACE_TYPES), 'Its type.', { api: 'type', default: 'physical' }),
    mac: optional(mac, "Its MAC. Other types than physical default to a parent's.", { api: 'mac_address' }),
    parents: optional(set(word), 'The interfaces that it is built on.', {
      ref: 'interface',
      sibling: true,
      default: [],
    }),
    vlan: optional(word, 'Its VLAN, as `FABRIC/VID`.', { api: 'vlan', ref: 'vlan', default: null }),
    mtu: optional(
      integer(552, 65535),
      "Its MTU, where it is not the VLAN's.",
      called('mtu', { default: null }),
    ),
    acceptRa: optional(flag, 'It accepts IPv6 router advertisements.', { api: 'accept_ra', default: null }),
    tags: optional(set(word), 'Its tags.', { api: 'tags', default: [] }),
    bondMode: optional(choice(BOND_MODES), 'The bonding mode.', called('bond_mode')),
    bondMiimon: optional(integer(0), 'Milliseconds between link checks.', called('bond_miimon')),
    bondUpdelay: optional(integer(0), 'Milliseconds before a link counts as up.', called('bond_updelay')),
    bondDowndelay: optional(
      integer(0),
      'Milliseconds before a link counts as down.',
      called('bond_downdelay'),
    ),
    bondLacpRate: optional(choice(['fast', 'slow']), 'How often LACP speaks.', called('bond_lacp_rate')),
    bondNumGratArp: optional(integer(0, 255), 'Announcements after a failover.', called('bond_num_grat_arp')),
    bondXmitHashPolicy: optional(
      choice(['layer2', 'layer2+3', 'layer3+4', 'encap2+3', 'encap3+4']),
      'How traffic is spread.',
      called('bond_xmit_hash_policy'),
    ),
    bridgeType: optional(
      choice(['standard', 'ovs']),
      'A Linux or Open vSwitch bridge.',
      called('bridge_type'),
    ),
    bridgeStp: optional(flag, 'Whether it runs spanning tree.', called('bridge_stp')),
    bridgeFd: optional(integer(0), 'Its forward delay, in seconds.', called('bridge_fd')),
  },
  identity: ['name'],
  resource: ({ type = 'physical' }) => `maas_network_interface_${type}`,
  // State keeps the machine as the import id spells it, so only the system id plans clean.
  importId: ({ id, attrs: { type = 'physical', mac }, parent }) =>
    parent.id && (type === 'physical' ? `${parent.id}/${mac ?? id}` : `${parent.id}:${id}`),
});

export const link = kind({
  doc: "An interface's place in a subnet.",
  section: 'links',
  parent: 'interface',
  aspect: 'interfaces',
  fields: {
    subnet: required(word, 'The subnet.', { ref: 'subnet', fromKey: true, blind: true }),
    mode: optional(choice(['auto', 'dhcp', 'static', 'link_up']), 'How it gets its address.', {
      default: 'auto',
      blind: true,
    }),
    ip: optional(ip, 'Its address: chosen for `static`, as recorded for `auto`.'),
    defaultGateway: optional(flag, "The subnet's gateway is the machine's default.", {
      tf: 'default_gateway',
      default: false,
      blind: true,
    }),
  },
  identity: ['subnet', 'ip'],
  resource: () => 'maas_network_interface_link',
});
