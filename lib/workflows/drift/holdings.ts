import type { Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { ResourceRecord } from '../../model/stack-record';
import { instancesOf, withWorkspace, type AddressedInstance, type Values, type Workspace } from '../../tofu';
import type { Project, Stack } from '../project';

export function inWorkspace<T>(
  project: Project,
  stack: Stack,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  return withWorkspace(
    { projectDir: project.dir, stack, env: project.env, variables: project.secrets() },
    work,
  );
}

/** What the states of a project's stacks hold, by object. */
export class Holdings {
  /** By the name of each stack that has a state: its instances, by address. */
  readonly states = new Map<string, ReadonlyMap<string, AddressedInstance>>();
  private readonly held = new Map<string, Values>();
  /** Instances that the code no longer declares, by type and id. */
  private readonly abandoned = new Map<string, string>();

  static async read(project: Project): Promise<Holdings> {
    const holdings = new Holdings();
    for (const stack of await project.synth()) {
      const state = await inWorkspace(project, stack, (workspace) => workspace.readState());
      if (state) holdings.add(stack.name, stack.record.resources, instancesOf(state));
    }
    return holdings;
  }

  add(
    stack: string,
    resources: readonly ResourceRecord[],
    instances: ReadonlyMap<string, AddressedInstance>,
  ): void {
    this.states.set(stack, instances);
    const records = new Map(resources.map((record) => [record.address, record]));
    for (const { address, resource, instance } of instances.values()) {
      const record = records.get(address);
      if (record) this.held.set(`${record.type} ${record.key}`, instance.attributes);
      else
        this.abandoned.set(slotOf(resource.type, instance.attributes.id, instance.attributes.type), address);
    }
  }

  attributesOf(entry: Entry): Values | undefined {
    return this.held.get(`${KINDS[entry.kind].resource?.(entry.attrs)} ${entry.key}`);
  }

  /** The object's id in MAAS, where the provider uses the same one. */
  readonly idOf = (entry: Entry): string | undefined => {
    const id = KINDS[entry.kind].importId || entry.kind === 'link' ? this.attributesOf(entry)?.id : undefined;
    return typeof id === 'string' ? id : undefined;
  };

  /** The address under which state still has a live object that the code has dropped. */
  abandonedAddressOf(live: Entry): string | undefined {
    const type = KINDS[live.kind].resource?.(live.attrs) ?? '';
    return this.abandoned.get(slotOf(type, live.id, live.kind === 'dnsRecord' && live.attrs.type));
  }
}

/** Address records and other records are numbered apart. */
function slotOf(resourceType: string, id: unknown, recordType: unknown): string {
  return `${resourceType} ${id} ${recordType === 'A/AAAA'}`;
}
