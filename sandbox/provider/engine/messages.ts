/** The part of plugin protocol 5 that OpenTofu uses with this provider, declared by field number. */
import { Root, type INamespace, type Type } from 'protobufjs/light';
import type { Block, ProviderSchema, Schema } from './schema';
import { mapValues } from './values';

// Each field is `number type name`; `Type[]` repeats and `Type{}` is a map with string keys.
const MESSAGES = {
  Empty: '',
  Value: '1 bytes msgpack',
  RawState: '1 bytes json',
  Step: '1 string attributeName, 3 int64 elementKeyInt',
  Path: '1 Step[] steps',
  Diagnostic: '1 int32 severity, 2 string summary, 3 string detail, 4 Path attribute',
  Attribute:
    '1 string name, 2 bytes type, 4 bool required, 5 bool optional, 6 bool computed, 7 bool sensitive, 9 bool deprecated',
  NestedBlock: '1 string typeName, 2 Block block, 3 int32 nesting, 4 int64 minItems, 5 int64 maxItems',
  Block: '2 Attribute[] attributes, 3 NestedBlock[] blockTypes, 6 bool deprecated',
  Schema: '1 int64 version, 2 Block block',
  Capabilities: '2 bool getProviderSchemaOptional',
  SchemaReply: '1 Schema provider, 2 Schema{} resources, 3 Schema{} dataSources, 6 Capabilities capabilities',
  Prepare: '1 Value config',
  PrepareReply: '1 Value config, 2 Diagnostic[] diagnostics',
  Configure: '2 Value config',
  TypedConfig: '1 string typeName, 2 Value config',
  Diagnostics: '1 Diagnostic[] diagnostics',
  Upgrade: '1 string typeName, 2 int64 version, 3 RawState rawState',
  StateReply: '1 Value state, 2 Diagnostic[] diagnostics',
  Read: '1 string typeName, 2 Value state',
  Change: '1 string typeName, 2 Value prior, 3 Value planned, 4 Value config',
  PlanReply: '1 Value state, 2 Path[] requiresReplace, 4 Diagnostic[] diagnostics, 5 bool legacyTypeSystem',
  ApplyReply: '1 Value state, 3 Diagnostic[] diagnostics, 4 bool legacyTypeSystem',
  Import: '1 string typeName, 2 string id',
  ImportReply: '1 Read[] imported, 2 Diagnostic[] diagnostics',
};

/** The request and reply of each call of the service `tfplugin5.Provider`. */
export const CALLS = {
  GetSchema: ['Empty', 'SchemaReply'],
  GetFunctions: ['Empty', 'Empty'],
  PrepareProviderConfig: ['Prepare', 'PrepareReply'],
  Configure: ['Configure', 'Diagnostics'],
  ValidateResourceTypeConfig: ['TypedConfig', 'Diagnostics'],
  ValidateDataSourceConfig: ['TypedConfig', 'Diagnostics'],
  UpgradeResourceState: ['Upgrade', 'StateReply'],
  ReadResource: ['Read', 'StateReply'],
  PlanResourceChange: ['Change', 'PlanReply'],
  ApplyResourceChange: ['Change', 'ApplyReply'],
  ImportResourceState: ['Import', 'ImportReply'],
  ReadDataSource: ['TypedConfig', 'StateReply'],
  Stop: ['Empty', 'Empty'],
} as const;

export interface WireValue {
  msgpack: Uint8Array;
}

/** The fields of every request; each call receives those that its message declares. */
export interface Request {
  typeName: string;
  id: string;
  version: unknown;
  rawState: { json: Uint8Array };
  config: WireValue;
  state: WireValue;
  prior: WireValue;
  planned: WireValue;
}

export type Calls = Record<keyof typeof CALLS, (request: Request) => object | Promise<object>>;

function declare(fields: string): object {
  const entries = (fields ? fields.split(', ') : []).map((field) => {
    const [id, type, name] = field.split(' ');
    const shape = type.endsWith('[]')
      ? { rule: 'repeated' }
      : type.endsWith('{}')
        ? { keyType: 'string' }
        : {};
    return [name, { id: Number(id), type: type.replace(/\W+$/, ''), ...shape }];
  });
  return { fields: Object.fromEntries(entries) };
}

// Proto2 writes a zero when it is set, which the first index of a path needs.
const root = Root.fromJSON({
  nested: mapValues(MESSAGES, (fields) => ({ ...declare(fields), edition: 'proto2' })),
} as INamespace);

export function message(name: keyof typeof MESSAGES): Type {
  return root.lookupType(name);
}

const NESTING = { single: 1, list: 2, set: 3 };

function wireBlock(block: Block): object {
  return {
    deprecated: block.deprecated,
    attributes: Object.entries(block.attributes ?? {}).map(([name, attribute]) => ({
      ...attribute,
      name,
      type: Buffer.from(JSON.stringify(attribute.type)),
    })),
    blockTypes: Object.entries(block.block_types ?? {}).map(([typeName, nested]) => ({
      typeName,
      block: wireBlock(nested.block),
      nesting: NESTING[nested.nesting_mode],
      minItems: nested.min_items,
      maxItems: nested.max_items,
    })),
  };
}

export function schemaReply(schema: ProviderSchema): object {
  const wire = ({ version, block }: Schema): object => ({ version, block: wireBlock(block) });
  return {
    provider: wire(schema.provider),
    resources: mapValues(schema.resource_schemas, wire),
    dataSources: mapValues(schema.data_source_schemas, wire),
    capabilities: { getProviderSchemaOptional: true },
  };
}
