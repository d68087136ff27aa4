import { TerraformResource } from 'cdktf';
import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import type { Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import type { Builder, ResourceClass } from './builder';

type Binding = ResourceClass<Record<string, unknown>>;

const isBinding = (exported: unknown): exported is Binding =>
  typeof exported === 'function' && exported.prototype instanceof TerraformResource;

const BINDINGS = new Map(
  Object.values(tf)
    .flatMap((module) => Object.values<unknown>(module).filter(isBinding))
    .map((binding) => [binding.tfResourceType, binding]),
);

/**
 * Writes an object from its description alone: the resource type, and each attribute's `tf` name.
 * A nested object also passes its parent's id, in the argument that is named after the parent's kind.
 */
export function emitDescribed(builder: Builder, scope: Construct, entry: Entry): void {
  const { resource, parent } = KINDS[entry.kind];
  const type = resource?.(entry.attrs) ?? '';
  const binding = BINDINGS.get(type);
  if (!binding) throw new Error(`The provider's bindings have no resource "${type}" for a ${entry.kind}`);
  builder.resource(scope, entry, binding, parent ? { [parent]: builder.refs.id(parent, entry.parent) } : {});
}
