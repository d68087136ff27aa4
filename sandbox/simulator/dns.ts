import { findAddress, renderAddress, reserveAddress } from './addresses';
import { badRequest, found } from './errors';
import { canonicalIp } from './ip';
import { type Call, collection, type Routes, withUri } from './routing';
import { builtIn, type Store } from './store';
import type { Address, DnsName, DnsRecord, Domain, Json } from './types';

/** For each record type, what its data must look like. */
const RECORD_DATA: Record<string, RegExp> = {
  CNAME: /^\S+$/,
  MX: /^\d+\s+\S+$/,
  NS: /^\S+$/,
  SRV: /^\d+\s+\d+\s+\d+\s+\S+$/,
  SSHFP: /^\d+\s+\d+\s+\S+$/,
  TXT: /./,
};

/** The statuses in which a node moves from the default domain into a new default. */
const FOLLOW_THE_DEFAULT = [
  'New',
  'Failed commissioning',
  'Missing',
  'Ready',
  'Reserved',
  'Retired',
  'Broken',
];

export const renderDomain = (domain: Domain): Json => withUri(domain, `domains/${domain.id}/`);

export const defaultDomain = (store: Store): Domain =>
  store.domains.all().find((domain) => domain.is_default) ?? builtIn(store.domains);

const fqdnOf = ({ name, domain }: DnsName): string => (name === '@' ? domain.name : `${name}.${domain.name}`);

const recordsOf = (store: Store, name?: DnsName): DnsRecord[] =>
  store.dnsRecords.all().filter((record) => record.owner === name);

/** Counted on each write, because every machine's reply embeds the number. */
export function recountRecords(store: Store, domain: Domain): void {
  const addresses = store.dnsNames.all().flatMap((name) => (name.domain === domain ? name.addresses : []));
  const records = store.dnsRecords.all().filter((record) => record.owner.domain === domain);
  domain.resource_record_count = new Set(addresses).size + records.length;
}

/** Splits at the longest domain that MAAS has. */
export function splitFqdn(store: Store, fqdn: string): Pick<DnsName, 'name' | 'domain'> | undefined {
  const [domain] = store.domains
    .all()
    .filter(({ name }) => `.${fqdn}`.endsWith(`.${name}`))
    .sort((a, b) => b.name.length - a.name.length);
  return domain && { domain, name: fqdn.slice(0, -domain.name.length - 1) || '@' };
}

function saveDomain({ store, form }: Call, existing?: Domain): Domain {
  const name = form.uniqueName('Domain', store.domains.all(), existing);
  if (name && !/^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.|$))+$/i.test(name)) {
    form.fail('name', `Invalid domain name: ${name}.`);
  }
  const ttl = form.nullableInteger('ttl', existing?.ttl);
  if (ttl !== null && ttl < 1) form.fail('ttl', 'Ensure this value is greater than or equal to 1.');
  if (ttl !== null && ttl > 604800) form.fail('ttl', 'Ensure this value is less than or equal to 604800.');
  form.check();
  const authoritative = form.flag('authoritative') ?? existing?.authoritative ?? true;
  return store.domains.save(
    { is_default: false, resource_record_count: 0, ...existing, name, ttl, authoritative },
    existing,
  );
}

function removeDomain(domain: Domain, { store }: Call): void {
  if (domain.is_default) throw badRequest('This domain is the default domain, it cannot be deleted.');
  if ([...store.dnsNames.all(), ...store.allNodes()].some((row) => row.domain === domain)) {
    throw badRequest('Cannot delete a domain that nodes or DNS resources still use.');
  }
  store.domains.delete(domain);
}

/** Where a write's `fqdn`, or its `name` and `domain`, point. */
function readPlace({ store, form }: Call, existing?: DnsName): Pick<DnsName, 'name' | 'domain'> {
  const fqdn = form.text('fqdn');
  if (fqdn) return found(splitFqdn(store, fqdn), 'Domain');
  const domain = form.text('domain');
  return {
    name: form.need('name', form.text('name') || existing?.name),
    domain: domain ? store.domains.get(domain) : (existing?.domain ?? defaultDomain(store)),
  };
}

const nameAt = (store: Store, place: Pick<DnsName, 'name' | 'domain'>): DnsName | undefined =>
  store.dnsNames.all().find(({ name, domain }) => name === place.name && domain === place.domain);

/** A reserved address goes with the last name that uses it. */
function freeUnnamed(store: Store, addresses: Address[]): void {
  const named = new Set(store.dnsNames.all().flatMap((name) => name.addresses));
  for (const address of addresses) {
    if (address.mode === 'reserved' && !named.has(address)) store.addresses.delete(address);
  }
}

function saveName(call: Call, existing?: DnsName): DnsName {
  const { store, form, user } = call;
  const place = readPlace(call, existing);
  if ((nameAt(store, place) ?? existing) !== existing)
    form.fail('__all__', 'Labels must be unique within their zone.');
  const ips = form
    .words('ip_addresses')
    ?.flatMap((ip) => canonicalIp(ip) ?? form.fail('ip_addresses', `Invalid IP address: ${ip}.`) ?? []);
  if (ips?.length && recordsOf(store, existing).some((record) => record.rrtype === 'CNAME')) {
    form.fail('__all__', 'Cannot add address: CNAME present.');
  }
  const address_ttl = form.nullableInteger('address_ttl', existing?.address_ttl);
  form.check();

  const before = { ...place, addresses: [], ...existing };
  // Left out, MAAS keeps only the last. An address that an update drops stays reserved.
  const addresses =
    ips?.map((ip) => findAddress(store, ip) ?? reserveAddress(store, ip, user)) ?? before.addresses.slice(-1);
  const name = store.dnsNames.save({ ...place, address_ttl, addresses }, existing);
  for (const domain of new Set([before.domain, name.domain])) recountRecords(store, domain);
  return name;
}

function removeName(name: DnsName, { store }: Call): void {
  store.dnsNames.delete(name);
  store.dnsRecords.deleteWhere((record) => record.owner === name);
  freeUnnamed(store, name.addresses);
  recountRecords(store, name.domain);
}

function saveRecord(call: Call, existing?: DnsRecord): DnsRecord {
  const { store, form } = call;
  const place = existing?.owner ?? readPlace(call);
  const known = nameAt(store, place);
  const rrtype = form.required('rrtype', existing?.rrtype).toUpperCase();
  const rrdata = form.required('rrdata', existing?.rrdata);
  const ttl = form.nullableInteger('ttl', existing?.ttl);
  form.check();

  const others = recordsOf(store, known).filter((record) => record !== existing);
  const aliased = others.some((record) => record.rrtype === 'CNAME');
  if (!(rrtype in RECORD_DATA))
    form.fail('rrtype', `${rrtype} is not one of ${Object.keys(RECORD_DATA).join(', ')}.`);
  else if (!RECORD_DATA[rrtype].test(rrdata)) form.fail('__all__', `Invalid ${rrtype} record: ${rrdata}`);
  else if (aliased && rrtype === 'CNAME')
    form.fail('__all__', 'Only one CNAME can be associated with a name.');
  else if (aliased || (rrtype === 'CNAME' && (others.length > 0 || known?.addresses.length))) {
    form.fail('__all__', 'CNAME records for a name cannot coexist with non-CNAME records.');
  }
  form.check();

  const owner = known ?? store.dnsNames.save({ ...place, address_ttl: null, addresses: [] });
  const record = store.dnsRecords.save({ owner, rrtype, rrdata, ttl }, existing);
  recountRecords(store, owner.domain);
  return record;
}

const renderRecord = ({ owner, ...record }: DnsRecord): Json =>
  withUri({ ...record, fqdn: fqdnOf(owner) }, `dnsresourcerecords/${record.id}/`);

function renderName(row: DnsName, { store }: Call): Json {
  const { name, domain, addresses, ...rest } = row;
  return withUri(
    {
      ...rest,
      fqdn: fqdnOf(row),
      ip_addresses: addresses.map(renderAddress),
      resource_records: recordsOf(store, row).map(renderRecord),
    },
    `dnsresources/${row.id}/`,
  );
}

const matches = ({ query }: Call, name: DnsName): boolean =>
  Object.entries({ fqdn: fqdnOf(name), name: name.name, domain: name.domain.name }).every(
    ([key, value]) => !query.text(key) || query.text(key) === value,
  );

export const dnsRoutes: Routes = {
  ...collection<Domain>('domains/', 'domains/{id}/', {
    list: ({ store }) => store.domains.all(),
    find: ({ store, params }) => store.domains.get(params[0]),
    render: renderDomain,
    save: saveDomain,
    remove: removeDomain,
  }),
  'POST domains/{id}/ set_default': ({ store, params }) => {
    const chosen = store.domains.get(params[0]);
    const previous = defaultDomain(store);
    for (const node of store.allNodes())
      if (node.domain === previous && FOLLOW_THE_DEFAULT.includes(node.fields.status_name ?? 'New'))
        node.domain = chosen;
    for (const domain of store.domains.all()) domain.is_default = domain === chosen;
    return renderDomain(chosen);
  },
  ...collection<DnsName>('dnsresources/', 'dnsresources/{id}/', {
    list: (call) => call.store.dnsNames.all().filter((name) => matches(call, name)),
    find: ({ store, params }) => store.dnsNames.get(params[0]),
    render: renderName,
    save: saveName,
    remove: removeName,
  }),
  ...collection<DnsRecord>('dnsresourcerecords/', 'dnsresourcerecords/{id}/', {
    list: (call) =>
      call.store.dnsRecords
        .all()
        .filter(
          ({ owner, rrtype }) => matches(call, owner) && (call.query.text('rrtype') || rrtype) === rrtype,
        ),
    find: ({ store, params }) => store.dnsRecords.get(params[0]),
    render: renderRecord,
    save: saveRecord,
    remove(record, { store }) {
      const { owner } = record;
      store.dnsRecords.delete(record);
      if (owner.addresses.length === 0 && recordsOf(store, owner).length === 0) store.dnsNames.delete(owner);
      recountRecords(store, owner.domain);
    },
  }),
};
