import { hclString } from '../../model/addresses';
import { attrsOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { TerraformConfig } from '../../tofu';

/** `${maas_zone.a.name}` or `${maas_machine.group["a"].id}`, unless it is escaped text. */
const REFERENCE = /(?<!\$)\$\{(maas_\w+\.[\w-]+(?:\["(?:[^"\\]|\\.)*"\])?)\.(\w+)\}/g;

/** What the provider would give for an attribute. An object that is yet to be made gets a stand-in id. */
function attributeOf(entry: Entry, name: string): string | undefined {
  if (name === 'id') return entry.id ?? '0';
  const { fields } = KINDS[entry.kind];
  const field =
    name === 'pxe_mac_address' ? 'mac' : Object.keys(fields).find((each) => fields[each].tf === name);
  const value = field === undefined || fields[field]?.ref ? undefined : attrsOf(entry)[field];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/**
 * Replaces references to resources by the values that MAAS holds. A resource can then be planned without
 * those that it refers to, whose own changes are not ours to apply.
 */
export function detach(config: TerraformConfig, objectAt: (address: string) => Entry | undefined): void {
  const replaced = (_name: string, value: unknown): unknown =>
    typeof value !== 'string'
      ? value
      : value.replace(REFERENCE, (whole, address: string, name: string) => {
          const entry = objectAt(address);
          const literal = entry && attributeOf(entry, name);
          return literal === undefined ? whole : `\${${hclString(literal)}}`;
        });
  for (const part of ['resource', 'data', 'locals'] as const) {
    if (config[part]) config[part] = JSON.parse(JSON.stringify(config[part], replaced)) as never;
  }
}

/** Leaves no way for a targeted plan to reach other resources, or to move them. */
export function dropOrdering(config: TerraformConfig): void {
  for (const named of Object.values(config.resource ?? {})) {
    for (const block of Object.values(named)) delete block.depends_on;
  }
  delete config.moved;
  delete config.removed;
}

export function setImports(config: TerraformConfig, imports: NonNullable<TerraformConfig['import']>): void {
  if (imports.length > 0) config.import = imports;
  else delete config.import;
}
