import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadSecrets, saveInventory, saveSecrets, SECRETS_FILE } from '../../inventory';
import { writeText } from '../../inventory/files';
import { refText } from '../../model/object-ref';
import { baselineEntry } from '../../project/baseline';
import { BASELINE_FILE, readBaselineFile, writeBaselineFile } from '../../project/baseline-file';
import { keepOutOfGit, scaffold } from '../../project/scaffold';
import { nextBaseline, type BaselineOptions } from '../baseline';
import type { Comparison } from '../compare';
import type { Run } from '../execute';
import type {
  CreateInventoryOperation,
  ForgetBaselineOperation,
  RecordOperation,
  SaveBaselineOperation,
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
  addFiles(run, [...saveInventory(project.dir, estate, settings), BASELINE_FILE]);
  const owned = estate.entries().filter(({ lookup }) => !lookup);
  writeBaselineFile(
    project.dir,
    owned.map((entry) => baselineEntry(entry, true)),
  );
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
  const { dir } = run.session.project;
  addFiles(run, [...keepOutOfGit(dir), SECRETS_FILE]);
  saveSecrets(dir, new Map([...loadSecrets(dir), ...values]));
}

/** The stored baseline then knows of the writes that the journal lists. */
export function storeBaseline(run: Run, comparison: Comparison, options?: BaselineOptions): void {
  writeBaselineFile(comparison.project.dir, nextBaseline(comparison, options));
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
  const entries = readBaselineFile(session.project.dir);
  if (entries)
    writeBaselineFile(
      session.project.dir,
      entries.filter((entry) => !leaving.has(refText(entry))),
    );
}
