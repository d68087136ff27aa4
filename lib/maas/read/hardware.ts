import { INTERFACE_TYPES } from '../../model/kinds/interfaces';
import type { RawBlockDevice, RawFilesystem, RawInterface, RawMachine, RawMember } from '../replies';
import type { MaasSnapshot } from '../snapshot';
import { byId, type Builder } from './builder';

function interfaceValues(
  raw: RawInterface,
  builder: Builder,
): { raw: object; values: Record<string, unknown> } {
  const params = typeof raw.params === 'object' && raw.params !== null ? raw.params : {};
  const ofItsType = Object.entries(params).filter(([name]) => name.startsWith(`${raw.type}_`));
  return {
    raw: { ...raw, ...Object.fromEntries(ofItsType) },
    values: {
      parents: raw.parents,
      vlan: builder.key('vlan', raw.vlan?.id),
      // The provider compares with the effective MTU, which a child interface can raise.
      mtu: params.mtu ? (raw.effective_mtu ?? params.mtu) : undefined,
      acceptRa: params.accept_ra ?? params['accept-ra'],
      tags: raw.tags?.filter(Boolean),
    },
  };
}

export function readInterfaces(machine: RawMachine, machineKey: string, builder: Builder): void {
  const gateways = Object.values(machine.default_gateways ?? {}).map((gateway) => gateway?.link_id);
  for (const nic of byId(machine.interface_set)) {
    const { id, name, type } = nic;
    if (!(INTERFACE_TYPES as readonly string[]).includes(type)) {
      builder.leaveOut('interface', `${machineKey}/${name}`, `the provider has no ${type} interfaces`, id);
      continue;
    }
    const parent = builder.add('interface', {
      id,
      name,
      parent: machineKey,
      ...interfaceValues(nic, builder),
    });
    if (parent === undefined) continue;
    for (const link of byId(nic.links)) {
      const subnet = builder.key('subnet', link.subnet?.id);
      const values = {
        subnet,
        mode: link.mode,
        // A lease comes and goes by itself.
        ip: link.mode === 'dhcp' ? undefined : link.ip_address || undefined,
        defaultGateway: gateways.includes(link.id),
      };
      if (subnet !== undefined) builder.add('link', { id: link.id, name: subnet, parent, values });
      // A link that is merely up is what MAAS gives an interface that has no other.
      else if (link.mode !== 'link_up') builder.leaveOut('link', parent, 'it names no subnet', link.id);
    }
  }
}

const sizeGB = ({ size }: RawMember): number => Math.round(size / 1e9);

/** Leaves out the marks that MAAS puts on members of a RAID, a volume group or a bcache. */
function filesystemValues(filesystem: RawFilesystem | null | undefined): Record<string, string> {
  if (!filesystem || /^(raid|lvm-pv|bcache)/.test(filesystem.fstype)) return {};
  return {
    fsType: filesystem.fstype,
    ...(filesystem.mount_point && { mountPoint: filesystem.mount_point }),
    ...(filesystem.mount_options && { mountOptions: filesystem.mount_options }),
  };
}

function partitionsOf(disk: RawBlockDevice): object[] {
  return byId(disk.partitions).map((partition) => ({
    sizeGB: sizeGB(partition),
    ...(partition.bootable && { bootable: true }),
    ...(partition.filesystem?.label && { label: partition.filesystem.label }),
    ...filesystemValues(partition.filesystem),
  }));
}

/** Partitions are counted as the disk's entry lists them; MAAS's own numbers can start at 2. */
function memberName(machine: RawMachine, member: RawMember): string {
  if (member.type !== 'partition') return member.name;
  const disk = machine.physicalblockdevice_set?.find(({ id }) => id === member.device_id);
  const index = byId(disk?.partitions).findIndex(({ id }) => id === member.id);
  return disk && index >= 0 ? `${disk.name}-part${index + 1}` : member.path.replace(/.*\//, '');
}

export function readStorage(
  snapshot: MaasSnapshot,
  machine: RawMachine,
  parent: string,
  builder: Builder,
): void {
  const names = (members: readonly RawMember[] = []): string[] =>
    members.map((one) => memberName(machine, one));
  for (const raw of byId(machine.physicalblockdevice_set)) {
    const values = {
      sizeGB: sizeGB(raw),
      boot: raw.id === machine.boot_disk?.id,
      partitions: partitionsOf(raw),
      ...filesystemValues(raw.filesystem),
    };
    builder.add('disk', { id: raw.id, name: raw.name, parent, raw, values });
  }
  for (const raw of byId(snapshot.raids.get(machine.system_id))) {
    const values = {
      level: raw.level.replace('raid-', ''),
      members: names(raw.devices),
      spares: names(raw.spare_devices),
      ...filesystemValues(raw.virtual_device?.filesystem),
    };
    builder.add('raid', { id: raw.id, name: raw.name, parent, raw, values });
    if (raw.virtual_device?.partitions?.length) {
      builder.leaveOut('raid', `partitions of ${parent}/${raw.name}`, 'the provider cannot partition a RAID');
    }
  }
  for (const raw of byId(snapshot.volumeGroups.get(machine.system_id))) {
    const values = { members: names(raw.devices) };
    const group = builder.add('volumeGroup', { id: raw.id, name: raw.name, parent, raw, values });
    for (const volume of group === undefined ? [] : byId(raw.logical_volumes)) {
      const name = volume.name.startsWith(`${raw.name}-`)
        ? volume.name.slice(raw.name.length + 1)
        : volume.name;
      const values = { name, sizeGB: sizeGB(volume), ...filesystemValues(volume.filesystem) };
      builder.add('logicalVolume', { id: volume.id, name, parent: group, values });
    }
  }
  if (machine.bcaches?.length || machine.cache_sets?.length) {
    builder.leaveOut('bcache', parent, 'the provider has no resource for bcache');
  }
}
