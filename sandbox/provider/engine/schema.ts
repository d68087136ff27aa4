/** The shapes of `tofu providers schema -json`, and the recorded schemas in them. */
import oldest from '../../recordings/provider-schema-2.5.json';
import current from '../../recordings/provider-schema.json';

export type ValueType =
  'string' | 'number' | 'bool' | ['list' | 'set' | 'map', ValueType] | ['object', Record<string, ValueType>];

export interface Attribute {
  type: ValueType;
  required?: boolean;
  optional?: boolean;
  computed?: boolean;
  sensitive?: boolean;
  deprecated?: boolean;
}

export interface NestedBlock {
  nesting_mode: 'single' | 'list' | 'set';
  block: Block;
  min_items?: number;
  max_items?: number;
}

export interface Block {
  attributes?: Record<string, Attribute>;
  block_types?: Record<string, NestedBlock>;
  deprecated?: boolean;
}

export interface Schema {
  version: number;
  block: Block;
}

export interface ProviderSchema {
  provider: Schema;
  resource_schemas: Record<string, Schema>;
  data_source_schemas: Record<string, Schema>;
}

/** The schema of a release: `2.5` for the oldest that is supported, otherwise the recorded commit's. */
export function recordedSchema(release?: string): ProviderSchema {
  const recording = release === '2.5' ? oldest : current;
  return recording.provider_schemas['registry.opentofu.org/canonical/maas'] as unknown as ProviderSchema;
}
