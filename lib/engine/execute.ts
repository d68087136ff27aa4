import type { HandEdit } from '../codegen/edit';
import type { MaasSnapshot, WriteTarget } from '../maas';
import type { Entry } from '../model/entry';
import type { Problem } from '../model/problem';
import { withProjectLock } from '../project/lock';
import type { FileEdit } from '../project/record';
import type { Comparison } from './compare';
import { importAndProve, type Imports } from './import';
import { Journal } from './journal';
import type { Operation, TofuOperation } from './operations';
import type { PlannedChange } from './planned-change';
import { restoreStep } from './restore';
import { restoreLayout } from './restore/lay-out';
import type { Writer } from './restore/writer';
import { Session } from './session';
import { putBack, write } from './steps/api';
import { convertInventory, createApp, snapshotApp } from './steps/app';
import {
  createFile,
  createInventory,
  forgetBaseline,
  record,
  saveBaseline,
  saveCoverage,
  storeSecrets,
  writeScaffold,
} from './steps/files';
import { makeReady } from './steps/hosts';
import { layOutHosts } from './steps/lay-out';
import { closeLifecycle, deleteWithHost, editGroupSeries, install, release } from './steps/lifecycle';
import { recordResults } from './steps/record-results';
import { runCommand } from './steps/run-command';
import { editState, migrateState, replaceState } from './steps/state';
import { applyWithTofu } from './steps/tofu';

export interface ExecuteOptions {
  /** The command, for the project's lock. */
  readonly command: string;
  /** Gives the addresses at which a plan that had to be made again does what was not judged. */
  findUnjudged?(
    operation: TofuOperation,
    changes: readonly PlannedChange[],
    snapshot: MaasSnapshot,
  ): string[];
  /** Gives the id under which an object was judged. It stays that object, whatever it is renamed to. */
  judgedIdOf?(entry: Entry): string | undefined;
}

/** What the operations did. */
export interface Results {
  /** The project's files that were written. */
  readonly files: Set<string>;
  /** Edits that an app's own code overrules. */
  readonly overruled: FileEdit[];
  /** Why edits to an app's source were not made. */
  readonly byHand: HandEdit[];
  /** Where a converted inventory was put. */
  inventoryMovedTo?: string;
  /** The backups that were taken before state was edited. */
  readonly backups: { readonly stack: string; readonly number: number }[];
  imports?: Imports;
  /** What could not be done for some hosts, while the others went on. */
  readonly leftUndone: Problem[];
  /** The comparison that the last baseline was made from. */
  after?: Comparison;
  /** What a restore has written, and what MAAS refused it. */
  restore?: Writer;
}

/** What the steps of one execution share. */
export interface Run {
  readonly session: Session;
  readonly options: ExecuteOptions;
  readonly journal: Journal;
  readonly results: Results;
  /** Whether MAAS has been written to, and the stacks whose state has been. Either makes a saved plan stale. */
  readonly written: { maas: boolean; readonly states: Set<string> };
  /** Where API writes go. It lasts for as long as only API writes are made. */
  target?: WriteTarget;
  /** By stack: the addresses of the deployments whose hosts could not be laid out. */
  readonly heldBack: Map<string, readonly string[]>;
  hasFailed: boolean;
}

type Steps = { readonly [O in Operation as O['op']]: (run: Run, operation: O) => Promise<void> };

const STEPS: Steps = {
  write,
  putBack,
  makeReady,
  tofu: applyWithTofu,
  editState,
  replaceState,
  migrateState,
  import: importAndProve,
  record,
  createInventory,
  createApp,
  convertInventory,
  snapshotApp,
  scaffold: writeScaffold,
  createFile,
  saveSecrets: storeSecrets,
  saveCoverage,
  saveBaseline,
  forgetBaseline,
  recordResults,
  restore: restoreStep,
  restoreLayout,
  layOut: layOutHosts,
  runCommand,
  release,
  install,
  deleteWithHost,
  setGroupSeries: editGroupSeries,
  closeLifecycle,
};

async function perform(run: Run, operation: Operation): Promise<void> {
  if (operation.op !== 'write') run.target = undefined;
  run.journal.add(operation.owes ?? []);
  await (STEPS[operation.op] as (run: Run, operation: Operation) => Promise<void>)(run, operation);
}

/**
 * Carries operations out in order. After a failure it runs only those marked `always`, and then throws that
 * failure. What they cannot pay stays in the journal for the next run.
 */
export function execute(
  session: Session,
  operations: readonly Operation[],
  options: ExecuteOptions,
): Promise<Results> {
  return withProjectLock(session.project.dir, options.command, async () => {
    const run: Run = {
      session,
      options,
      journal: new Journal(session.project),
      results: { files: new Set(), overruled: [], byHand: [], backups: [], leftUndone: [] },
      written: { maas: false, states: new Set() },
      heldBack: new Map(),
      hasFailed: false,
    };
    for (const [index, operation] of operations.entries()) {
      try {
        session.options.signal?.throwIfAborted();
        await perform(run, operation);
      } catch (error) {
        run.hasFailed = true;
        session.signal = undefined;
        for (const rest of operations.slice(index + 1).filter(({ always }) => always)) {
          await perform(run, rest).catch(() => undefined);
        }
        throw error;
      }
    }
    return run.results;
  });
}
