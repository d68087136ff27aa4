import { volumesOf } from './disk-layout';
import { findTag } from './organisation';
import { listIn, type Reply, required } from './replies';
import type { Store } from './store';
import type * as t from './types';

type RecordedLink = Pick<t.Address, 'id' | 'mode'> & { ip_address?: string; subnet?: t.Subnet };
type RecordedNic = Reply<t.Nic, { parents: string[]; links: RecordedLink[] }>;
type Ref = { id: number };

interface RecordedNode extends t.NodeFields {
  domain: Ref;
  zone: Ref;
  pool?: Ref | null;
  pod?: Ref | null;
  tag_names: string[];
  interface_set: RecordedNic[];
  boot_interface?: Ref | null;
  blockdevice_set?: t.Disk[];
  boot_disk?: Ref | null;
  default_gateways?: Record<'ipv4' | 'ipv6', { link_id: number | null }>;
}

interface RecordedGroup extends Pick<t.DiskGroup, 'id' | 'name' | 'uuid' | 'level'> {
  devices?: t.Volume[];
  spare_devices?: t.Volume[];
  backing_device?: t.Volume;
  cache_device?: t.Volume;
  virtual_device?: t.Disk;
  logical_volumes?: t.Disk[];
  cache_mode?: string;
  cache_set?: Ref;
}

/** Cache sets come before the bcaches that refer to them. */
export const GROUP_KINDS = ['raid', 'volume-group', 'bcache-cache-set', 'bcache'] as const;

function loadNics(store: Store, node: t.Node, recorded: RecordedNic[]): void {
  node.nics = recorded.map((fields) => {
    const nic: t.Nic = {
      ...fields,
      node,
      vlan: fields.vlan && store.vlans.get(fields.vlan.id),
      parents: [],
      links: [],
    };
    nic.links = fields.links.map(({ id, mode, ip_address, subnet }) =>
      store.addresses.put({
        id,
        mode,
        nic,
        ip: ip_address ?? null,
        subnet: subnet ? store.subnets.get(subnet.id) : null,
      }),
    );
    store.ids.nic.saw(nic.id);
    return nic;
  });
  recorded.forEach(({ parents }, index) => {
    node.nics[index].parents = parents.map((name) =>
      required(
        node.nics.find((nic) => nic.name === name),
        `interface ${name} on ${node.fields.hostname}`,
      ),
    );
  });
}

function loadDisks(store: Store, node: t.Node, recorded: t.Disk[]): void {
  node.disks = recorded.map((fields) => {
    const disk = { ...fields, node };
    disk.partitions = fields.partitions.map((partition) => ({ ...partition, disk }));
    store.ids.disk.saw(disk.id);
    for (const { id } of disk.partitions) store.ids.partition.saw(id);
    return disk;
  });
}

function loadGroups(store: Store, node: t.Node, estate: t.EstateFile): void {
  const own = <T extends t.Volume>(...recorded: (T | T[] | undefined)[]): T[] =>
    (recorded.flat() as (T | undefined)[]).flatMap((volume) =>
      volumesOf(node).filter((other): other is T => other.id === volume?.id && other.type === volume.type),
    );
  for (const kind of GROUP_KINDS) {
    for (const group of listIn<RecordedGroup>(estate, `nodes/${node.fields.system_id}/${kind}s/`)) {
      const { id, name, uuid, level } = group;
      store.ids.group.saw(id);
      node.groups.push({
        id,
        kind,
        node,
        name,
        uuid,
        level,
        members: own(group.devices, group.backing_device, group.cache_device),
        spares: own(group.spare_devices),
        disks: own(group.logical_volumes, group.virtual_device),
        cacheMode: group.cache_mode,
        cacheSet: node.groups.find(
          (other) => other.kind === 'bcache-cache-set' && other.id === group.cache_set?.id,
        ),
      });
    }
  }
}

function loadNode(store: Store, recorded: RecordedNode, estate: t.EstateFile): void {
  const {
    domain,
    zone,
    pool,
    pod,
    tag_names,
    interface_set,
    boot_interface,
    blockdevice_set,
    boot_disk,
    default_gateways,
    physicalblockdevice_set,
    virtualblockdevice_set,
    ...fields
  } = recorded;
  const power = estate['machines/?op=power_parameters'] as Record<string, t.Json> | undefined;
  const node = store.addNode({
    fields: fields as t.NodeFields,
    domain: store.domains.get(domain.id),
    zone: store.zones.get(zone.id),
    pool: pool ? store.pools.get(pool.id) : undefined,
    pod: pod ? store.pods.get(pod.id) : undefined,
    tags: tag_names.map((name) => required(findTag(store, name), `tag ${name}`)),
    power: power?.[recorded.system_id] ?? {},
    gatewayLinks: { ipv4: default_gateways?.ipv4.link_id, ipv6: default_gateways?.ipv6.link_id },
    nics: [],
    disks: [],
    groups: [],
  });
  loadNics(store, node, interface_set);
  loadDisks(store, node, blockdevice_set ?? []);
  loadGroups(store, node, estate);
  node.bootNic = node.nics.find(({ id }) => id === boot_interface?.id);
  node.bootDisk = node.disks.find(({ id }) => id === boot_disk?.id);
  store.ids.scriptSet.saw(Number(fields.current_commissioning_result_id ?? 0));
  store.ids.vm.saw(Number(fields.virtualmachine_id ?? 0));
}

export function loadNodes(store: Store, estate: t.EstateFile): void {
  for (const path of ['rackcontrollers/', 'regioncontrollers/', 'machines/', 'devices/']) {
    // A controller that is both region and rack is in two lists.
    for (const node of listIn<RecordedNode>(estate, path))
      if (!store.nodes.has(node.system_id)) loadNode(store, node, estate);
  }
}
