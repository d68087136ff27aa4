import { textOf, type PlannedChange } from '../engine/planned-change';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { some } from '../model/some';
import type { MaasIndex } from './maas-index';
import { KEEP_IT, plain, type Rules } from './rule';
import { checkName, otherObject, staleValues } from './stale';
import { blocked, destructive, disruptive } from './verdict';

const RECORD = 'maas_dns_record';

/** A record as MAAS holds it. Addresses and other records are numbered apart. */
function recordOf(
  { id, before }: PlannedChange,
  live: MaasIndex,
): { fqdn: string; type: string; data: string } | undefined {
  if (before.type === ADDRESS_RECORD) {
    const name = live.snapshot.dnsResources.find((item) => String(item.id) === id);
    const data = name?.ip_addresses?.map(({ ip }) => ip).join(' ') ?? '';
    return name && { fqdn: name.fqdn, type: ADDRESS_RECORD, data };
  }
  const record = live.snapshot.dnsRecords.find((item) => String(item.id) === id);
  return record && { fqdn: record.fqdn, type: record.rrtype, data: record.rrdata };
}

const fqdnOf = ({ fqdn, name, domain }: PlannedChange['before']): string =>
  textOf(fqdn) || `${name}.${domain}`;
const sorted = (data: unknown): string => textOf(data).split(' ').sort().join(' ');

export const dnsRules: Rules = {
  [RECORD]: {
    names: ['dnsRecord'],
    create: plain,
    update: (change, { live }) => {
      const { data, fqdn, type } = recordOf(change, live) ?? {};
      // Only the first label counts, since a record follows its domain when that is renamed.
      const [was, is] = [fqdn, change.after.fqdn].map((name) => textOf(name).split('.')[0]);
      if (
        type !== ADDRESS_RECORD &&
        change.changed.includes('fqdn') &&
        was &&
        is &&
        was !== is &&
        !live.snapshot.domains.some(({ name }) => name === fqdn)
      ) {
        const remedy = 'remove it, and add it under another key with no id';
        return [
          blocked('dropped', `MAAS ignores a new name for a ${type} record`, { attribute: 'fqdn', remedy }),
        ];
      }
      return sorted(data) === sorted(change.before.data) ? [] : staleValues(change, { data });
    },
    delete: (change, context) => {
      const { fqdn } = recordOf(change, context.live) ?? {};
      const goesAnyway = (id: number): boolean =>
        context
          .holding(RECORD, id)
          .some(({ action, before }) => action === 'delete' && before.type !== ADDRESS_RECORD);
      const others = context.live.snapshot.dnsRecords
        .filter(
          (record) => change.before.type === ADDRESS_RECORD && record.fqdn === fqdn && !goesAnyway(record.id),
        )
        .map(({ rrtype }) => rrtype);
      return [
        others.length > 0 &&
          destructive(
            'dns-takes-others',
            `deletes the name ${fqdn}, and with it its ${some(others)} records`,
            {
              remedy: 'remove its addresses in MAAS instead, then run maastf pull',
            },
          ),
      ];
    },
    identity: (change, { live }) => {
      const record = recordOf(change, live);
      if (!record || change.action === 'none') return [];
      // A renamed domain changes the end of every name in it.
      const label = (fqdn: string): string => fqdn.split('.')[0];
      const known = [change.before, change.after].map((side) => label(fqdnOf(side)));
      const isOther = record.type !== change.before.type || !known.includes(label(record.fqdn));
      return [isOther && otherObject(change, fqdnOf(change.before), `${record.type} ${record.fqdn}`)];
    },
  },
  maas_dns_domain: {
    create: plain,
    update: (change, { live }) => {
      const domain = live.domains.find(({ id }) => String(id) === change.id);
      if (!domain) return [];
      const { name, ttl, authoritative } = domain;
      const attribute = change.changed.find((item) => item === 'name' || item === 'authoritative');
      const hosts = (attribute ? live.machinesIn('domain', name) : []).map(({ hostname }) => hostname);
      return [
        ...staleValues(change, { name, authoritative, ...(ttl !== null && { ttl }) }),
        attribute !== undefined &&
          change.after[attribute] !== domain[attribute] &&
          hosts.length > 0 &&
          disruptive('domain-changed', `changes how ${some(hosts)} resolve`, { attribute }),
      ];
    },
    delete: ({ id }, context) => {
      const name = context.live.domains.find((domain) => String(domain.id) === id)?.name;
      const hosts = context.live.machinesIn('domain', name ?? '').map(({ hostname }) => hostname);
      return [
        hosts.length > 0 &&
          destructive('in-use', `deletes the domain of ${some(hosts)}`, { remedy: KEEP_IT }),
      ];
    },
    identity: (change, { live }) => checkName(change, live.domains),
  },
};
