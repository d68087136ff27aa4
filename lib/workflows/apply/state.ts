import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { withoutSecrets, type MaasSnapshot } from '../../maas';
import { instancesOf, removeInstances, type State } from '../../tofu';
import { isEmpty, type PlannedChange } from '../../guard/change';
import type { JudgedStack } from '../plan/judge';

/**
 * Gives machines in state the power settings that MAAS has, less the secrets. An update sends what state
 * holds, and fails on the empty string that manual and New machines are imported with.
 */
export function refreshPower(
  state: State,
  snapshot: MaasSnapshot,
  isWanted: (systemId: string) => boolean,
): void {
  const machines = new Map(snapshot.machines.map((machine) => [machine.system_id, machine]));
  for (const { resource, instance } of instancesOf(state).values()) {
    const { attributes } = instance;
    const machine = resource.type === 'maas_machine' ? machines.get(String(attributes.id)) : undefined;
    if (!machine || !isWanted(machine.system_id)) continue;
    const parameters = withoutSecrets(snapshot.power[machine.system_id]);
    const held: unknown = attributes.power_parameters && JSON.parse(String(attributes.power_parameters));
    if (!isDeepStrictEqual(held, parameters)) attributes.power_parameters = JSON.stringify(parameters);
    attributes.power_type = machine.power_type || null;
  }
}

interface PriorState {
  values?: {
    root_module?: {
      resources?: {
        address: string;
        name: string;
        index?: string;
        provider_name: string;
        schema_version: number;
      }[];
    };
  };
}

/** Stores what an import has read. A plan cannot, if it has to update the same machine from that state. */
function storeImport(state: State, { address, type, before }: PlannedChange, priorState: unknown): void {
  const read = (priorState as PriorState).values?.root_module?.resources?.find(
    (one) => one.address === address,
  );
  if (!read) throw new Error(`The plan imports ${address}, but does not hold it`);
  const { name, index, provider_name: provider, schema_version } = read;
  let resource = state.resources.find(
    (one) => !one.module && one.mode === 'managed' && one.type === type && one.name === name,
  );
  if (!resource) {
    resource = { mode: 'managed', type, name, provider: `provider["${provider}"]`, instances: [] };
    state.resources.push(resource);
  }
  const instance = { index_key: index, schema_version, attributes: { ...before } };
  resource.instances.push(instance);
}

/** Makes state fit for the judged plan. Returns whether it changed, which makes a saved plan stale. */
export async function prepareState(judged: JudgedStack, snapshot: MaasSnapshot): Promise<boolean> {
  const { stack, arrangement, changes, repaired, plan } = judged;
  const updates = changes.filter(({ action, address }) => action === 'update' && repaired.has(address));
  const machines = updates.filter(
    ({ type, changed }) => type === 'maas_machine' && !changed.some((name) => name.startsWith('power_')),
  );
  const tags = updates.filter(({ type, changed }) => type === 'maas_tag' && !changed.includes('machines'));
  const ids = new Set(machines.map(({ id }) => id));
  const prepare = (state: State): void => {
    removeInstances(state, [...arrangement.dropped, ...arrangement.placement.handedOver]);
    for (const change of machines) if (change.importing) storeImport(state, change, plan.json.prior_state);
    refreshPower(state, snapshot, (id) => ids.has(id));
    const instances = instancesOf(state);
    for (const { address, movedFrom } of tags) {
      const { attributes } = instances.get(movedFrom ?? address)?.instance ?? {};
      // With a list, however old, an update untags every machine that is not on it.
      if (attributes && !isEmpty(attributes.machines)) attributes.machines = [];
    }
  };

  if (stack.state) return (await stack.workspace.editState(prepare, 'prepare apply')) !== undefined;
  const first: State = { version: 4, serial: 1, lineage: randomUUID(), outputs: {}, resources: [] };
  prepare(first);
  if (first.resources.length > 0) await stack.workspace.pushState(first);
  return first.resources.length > 0;
}
