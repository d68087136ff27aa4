import { join } from 'node:path';
import { addressOf } from '../model/addresses';
import { localStateFile } from '../model/backend';
import type { Entry } from '../model/entry';
import { KINDS } from '../model/kinds';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { deploymentOf, isManaged } from '../model/management';
import { DEFAULT_STACK_NAME } from '../model/project';
import type { ResourceRecord } from '../model/stack-record';
import {
  instancesOf,
  withWorkspace,
  type AddressedInstance,
  type Values,
  type Workspace,
} from '../tofu';
import { isEncrypted } from '../tofu/cipher';
import { readStateFile } from '../tofu/local-state';
import type { Project, Stack } from '../project/project';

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
export class StateIndex {
  /** By the name of each stack that has a state: its instances, by address. */
  readonly states = new Map<string, ReadonlyMap<string, AddressedInstance>>();
  private readonly held = new Map<string, Values>();
  /** Instances that the code no longer declares, by type and id. */
  private readonly abandoned = new Map<string, string>();

  static async read(project: Project): Promise<StateIndex> {
    const stateIndex = new StateIndex();
    for (const stack of await project.synth()) {
      const state = await inWorkspace(project, stack, (workspace) => workspace.readState());
      if (state) stateIndex.add(stack.name, stack.record.resources, instancesOf(state));
    }
    return stateIndex;
  }

  /**
   * The same for comparing alone. The usual inventory has one plain state file, and its addresses follow from the
   * model, which spares a synth. Resources that hold only a NIC's or a disk's tags are not accounted for.
   */
  static async glance(project: Project): Promise<StateIndex> {
    const { declared, expected, settings } = await project.load();
    const { name = DEFAULT_STACK_NAME, backend, encryptState, splitBy } = settings;
    if (project.type !== 'inventory' || backend || encryptState || splitBy) return StateIndex.read(project);
    const state = readStateFile(join(project.dir, localStateFile(name)));
    if (state && isEncrypted(state)) return StateIndex.read(project);

    const stateIndex = new StateIndex();
    if (!state) return stateIndex;
    const implied = expected.all('machine').flatMap((machine) => deploymentOf(machine) ?? []);
    const managed = declared.entries().filter((entry) => isManaged(declared, entry));
    const resources = [...managed, ...implied].map((entry): ResourceRecord => {
      const address = addressOf(declared, entry) ?? '';
      return { address, type: address.slice(0, address.indexOf('.')), kind: entry.kind, key: entry.key };
    });
    stateIndex.add(name, resources, instancesOf(state));
    return stateIndex;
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
        this.abandoned.set(markOf(resource.type, instance.attributes.id, instance.attributes.type), address);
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
    return this.abandoned.get(markOf(type, live.id, live.kind === 'dnsRecord' && live.attrs.type));
  }
}

/** Says which MAAS object an instance holds. Address records and other records are numbered apart. */
export function markOf(resourceType: string, id: unknown, recordType: unknown): string {
  return `${resourceType} ${id} ${recordType === ADDRESS_RECORD}`;
}
