import type { Entry } from './entry';
import type { KindName } from './kind';
import type { MaasSettings } from './maas-name';
import type { ProjectSettings } from './project';

/** The file that synth writes beside `cdk.tf.json`. */
export const STACK_RECORD_FILE = 'maas.estate.json';

/** `maastf` sets this while it runs an app, so that the stacks note where they declare each object. */
export const CALL_SITES_VARIABLE = 'MAASTF_CALL_SITES';

/** A place in an app's source. The file is absolute; the line and the column count from 1. */
export interface CallSite {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The same call declares something in another stack too, which may be for another MAAS. */
  readonly isShared?: true;
}

/** One resource instance of a synthesized stack, and the object that it holds. */
export interface ResourceRecord {
  readonly address: string;
  readonly type: string;
  readonly kind: KindName;
  readonly key: string;
  /** The id in its import block, if it has one. */
  readonly importId?: string;
}

/** What a stack declared. It lets the commands serve a hand-written app as they serve an inventory. */
export interface StackRecord {
  readonly version: number;
  readonly stack: string;
  /** The file of recorded facts, relative to the project. */
  readonly recordedFile: string;
  /** Absent if the code says nothing about the stack's MAAS. */
  readonly maas?: MaasSettings;
  /** It is an `EstateStack`. */
  readonly readsInventory?: true;
  readonly settings: ProjectSettings;
  readonly entries: readonly Entry[];
  readonly resources: readonly ResourceRecord[];
  /** The construct that declared each object, under `KIND KEY`. */
  readonly paths: Readonly<Record<string, string>>;
  /** The call that declared each object, under `KIND KEY`, each `group KEY`, and the `stack NAME`. */
  readonly sites?: Readonly<Record<string, CallSite>>;
}
