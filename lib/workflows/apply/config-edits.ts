import { escapeTemplates, machinesLocal } from '../../model/addresses';
import type { Block, TerraformConfig } from '../../tofu';

/** A change to the private copy of a stack's configuration. */
export type ConfigEdit = (config: TerraformConfig) => void;

export function blockAt(
  config: TerraformConfig,
  address: string,
): (Block & { lifecycle?: Block }) | undefined {
  const [type, name] = address.split(/[.[]/);
  return config.resource?.[type]?.[name];
}

/** The map that the `for_each` of a machine's group reads. */
function groupMembers(config: TerraformConfig, address: string): Record<string, Block | undefined> {
  return (config.locals?.[machinesLocal(address.split(/[.[]/)[1])] ?? {}) as Record<string, Block>;
}

/** One machine's arguments. */
export function groupMember(config: TerraformConfig, address: string, key: string): Block {
  return groupMembers(config, address)[escapeTemplates(key)] ?? {};
}

/** Leaves out a machine that state does not hold. */
export function withoutGroupMember(address: string, key: string): ConfigEdit {
  return (config) => void Reflect.deleteProperty(groupMembers(config, address), escapeTemplates(key));
}

/** Has OpenTofu keep these attributes of a resource as they are in state. */
export function ignoreChanges(address: string, names: readonly string[]): ConfigEdit {
  return (config) => {
    const block = blockAt(config, address);
    const ignored = block?.lifecycle?.ignore_changes ?? [];
    if (!block || !Array.isArray(ignored) || names.length === 0) return;
    block.lifecycle = {
      ...block.lifecycle,
      ignore_changes: [...new Set([...(ignored as string[]), ...names])],
    };
  };
}
