import type { TerraformDataSource } from 'cdktf';
import type { Construct } from 'constructs';
import type { Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import type { Attrs } from '../../model/kinds';
import type { Builder } from './builder';
import type { References } from './references';

/**
 * What Terraform needs of one kind, beyond what its description says. Every member is optional, so a kind
 * whose description says it all has the builder `{}`.
 */
export interface KindBuilder<K extends KindName> {
  /**
   * Writes a managed object, in the spelling that plans clean.
   * @default - `emitDescribed`
   */
  emit?(builder: Builder, scope: Construct, entry: Entry<K>): unknown;
  /** Writes the other objects that this one stands for, even where it has no resource itself. */
  emitImplied?(builder: Builder, scope: Construct, entry: Entry<K>): void;
  /** Attributes that choose a resource's type or shape at synth, and so cannot be tokens. */
  readonly neverTokens?: readonly (keyof Attrs<K> & string)[];
  /** Declares the data source that finds an object without a resource. `name` is its Terraform name. */
  dataSource?(refs: References, name: string, values: Attrs<K>, entry: Entry<K>): TerraformDataSource;
  /**
   * Whether to read the id from the data source even when it is known, as a restore changes it.
   * @default - a known id is written as it is
   */
  prefersDataSource?(entry: Entry<K>): boolean;
  /**
   * The expression for the id of an object that has neither a resource nor a known id.
   * @default - the data source's `id`
   */
  findId?(refs: References, entry: Entry<K>): string;
  /**
   * Whether to read the name from the resource or data source, and never write it as text.
   * @default - it is text where there is no resource
   */
  readsName?(entry: Entry<K>): boolean;
  /** A restore may give the built-in object of this kind another id and name, which the recorded file holds. */
  readonly builtInMayChange?: true;
}

export type KindBuilders = { readonly [K in KindName]: KindBuilder<K> };

/** A string token where a binding wants a number. Terraform converts the value itself. */
export function asNumber(value: string): number {
  return value as unknown as number;
}
