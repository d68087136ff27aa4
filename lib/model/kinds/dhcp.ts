import { checkExactlyOne } from '../check';
import { byHosts, byNobody, LABEL, WHILE_DISABLED } from '../felt';
import { byIdentity, descriptionField, kind, nameField, optional, required } from '../kind';
import { flag, ip, mac, text, word } from '../values';

const DHCP_CONFIGURATION = byHosts("changes the DHCP server's configuration", 'users', WHILE_DISABLED);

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
  check(object) {
    const { attrs, parent, isNew, report } = object;
    if (isNew) checkExactlyOne(object, 'primaryRack', 'relay');
    const { primaryRack, secondaryRack, relay } = attrs;
    if (secondaryRack !== undefined && isNew && (primaryRack ?? secondaryRack) === secondaryRack) {
      report('secondaryRack', 'secondaryRack needs another rack as primaryRack', 'name two racks, or one');
    }
    if (relay === parent) report('relay', 'it is relayed to itself', 'name the VLAN that serves DHCP');
  },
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
      felt: byHosts('changes the address that DHCP gives to its NIC', 'always'),
      replaces: true,
    }),
    mac: required(mac, 'The NIC that gets it.', {
      api: 'mac_address',
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('gives its address to another NIC', 'always'),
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
  removal: byHosts('lets DHCP give its NIC another address', 'always'),
  usedThrough: ['mac'],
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
      storedAsFile: true,
      api: 'value',
      writer: 'api',
      secrecy: 'privateText',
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
  usedThrough: ['subnet', 'machine'],
  dependents: [],
  restore: { phase: 'beforeDhcp' },
  mayRepeat: true,
});
