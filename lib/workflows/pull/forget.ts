import type { Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { AddressedInstance } from '../../tofu';
import { isReleased, type Comparison } from '../drift';
import { inWorkspace } from '../../engine/state-index';
import type { Stack } from '../../project/project';
import type { Edits } from './edits';

/** Types whose id in state is the one that MAAS lists them under. */
const FOUND_BY_ID =
  /^maas_(zone|resource_pool|tag|user|space|fabric|vlan|subnet|subnet_ip_range|static_route|dns_domain|dns_record|package_repository|node_script|device|vm_host)$/;

/** Finds instances that the code has dropped and MAAS has too. Each of them fails every plan. */
function goneFinder({ live, snapshot, facts }: Comparison): (held: AddressedInstance) => boolean {
  const statuses = new Map(snapshot.machines.map((machine) => [machine.system_id, machine.status_name]));
  const unreadable = new Set(facts.leftOut.map(({ id }) => id));
  const present = new Set(
    live.entries().map(({ kind, attrs, id }) => `${KINDS[kind].resource?.(attrs)} ${id}`),
  );
  return ({ resource: { type, provider }, instance: { attributes } }) => {
    // A provider with an alias may be for another MAAS.
    if (!provider.endsWith(']')) return false;
    const id = String(attributes.id);
    if (type === 'maas_instance') return !statuses.has(id) || isReleased(statuses.get(id));
    if (type === 'maas_machine' || type === 'maas_vm_host_machine') return !statuses.has(id);
    if (FOUND_BY_ID.test(type)) return !present.has(`${type} ${id}`) && !unreadable.has(id);
    const { machine } = attributes;
    const isSystemId =
      type.startsWith('maas_') && typeof machine === 'string' && /^[a-z\d]{6}$/.test(machine);
    return (
      isSystemId && !statuses.has(machine) && !snapshot.machines.some(({ hostname }) => hostname === machine)
    );
  };
}

/** The addresses that must leave each stack's state. */
export function addressesToForget(
  comparison: Comparison,
  stacks: readonly Stack[],
  { forget, changes }: Edits,
): Map<Stack, string[]> {
  const isGone = goneFinder(comparison);
  // An object that comes back into the code may do so under another address, and the old one would be destroyed.
  const returning = changes.flatMap((change): Entry[] => {
    if (change.op !== 'add' || change.entry.lookup) return [];
    const { kind, key, id } = change.entry;
    return kind === 'machine' ? [change.entry, { kind: 'deployment', key, id, attrs: {} }] : [change.entry];
  });
  const abandoned = new Set(returning.map((entry) => comparison.stateIndex.abandonedAddressOf(entry)));
  const found = stacks.map((stack): [Stack, string[]] => {
    const records = new Map(stack.record.resources.map((record) => [record.address, record]));
    const instances = [...(comparison.stateIndex.states.get(stack.name)?.values() ?? [])];
    const leaving = instances.filter((held) => {
      const record = records.get(held.address);
      return record
        ? forget.has(`${record.kind} ${record.key}`)
        : abandoned.has(held.address) || isGone(held);
    });
    return [stack, leaving.map(({ address }) => address)];
  });
  return new Map(found.filter(([, addresses]) => addresses.length > 0));
}

export async function forgetAll(
  { project }: Comparison,
  leaving: ReadonlyMap<Stack, readonly string[]>,
): Promise<void> {
  for (const [stack, addresses] of leaving) {
    await inWorkspace(project, stack, (workspace) => workspace.stateRm(addresses, 'pull'));
  }
}
