import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { editProgram, type FileChange, type HandEdit, type ProgramEdit } from '../codegen/edit';
import { differenceFrom } from '../codegen/edit/proof';
import { styleOf } from '../codegen/format';
import { readText, writeText } from '../inventory/files';
import type { FileEdit } from '../model/file-edit';
import { UserError } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import type { CallSite } from '../model/stack-record';
import type { Project, Stack } from './project';
import type { Recorded } from './record';

/** What editing an app's source came to. */
interface AppEdit {
  readonly files: readonly string[];
  readonly byHand: readonly HandEdit[];
  /** What is left for the recorded file. */
  readonly forRecord: readonly FileEdit[];
}

/** Where each thing is declared. Of several stacks that hold one object, the one that owns it counts. */
function sitesOf(stacks: readonly Stack[]): Map<string, CallSite> {
  const sites = new Map<string, CallSite>();
  for (const { record } of stacks) {
    const lookups = new Set(
      record.entries.flatMap(({ kind, key, lookup }) => (lookup ? `${kind} ${key}` : [])),
    );
    for (const [slot, site] of Object.entries(record.sites ?? {})) {
      if (!sites.has(slot) || !lookups.has(slot)) sites.set(slot, site);
    }
  }
  return sites;
}

function textOf(dir: string, file: string): string | undefined {
  return existsSync(join(dir, file)) ? readText(join(dir, file), file) : undefined;
}

/** A file that somebody has saved meanwhile is theirs. */
function putBack(dir: string, changes: readonly FileChange[]): void {
  for (const { file, before } of changes.filter(({ file, after }) => textOf(dir, file) === after)) {
    if (before === undefined) rmSync(join(dir, file));
    else writeText(join(dir, file), before);
  }
}

/** Writes the changes and synthesizes. Unless the app then says what was meant, it undoes them and says why. */
async function writeAndProve(
  project: Project,
  { changes, intended }: ProgramEdit,
): Promise<string | undefined> {
  const { dir } = project;
  const stale = changes.filter(({ file, before }) => (textOf(dir, file) || undefined) !== before);
  if (stale.length > 0) {
    const message = 'it changed while maastf was working';
    throw new UserError(stale.map(({ file }) => ({ file, message, remedy: 'run the command again' })));
  }
  const ofOthers = async (): Promise<string> =>
    JSON.stringify((await project.otherStacks()).map(({ record }) => [record.entries, record.settings]));
  const others = await ofOthers();
  let failure: string | undefined = 'the edit did not finish';
  try {
    for (const { file, after } of changes) writeText(join(dir, file), after);
    project.reload();
    failure = await project.load().then(
      ({ declared, recorded }) => differenceFrom(intended, declared, recorded),
      (error: unknown) => {
        if (!(error instanceof UserError) || !error.message.startsWith('the app failed')) throw error;
        return `the edited app failed: ${error.problems[0].message.split('\n').slice(1, 3).join(' ')}`;
      },
    );
    if (failure === undefined && others !== (await ofOthers()))
      failure = 'the same code declares objects of another MAAS';
    return failure;
  } finally {
    if (failure !== undefined) {
      putBack(dir, changes);
      project.reload();
    }
  }
}

/** Makes an app's TypeScript say what the edits say, as far as that can be done and proved. */
async function editApp(
  project: Project,
  edits: readonly FileEdit[],
  settings?: ProjectSettings,
): Promise<AppEdit> {
  const { dir } = project;
  const { declared, recorded, settings: before } = await project.load();
  const stacks = await project.synth();
  const paths = new Map(stacks.flatMap(({ record }) => Object.entries(record.paths)));
  const facts = { dir, declared, recorded, paths, sites: sitesOf(stacks) };
  const edit = await editProgram(facts, edits, styleOf(dir), settings && { before, after: settings });
  if (edit.settingsProblem) {
    const { file, line, message } = edit.settingsProblem;
    const remedy = `give the stack scope: ${JSON.stringify(settings?.scope)}`;
    throw new UserError({ file, line, message: `the stack's scope must grow, but ${message}`, remedy });
  }

  const failure = edit.changes.length > 0 ? await writeAndProve(project, edit) : undefined;
  if (failure === undefined) return { ...edit, files: edit.changes.map(({ file }) => file) };
  const reason = `${failure}, so the files were put back`;
  return {
    files: [],
    byHand: [...edit.made.map((made) => ({ ...made, reason })), ...edit.byHand],
    forRecord: edits,
  };
}

function outcome(edited: AppEdit, recorded: Recorded): Recorded {
  const overruled = edited.byHand.flatMap(({ edit }) => (edit.op === 'add' ? [] : edit));
  return { files: [...edited.files, ...recorded.files], overruled, byHand: edited.byHand };
}

/** Writes each change into an app's source, its inventory or the recorded file, whichever holds that part. */
export async function recordInApp(
  project: Project,
  changes: readonly FileEdit[],
  settings?: ProjectSettings,
): Promise<Recorded> {
  if ((await project.load()).inventory) {
    // New objects go into the inventory, so the source takes only what it would overrule.
    const recorded = await project.record(changes, settings);
    return recorded.overruled.length > 0
      ? outcome(await editApp(project, recorded.overruled), recorded)
      : recorded;
  }
  const edited = await editApp(project, changes, settings);
  return outcome(edited, await project.record(edited.forRecord));
}
