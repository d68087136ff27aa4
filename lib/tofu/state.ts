import { hclString } from '../model/addresses';

export interface StateInstance {
  index_key?: string | number;
  status?: string;
  deposed?: string;
  attributes: Record<string, unknown>;
  /** Paths, each a list of steps. */
  sensitive_attributes?: { type: string; value: unknown }[][];
  dependencies?: string[];
}

export interface StateResource {
  module?: string;
  mode: 'managed' | 'data';
  type: string;
  name: string;
  provider: string;
  instances: StateInstance[];
}

/** A state file of format 4, in plain text. It can hold secrets. */
export interface State {
  version: number;
  terraform_version?: string;
  serial: number;
  lineage: string;
  outputs: Record<string, { value: unknown; sensitive?: boolean }>;
  resources: StateResource[];
}

export interface AddressedInstance {
  readonly address: string;
  readonly resource: StateResource;
  readonly instance: StateInstance;
}

export function resourceAddress({ module, mode, type, name }: StateResource): string {
  return [module, mode === 'data' ? 'data' : undefined, type, name].filter(Boolean).join('.');
}

function instanceAddress(resource: StateResource, { index_key: key }: StateInstance): string {
  const index = key === undefined ? '' : `[${typeof key === 'string' ? hclString(key) : key}]`;
  return resourceAddress(resource) + index;
}

/** The managed instances by address, without deposed ones. Changing one changes `state`. */
export function instancesOf(state: State | undefined): Map<string, AddressedInstance> {
  const found = new Map<string, AddressedInstance>();
  for (const resource of state?.resources ?? []) {
    if (resource.mode !== 'managed') continue;
    for (const instance of resource.instances) {
      const address = instanceAddress(resource, instance);
      if (instance.deposed === undefined) found.set(address, { address, resource, instance });
    }
  }
  return found;
}

/** Takes instances, or whole resources, out of `state`. Returns the instances' addresses. */
export function removeInstances(state: State, addresses: readonly string[]): string[] {
  const wanted = new Set(addresses);
  const removed: string[] = [];
  for (const resource of state.resources) {
    const whole = wanted.has(resourceAddress(resource));
    resource.instances = resource.instances.filter((instance) => {
      const address = instanceAddress(resource, instance);
      return !((whole || wanted.has(address)) && removed.push(address));
    });
  }
  state.resources = state.resources.filter(({ instances }) => instances.length > 0);
  return removed;
}

/** What a state says, without the order and bookkeeping that OpenTofu changes when it stores one. */
export function contentOf(state: State | undefined): unknown {
  const instances = (state?.resources ?? []).flatMap((resource) =>
    resource.instances.map((instance): [string, unknown] => [
      `${instanceAddress(resource, instance)} ${instance.deposed ?? ''}`,
      [instance.status, instance.attributes],
    ]),
  );
  const outputs = Object.entries(state?.outputs ?? {}).map(([name, { value }]) => [name, value]);
  // Through JSON, as the stored state has been.
  return JSON.parse(JSON.stringify([Object.fromEntries(instances), Object.fromEntries(outputs)]));
}
