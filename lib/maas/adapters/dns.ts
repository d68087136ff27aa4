import type { Entry } from '../../model/entry';
import { ADDRESS_RECORD } from '../../model/kinds/dns';
import { UserError } from '../../model/problem';
import { plain, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { Form } from '../client';
import type { RawDnsResource, RawDomain } from '../replies';
import type { WriteContext } from '../write-context';

/** The `alloc_type` of an address that MAAS saw in a DHCP lease. */
const DISCOVERED = 6;
const NAMES = 'dnsresources/';
const RECORDS = 'dnsresourcerecords/';

const makeDefault = (api: WriteContext, id: number | string): Promise<RawDomain> =>
  api.client.send('POST', `domains/${id}/?op=set_default`);

export const domain: Adapter<'domain'> = {
  ...plain('domain', 'domains'),
  referredToByName: true,
  async create(api, entry, extra) {
    const reply = await api.post<RawDomain>(entry, extra, 'isDefault');
    return entry.attrs.isDefault ? makeDefault(api, reply.id) : reply;
  },
  async update(api, entry, attributes) {
    const others = attributes.filter((name) => name !== 'isDefault');
    if (attributes.includes('isDefault')) {
      if (entry.attrs.isDefault) await makeDefault(api, api.live('domain', entry.key).id);
      else if ((await api.get<RawDomain>(entry)).is_default) {
        const message = 'it stays the default domain until another takes its place';
        throw new UserError({
          kind: entry.kind,
          key: entry.key,
          message,
          remedy: 'set isDefault on another domain',
        });
      }
    }
    if (others.length > 0) await api.put(entry, api.form(entry, others));
  },
};

const isAddress = ({ attrs }: Entry<'dnsRecord'>): boolean => attrs.type === ADDRESS_RECORD;

function recordForm(api: WriteContext, entry: Entry<'dnsRecord'>, attributes: readonly string[]): Form {
  const [data, ttl] = ['data', 'ttl'].map((name) =>
    attributes.includes(name) ? api.value(entry, name) : undefined,
  );
  return isAddress(entry) ? { ip_addresses: data, address_ttl: ttl } : { rrdata: data, ttl };
}

/** MAAS keeps addresses on the name itself (a "DNS resource"), and other records as rows that belong to a name. */
export const dnsRecord: Adapter<'dnsRecord'> = {
  lists: { dnsResources: { path: NAMES }, dnsRecords: { path: RECORDS } },
  read(snapshot, builder) {
    const domains = new Set(snapshot.domains.map(({ name }) => name));
    const add = (id: number, fqdn: string, type: string, data: string, ttl: unknown): void => {
      // The innermost domain that holds the name.
      const labels = fqdn.split('.');
      const cut = labels.findIndex((_, index) => domains.has(labels.slice(index).join('.')));
      if (cut < 0) builder.gap(`the domain of ${fqdn}`);
      const parent = cut < 0 ? undefined : builder.key('domain', labels.slice(cut).join('.'));
      if (parent === undefined) return builder.leaveOut('dnsRecord', fqdn, 'its domain is not known', id);
      const name = labels.slice(0, cut).join('.') || '@';
      const key = type === ADDRESS_RECORD || type === 'CNAME' ? name : `${name}-${type.toLowerCase()}`;
      builder.add('dnsRecord', { id, name: key, parent, values: { name, type, data, ttl } });
    };
    for (const { id, fqdn, address_ttl, ip_addresses = [], resource_records = [] } of byId(
      snapshot.dnsResources,
    )) {
      const addresses = ip_addresses.flatMap(({ ip }) => ip || []);
      // A name that has other records comes with them.
      if (addresses.length === 0 && resource_records.length > 0) continue;
      if (ip_addresses.length > 0 && ip_addresses.every(({ alloc_type }) => alloc_type === DISCOVERED)) {
        builder.leaveOut('dnsRecord', fqdn, 'MAAS made it for a DHCP lease');
      } else add(id, fqdn, ADDRESS_RECORD, addresses.join(' '), address_ttl);
    }
    for (const { id, fqdn, rrtype, rrdata, ttl } of byId(snapshot.dnsRecords))
      add(id, fqdn, rrtype, rrdata, ttl);
  },
  path: (_, live) => `${isAddress(live) ? NAMES : RECORDS}${live.id}/`,
  async create(api, entry, extra) {
    const place = { name: entry.attrs.name, domain: api.spell('domain', entry.parent) };
    const form = { ...recordForm(api, entry, api.initial(entry)), ...extra };
    if (!isAddress(entry))
      return api.client.send('POST', RECORDS, { ...place, rrtype: entry.attrs.type, ...form });
    // A name that has only other records is there already, and MAAS refuses to make it twice.
    const [known] = await api.client.get<RawDnsResource[]>(
      `${NAMES}?${new URLSearchParams(place).toString()}`,
    );
    return known && !known.ip_addresses?.length
      ? api.client.send('PUT', `${NAMES}${known.id}/`, { address_ttl: '', ...form })
      : api.client.send('POST', NAMES, { ...place, ...form });
  },
  async update(api, entry, attributes) {
    const form = recordForm(api, entry, attributes);
    if (!isAddress(entry) || attributes.includes('data')) return api.put(entry, form);
    // MAAS keeps only one of a name's addresses, unless the form has them all.
    const { ip_addresses = [] } = await api.get<RawDnsResource>(entry);
    return api.put(entry, { ...form, ip_addresses: ip_addresses.flatMap(({ ip }) => ip || []).join(' ') });
  },
  async delete(api, live) {
    const path = api.path(live);
    // Deleting the name would take its other records along.
    const isShared = isAddress(live) && (await api.client.get<RawDnsResource>(path)).resource_records?.length;
    return isShared
      ? api.client.send('PUT', path, { ip_addresses: '', address_ttl: '' })
      : api.client.send('DELETE', path);
  },
};
