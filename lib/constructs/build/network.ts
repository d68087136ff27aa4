import * as tf from '../../../imports/providers/maas';
import { parseIp } from '../../model/address';
import { subnetIndex } from '../../model/checks/network';
import { valueOf, type Entry } from '../../model/entry';
import { DEFAULT_VLAN } from '../../model/kinds/network';
import type { Builder } from './builder';
import { asNumber, type KindBuilder } from './kind-builder';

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

export const fabric: KindBuilder<'fabric'> = {
  dataSource: (refs, name, values) =>
    refs.declare(tf.dataMaasFabric.DataMaasFabric, name, { name: values.name }),
  // The default fabric is 0 on every MAAS.
  prefersDataSource: ({ id }) => id !== '0',
  builtInMayChange: true,
};

// dhcp_on is never written: it would fight the DHCP resource, and left out it keeps the live value.
export const vlan: KindBuilder<'vlan'> = {
  dataSource: (refs, name, { vid }, { parent }) =>
    refs.declare(tf.dataMaasVlan.DataMaasVlan, name, {
      fabric: refs.id('fabric', parent),
      vlan: String(vid),
    }),
  prefersDataSource: () => true,
};

export const dhcp: KindBuilder<'dhcp'> = {
  emit(builder, scope, entry) {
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
  neverTokens: ['enabled'],
};

export const subnet: KindBuilder<'subnet'> = {
  emit(builder, scope, entry) {
    const { fabric, vid } = builder.refs.vlan(entry.attrs.vlan ?? DEFAULT_VLAN);
    builder.resource(scope, entry, tf.subnet.Subnet, { fabric, vlan: vid });
  },
  dataSource: (refs, name, { cidr }) => refs.declare(tf.dataMaasSubnet.DataMaasSubnet, name, { cidr }),
  prefersDataSource: () => true,
  // A subnet is looked up by its CIDR, so the name in the code may not be MAAS's.
  readsName: () => true,
};
