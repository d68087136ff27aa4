import { nameOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { MaasSnapshot, RawMachine } from '../replies';
import { ALL_MACHINES, type MachineFilter } from './filter';

/** The filters for the machines that refer to an object of MAAS, themselves or by a part. A host's parts need none. */
export function dependentMachines(entry: Entry, { fabrics }: MaasSnapshot): MachineFilter[] {
  const { kind, id = '' } = entry;
  if (kind === 'zone' || kind === 'pool' || kind === 'domain' || kind === 'tag')
    return [{ by: kind, value: nameOf(entry) ?? '' }];
  if (kind === 'subnet' || kind === 'vlan') return [{ by: kind, value: id }];
  if (kind === 'fabric') {
    const vlans = fabrics.find((fabric) => String(fabric.id) === id)?.vlans ?? [];
    return vlans.map((vlan) => ({ by: 'vlan', value: String(vlan.id) }));
  }
  const isOfHost = (name: Entry['kind']): boolean =>
    name === 'machine' || name === 'vm' || KINDS[name].aspect !== undefined;
  return !isOfHost(kind) && KINDS[kind].dependents.some((one) => isOfHost(one.kind)) ? [ALL_MACHINES] : [];
}

/** Whether a machine passes one of the filters that `dependentMachines` gives. */
export function isMember(machine: RawMachine, filter: MachineFilter): boolean {
  const nics = machine.interface_set ?? [];
  switch (filter.by) {
    case 'zone':
    case 'pool':
    case 'domain':
      return machine[filter.by]?.name === filter.value;
    case 'tag':
      return machine.tag_names?.includes(filter.value) === true;
    case 'subnet':
      return nics.some(({ links }) => links?.some(({ subnet }) => String(subnet?.id) === filter.value));
    case 'vlan':
      return nics.some(({ vlan }) => String(vlan?.id) === filter.value);
    default:
      return true;
  }
}
