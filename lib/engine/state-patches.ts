import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { withoutSecrets, type MaasSnapshot } from '../maas';
import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import {
  instancesOf,
  removeInstances,
  Workspace,
  type AddressedInstance,
  type State,
  type StateBackup,
  type Values,
} from '../tofu';
import { hasProviderAlias, stateIdOf } from './state-index';

/**
 * Why an instance leaves state.
 * - `handedOver`: another stack manages its object now, or the code only records it.
 * - `gone`: the code has dropped its object, and MAAS no longer has it.
 * - `again`: it is imported or made again.
 * - `asked`: the user asked for it.
 */
export type ForgetReason = 'handedOver' | 'gone' | 'again' | 'asked';

export type StatePatch =
  | { readonly type: 'forget'; readonly addresses: readonly string[]; readonly why: ForgetReason }
  /** Adds an instance. `takesOver` says that no import block stands for it. */
  | { readonly type: 'insert'; readonly resource: PlannedResource; readonly takesOver?: true }
  | { readonly type: 'set'; readonly address: string; readonly values: Values }
  /**
   * Gives machines the power settings that MAAS has, less the secrets. An update sends what state holds, and fails
   * on the empty string that manual and New machines are imported with. `edited` has the machines whose settings
   * the run is about to change, each with its new power type: they get no parameters, so no update undoes the edit.
   */
  | {
      readonly type: 'power';
      readonly systemIds: readonly string[];
      readonly edited?: ReadonlyMap<string | undefined, string | undefined>;
    };

/** One resource instance as `tofu show -json` lists it in a plan's values. */
export interface PlannedResource {
  readonly address: string;
  readonly type: string;
  readonly name: string;
  readonly index?: string;
  readonly provider_name: string;
  readonly schema_version: number;
  readonly values: Values;
}

/** The instances in a plan's `planned_values` or in its `prior_state.values`, by address. */
export function plannedResources(values: unknown): Map<string, PlannedResource> {
  const { root_module: root } = Object(values) as { root_module?: { resources?: PlannedResource[] } };
  return new Map(root?.resources?.map((resource) => [resource.address, resource]));
}

/** A patch that puts into state, as if the provider had made it, an object that the plan would create. */
export function takeOverPatch(planned: PlannedResource, live: Estate, found: Entry): StatePatch {
  const source = found.kind === 'bootSelection' && { boot_source: Number(live.parentOf(found)?.id) };
  const values = { ...planned.values, ...source, id: stateIdOf(live, found) };
  return { type: 'insert', resource: { ...planned, values }, takesOver: true };
}

function insert(state: State, planned: PlannedResource): void {
  const { type, name, index, provider_name: provider, schema_version, values } = planned;
  let resource = state.resources.find(
    (one) => !one.module && one.mode === 'managed' && one.type === type && one.name === name,
  );
  if (!resource) {
    resource = { mode: 'managed', type, name, provider: `provider["${provider}"]`, instances: [] };
    state.resources.push(resource);
  }
  const instance = { index_key: index, schema_version, attributes: { ...values } };
  resource.instances.push(instance);
}

function refreshPower(state: State, snapshot: MaasSnapshot, patch: StatePatch & { type: 'power' }): void {
  const wanted = new Set(patch.systemIds);
  const machines = new Map(snapshot.machines.map((machine) => [machine.system_id, machine]));
  for (const { resource, instance } of instancesOf(state).values()) {
    const { attributes } = instance;
    const id = String(attributes.id);
    const isWanted = resource.type === 'maas_machine' && !hasProviderAlias(resource) && wanted.has(id);
    const machine = isWanted ? machines.get(id) : undefined;
    if (!machine) continue;
    const parameters = patch.edited?.has(id) ? {} : withoutSecrets(snapshot.power[id]);
    const held: unknown = attributes.power_parameters && JSON.parse(String(attributes.power_parameters));
    if (!isDeepStrictEqual(held, parameters)) attributes.power_parameters = JSON.stringify(parameters);
    attributes.power_type = patch.edited?.get(id) ?? (machine.power_type || null);
  }
}

/** Changes `state` in place. A `power` patch needs the snapshot. */
export function patchState(state: State, patches: readonly StatePatch[], snapshot?: MaasSnapshot): void {
  let instances: Map<string, AddressedInstance> | undefined;
  for (const patch of patches) {
    if (patch.type === 'forget') removeInstances(state, patch.addresses);
    else if (patch.type === 'insert') insert(state, patch.resource);
    else if (patch.type === 'power' && snapshot) refreshPower(state, snapshot, patch);
    if (patch.type !== 'set') instances = undefined;
    else
      Object.assign(
        (instances ??= instancesOf(state)).get(patch.address)?.instance.attributes ?? {},
        patch.values,
      );
  }
}

export const emptyState = (): State => ({
  version: 4,
  serial: 1,
  lineage: randomUUID(),
  outputs: {},
  resources: [],
});

/** Stores the patched state, after a backup if there was a state. Gives whether it changed, and that backup. */
export async function storePatches(
  workspace: Workspace,
  patches: readonly StatePatch[],
  reason: string,
  snapshot?: MaasSnapshot,
): Promise<{ changed: boolean; backup?: StateBackup }> {
  if (patches.some(({ type }) => type === 'insert') && !(await workspace.readState())) {
    const first = emptyState();
    patchState(first, patches, snapshot);
    await workspace.pushState(first);
    return { changed: true };
  }
  const backup = await workspace.editState((state) => patchState(state, patches, snapshot), reason);
  return { changed: backup !== undefined, backup };
}
