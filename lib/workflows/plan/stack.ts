import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { ResourceRecord } from '../../model/stack-record';
import type { AddressedInstance, State, Values, Workspace } from '../../tofu';
import type { Stack } from '../../project/project';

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

/** The type of an `afterDeploy` hook. Its own id is random, so it is known by its machine. */
export const HOOK = 'null_resource';

/** Finds the resources that an app adds by hand: they are in the configuration, and in no record. */
export function byHandIn({ record, workspace }: OpenStack): (held: AddressedInstance) => boolean {
  const recorded = new Set(record.resources.map(({ address }) => address.split('[')[0]));
  return ({ resource: { module, type, name } }) =>
    module !== undefined ||
    (workspace.config.resource?.[type]?.[name] !== undefined && !recorded.has(`${type}.${name}`));
}

/** The system id of the machine that an instance in state is, or belongs to. */
export function systemIdOf({ resource, instance: { attributes } }: AddressedInstance): unknown {
  if (['maas_machine', 'maas_instance', 'maas_vm_host_machine'].includes(resource.type)) return attributes.id;
  if (resource.type === HOOK) return (attributes.triggers as Values | null | undefined)?.system_id;
  return resource.type === 'maas_vm_host' ? undefined : attributes.machine;
}
