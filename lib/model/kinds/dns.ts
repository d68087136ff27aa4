import { parseIp } from '../address';
import { byHosts, byNobody, UNUSED } from '../felt';
import { byIdentity, byName, called, kind, nameField, optional, required, withTraits } from '../kind';
import { choice, domainName, flag, integer, matching, shown, text } from '../values';

const ttl = optional(
  integer(0, 2 ** 31 - 1),
  'Time to live, in seconds.',
  called('ttl', {
    default: null,
    blind: true,
    writer: 'providerOrApi',
    secrecy: 'public',
    felt: byNobody('every name keeps its answers, which resolvers only keep for another time'),
  }),
);

export const domain = kind({
  doc: 'A DNS domain.',
  section: 'domains',
  file: 'dns.yaml',
  path: 'domains/',
  fields: {
    name: nameField(domainName, {
      blind: true,
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes every name in it', 'usersOrNames'),
    }),
    ttl: withTraits(ttl, { limits: [1, 604800] }),
    authoritative: optional(
      flag,
      'MAAS answers for it.',
      called('authoritative', {
        default: true,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes whether MAAS answers for its names', 'names'),
      }),
    ),
    isDefault: optional(
      flag,
      'New machines go into it.',
      called('is_default', {
        default: false,
        blind: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts(
          'changes the search domain that DHCP gives to hosts, and moves controllers and unmanaged devices and idle hosts out of the old default',
          'everyHost',
        ),
        feltAtCreation: true,
      }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_dns_domain',
  importId: byName,
  resourceTypes: ['maas_dns_domain'],
  matching: byIdentity('domain'),
  creation: UNUSED,
  removal: byNobody('MAAS deletes only a domain without hosts and records'),
  dependents: [
    { kind: 'dnsRecord', effect: 'refuses', via: 'parent' },
    { kind: 'machine', effect: 'refuses', via: 'domain' },
    { kind: 'device', effect: 'refuses', via: 'domain' },
    { kind: 'vm', effect: 'refuses', via: 'domain' },
  ],
  restore: { phase: 'beforeMachines' },
  builtIns: [{ key: 'maas', id: '0', attrs: { name: 'maas', isDefault: true } }],
});

/** The provider's name for the type of an address record. */
export const ADDRESS_RECORD = 'A/AAAA';

export const dnsRecord = kind({
  doc: 'A DNS record. One `A/AAAA` record holds all the addresses of a name.',
  section: 'records',
  file: 'dns.yaml',
  parent: 'domain',
  fields: {
    name: required(
      matching(
        /^(@|(\*|[\w-]+)(\.[\w-]+)*)$/,
        'a record name',
        'leave the domain out, or write @ for the domain itself',
      ),
      'Its name inside the domain; `@` is the domain itself.',
      {
        fromKey: true,
        blind: true,
        writer: 'provider',
        secrecy: 'public',
        felt: byHosts('stops the old name from resolving', 'names'),
        providerWritesAs: ['fqdn'],
      },
    ),
    type: required(
      choice([ADDRESS_RECORD, 'A', 'AAAA', 'CNAME', 'MX', 'NS', 'SRV', 'SSHFP', 'TXT']).overwrite((type) =>
        type === 'A' || type === 'AAAA' ? ADDRESS_RECORD : type,
      ),
      'Its type.',
      {
        tf: 'type',
        blind: true,
        writer: 'provider',
        secrecy: 'public',
        felt: byHosts('changes what its name resolves to', 'names'),
      },
    ),
    data: required(text, 'Its value. Addresses are separated by spaces, and a name may have none.', {
      tf: 'data',
      blind: true,
      writer: 'providerOrApi',
      canonical: (data, { type }) =>
        type === ADDRESS_RECORD ? String(data).split(' ').sort().join(' ') : data,
      secrecy: 'public',
      felt: byHosts('changes what its name resolves to', 'names'),
    }),
    ttl: withTraits(ttl, { providerResetsTo: 0 }),
  },
  identity: ['name', 'type', 'data'],
  resource: () => 'maas_dns_record',
  // By name, the provider takes the first record of any type, so only address records can use it.
  importId: ({ id, attrs: { type, name }, parent }) =>
    type === ADDRESS_RECORD && name && name !== '@' && parent.name
      ? `${type}:${name}.${parent.name}`
      : `${type}:${id}`,
  resourceTypes: ['maas_dns_record'],
  matching: {
    marks: [
      'identity',
      { attributes: ['name', 'type'], only: ({ type }) => type === ADDRESS_RECORD || type === 'CNAME' },
    ],
    idSpace: ({ type }) => (type === ADDRESS_RECORD ? 'addressRecord' : 'dnsRecord'),
    stateId: 'same',
  },
  creation: byNobody('it takes no answer away from any name'),
  removal: byHosts('takes an answer away from its name', 'names'),
  dependents: [
    // MAAS keeps the addresses on the name itself, so deleting them deletes the name with its other records.
    {
      kind: 'dnsRecord',
      effect: 'deleted',
      via: 'name',
      names: (name, { attrs }) => attrs.type === ADDRESS_RECORD && name === attrs.name,
      sibling: true,
    },
  ],
  // An address record takes its addresses for itself, unless a NIC has them first.
  restore: { phase: 'beforeDhcp' },
  check({ attrs, isNew, report }) {
    if (attrs.type !== ADDRESS_RECORD || (attrs.data === '' && !isNew)) return;
    for (const address of attrs.data?.split(' ') ?? []) {
      if (parseIp(address)) continue;
      report('data', `data ${shown(address)} is not an IP address`, 'list addresses with one space between');
    }
  },
  mayRepeat: true,
  recordedSince: ({ type, data }) => (type === ADDRESS_RECORD && data === '' ? 2 : 1),
  whyOnlyRecorded({ name, type, data }) {
    if (name === '@')
      return "the provider imports the domain's own records without their @, and would rewrite them";
    return type === ADDRESS_RECORD && data === '' ? 'the provider has no record without a value' : undefined;
  },
  uniqueBy: ({ type }) => (type === ADDRESS_RECORD ? ['name', 'type'] : ['name', 'type', 'data']),
});
