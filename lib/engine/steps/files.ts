import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { saveInventory, saveSecrets, SECRETS_FILE } from '../../inventory';
import { writeText } from '../../inventory/files';
import { refText } from '../../model/object-ref';
import { baselineEntry } from '../../project/baseline';
import { BASELINE_FILE, readBaselineFile, writeBaselineFile } from '../../project/baseline-file';
import { COVERAGE_FILE, writeCoverage } from '../../project/coverage-file';
import { keepOutOfGit, scaffold } from '../../project/scaffold';
import { nextBaseline, type BaselineOptions } from '../baseline';
import { mayBind } from '../binding';
import type { Comparison } from '../compare';
import type { Run } from '../execute';
import type {
  CreateInventoryOperation,
  ForgetBaselineOperation,
  RecordOperation,
  SaveBaselineOperation,
  SaveCoverageOperation,
  SaveSecretsOperation,
  ScaffoldOperation,
  CreateFileOperation,
} from '../operations';
import { StateIndex } from '../state-index';

export function addFiles({ results }: Run, files: readonly string[]): void {
  for (const file of files) results.files.add(file);
}

export async function record(
  run: Run,
  { edits, settings, inCode }: Omit<RecordOperation, 'op'>,
): Promise<void> {
  if (edits.length === 0 && !settings) return;
  const { project } = run.session;
  const {
    files,
    overruled,
    byHand = [],
  } = await (inCode ? project.recordInCode(edits, settings) : project.record(edits, settings));
  addFiles(run, files);
  for (const edit of overruled) run.results.overruled.push(edit);
  for (const edit of byHand) run.results.byHand.push(edit);
}

export async function createInventory(
  run: Run,
  { estate, settings }: CreateInventoryOperation,
): Promise<void> {
  const { project } = run.session;
  addFiles(run, [...saveInventory(project.dir, estate, settings), project.fileName(BASELINE_FILE)]);
  const owned = estate.entries().filter(({ lookup }) => !lookup);
  const { controllerIds: controllers } = await run.session.snapshot();
  writeBaselineFile(project, { entries: owned.map((entry) => baselineEntry(entry, true)), controllers });
  project.reload();
}

export async function writeScaffold(run: Run, { cdktf }: ScaffoldOperation): Promise<void> {
  addFiles(run, (cdktf ? scaffold : keepOutOfGit)(run.session.project.dir));
}

export async function createFile(run: Run, { file, text }: CreateFileOperation): Promise<void> {
  const path = join(run.session.project.dir, file);
  if (existsSync(path)) return;
  writeText(path, text);
  addFiles(run, [file]);
}

export async function storeSecrets(run: Run, { values }: SaveSecretsOperation): Promise<void> {
  const { project } = run.session;
  const file = project.fileName(SECRETS_FILE);
  addFiles(run, [...keepOutOfGit(project.dir), ...keepOutOfGit(project.dir, [file]), file]);
  saveSecrets(project.dir, new Map([...project.savedSecrets(), ...values]), file);
}

export async function saveCoverage(run: Run, { coverage }: SaveCoverageOperation): Promise<void> {
  const { project } = run.session;
  if (!writeCoverage(project, coverage)) return;
  addFiles(run, [project.fileName(COVERAGE_FILE)]);
  project.reload();
}

/** The stored baseline then knows of the writes that the journal lists, and of today's controllers. */
export function storeBaseline(run: Run, comparison: Comparison, options?: BaselineOptions): void {
  const { project, expected, snapshot } = comparison;
  const binds =
    run.session.options.rebind || mayBind(expected, snapshot) || readBaselineFile(project)?.controllers;
  const controllers = binds ? snapshot.controllerIds : undefined;
  writeBaselineFile(project, { entries: nextBaseline(comparison, options), controllers });
  run.journal.settle(({ type }) => type === 'baseline');
  run.results.after = comparison;
}

export async function saveBaseline(run: Run, operation: SaveBaselineOperation): Promise<void> {
  const comparison = await run.session.compare(
    operation.withoutState ? async () => new StateIndex() : undefined,
  );
  storeBaseline(run, comparison, operation);
}

export async function forgetBaseline(
  { session, journal }: Run,
  { objects }: ForgetBaselineOperation,
): Promise<void> {
  const leaving = new Set(objects.map(refText));
  journal.settle((debt) => leaving.has(refText(debt)));
  const stored = readBaselineFile(session.project);
  if (!stored) return;
  const entries = stored.entries.filter((entry) => !leaving.has(refText(entry)));
  writeBaselineFile(session.project, { ...stored, entries });
}
