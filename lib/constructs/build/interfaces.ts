import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import { keyOf, type Entry } from '../../model/entry';
import { linkForHostIp } from '../../model/host-address';
import type { Builder } from './builder';
import { asNumber, type KindBuilder } from './kind-builder';

/**
 * Tags of a NIC or disk go through a resource of their own: an update of the disk itself
 * recreates its partitions, and one of a Deployed machine's NIC drops the tags.
 */
export function emitPartTags(builder: Builder, scope: Construct, entry: Entry<'interface' | 'disk'>): void {
  const { tags } = builder.declarations.values(entry);
  if (!tags?.length) return;
  const machine = builder.refs.id('machine', entry.parent);
  const id = asNumber(builder.refs.id(entry.kind, entry.key));
  const systemId = builder.estate.machineOf(entry)?.id;
  const importId = systemId && entry.id && `${systemId}/${entry.id}`;
  if (entry.kind === 'disk') {
    builder.block(
      scope,
      entry,
      tf.blockDeviceTag.BlockDeviceTag,
      { machine, blockDeviceId: id, tags },
      importId,
    );
  } else {
    builder.block(
      scope,
      entry,
      tf.networkInterfaceTag.NetworkInterfaceTag,
      { machine, interfaceId: id, tags },
      importId,
    );
  }
}

export const networkInterface: KindBuilder<'interface'> = {
  emit(builder, scope, entry) {
    const { refs } = builder;
    const { type = 'physical', vlan } = entry.attrs;
    const { mac: macAddress, acceptRa } = builder.declarations.values(entry);
    const parents = (entry.attrs.parents ?? []).map((key) =>
      refs.name('interface', keyOf('interface', entry.parent, key)),
    );
    const common = {
      machine: refs.id('machine', entry.parent),
      vlan: vlan === undefined ? undefined : asNumber(refs.id('vlan', vlan)),
    };
    if (type === 'physical') {
      builder.resource(scope, entry, tf.networkInterfacePhysical.NetworkInterfacePhysical, {
        ...common,
        macAddress,
      });
    } else if (type === 'bond') {
      const config = { ...common, macAddress, acceptRa, parents };
      builder.resource(scope, entry, tf.networkInterfaceBond.NetworkInterfaceBond, config);
    } else if (type === 'bridge') {
      const config = { ...common, macAddress, acceptRa, parent: parents[0] };
      builder.resource(scope, entry, tf.networkInterfaceBridge.NetworkInterfaceBridge, config);
    } else {
      const config = {
        ...common,
        acceptRa,
        parent: parents[0],
        fabric: refs.id('fabric', refs.entry('vlan', vlan).parent),
      };
      builder.resource(scope, entry, tf.networkInterfaceVlan.NetworkInterfaceVlan, config);
    }
    emitPartTags(builder, scope, entry);
  },
};

export const link: KindBuilder<'link'> = {
  emit(builder, scope, entry) {
    const { refs } = builder;
    const nic = refs.entry('interface', entry.parent);
    const hostIp = (): string | undefined => {
      const machine = builder.estate.machineOf(entry);
      return machine && linkForHostIp(builder.estate, machine)?.key === entry.key
        ? machine.attrs.ip
        : undefined;
    };
    builder.resource(
      scope,
      entry,
      tf.networkInterfaceLink.NetworkInterfaceLink,
      {
        machine: refs.id('machine', nic.parent),
        networkInterface: refs.attribute(nic, 'id') ?? refs.name('interface', nic.key),
        subnet: refs.id('subnet', entry.attrs.subnet),
        mode: (entry.attrs.mode ?? 'auto').toUpperCase(),
        ipAddress: builder.declarations.values(entry).ip,
      },
      {
        // The link of a host that was installed with another address is not made again.
        lifecycle: () => (hostIp() === undefined ? {} : { ignore: ['ip_address'] }),
        late: () => (hostIp() === undefined ? {} : { ip_address: hostIp() }),
      },
    );
  },
  neverTokens: ['mode'],
};
