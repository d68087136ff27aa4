import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { localStateFile } from '../model/backend';
import { UserError } from '../model/problem';
import { Cipher, isEncrypted } from './cipher';
import {
  backendOf,
  CONFIG_FILE,
  localStatePath,
  makePrivate,
  pinLocalState,
  type TerraformConfig,
} from './config';
import { controlled } from './environment';
import { withSynthLock } from './folder-lock';
import { createRunFolder, type RunFolder } from './folders';
import { History, type StateBackup } from './history';
import { Initializer, needsInit } from './init';
import { damagedState, readStateFile, writingPrivately } from './local-state';
import { ownersAround, type Owners } from './owners';
import type { Plan, PlanJson, ResourceChange } from './plan';
import { recoveryAdvice, rescueErroredState } from './recovery';
import { runProcess, type Environment, type Runner } from './runner';
import { contentOf, instancesOf, removeInstances, type State } from './state';
import { Tofu, type CommandOptions, type Progress } from './tofu';

export interface WorkspaceOptions {
  readonly projectDir: string;
  /** A synthesized stack. */
  readonly stack: { readonly name: string; readonly dir: string };
  readonly env: Environment;
  /** Values of Terraform variables, by name. They are treated as secrets. */
  readonly variables?: ReadonlyMap<string, string>;
  readonly runner?: Runner;
}

/** The MAAS, or the gateway, that the provider talks to. */
export interface ProviderConnection {
  readonly url: string;
  readonly apiKey: string;
  readonly caCertPath?: string;
}

export interface RunOptions {
  readonly provider: ProviderConnection;
  readonly onProgress?: (progress: Progress) => void;
}

export interface PlanOptions extends RunOptions {
  /** @default true */
  readonly refresh?: boolean;
  readonly targets?: readonly string[];
  /** Addresses to leave out, with all that depends on them. Terraform lacks this. */
  readonly excludes?: readonly string[];
}

export interface ApplyOptions extends RunOptions {
  /** For the snapshot. @default "apply" */
  readonly reason?: string;
}

/** OpenTofu's own files in a stack's folder. The rest, such as assets, is copied. */
const NOT_COPIED = /^\.terraform|\.tfstate(\.|$)|^plan$/;

/**
 * An import block for what state holds does nothing, but OpenTofu's time for them grows with their square. Past this
 * many, it is worth reading state to leave them out of a plan.
 */
const FEW_IMPORTS = 25;

/** For this long after a lock's session is destroyed, Consul lets nobody take the lock. */
const CONSUL_LOCK_DELAY_MS = 5000;

/** A private copy of a synthesized stack, on the same state. Close it when done. */
export class Workspace {
  readonly name: string;
  readonly history: History;
  readonly cipher: Cipher;
  /** The private JSON. Change it through `edit`. */
  readonly config: TerraformConfig;
  /** Set for a stack of a split estate. */
  readonly owners?: Owners;

  /** The default local state file, if the stack now keeps its state elsewhere. */
  readonly formerStateFile?: string;
  private readonly folder: RunFolder;
  private readonly tofu: Tofu;
  private readonly initializer: Initializer;
  private readonly recoveryAdvice: () => string;
  private isWritten = false;

  constructor(options: WorkspaceOptions) {
    const { stack, variables = new Map<string, string>(), runner = runProcess } = options;
    const projectDir = resolve(options.projectDir);
    this.name = stack.name;
    this.config = JSON.parse(readFileSync(join(stack.dir, CONFIG_FILE), 'utf8')) as TerraformConfig;
    const sensitive = Object.entries(this.config.variable ?? {}).filter(([, block]) => block.sensitive);
    const secrets = [...variables.keys(), ...sensitive.map(([name]) => name)];
    makePrivate(this.config);

    this.recoveryAdvice = (): string => {
      rescueErroredState(projectDir, stack.name, this.dir);
      return recoveryAdvice({ projectDir, stack, stateFile: this.stateFile, history: this.history });
    };
    const setting = { stack: stack.name, backend: this.backend, recoveryAdvice: this.recoveryAdvice };
    this.tofu = new Tofu(runner, controlled(options.env, variables), secrets, setting);
    this.folder = createRunFolder(projectDir, stack);
    // Copied, not linked: another run's synth may replace the stack's folder at any time.
    for (const name of readdirSync(stack.dir).filter((each) => !NOT_COPIED.test(each))) {
      cpSync(join(stack.dir, name), join(this.dir, name), { recursive: true });
    }
    this.initializer = new Initializer(this.tofu, projectDir, stack, this.dir);
    this.cipher = new Cipher(this.tofu, this.config, this.dir);
    this.history = new History(projectDir, stack.name, this.cipher);
    this.owners = ownersAround(stack);
    pinLocalState(this.config, stack.dir, this.dir);
    const usualFile = join(projectDir, localStateFile(stack.name));
    if (usualFile !== this.stateFile) this.formerStateFile = usualFile;
  }

  get dir(): string {
    return this.folder.dir;
  }

  /** The backend's type, such as `local` or `s3`. */
  get backend(): string {
    return backendOf(this.config).type;
  }

  /** Where the state is, if the backend is local. */
  get stateFile(): string | undefined {
    return localStatePath(this.config, this.dir);
  }

  /** Changes the private JSON for the commands that follow. */
  edit(change: (config: TerraformConfig) => void): void {
    change(this.config);
    this.isWritten = false;
  }

  async plan(options: PlanOptions): Promise<Plan> {
    await this.checkStateIsInPlace();
    const blocks = this.config.import ?? [];
    if (blocks.length <= FEW_IMPORTS) return this.planAsConfigured(options);

    const held = instancesOf(await this.readState());
    const needed = blocks.filter(({ to }) => !held.has(to));
    this.edit((config) => (config.import = needed.length > 0 ? needed : undefined));
    const plan = await this.planAsConfigured(options).finally(() =>
      this.edit((config) => (config.import = blocks)),
    );
    // Another run may have taken an instance out of state before OpenTofu locked it.
    const lacksImport = ({ address, change }: ResourceChange): boolean =>
      held.has(address) && change.actions.join() === 'create';
    return plan.json.resource_changes?.some(lacksImport) ? this.planAsConfigured(options) : plan;
  }

  private async planAsConfigured({
    refresh = true,
    targets = [],
    excludes = [],
    ...options
  }: PlanOptions): Promise<Plan> {
    const file = join(this.dir, `${randomUUID()}.tfplan`);
    writeFileSync(file, '', { mode: 0o600 });
    const flags = [
      `-refresh=${refresh}`,
      ...targets.map((address) => `-target=${address}`),
      ...excludes.map((address) => `-exclude=${address}`),
    ];
    await this.stream('plan', [...flags, `-out=${file}`], options);
    const shown = await this.run(['show', '-json', '-no-color', file]);
    const { variables: _secrets, ...json } = JSON.parse(shown) as PlanJson & { variables?: unknown };
    return { file, json };
  }

  /** Whether a plan without a refresh is empty. It is quicker than `plan`, as it saves and shows nothing. */
  async matchesState(options: RunOptions): Promise<boolean> {
    await this.checkStateIsInPlace();
    let isEmpty = true;
    await this.stream('plan', ['-refresh=false', '-detailed-exitcode'], options, () => (isEmpty = false));
    return isEmpty;
  }

  /** Takes a snapshot, then applies. OpenTofu refuses the plan if state has changed since it was made. */
  async apply({ file }: Plan, { reason = 'apply', ...options }: ApplyOptions): Promise<void> {
    try {
      await this.snapshot(reason);
      await this.writingState(() => this.stream('apply', [file], options));
    } finally {
      rmSync(file, { force: true });
    }
  }

  /** The state in plain text, or nothing if none has been written. It takes no lock. */
  async readState(): Promise<State | undefined> {
    const state = await this.pullState();
    if (state || !this.hasStateToMove()) return state;
    throw new UserError({
      message: `the ${this.backend} backend has no state for stack ${this.name}, which is still in ${localStateFile(this.name)}`,
      remedy: 'move it with `maastf state migrate`',
    });
  }

  /** What the backend holds, even while local state waits to be moved there. */
  async pullState(): Promise<State | undefined> {
    if (this.stateFile) {
      const stored = readStateFile(this.stateFile, this.recoveryAdvice);
      // OpenTofu empties the file before it writes it, so a kill or a full disk can leave it empty.
      if (!stored && existsSync(this.stateFile) && this.history.latest()) {
        throw damagedState(this.stateFile, this.recoveryAdvice());
      }
      if (!stored || isEncrypted(stored) === this.cipher.enabled) return stored && this.cipher.open(stored);
      // The file is encrypted and the settings are not, or the reverse. OpenTofu knows if a fallback allows it.
    }
    const pulled = await this.run(['state', 'pull', '-no-color']);
    const state = pulled.trim() === '' ? undefined : (JSON.parse(pulled) as State);
    // An unused backend answers with an empty state, which some have given serial 1 and a lineage.
    const isUnused =
      !state?.lineage || (state.serial <= 1 && isDeepStrictEqual(contentOf(state), contentOf(undefined)));
    return isUnused ? undefined : state;
  }

  /** Keeps the current state in the history, if there is one. */
  async snapshot(reason: string): Promise<StateBackup | undefined> {
    const state = await this.readState();
    return state && this.history.save(state, reason);
  }

  /**
   * Lets `change` alter the state in place, and stores the result after a snapshot. Returns that snapshot,
   * or nothing if there is no state or it stayed the same. Fails if another run changed state meanwhile.
   */
  async editState(change: (state: State) => void, reason = 'state edit'): Promise<StateBackup | undefined> {
    const current = await this.readState();
    if (!current) return undefined;
    const next = JSON.parse(JSON.stringify(current)) as State;
    change(next);
    if (JSON.stringify(next) === JSON.stringify(current)) return undefined;
    const snapshot = await this.history.save(current, reason);
    await this.pushState({ ...next, serial: current.serial + 1 });
    return snapshot;
  }

  /** Forgets instances or whole resources, and returns the instances that were there. MAAS is not asked. */
  async stateRm(addresses: readonly string[], reason = 'state rm'): Promise<string[]> {
    let removed: string[] = [];
    await this.editState((state) => (removed = removeInstances(state, addresses)), reason);
    return removed;
  }

  /** Stores a state, never by force, and reads it back. The caller takes the snapshot. */
  async pushState(state: State): Promise<void> {
    const input = JSON.stringify(state);
    await this.writingState(() => this.run(['state', 'push', '-no-color', '-'], { input }));
    if (isDeepStrictEqual(contentOf(await this.pullState()), contentOf(state))) return;
    throw new UserError({
      message: `the state of stack ${this.name} is not what was just written`,
      remedy: 'another run may have changed it; compare it with the last snapshot in `maastf state list`',
    });
  }

  async unlock(id: string): Promise<void> {
    await this.run(['force-unlock', '-force', '-no-color', '--', id]);
    if (this.backend === 'consul') await delay(CONSUL_LOCK_DELAY_MS);
  }

  /** Deletes the private copy with its saved plans. */
  close(): void {
    this.folder.remove();
  }

  private writingState<T>(write: () => Promise<T>): Promise<T> {
    return this.stateFile ? writingPrivately(this.stateFile, write) : write();
  }

  private hasStateToMove(): boolean {
    const stored = this.formerStateFile === undefined ? undefined : readStateFile(this.formerStateFile);
    return stored !== undefined && (isEncrypted(stored) || stored.resources.length > 0);
  }

  /**
   * Refuses to plan until `state migrate` has run. Otherwise the plan would create again the objects of a
   * local state that was not moved to the backend, and destroy those that now belong to another stack.
   */
  private async checkStateIsInPlace(): Promise<void> {
    if (!this.owners && !this.hasStateToMove()) return;
    const state = await this.readState();
    const strays = this.owners?.straysIn(state) ?? [];
    if (strays.length === 0) return;
    const [{ address, owner }] = strays;
    const more = strays.length > 1 ? `; ${strays.length - 1} more must move too` : '';
    throw new UserError({
      message: `${address} now belongs to stack ${owner}, and is still in the state of ${this.name}${more}`,
      remedy: 'hand it over with `maastf state migrate`, which leaves MAAS alone',
    });
  }

  private async stream(
    command: string,
    args: string[],
    { provider, onProgress }: RunOptions,
    onChanges?: () => void,
  ): Promise<void> {
    const env = {
      MAAS_API_URL: provider.url,
      MAAS_API_KEY: provider.apiKey,
      MAAS_API_CACERT: provider.caCertPath ?? '',
    };
    await this.run([command, '-json', '-input=false', ...args], { env, onProgress, onChanges });
  }

  private async run(args: readonly string[], options: Omit<CommandOptions, 'cwd'> = {}): Promise<string> {
    if (!this.isWritten) writeFileSync(join(this.dir, CONFIG_FILE), JSON.stringify(this.config));
    this.isWritten = true;
    await this.initializer.ensure(this.config);
    try {
      return await this.tofu.run(args, { ...options, cwd: this.dir });
    } catch (error) {
      if (args[0] === 'apply' || !needsInit(error)) throw error;
      await this.initializer.ensure(this.config, { again: true });
      return this.tofu.run(args, { ...options, cwd: this.dir });
    }
  }
}

export async function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  return withSynthLock(join(options.stack.dir, '..', '..'), () => new Workspace(options));
}

/** Opens a workspace for the time of `work`. */
export async function withWorkspace<T>(
  options: WorkspaceOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = await openWorkspace(options);
  try {
    return await work(workspace);
  } finally {
    workspace.close();
  }
}
