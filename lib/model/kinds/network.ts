import { byHosts, byNobody, LABEL, NAME_IN_MAAS, ONLY_REPORTED, UNUSED } from '../felt';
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
} from '../kind';
import { flag, integer, matching, word } from '../values';
import { slug } from './organisation';

/** The key of the VLAN that every MAAS starts with. */
export const DEFAULT_VLAN = 'fabric-0/0';

const isVlanOfFabric = (vlan: string, fabric: Owner<unknown>): boolean =>
  vlan.replace(/\/\d+$/, '') === fabric.key;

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

/** MAAS's rule for the name of a VLAN and the class of a fabric. Either may be empty. */
const label = matching(
  /^([\p{L}\p{N}_][\p{L}\p{N}_ -]*)?$/u,
  'a name that MAAS accepts',
  'use letters, digits, spaces, hyphens and underscores',
);

export const fabric = kind({
  doc: 'A fabric: a set of connected switches.',
  section: 'fabrics',
  file: 'network.yaml',
  path: 'fabrics/',
  fields: {
    name: nameField(slug, { blind: true, writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    classType: optional(label, 'Its class, such as `10g`, by which machines can be chosen.', {
      api: 'class_type',
      default: null,
      writer: 'api',
      cannotBeCleared: 'write another class',
      secrecy: 'public',
      felt: LABEL,
      recordedSince: 2,
    }),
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
  check({ attrs, isNew, report }) {
    if (isNew && /^fabric-\d+$/i.test(attrs.name)) {
      const remedy = 'give its id to adopt it, set lookup to refer to it, or choose another name';
      report('name', `MAAS keeps the name ${attrs.name} for fabrics that it makes`, remedy);
    }
  },
  builtIns: [{ key: 'fabric-0', id: '0', attrs: { name: 'fabric-0' } }],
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
      label,
      'Its name.',
      called('name', {
        default: '',
        writer: 'providerOrApi',
        defaultFor: ({ vid }) => (vid === 0 ? 'untagged' : undefined),
        secrecy: 'public',
        felt: NAME_IN_MAAS,
      }),
    ),
    untagged: optional(flag, 'It is the VLAN that came with its fabric, although its VID is no longer 0.', {
      defaultFor: ({ vid }) => (vid === 0 ? true : undefined),
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_REPORTED,
      recordedSince: 2,
    }),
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
  check({ attrs, isNew, has, report }) {
    if (isNew && attrs.vid === 0 && ['name', 'mtu', 'space'].some((name) => has(name))) {
      const remedy = 'give its id to adopt and change it, or set existing to record it';
      report(undefined, 'the untagged VLAN comes with its fabric and cannot be created', remedy);
    }
  },
});
