import type { PlannedChange } from '../engine/planned-change';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import type { MaasIndex } from './maas-index';
import { blocked, type Reason } from './verdict';

type Numbered = readonly { readonly id: number }[];

const LISTS: Readonly<Record<string, (live: MaasIndex, change: PlannedChange) => Numbered>> = {
  maas_subnet: (live) => live.subnets,
  maas_subnet_ip_range: (live) => live.ranges,
  maas_vlan: (live) => live.vlans,
  maas_fabric: (live) => live.snapshot.fabrics,
  maas_space: (live) => live.snapshot.spaces,
  maas_zone: (live) => live.snapshot.zones,
  maas_resource_pool: (live) => live.snapshot.pools,
  maas_vm_host: (live) => live.snapshot.vmHosts,
  maas_dns_domain: (live) => live.domains,
  maas_dns_record: ({ snapshot }, { before }) =>
    before.type === ADDRESS_RECORD ? snapshot.dnsResources : snapshot.dnsRecords,
};

function isPresent(change: PlannedChange, live: MaasIndex): boolean {
  const { type, id, before } = change;
  if (Object.hasOwn(LISTS, type)) return LISTS[type](live, change).some((item) => String(item.id) === id);
  const machine = /^maas_(machine|instance|vm_host_machine)$/.test(type) ? id : before.machine;
  return !machine || live.machine(machine) !== undefined;
}

/** The rules would find no harm in a write to an object that they cannot see, and call it safe. */
export function absent(change: PlannedChange, live: MaasIndex): Reason[] {
  if (change.id === undefined || isPresent(change, live)) return [];
  const remedy = 'make the plan again, and check that MAAS_API_URL is the MAAS that it is for';
  return [blocked('lost', 'this MAAS does not have it, so the change cannot be judged', { remedy })];
}
