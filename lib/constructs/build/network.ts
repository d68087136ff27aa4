import * as tf from '../../../imports/providers/maas';
import { parseIp } from '../../model/address';
import { subnetIndex } from '../../model/checks/network';
import { valueOf, type Entry } from '../../model/entry';
import { ADDRESS_RECORD } from '../../model/kinds/dns';
import { DEFAULT_VLAN } from '../../model/kinds/network';
import type { Builder } from './builder';
import type { Emitters } from './emitter';
import { asNumber } from './references';

const subnets = (builder: Builder): ReturnType<typeof subnetIndex> => subnetIndex(builder.estate);

/** The subnet that holds an address. Call it at synth, when every subnet is declared. */
export function subnetOf(builder: Builder, address: string | undefined): Entry<'subnet'> | undefined {
  const ip = parseIp(address);
  return ip && builder.once(subnets).find(ip)?.owner;
}

/** The dynamic ranges on each VLAN. Those of a looked-up subnet, whose VLAN is unknown, are under `undefined`. */
function dynamicRangesByVlan({ estate }: Builder): Map<unknown, Entry[]> {
  const ranges = new Map<unknown, Entry[]>();
  for (const subnet of estate.all('subnet')) {
    const vlan = subnet.lookup ? undefined : valueOf(subnet, 'vlan');
    const dynamic = estate.children('ipRange', subnet.key).filter(({ attrs }) => attrs.type === 'dynamic');
    if (dynamic.length > 0) ranges.set(vlan, [...(ranges.get(vlan) ?? []), ...dynamic]);
  }
  return ranges;
}

/** The ranges that DHCP on a VLAN must wait for. A VLAN that was looked up may go by another key, so then all. */
function rangesBeforeDhcp(builder: Builder, vlan: string): Entry[] {
  const ranges = builder.once(dynamicRangesByVlan);
  return ranges.get(vlan) ?? [...ranges.values()].flat();
}

export const networkEmitters: Emitters = {
  space: (builder, scope, entry) => builder.resource(scope, entry, tf.space.Space),

  fabric: (builder, scope, entry) => builder.resource(scope, entry, tf.fabric.Fabric),

  // dhcp_on is never written: it would fight the DHCP resource, and left out it keeps the live value.
  vlan: (builder, scope, entry) =>
    builder.resource(scope, entry, tf.vlan.Vlan, { fabric: builder.refs.id('fabric', entry.parent) }),

  dhcp(builder, scope, entry) {
    const { refs, estate } = builder;
    const { primaryRack, secondaryRack, relay } = entry.attrs;
    const { fabric, vid } = refs.vlan(entry.parent);
    const config = {
      fabric: asNumber(fabric),
      vlan: asNumber(vid),
      primaryRackController: primaryRack && refs.id('rack', primaryRack),
      secondaryRackController: secondaryRack && refs.id('rack', secondaryRack),
      relayVlan: relay === undefined ? undefined : asNumber(refs.id('vlan', relay)),
    };
    // The resource's own ip_ranges can never change, so the ranges only order it.
    const after = (): (Entry | undefined)[] => [
      ...rangesBeforeDhcp(builder, entry.key),
      estate.get('dhcp', relay ?? ''),
    ];
    builder.resource(scope, entry, tf.vlanDhcp.VlanDhcp, config, { after });
  },

  subnet(builder, scope, entry) {
    const { fabric, vid } = builder.refs.vlan(entry.attrs.vlan ?? DEFAULT_VLAN);
    builder.resource(scope, entry, tf.subnet.Subnet, { fabric, vlan: vid });
  },

  ipRange: (builder, scope, entry) =>
    builder.resource(scope, entry, tf.subnetIpRange.SubnetIpRange, {
      subnet: builder.refs.id('subnet', entry.parent),
    }),

  staticRoute: (builder, scope, entry) => builder.resource(scope, entry, tf.staticRoute.StaticRoute),

  // The provider's default for authoritative is the opposite of MAAS's.
  domain: (builder, scope, entry) =>
    builder.resource(scope, entry, tf.dnsDomain.DnsDomain, {
      authoritative: builder.declarations.values(entry).authoritative ?? true,
    }),

  dnsRecord(builder, scope, entry) {
    const { type, data } = entry.attrs;
    const fqdn = `${builder.declarations.values(entry).name}.${builder.refs.name('domain', entry.parent)}`;
    // An import gives fqdn, never name and domain. MAAS reserves a record's addresses in their subnets.
    const after = (): (Entry | undefined)[] =>
      type === ADDRESS_RECORD ? (data ?? '').split(' ').map((address) => subnetOf(builder, address)) : [];
    builder.resource(scope, entry, tf.dnsRecord.DnsRecord, { fqdn }, { after });
  },
};
