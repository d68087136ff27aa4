import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  loadInventory,
  peekInventory,
  loadRecorded,
  loadSecrets,
  SECRETS_FILE,
  type Inventory,
  type PeekOptions,
} from '../inventory';
import { inventoryContent } from '../inventory/folder';
import type { Coverage } from '../model/coverage';
import type { Estate } from '../model/estate';
import { fileNameFor, type MaasSettings } from '../model/maas-name';
import { joined, overlay } from '../model/overlay';
import { chooseFrom, UserError, type Problem } from '../model/problem';
import { RECORDED_FILE, type ProjectSettings } from '../model/project';
import { followRenames } from '../model/renames';
import { STACK_RECORD_FILE, type StackRecord } from '../model/stack-record';
import { shown } from '../model/values';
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
import { readCoverage } from './coverage-file';
import { groupByMaas, settingsOf } from './maas-groups';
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
  /** How much of its MAAS it records. */
  readonly coverage: Coverage;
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

/** One MAAS of an app. */
interface Part {
  readonly whole: Project;
  readonly maas: MaasSettings;
  readonly others: readonly MaasSettings[];
}

/**
 * A folder with `inventory/`, or with a CDKTF app. It reads and synthesizes once, until something is recorded.
 * `perMaas` divides an app into one project for each MAAS, which has only that MAAS's stacks and files.
 */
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
    private readonly part?: Part,
  ) {}

  /** What the code says about the MAAS. Only a project from `perMaas` or `forStack` knows that. */
  get maas(): MaasSettings {
    return this.part?.maas ?? {};
  }

  get maasName(): string | undefined {
    return this.maas.name;
  }

  /** The app's MAAS besides this one. */
  get otherMaas(): readonly MaasSettings[] {
    return this.part?.others ?? [];
  }

  get isOneOfSeveral(): boolean {
    return this.otherMaas.length > 0;
  }

  /** The name that a file such as `maas.applied.json` has for this MAAS. */
  fileName(name: string): string {
    return fileNameFor(this.maasName, name);
  }

  /** One project for each MAAS, or only that for the MAAS of `stack`. Throws if there is no such stack. */
  async perMaas(stack?: string): Promise<Project[]> {
    const isWhole = this.type === 'app' && !this.part;
    if (this.type === 'empty' || this.hidesApp || (!isWhole && stack === undefined)) return [this];
    const stacks = await this.synth();
    const names = stacks.map(({ name }) => name);
    if (stack !== undefined && !names.includes(stack))
      throw new UserError({ message: `there is no stack ${shown(stack)}`, remedy: chooseFrom(stack, names) });
    if (!isWhole || stacks.every(({ record }) => !record.maas)) return [this];
    const maasOf = (group: readonly Stack[]): MaasSettings => settingsOf(group.map(({ record }) => record));
    const groups = groupByMaas(stacks, inventoryContent(this.dir) === 'maastf');
    return groups
      .filter((group) => stack === undefined || group.some(({ name }) => name === stack))
      .map((group) => {
        const maas = maasOf(group);
        const one = new Project(this.dir, this.env, false, {
          whole: this,
          maas,
          others: groups.filter((other) => other !== group).map(maasOf),
        });
        one.stacks = Promise.resolve(group);
        one.onSkipped = this.onSkipped;
        return one;
      });
  }

  /** The stacks of the app's other MAAS. */
  async otherStacks(): Promise<Stack[]> {
    const all = this.isOneOfSeveral ? await this.part?.whole.synth() : undefined;
    return all?.filter(({ record }) => record.maas?.name !== this.maasName) ?? [];
  }

  /** The project for the MAAS of `stack`. Without one, the app must have a single MAAS. */
  async forStack(stack?: string): Promise<Project> {
    const projects = await this.perMaas(stack);
    if (projects.length === 1) return projects[0];
    throw new UserError({
      message: 'this app has several MAAS, and this works on one at a time',
      remedy: `pass --stack with one of ${(await this.synth()).map(({ name }) => name).join(', ')}`,
    });
  }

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
  peek(options?: PeekOptions): Promise<Loaded> {
    return this.loaded ?? this.read((dir) => peekInventory(dir, options));
  }

  /** Writes the stacks, and gives those that hold MAAS objects. */
  synth(): Promise<Stack[]> {
    return (this.stacks ??= this.build());
  }

  /** The values of secret variables that are at hand, by name. */
  secrets(): Map<string, string> {
    return loadSecrets(this.dir, this.env, this.fileName(SECRETS_FILE));
  }

  /** The same, without those of the environment. */
  savedSecrets(): Map<string, string> {
    return loadSecrets(this.dir, {}, this.fileName(SECRETS_FILE));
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
    this.part?.whole.reload();
  }

  /** The same folder, as if it had no app. */
  withoutApp(): Project {
    return this.type === 'app' ? new Project(this.dir, this.env, true, this.part) : this;
  }

  private app(): CdktfConfig | undefined {
    if (this.hidesApp) return undefined;
    const config = readCdktfConfig(this.dir);
    return config?.app.includes(INVENTORY_APP) ? undefined : config;
  }

  private async read(load = loadInventory): Promise<Loaded> {
    const one = await this.forStack();
    if (one !== this) return one.load();
    const source = this.type === 'app' ? await this.readApp() : this.readInventory(load);
    this.onSkipped?.(source.inventory?.skipped ?? []);
    const recorded = followRenames(source.declared, loadRecorded(join(this.dir, source.recordedFile)));
    const current = this.hidesApp ? recorded : withoutDropped(this, recorded, source.declared);
    return { ...source, coverage: readCoverage(this), recorded, expected: overlay(source.declared, current) };
  }

  private readInventory(load: typeof loadInventory): Omit<Loaded, 'recorded' | 'expected' | 'coverage'> {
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
    return { declared, settings, recordedFile: this.fileName(RECORDED_FILE), inventory, locate };
  }

  private async readApp(): Promise<Omit<Loaded, 'recorded' | 'expected' | 'coverage'>> {
    const stacks = await this.synth();
    const declared = joined(stacks.flatMap(({ record }) => record.entries));
    const [{ record }] = stacks;
    const paths = new Map(stacks.flatMap((stack) => Object.entries(stack.record.paths)));
    // Another MAAS may declare the very keys that the inventory has.
    const mayRead = !this.isOneOfSeveral || stacks.some(({ record }) => record.readsInventory);
    const inventory = mayRead ? inventoryBehind(this.dir, declared) : undefined;
    const locate = (problem: Problem): Problem => {
      const located = inventory?.locate(problem) ?? problem;
      return located.file ? located : { ...problem, path: paths.get(`${problem.kind} ${problem.key}`) };
    };
    const settings = inventory?.settings ?? record.settings;
    return { declared, settings, recordedFile: record.recordedFile, inventory, locate };
  }

  private async build(): Promise<Stack[]> {
    if (this.part && !this.hidesApp)
      return (await this.part.whole.synth()).filter(({ record }) => record.maas?.name === this.maasName);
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
