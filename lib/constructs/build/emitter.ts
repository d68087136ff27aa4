import type { Construct } from 'constructs';
import type { Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import type { Builder } from './builder';

/** Writes a managed object as Terraform, in the spelling that plans clean. */
export type Emitter<K extends KindName> = (builder: Builder, scope: Construct, entry: Entry<K>) => unknown;

export type Emitters = { readonly [K in KindName]?: Emitter<K> };
