import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { ResourceRecord } from '../../model/stack-record';
import type { AddressedInstance, State, Workspace } from '../../tofu';
import type { Stack } from '../project';

/** A stack's private copy, with its state as it was when the run began. */
export interface OpenStack extends Stack {
  readonly workspace: Workspace;
  readonly state?: State;
  readonly instances: ReadonlyMap<string, AddressedInstance>;
}

/** The machine that a resource is, is part of, or deploys. */
export function machineBehind(
  estate: Estate,
  { kind, key }: Pick<ResourceRecord, 'kind' | 'key'>,
): Entry<'machine'> | undefined {
  // The deployment that a machine's own `deploy` stands for has the machine's key, and no entry.
  if (kind === 'deployment') {
    const written = estate.get(kind, key);
    return estate.get('machine', written ? (written.attrs.machine ?? '') : key);
  }
  const entry: Entry | undefined = estate.get(kind, key);
  return entry && estate.machineOf(entry);
}

/** The system id of the machine that an instance in state is, or belongs to. */
export function systemIdOf({ resource, instance: { attributes } }: AddressedInstance): unknown {
  if (['maas_machine', 'maas_instance', 'maas_vm_host_machine'].includes(resource.type)) return attributes.id;
  return resource.type === 'maas_vm_host' ? undefined : attributes.machine;
}
