/** Domains and their records. */
import type { Data } from '../engine/data';
import type { Resource } from '../engine/definition';
import { oneOf } from '../engine/validate';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, lookup, splitId } from '../maas/lookup';
import type { Named } from '../maas/replies';
import { collection, without } from './common';

const getDomain = lookup<Named>('domain', 'domains/', 'id', 'name');

const domains = collection('domains/', (data) => ({
  ...nonZero(data.pick('name', 'ttl')),
  ...data.pick('authoritative'),
}));

const domain: Resource = {
  ...domains,
  defaults: { authoritative: false, is_default: false },
  updatesAfterCreate: true,
  import: async (data, api) =>
    data.copy(await getDomain(api, data.id), 'id', 'name', 'ttl', 'authoritative', 'is_default'),
  async update(data, api) {
    await domains.update(data, api);
    if (data.has('is_default')) await api.post(`domains/${data.id}/`, 'set_default');
  },
};

interface AddressRecord {
  id: number;
  fqdn: string;
  address_ttl: number | null;
  ip_addresses: { ip: string | null }[];
}

interface OtherRecord {
  id: number;
  fqdn: string;
  ttl: number | null;
  rrtype: string;
  rrdata: string;
}

const ADDRESS = 'A/AAAA';
const recordType = oneOf([ADDRESS, 'CNAME', 'MX', 'NS', 'SRV', 'SSHFP', 'TXT']);
const getAddressRecord = lookup<AddressRecord>('DNS resource', 'dnsresources/', 'id', 'fqdn');
const getOtherRecord = lookup<OtherRecord>('DNS resource record', 'dnsresourcerecords/', 'id', 'fqdn');

function recordForm(data: Data, fields: Form): Form {
  return nonZero({ ...data.pick('name', 'domain', 'fqdn'), ...fields });
}

const addressRecords = collection('dnsresources/', (data) => ({
  ...recordForm(data, { ip_addresses: data.get('data') }),
  address_ttl: data.get('ttl'),
}));

const otherRecords = collection('dnsresourcerecords/', (data) => ({
  ...recordForm(data, { rrtype: data.get('type'), rrdata: data.get('data') }),
  ttl: data.get('ttl'),
}));

function records(data: Data): typeof addressRecords {
  return data.text('type') === ADDRESS ? addressRecords : otherRecords;
}

function addresses(record: AddressRecord): string[] {
  return record.ip_addresses.map(({ ip }) => ip ?? '<nil>');
}

async function deleteAddressRecord(data: Data, api: Api): Promise<void> {
  const record = await api.get<AddressRecord>(`dnsresources/${data.id}/`);
  await addressRecords.delete(data, api);
  const others = (await api.get<AddressRecord[]>('dnsresources/')).filter(({ id }) => id !== record.id);
  for (const ip of without(addresses(record), others.flatMap(addresses))) {
    await api.run('ipaddresses/', 'release', { ip }).catch((error: Error) => {
      if (!error.message.includes('does not exist')) throw error;
    });
  }
}

const record: Resource = {
  replaces: ['type'],
  exactlyOne: ['name', 'fqdn'],
  requiredWith: { domain: 'name', name: 'domain' },
  checks: { type: recordType },
  updatesAfterCreate: true,
  async import(data, api) {
    const [type, identifier] = splitId(data.id, 'TYPE:IDENTIFIER');
    const complaint = recordType(type, 'type', 'type');
    if (complaint) fail(complaint);
    if (type === ADDRESS) {
      const found = await getAddressRecord(api, identifier);
      data.set({
        id: found.id,
        fqdn: found.fqdn,
        ttl: found.address_ttl,
        type,
        data: addresses(found).join(' '),
      });
    } else {
      const { id, fqdn, ttl, rrtype, rrdata } = await getOtherRecord(api, identifier);
      data.set({ id, fqdn, ttl, type: rrtype, data: rrdata });
    }
  },
  create: (data, api) => records(data).create(data, api),
  read: (data, api) => records(data).read(data, api),
  update: (data, api) => records(data).update(data, api),
  delete: (data, api) =>
    (data.text('type') === ADDRESS ? deleteAddressRecord : otherRecords.delete)(data, api),
};

export const resources = { maas_dns_domain: domain, maas_dns_record: record };
