import type { Coverage } from '../model/coverage';
import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { ObjectRef } from '../model/object-ref';
import type { ProjectSettings } from '../model/project';
import type { FileEdit } from '../project/record';
import type { Migration, Plan, State } from '../tofu';
import type { BaselineOptions } from './baseline';
import type { Cause } from './cause';
import type { ImportOptions } from './import';
import type { Debt, PutBackDebt } from './journal';
import type { LifecycleOperation } from './lifecycle-operations';
import type { PlanScope } from './plan-stack';
import type { PlannedChange } from './planned-change';
import type { RestoreLayoutOperation, RestoreOperation } from './restore/operations';
import type { OpenStack } from './session';
import type { StatePatch } from './state-patches';

/** One attribute that a write through the API changes. */
export interface AttributeEdit {
  readonly attribute: string;
  readonly from?: unknown;
  readonly to: unknown;
  /** `code` unless it may overwrite what somebody set in MAAS. */
  readonly cause: Cause;
  /** For `tags`: the memberships that change. The others are left as MAAS has them. */
  readonly members?: { readonly add: readonly string[]; readonly remove: readonly string[] };
}

/** Creates, changes or deletes one object through MAAS's API. */
export interface WriteOperation {
  readonly op: 'write';
  readonly action: 'create' | 'update' | 'delete';
  /** As the code has it; for a delete, as MAAS has it. */
  readonly entry: Entry;
  readonly attributes: readonly AttributeEdit[];
  /** OpenTofu was to set these values, and the plan shows them as its change. Only those that it dropped are sent. */
  readonly followsOpenTofu?: true;
}

/** Gives objects the values that the provider has reset. `earlier` says that another run's provider did. */
export interface PutBackOperation {
  readonly op: 'putBack';
  readonly debts: readonly PutBackDebt[];
  readonly earlier?: true;
}

/** Brings hosts to Ready: commissions those that are New, and releases those whose deployment we left unfinished. */
export interface MakeReadyOperation {
  readonly op: 'makeReady';
  readonly hosts: readonly {
    readonly key: string;
    readonly id: string;
    readonly by: 'commission' | 'release';
  }[];
}

/** Has OpenTofu apply these changes. It plans again if it must, and then refuses anything beyond them. */
export interface TofuOperation {
  readonly op: 'tofu';
  readonly stack: OpenStack;
  readonly changes: readonly PlannedChange[];
  /** The plan that was judged. It serves only while neither state nor MAAS has been written to. */
  readonly saved?: Plan;
  readonly scope: PlanScope;
  /** By address: what to put back as soon as the provider has written there. */
  readonly putBacks: ReadonlyMap<string, PutBackDebt>;
  /** The hostnames whose status is reported meanwhile. */
  readonly watched: readonly string[];
}

/** Changes a stack's state, and nothing in MAAS. */
export interface StateOperation {
  readonly op: 'editState';
  readonly stack: OpenStack;
  /** For the state's history. */
  readonly reason: string;
  readonly patches: readonly StatePatch[];
}

/** Stores a whole state in place of `current`. It fails if another run has written state since that was read. */
export interface ReplaceStateOperation {
  readonly op: 'replaceState';
  readonly stack: OpenStack;
  readonly reason: string;
  readonly current: State | undefined;
  readonly next: State;
}

/** Moves state to another backend, encryption or stack. */
export interface MigrateStateOperation {
  readonly op: 'migrateState';
  readonly migration: Migration;
}

/** Imports what the code adopts and state lacks, through the gateway, and plans once more to see what is left. */
export interface ImportOperation extends ImportOptions {
  readonly op: 'import';
}

/** Writes ids and facts into the inventory or the recorded file. */
export interface RecordOperation {
  readonly op: 'record';
  readonly edits: readonly FileEdit[];
  readonly settings?: ProjectSettings;
  /** An app's TypeScript takes what it can of the edits. */
  readonly inCode?: boolean;
}

/** Writes a new inventory, with its baseline. */
export interface CreateInventoryOperation {
  readonly op: 'createInventory';
  readonly estate: Estate;
  readonly settings?: ProjectSettings;
}

/** Writes a new CDKTF app, with its recorded file and its baseline. */
export interface CreateAppOperation extends Omit<CreateInventoryOperation, 'op'> {
  readonly op: 'createApp';
}

/** Replaces the inventory by an app with the same addresses. */
export interface ConvertInventoryOperation {
  readonly op: 'convertInventory';
}

/** Has a generated app's own test write its first snapshot. */
export interface SnapshotAppOperation {
  readonly op: 'snapshotApp';
}

/** Adds what `.gitignore` lacks, and with `cdktf` a `cdktf.json` if there is none. */
export interface ScaffoldOperation {
  readonly op: 'scaffold';
  readonly cdktf: boolean;
}

/** Writes a file into the project, unless there is one of that name. */
export interface CreateFileOperation {
  readonly op: 'createFile';
  readonly file: string;
  readonly text: string;
}

/** Adds values to `maas.secrets.json`, or replaces them. */
export interface SaveSecretsOperation {
  readonly op: 'saveSecrets';
  readonly values: ReadonlyMap<string, string>;
}

/** Notes how much of its MAAS the project records. It comes after the edits that make that true. */
export interface SaveCoverageOperation {
  readonly op: 'saveCoverage';
  readonly coverage: Coverage;
}

/** Compares again, and stores the baseline that results. */
export interface SaveBaselineOperation extends BaselineOptions {
  readonly op: 'saveBaseline';
  /** Compares without state, and so without a synth. */
  readonly withoutState?: boolean;
}

/** Takes objects out of the baseline without asking MAAS, so that their absence from the code deletes nothing. */
export interface ForgetBaselineOperation {
  readonly op: 'forgetBaseline';
  readonly objects: readonly ObjectRef[];
}

/** Pays the journal's debts to state and the files: ids, facts about hosts, and the baseline. */
export interface RecordResultsOperation {
  readonly op: 'recordResults';
  readonly stacks: readonly OpenStack[];
  /** The names of the stacks that the run was for. Their debts are struck out if it finished. */
  readonly applied: readonly string[];
  /** After a narrowed run: the objects whose debts are struck out, by `refText`. */
  readonly only?: ReadonlySet<string>;
}

/** One step of a command. A workflow lists them, the guard rates them, and `execute` alone carries them out. */
export type Operation = (
  | WriteOperation
  | PutBackOperation
  | MakeReadyOperation
  | TofuOperation
  | StateOperation
  | ReplaceStateOperation
  | MigrateStateOperation
  | ImportOperation
  | RecordOperation
  | CreateInventoryOperation
  | CreateAppOperation
  | ConvertInventoryOperation
  | SnapshotAppOperation
  | ScaffoldOperation
  | CreateFileOperation
  | SaveSecretsOperation
  | SaveCoverageOperation
  | SaveBaselineOperation
  | ForgetBaselineOperation
  | RecordResultsOperation
  | RestoreOperation
  | RestoreLayoutOperation
  | LifecycleOperation
) & {
  /** What goes into the journal before the step begins. */
  readonly owes?: readonly Debt[];
  /** It runs even after an earlier step has failed, because it pays what that step owes. */
  readonly always?: true;
};

/** The addresses that the operations take out of state. */
export function forgottenBy(operations: readonly Operation[]): string[] {
  return operations
    .flatMap((operation) => (operation.op === 'editState' ? operation.patches : []))
    .flatMap((patch) => (patch.type === 'forget' ? patch.addresses : []));
}
