import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import execa from 'execa';
import { generateApp } from '../codegen/app-files';
import { DEFAULT_STYLE, PRETTIER_FILE, styleOf } from '../codegen/format';
import { MAIN_FILE, SNAPSHOT_FILE, TEST_FILE } from '../codegen/layout';
import { INVENTORY_DIR } from '../inventory';
import { writeText } from '../inventory/files';
import { renderRecorded } from '../inventory/recorded';
import { attrsOf, freeKey, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { withValue } from '../model/file-edit';
import { UserError, type Problem } from '../model/problem';
import { RECORDED_FILE, type ProjectSettings } from '../model/project';
import { STACK_RECORD_FILE, type StackRecord } from '../model/stack-record';
import { CDKTF_FILE, GENERATED_CONTEXT, runApp } from './app';
import { MANIFEST_FILE, manifestFor, missingPackages, packageFolder } from './app-packages';
import { BASELINE_FILE, baselineEntry, wasDeclared } from './baseline';
import { readBaselineFile, writeBaselineFile } from './baseline-file';
import type { Loaded, Project } from './project';
import { keepOutOfGit } from './scaffold';

const APP = `npx tsx ${MAIN_FILE}`;

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2022",
    "module": "preserve",
    "types": ["node"],
    "strict": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["main.ts", "lib", "__tests__"]
}
`;

const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

function textOf(dir: string, file: string): string | undefined {
  return existsSync(join(dir, file)) ? readFileSync(join(dir, file), 'utf8') : undefined;
}

/** The project's `cdktf.json`, with the app as its `app`. */
function cdktfConfig(dir: string): string {
  const given = JSON.parse(textOf(dir, CDKTF_FILE)?.trim() ?? '{}') as { context?: object };
  const context = { ...given.context, [GENERATED_CONTEXT]: true };
  return json({ language: 'typescript', sendCrashReports: 'false', ...given, app: APP, context });
}

/**
 * The app's files that the project lacks. It refuses if another file is in the way of one. A file that says the
 * same already is from a run that stopped.
 */
function lacking(dir: string, sources: ReadonlyMap<string, string>): Map<string, string> {
  const taken = [...sources].filter(([file, text]) => (textOf(dir, file) ?? text) !== text);
  if (taken.length > 0) {
    const [message, remedy] = [
      'the app needs this name for another file',
      'move it away; nothing was written',
    ];
    throw new UserError(taken.map(([file]) => ({ file, message, remedy })));
  }
  const hasStyle =
    styleOf(dir) || readdirSync(dir).some((name) => /^(\.prettierrc|prettier\.config)/.test(name));
  const settings = new Map([['tsconfig.json', TSCONFIG]]);
  if (!hasStyle) settings.set(PRETTIER_FILE, json(DEFAULT_STYLE));
  return new Map([...sources, ...settings].filter(([file]) => !existsSync(join(dir, file))));
}

/** Writes the files that differ, and the entries for npm and git. Gives the names of what it wrote. */
function write(dir: string, files: ReadonlyMap<string, string>): string[] {
  const all = [...files, [MANIFEST_FILE, manifestFor(dir, textOf(dir, MANIFEST_FILE))]];
  const changed = all.filter(([file, text]) => textOf(dir, file) !== text);
  for (const [file, text] of changed) writeText(join(dir, file), text);
  return [
    ...changed.map(([file]) => file),
    ...new Set([...keepOutOfGit(dir), ...keepOutOfGit(dir, ['node_modules'])]),
  ];
}

/** Writes an app for an estate into a project that has no code yet. Gives the files that it wrote. */
export async function createApp(
  dir: string,
  estate: Estate,
  settings?: ProjectSettings,
  controllers?: readonly string[],
): Promise<string[]> {
  mkdirSync(dir, { recursive: true });
  const { sources, code, recorded } = await generateApp(estate, settings, styleOf(dir));
  const files = write(dir, lacking(dir, new Map([...sources, [RECORDED_FILE, renderRecorded(recorded)]])));
  const owned = estate.entries().filter(({ lookup }) => !lookup);
  const entries = owned.map((entry) => baselineEntry(entry, code.get(entry.kind, entry.key) !== undefined));
  writeBaselineFile({ dir }, { entries, controllers });
  // Last, so that a run that is cut short leaves a folder in which the same command starts again.
  writeText(join(dir, CDKTF_FILE), cdktfConfig(dir));
  return [...files, BASELINE_FILE, CDKTF_FILE];
}

function refuseWhatCannotConvert(dir: string, { declared, settings, locate }: Loaded): void {
  const inFolder = (entry: Entry): boolean => {
    const { userDataFile } = (entry.kind === 'machine' ? (entry.attrs.deploy ?? {}) : attrsOf(entry)) as {
      userDataFile?: string;
    };
    return (
      userDataFile !== undefined && relative(dir, resolve(dir, userDataFile)).startsWith(`${INVENTORY_DIR}/`)
    );
  };
  const problems: Problem[] = declared
    .entries()
    .filter(inFolder)
    .map(({ kind, key }) =>
      locate({
        kind,
        key,
        message: `its userDataFile is in ${INVENTORY_DIR}/, which the conversion puts aside`,
        remedy: 'move that file out of there first',
      }),
    );
  if (settings.splitBy) {
    problems.push({
      message: `the inventory is split by ${settings.splitBy}, and a generated app has one stack`,
      remedy: 'keep the inventory, and build it in an app of your own with EstateStack.split',
    });
  }
  if (problems.length > 0) throw new UserError(problems);
}

/** The record with the facts that the inventory held. What the inventory said wins, except for ids. */
function joinedRecord(record: Estate, facts: Estate): Estate {
  const joined = new Estate(record.entries());
  for (const entry of facts.entries()) {
    const old: Entry | undefined = record.get(entry.kind, entry.key);
    const whole = withAttrs(
      { ...(old as object), ...entry },
      { ...(old && attrsOf(old)), ...attrsOf(entry) },
    );
    joined.set(withValue(whole, 'id', old?.id ?? entry.id));
  }
  return joined;
}

/** The addresses that the app and the inventory do not both have, with the same import. */
async function strayAddresses({ dir, env }: Project, inventory: StackRecord): Promise<string[]> {
  const outdir = mkdtempSync(join(tmpdir(), 'maastf-'));
  try {
    const [name] = await runApp(dir, { app: APP }, outdir, env);
    const app = JSON.parse(
      readFileSync(join(outdir, 'stacks', name, STACK_RECORD_FILE), 'utf8'),
    ) as StackRecord;
    const [ours, theirs] = [inventory, app].map(
      ({ resources }) => new Map(resources.map(({ address, importId }) => [address, importId ?? ''])),
    );
    return [...new Set([...ours.keys(), ...theirs.keys()])].filter(
      (one) => ours.get(one) !== theirs.get(one),
    );
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}

export interface Conversion {
  readonly files: readonly string[];
  /** The folder that the inventory was moved to. Absent while it stays in force, because packages are missing. */
  readonly inventoryMovedTo?: string;
}

/** Writes an app that says what the inventory says, and puts it in force once it has shown the same addresses. */
export async function convertInventory(project: Project): Promise<Conversion> {
  const { dir } = project;
  const loaded = await project.load();
  refuseWhatCannotConvert(dir, loaded);
  const { sources, code, recorded } = await generateApp(loaded.declared, loaded.settings, styleOf(dir));
  const fresh = lacking(dir, sources);
  if (missingPackages(dir).length > 0) return { files: write(dir, fresh) };

  const [{ record }] = await project.synth();
  const oldRecord = textOf(dir, RECORDED_FILE);
  const files = write(
    dir,
    new Map([...fresh, [RECORDED_FILE, renderRecorded(joinedRecord(loaded.recorded, recorded))]]),
  );
  try {
    const stray = await strayAddresses(project, record);
    if (stray.length > 0) {
      const message = `the app would differ from the inventory at ${stray.slice(0, 5).join(', ')}`;
      throw new UserError({ message, remedy: 'keep the inventory, which is as it was, and report this' });
    }
  } catch (error) {
    for (const file of fresh.keys()) rmSync(join(dir, file));
    if (oldRecord === undefined) rmSync(join(dir, RECORDED_FILE));
    else writeText(join(dir, RECORDED_FILE), oldRecord);
    throw error;
  }
  // What has gone from the inventory to the record must not look as if the code had dropped it.
  const hasMoved = ({ kind, key }: Entry): boolean =>
    !code.get(kind, key) && recorded.get(kind, key) !== undefined;
  const baseline = readBaselineFile({ dir });
  const entries = baseline?.entries.map((entry) =>
    baselineEntry(entry, wasDeclared(entry) && !hasMoved(entry)),
  );
  if (entries) writeBaselineFile({ dir }, { ...baseline, entries });
  const inventoryMovedTo = freeKey(`${INVENTORY_DIR}.converted`, (name) => existsSync(join(dir, name)));
  writeText(join(dir, CDKTF_FILE), cdktfConfig(dir));
  renameSync(join(dir, INVENTORY_DIR), join(dir, inventoryMovedTo));
  project.reload();
  return { files: [...files, CDKTF_FILE], inventoryMovedTo };
}

/** Has the project's own Jest write the first snapshot of the generated test. Gives the file if it did. */
export async function writeFirstSnapshot({ dir, env }: Project): Promise<string[]> {
  const jest = packageFolder(dir, 'jest');
  if (
    !jest ||
    missingPackages(dir).length > 0 ||
    !existsSync(join(dir, TEST_FILE)) ||
    existsSync(join(dir, SNAPSHOT_FILE))
  )
    return [];
  const args = [join(jest, 'bin', 'jest.js'), '--ci=false', '--runTestsByPath', TEST_FILE];
  // If it cannot run, the user's first `npm test` says why, and then writes the snapshot.
  await execa(process.execPath, args, { cwd: dir, env, extendEnv: false, stdio: 'ignore', reject: false });
  return existsSync(join(dir, SNAPSHOT_FILE)) ? [SNAPSHOT_FILE] : [];
}
