import { z } from 'zod';
import { CONTROL_FIELDS } from '../model/entry';
import { KIND_NAMES, type Field, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { FORMAT_VERSION, projectSettings } from '../model/project';
import { NEVER_SHARED } from './groups';
import { sectionsOf } from './layout';

export interface JsonSchema {
  readonly [keyword: string]: unknown;
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly items?: JsonSchema;
  readonly anyOf?: readonly JsonSchema[];
  readonly enum?: readonly unknown[];
}

function mapValues<A, B>(object: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
}

/** What the model accepts for a value, as it describes itself. */
export function describe(schema: z.ZodType): JsonSchema {
  const { $schema, ...json } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return json as JsonSchema;
}

// Files are read as text, so whatever an editor takes for a number or a flag is text too.
const SCALAR = ['string', 'number', 'boolean', 'null'];

/** Allows what files may also write: `~` anywhere, one item for a list, and half a map over a group's. */
function loosen(schema: JsonSchema): JsonSchema {
  const {
    required,
    propertyNames,
    description,
    type,
    properties,
    additionalProperties,
    items,
    anyOf,
    ...rest
  } = schema;
  if (items) return { description, anyOf: [{ type: 'array', items: loosen(items) }, loosen(items)] };
  return {
    description,
    ...rest,
    type: type && (type === 'string' ? SCALAR : [...new Set([type, 'null'].flat())]),
    enum: schema.enum && [...schema.enum, null],
    anyOf: anyOf?.map(loosen),
    properties: properties && mapValues(properties, loosen),
    additionalProperties:
      typeof additionalProperties === 'object' ? loosen(additionalProperties) : additionalProperties,
  };
}

function fieldSchema({ schema, doc, default: fallback }: Field): JsonSchema {
  return { ...loosen(describe(schema)), description: doc, default: fallback ?? undefined };
}

const ref = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });
const mapOf = (item: JsonSchema): JsonSchema => ({ type: ['object', 'null'], additionalProperties: item });

function object(description: string, properties: Record<string, JsonSchema>): JsonSchema {
  return { description, type: ['object', 'null'], properties, additionalProperties: false };
}

function sectionSchemas(parent: KindName | undefined): Record<string, JsonSchema> {
  return mapValues(Object.fromEntries(sectionsOf(parent)), (kind) => {
    const { single, doc, fields, shorthand } = KINDS[kind];
    if (single) return ref(kind);
    const item = shorthand ? { anyOf: [ref(kind), fieldSchema(fields[shorthand])] } : ref(kind);
    return { description: doc, ...mapOf(kind === 'machine' ? mapOf(item) : item) };
  });
}

function fieldSchemas(kind: KindName): Record<string, JsonSchema> {
  const controls = Object.keys(CONTROL_FIELDS).map((name) => [name, ref(name)]);
  return { ...Object.fromEntries(controls), ...mapValues(KINDS[kind].fields, fieldSchema) };
}

function projectSchema(): JsonSchema {
  const { backend, ...others } = loosen(describe(projectSettings)).properties ?? {};
  // A backend may be written as its type alone.
  const either = { description: backend.description, anyOf: [backend, backend.properties?.type ?? {}] };
  return object('What the inventory says about itself.', { ...others, backend: either });
}

/** The JSON Schema of an inventory's YAML file. What is required, `maastf check` judges. */
export function inventorySchema(): JsonSchema {
  const kinds = KIND_NAMES.map((kind) => [
    kind,
    object(KINDS[kind].doc, { ...fieldSchemas(kind), ...sectionSchemas(kind) }),
  ]);
  const shared = Object.keys(fieldSchemas('machine'))
    .filter((name) => !NEVER_SHARED.includes(name))
    .map((name) => [name, ref(`machine/properties/${name}`)]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'cdktf-maas inventory',
    ...object('One file of an inventory.', {
      version: {
        description: 'The format of this file.',
        type: 'integer',
        minimum: 1,
        maximum: FORMAT_VERSION,
      },
      project: projectSchema(),
      groups: mapOf(object("Defaults for a group's machines.", Object.fromEntries(shared))),
      ...sectionSchemas(undefined),
    }),
    patternProperties: { '^x-': { description: 'Ignored: a place for anchors.' } },
    definitions: {
      ...mapValues<Field, JsonSchema>(CONTROL_FIELDS, fieldSchema),
      ...Object.fromEntries(kinds),
    },
  };
}

export function schemaText(): string {
  // Lists of types stay on one line, which halves the file.
  const text = JSON.stringify(inventorySchema(), null, 2);
  return `${text.replace(/\[\n[^[\]{}]*\]/g, (list) => list.replace(/(,?)\n */g, (_, comma) => comma && ', '))}\n`;
}
