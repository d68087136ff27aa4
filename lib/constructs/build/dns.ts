import * as tf from '../../../imports/providers/maas';
import type { Entry } from '../../model/entry';
import { ADDRESS_RECORD } from '../../model/kinds/dns';
import type { KindBuilder } from './kind-builder';
import { subnetOf } from './network';

export const domain: KindBuilder<'domain'> = {
  // The provider's default for authoritative is the opposite of MAAS's.
  emit: (builder, scope, entry) =>
    builder.resource(scope, entry, tf.dnsDomain.DnsDomain, {
      authoritative: builder.declarations.values(entry).authoritative ?? true,
    }),
};

export const dnsRecord: KindBuilder<'dnsRecord'> = {
  emit(builder, scope, entry) {
    const { type, data } = entry.attrs;
    const fqdn = `${builder.declarations.values(entry).name}.${builder.refs.name('domain', entry.parent)}`;
    // An import gives fqdn, never name and domain. MAAS reserves a record's addresses in their subnets.
    const after = (): (Entry | undefined)[] =>
      type === ADDRESS_RECORD ? (data ?? '').split(' ').map((address) => subnetOf(builder, address)) : [];
    builder.resource(scope, entry, tf.dnsRecord.DnsRecord, { fqdn }, { after });
  },
};
