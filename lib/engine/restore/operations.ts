import type { MaasSnapshot } from '../../maas';
import type { ObjectRef } from '../../model/object-ref';
import type { RestoreContext } from './context';

/** Comes first. It tags a MAAS as being restored, unless the restore has finished and only leftovers are retried. */
export interface Begin {
  readonly action: 'begin';
  readonly context: RestoreContext;
  /** Gives the context for a later read of MAAS. */
  contextOf(snapshot: MaasSnapshot): RestoreContext;
  readonly addsTag: boolean;
}

/** Makes an object, or gives one that MAAS has the project's values. */
export interface PutObject extends ObjectRef {
  readonly action: 'create' | 'update';
  /** For `update`. */
  readonly attributes?: readonly string[];
  /** No host needs it, so the restore goes on if MAAS refuses it. */
  readonly optional: boolean;
}

/** Makes a machine's record and its disks, as far as MAAS lacks them. */
export interface Register {
  readonly action: 'register';
  readonly key: string;
  readonly running: boolean;
  /** An earlier run made a record, which is `kept`, or is `replaced` because it can no longer be wired. */
  readonly earlier?: 'kept' | 'replaced';
}

/** A further step for a machine that the restore has registered. */
export interface HostStep {
  readonly action: 'wire' | 'complete' | 'lock' | 'commission';
  readonly key: string;
}

/** One step of a restore. Each does only what MAAS still lacks, so the next run finishes one that was stopped. */
export type RestoreStep =
  | Begin
  | PutObject
  | Register
  | HostStep
  /** Reads MAAS again, and corrects the objects that were just made where MAAS's defaults are not ours. */
  | { readonly action: 'settle' }
  | { readonly action: 'tagMachines' | 'holdAddresses' }
  /** Ends the run if MAAS has refused something that hosts need. `before` names what comes next. */
  | { readonly action: 'stopIfRefused'; readonly before: string }
  /** Tries the optional objects that MAAS refused again, until it has taken them or the time is up. */
  | { readonly action: 'retry'; readonly seconds: number }
  /** Writes the new ids into the project: all of them, or those of `only`. */
  | { readonly action: 'recordIds'; readonly only?: readonly ObjectRef[] }
  /** Deletes the tag. The machines are then like any other. */
  | { readonly action: 'end' };

export type RestoreOperation = RestoreStep & { readonly op: 'restore' };

/** Gives a Ready host the storage layout that it had before a restore. `apply` does that before it installs the host. */
export interface RestoreLayoutOperation {
  readonly op: 'restoreLayout';
  readonly key: string;
}
