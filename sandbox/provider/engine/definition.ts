/** What a resource type or data source says of itself, beyond its recorded schema. */
import type { Api } from '../maas/api';
import type { Data } from './data';
import type { Primitive } from './values';

export type Action = (data: Data, api: Api) => Promise<unknown>;

/** Returns the complaint about a value, if any. `key` is the whole path, such as `arches.0`. */
export type Check = (value: Primitive, name: string, key: string) => string | undefined;

/** Attributes inside a block are named `block.attribute`. */
export interface Rules {
  defaults?: Record<string, Primitive>;
  /** Attributes whose change replaces the object. For a block, only a change in their number does. */
  replaces?: string[];
  /** Blocks that keep what MAAS has when none is written. The recorded schema does not show this. */
  computedBlocks?: string[];
  /** Numbers that need not be whole. */
  fractions?: string[];
  /** Strings that are stored and compared as JSON. */
  json?: string[];
  checks?: Record<string, Check>;
  exactlyOne?: string[];
  atLeastOne?: string[];
  conflicts?: Record<string, string[]>;
  requiredWith?: Record<string, string>;
}

export interface DataSource extends Rules {
  read: Action;
}

export interface Resource extends DataSource {
  /** Starts with the import id as `data.id`. A read follows. */
  import?: Action;
  create: Action;
  update?: Action;
  delete: Action;
  /** Throws to refuse a plan. */
  checkPlan?: (data: Data, api: Api) => void;
  /** Rewrites state that has an older schema version. */
  upgrade?: (state: Record<string, unknown>) => Record<string, unknown>;
  updatesAfterCreate?: boolean;
  /** Writes that are not followed by a read. */
  noReadAfter?: ('create' | 'update')[];
  /** A 404 during a read takes the object out of state, where others fail the plan. */
  dropsWhenGone?: boolean;
}

/** Ends the process, where the real provider panics. */
export function crash(reason: string): never {
  process.stderr.write(`panic: ${reason}\n`);
  process.exit(2);
}
