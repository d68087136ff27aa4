import { AT_INSTALLATION, byHosts, byNobody, LABEL } from '../felt';
import { byIdentity, called, kind, MACHINE_FILE, nameField, optional, required } from '../kind';
import { choice, flag, integer, ip, mac, matching, set, word } from '../values';

export const INTERFACE_TYPES = ['physical', 'bond', 'bridge', 'vlan'] as const;

const NOT_IN_USE = byNobody('MAAS allows it only on a machine that is not deployed');

const BOND_MODES = [
  'balance-rr',
  'active-backup',
  'balance-xor',
  'broadcast',
  '802.3ad',
  'balance-tlb',
  'balance-alb',
] as const;

// A field whose name starts with `bond` or `bridge` is for that type alone; `check` relies on this.
export const networkInterface = kind({
  doc: 'A network interface of a machine.',
  section: 'interfaces',
  file: MACHINE_FILE,
  parent: 'machine',
  aspect: 'interfaces',
  path: 'nodes/{parent}/interfaces/',
  fields: {
    name: nameField(matching(/^[\w.:@-]+$/, 'an interface name', 'write one such as eno1 or bond0.14'), {
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes the DNS name of its addresses', 'names'),
    }),
    type: optional(choice(INTERFACE_TYPES), 'Its type.', {
      api: 'type',
      default: 'physical',
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('replaces the interface, which frees its addresses', 'usersOrNames'),
      providerWritesAs: [],
    }),
    mac: optional(mac, "Its MAC. Other types than physical default to a parent's.", {
      api: 'mac_address',
      writer: 'providerOrApi',
      unique: 'mac',
      secrecy: 'public',
      felt: byHosts('changes which NIC gets its addresses from DHCP', 'usersOrNames'),
      providerWritesAs: ['mac_address'],
    }),
    parents: optional(set(word), 'The interfaces that it is built on.', {
      ref: 'interface',
      sibling: true,
      default: [],
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('changes which NICs carry its addresses', 'usersOrNames'),
      providerWritesAs: ['parent', 'parents'],
    }),
    vlan: optional(word, 'Its VLAN, as `FABRIC/VID`.', {
      api: 'vlan',
      ref: 'vlan',
      default: null,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('moves the interface to another network, which frees its addresses', 'usersOrNames'),
      providerWritesAs: ['fabric', 'vlan'],
    }),
    mtu: optional(
      integer(552, 65535),
      "Its MTU, where it is not the VLAN's.",
      called('mtu', {
        default: null,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the MTU of its host'),
      }),
    ),
    acceptRa: optional(flag, 'It accepts IPv6 router advertisements.', {
      api: 'accept_ra',
      default: null,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      providerWritesAs: ['accept_ra'],
    }),
    tags: optional(set(word), 'Its tags.', {
      api: 'tags',
      default: [],
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: LABEL,
      providerWritesAs: ['tags'],
    }),
    enabled: optional(flag, 'Whether an installation configures it. Only for a physical interface.', {
      api: 'enabled',
      default: true,
      writer: 'api',
      secrecy: 'public',
      felt: AT_INSTALLATION,
      recordedSince: 2,
    }),
    bondMode: optional(
      choice(BOND_MODES),
      'The bonding mode.',
      called('bond_mode', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondMiimon: optional(
      integer(0),
      'Milliseconds between link checks.',
      called('bond_miimon', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondUpdelay: optional(
      integer(0),
      'Milliseconds before a link counts as up.',
      called('bond_updelay', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondDowndelay: optional(
      integer(0),
      'Milliseconds before a link counts as down.',
      called('bond_downdelay', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondLacpRate: optional(
      choice(['fast', 'slow']),
      'How often LACP speaks.',
      called('bond_lacp_rate', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondNumGratArp: optional(
      integer(0, 255),
      'Announcements after a failover.',
      called('bond_num_grat_arp', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bondXmitHashPolicy: optional(
      choice(['layer2', 'layer2+3', 'layer3+4', 'encap2+3', 'encap3+4']),
      'How traffic is spread.',
      called('bond_xmit_hash_policy', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bridgeType: optional(
      choice(['standard', 'ovs']),
      'A Linux or Open vSwitch bridge.',
      called('bridge_type', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bridgeStp: optional(
      flag,
      'Whether it runs spanning tree.',
      called('bridge_stp', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
    bridgeFd: optional(
      integer(0),
      'Its forward delay, in seconds.',
      called('bridge_fd', { writer: 'providerOrApi', secrecy: 'public', felt: AT_INSTALLATION }),
    ),
  },
  identity: ['name'],
  resource: ({ type = 'physical' }) => `maas_network_interface_${type}`,
  // State keeps the machine as the import id spells it, so only the system id plans clean.
  importId: ({ id, attrs: { type = 'physical', mac }, parent }) =>
    parent.id && (type === 'physical' ? `${parent.id}/${mac ?? id}` : `${parent.id}:${id}`),
  resourceTypes: [
    'maas_network_interface_physical',
    'maas_network_interface_bond',
    'maas_network_interface_bridge',
    'maas_network_interface_vlan',
    'maas_network_interface_tag',
  ],
  matching: {
    ...byIdentity('interface'),
    marks: [{ attributes: ['mac'], only: ({ type = 'physical' }) => type === 'physical' }, 'identity'],
  },
  creation: NOT_IN_USE,
  removal: byHosts('frees the addresses of the interface', 'usersOrNames'),
  dependents: [
    { kind: 'link', effect: 'deleted', via: 'parent' },
    {
      kind: 'interface',
      effect: 'deleted',
      via: 'parents',
      only: ({ parents }) => [parents].flat().length === 1,
    },
    { kind: 'interface', effect: 'cleared', via: 'parents' },
  ],
  outlivesItsResource: ({ type = 'physical' }) => type === 'physical',
  restore: { phase: 'wiring' },
  check({ attrs, lookup, unresolved, isNew, has, report }) {
    if (lookup || unresolved?.some((name) => name === 'type' || name === 'parents')) return;
    const { type = 'physical', parents = [] } = attrs;
    for (const name of Object.keys(attrs)) {
      const owner = /^(bond|bridge)[A-Z]/.exec(name)?.[1];
      if (owner && owner !== type)
        report(name, `${name} is for a ${owner}`, `remove it, or set type to ${owner}`);
    }
    if (attrs.enabled === false && type !== 'physical')
      report('enabled', `MAAS cannot disable a ${type} interface`, 'disable the NICs that it is built on');
    if (!isNew) return;
    if (type === 'physical') {
      if (parents.length > 0) report('parents', 'a physical interface has no parents', 'set its type');
      if (!has('mac')) report(undefined, 'mac is missing', 'a physical interface is found by its MAC');
    } else if (type === 'bond' ? parents.length === 0 : parents.length !== 1) {
      const needed = type === 'bond' ? 'at least one parent' : 'exactly one parent';
      report('parents', `a ${type} interface needs ${needed}`, 'list it under parents');
    }
    if (type === 'vlan' && !has('vlan')) report(undefined, 'vlan is missing', 'name the VLAN to tag');
  },
});

export const link = kind({
  doc: "An interface's place in a subnet.",
  section: 'links',
  file: MACHINE_FILE,
  parent: 'interface',
  aspect: 'interfaces',
  fields: {
    subnet: required(word, 'The subnet.', {
      ref: 'subnet',
      fromKey: true,
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('changes the address of its host', 'usersOrNames'),
      providerWritesAs: ['subnet'],
    }),
    mode: optional(choice(['auto', 'dhcp', 'static', 'link_up']), 'How it gets its address.', {
      default: 'auto',
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('changes how its host gets its address', 'usersOrNames'),
      providerWritesAs: ['mode'],
    }),
    ip: optional(ip, 'Its address: chosen for `static`, as recorded for `auto`.', {
      writer: 'provider',
      unique: 'ip',
      secrecy: 'public',
      felt: byHosts('changes the address of its host', 'usersOrNames'),
      providerWritesAs: ['ip_address'],
    }),
    defaultGateway: optional(flag, "The subnet's gateway is the machine's default.", {
      tf: 'default_gateway',
      default: false,
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('changes the default gateway of its host'),
    }),
  },
  identity: ['subnet', 'ip'],
  resource: () => 'maas_network_interface_link',
  resourceTypes: ['maas_network_interface_link'],
  matching: { ...byIdentity('link'), marks: ['identity', { attributes: ['subnet'] }] },
  creation: NOT_IN_USE,
  removal: byHosts('frees an address of its host', 'usersOrNames'),
  dependents: [{ kind: 'dnsRecord', effect: 'cleared', via: 'data', lists: 'ip' }],
  restore: { phase: 'wiring' },
  check({ attrs, isNew, has, report }) {
    if (isNew && has('ip') && attrs.mode !== 'static') {
      report('ip', 'only a static link can be given an address', 'set mode to static');
    }
  },
});
