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

/** One machine's arguments, in the map that its group's `for_each` reads. */
export function groupMember(config: TerraformConfig, address: string, key: string): Block {
  const members = config.locals?.[machinesLocal(address.split(/[.[]/)[1])] as
    Record<string, Block> | undefined;
  return members?.[escapeTemplates(key)] ?? {};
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
