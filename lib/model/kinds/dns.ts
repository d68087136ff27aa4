import { byName, called, kind, nameField, optional, required } from '../kind';
import { choice, domainName, flag, integer, matching, text } from '../values';

const ttl = optional(
  integer(0, 2 ** 31 - 1),
  'Time to live, in seconds.',
  called('ttl', { default: null, blind: true }),
);

export const domain = kind({
  doc: 'A DNS domain.',
  section: 'domains',
  path: 'domains/',
  fields: {
    name: nameField(domainName, { blind: true }),
    ttl,
    authoritative: optional(
      flag,
      'MAAS answers for it.',
      called('authoritative', { default: true, blind: true }),
    ),
    isDefault: optional(
      flag,
      'New machines go into it.',
      called('is_default', { default: false, blind: true }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_dns_domain',
  importId: byName,
});

/** The provider's name for the type of an address record. */
export const ADDRESS_RECORD = 'A/AAAA';

export const dnsRecord = kind({
  doc: 'A DNS record. One `A/AAAA` record holds all the addresses of a name.',
  section: 'records',
  parent: 'domain',
  fields: {
    name: required(
      matching(
        /^(@|(\*|[\w-]+)(\.[\w-]+)*)$/,
        'a record name',
        'leave the domain out, or write @ for the domain itself',
      ),
      'Its name inside the domain; `@` is the domain itself.',
      { fromKey: true, blind: true },
    ),
    type: required(
      choice([ADDRESS_RECORD, 'A', 'AAAA', 'CNAME', 'MX', 'NS', 'SRV', 'SSHFP', 'TXT']).overwrite((type) =>
        type === 'A' || type === 'AAAA' ? ADDRESS_RECORD : type,
      ),
      'Its type.',
      { tf: 'type', blind: true },
    ),
    data: required(text, 'Its value; addresses are separated by spaces.', { tf: 'data', blind: true }),
    ttl,
  },
  identity: ['name', 'type', 'data'],
  resource: () => 'maas_dns_record',
  // By name, the provider takes the first record of any type, so only address records can use it.
  importId: ({ id, attrs: { type, name }, parent }) =>
    type === ADDRESS_RECORD && name && name !== '@' && parent.name
      ? `${type}:${name}.${parent.name}`
      : `${type}:${id}`,
});
