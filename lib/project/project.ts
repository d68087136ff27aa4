import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadInventory, peekInventory, loadRecorded, loadSecrets, type Inventory } from '../inventory';
import { inventoryContent } from '../inventory/folder';
import type { Estate } from '../model/estate';
import { joined, overlay } from '../model/overlay';
import { UserError, type Problem } from '../model/problem';
import { RECORDED_FILE, type ProjectSettings } from '../model/project';
import { followRenames } from '../model/renames';
import { STACK_RECORD_FILE, type StackRecord } from '../model/stack-record';
import { withSynthLock } from '../tofu/folder-lock';
import {
  CDKTF_FILE,
  GENERATED_CONTEXT,
  INVENTORY_APP,
  readCdktfConfig,
  runApp,
  type CdktfConfig,
} from './app';
import { withoutDropped } from './baseline';
import { recordChanges, type FileEdit, type Recorded } from './record';

export type { FileEdit, Recorded };

export interface Stack {
  readonly name: string;
  readonly dir: string;
  readonly record: StackRecord;
}

/** What a project says about MAAS. */
export interface Loaded {
  /** What the code or the inventory says. It alone decides what is managed. */
  readonly declared: Estate;
  readonly recorded: Estate;
  /** The declared objects laid over the recorded ones. */
  readonly expected: Estate;
  readonly settings: ProjectSettings;
  /** Relative to the project. */
  readonly recordedFile: string;
  /** Set when the objects come from `inventory/`, even through an app. */
  readonly inventory?: Inventory;
  /** Adds the file and line, or the construct, that a problem is about. */
  locate(problem: Problem): Problem;
}

function readStack(outdir: string, name: string): Stack[] {
  const dir = join(outdir, 'stacks', name);
  const file = join(dir, STACK_RECORD_FILE);
  return existsSync(file)
    ? [{ name, dir, record: JSON.parse(readFileSync(file, 'utf8')) as StackRecord }]
    : [];
}

/** The inventory, if the app is built from it: it has no mistakes, and the app declares all that it does. */
function inventoryBehind(dir: string, declared: Estate): Inventory | undefined {
  if (inventoryContent(dir) !== 'maastf') return undefined;
  const inventory = loadInventory(dir);
  const isDeclared = inventory.estate.entries().every(({ kind, key }) => declared.get(kind, key));
  return isDeclared && inventory.problems.length === 0 ? inventory : undefined;
}

/** A folder with `inventory/`, or with a CDKTF app. It reads and synthesizes once, until something is recorded. */
export class Project {
  /** Hears of the files that look meant for the inventory and were not read. */
  onSkipped?: (warnings: readonly Problem[]) => void;
  private loaded?: Promise<Loaded>;
  private stacks?: Promise<Stack[]>;

  constructor(
    readonly dir: string,
    readonly env: NodeJS.ProcessEnv,
    /** It is opened as an inventory although the folder has an app. */
    readonly hidesApp = false,
  ) {}

  get type(): 'inventory' | 'app' | 'empty' {
    if (this.app()) return 'app';
    return inventoryContent(this.dir) === 'maastf' ? 'inventory' : 'empty';
  }

  /** Whether it has an app that `--language typescript` wrote. */
  get isGenerated(): boolean {
    return this.app()?.context?.[GENERATED_CONTEXT] === true;
  }

  /** Throws a `UserError` with every problem. An inventory is not synthesized for this. */
  load(): Promise<Loaded> {
    return (this.loaded ??= this.read());
  }

  /**
   * For looking things up: an inventory's objects are not checked against one another. That is quicker, and it
   * answers while two machines claim one address. Build nothing from it.
   */
  peek(): Promise<Loaded> {
    return this.loaded ?? this.read(peekInventory);
  }

  /** Writes the stacks, and gives those that hold MAAS objects. */
  synth(): Promise<Stack[]> {
    return (this.stacks ??= this.build());
  }

  /** The values of secret variables that are at hand, by name. */
  secrets(): Map<string, string> {
    return loadSecrets(this.dir, this.env);
  }

  /** The one way to write ids and live facts back. List a parent before the objects nested in it. */
  async record(changes: readonly FileEdit[], settings?: ProjectSettings): Promise<Recorded> {
    const result = recordChanges({ dir: this.dir, ...(await this.load()) }, changes, settings);
    if (result.files.length > 0) this.reload();
    return result;
  }

  /** Like `record`, but an app's TypeScript takes what it can of the changes. */
  async recordInCode(changes: readonly FileEdit[], settings?: ProjectSettings): Promise<Recorded> {
    if (this.type !== 'app') return this.record(changes, settings);
    // The compiler and Prettier take half a second to load, and nothing else needs them.
    const { recordInApp } = require('./edit-app') as typeof import('./edit-app');
    return recordInApp(this, changes, settings);
  }

  /** Forgets what was read, after the files were changed in some other way. */
  reload(): void {
    this.loaded = this.stacks = undefined;
  }

  /** The same folder, as if it had no app. */
  withoutApp(): Project {
    return this.type === 'app' ? new Project(this.dir, this.env, true) : this;
  }

  private app(): CdktfConfig | undefined {
    if (this.hidesApp) return undefined;
    const config = readCdktfConfig(this.dir);
    return config?.app.includes(INVENTORY_APP) ? undefined : config;
  }

  private async read(load = loadInventory): Promise<Loaded> {
    const source = this.type === 'app' ? await this.readApp() : this.readInventory(load);
    this.onSkipped?.(source.inventory?.skipped ?? []);
    const recorded = followRenames(source.declared, loadRecorded(join(this.dir, source.recordedFile)));
    const current = this.hidesApp ? recorded : withoutDropped(this.dir, recorded, source.declared);
    return { ...source, recorded, expected: overlay(source.declared, current) };
  }

  private readInventory(load: typeof loadInventory): Omit<Loaded, 'recorded' | 'expected'> {
    if (this.type === 'empty') {
      throw new UserError({
        message: `there is no inventory/ with files for maastf, and no app's ${CDKTF_FILE}, in ${this.dir}`,
        remedy: 'go to your project, or start one here with maastf adopt',
      });
    }
    const inventory = load(this.dir);
    if (inventory.problems.length > 0) throw new UserError(inventory.problems);
    const { estate: declared, settings } = inventory;
    const locate = (problem: Problem): Problem => inventory.locate(problem);
    return { declared, settings, recordedFile: RECORDED_FILE, inventory, locate };
  }

  private async readApp(): Promise<Omit<Loaded, 'recorded' | 'expected'>> {
    const stacks = await this.synth();
    const declared = joined(stacks.flatMap(({ record }) => record.entries));
    const [{ record }] = stacks;
    const paths = new Map(stacks.flatMap((stack) => Object.entries(stack.record.paths)));
    const inventory = inventoryBehind(this.dir, declared);
    const locate = (problem: Problem): Problem => {
      const located = inventory?.locate(problem) ?? problem;
      return located.file ? located : { ...problem, path: paths.get(`${problem.kind} ${problem.key}`) };
    };
    const settings = inventory?.settings ?? record.settings;
    return { declared, settings, recordedFile: record.recordedFile, inventory, locate };
  }

  private async build(): Promise<Stack[]> {
    const output = this.env.CDKTF_OUTDIR ?? readCdktfConfig(this.dir)?.output ?? 'cdktf.out';
    const outdir = resolve(this.dir, output);
    const app = this.app();
    const write = app ? () => runApp(this.dir, app, outdir, this.env) : await this.inventorySynth(outdir);
    const stacks = await withSynthLock(outdir, async () =>
      (await write()).flatMap((name) => readStack(outdir, name)),
    );
    if (stacks.length > 0) return stacks;
    throw new UserError({
      message: 'the app has no MAAS stack',
      remedy: 'add a MaasStack or an EstateStack',
    });
  }

  /** Loads the inventory, and returns the function that writes its stacks. */
  private async inventorySynth(outdir: string): Promise<() => string[]> {
    const { declared: estate, settings } = await this.load();
    // cdktf takes a quarter of a second to load, and drift on an inventory never needs it.
    const { synthEstate } = require('../constructs') as typeof import('../constructs');
    return () => synthEstate({ estate, settings, projectDir: this.dir, outdir });
  }
}

export function openProject(dir: string, env: NodeJS.ProcessEnv): Project {
  return new Project(resolve(dir), env);
}
