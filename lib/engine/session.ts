import { once } from 'node:events';
import { resolve } from 'node:path';
import {
  ALL_MACHINES,
  connectionFrom,
  filterKey,
  MaasClient,
  readSnapshot,
  settingsIn,
  startGateway,
  type Connection,
  type MaasSnapshot,
  type MachineFilter,
  type RawMachine,
  type SnapshotOptions,
} from '../maas';
import { Estate } from '../model/estate';
import { UNNAMED_MAAS, variablePrefix } from '../model/maas-name';
import { chooseFrom, UserError } from '../model/problem';
import { shown } from '../model/values';
import { readBaselineFile } from '../project/baseline-file';
import { Project, type Stack } from '../project/project';
import {
  openWorkspace,
  runProcess,
  withWorkspace,
  Workspace,
  type ProviderConnection,
  type Runner,
  type State,
  type WorkspaceOptions,
} from '../tofu';
import { anotherMaas, controllerEvidence, nodeEvidence } from './binding';
import { compareWith, type Comparison } from './compare';
import { quickStateIndex } from './quick-state-index';
import { StateIndex, type StackState } from './state-index';
import { hostsIn, notCovered } from './unread';

/** How a command tells its caller what is going on, and is told to stop. */
export interface Listener {
  /** The present step, for a spinner. */
  readonly onProgress?: (message: string) => void;
  /** A line that the user should see beside the result. */
  readonly onNotice?: (message: string) => void;
  /** A machine's status, each time that it changes during a long wait. */
  readonly onStatus?: (hostname: string, status: string) => void;
  readonly signal?: AbortSignal;
}

export interface SessionOptions extends Listener {
  /** What the command may do to MAAS. With `none`, it needs no URL and no key. */
  readonly access: 'none' | 'read' | 'write';
  /** In an app with several MAAS, the session is for the MAAS of this stack. */
  readonly stack?: string;
  /** Accepts another MAAS than the project is bound to. The next baseline binds the project to it. */
  readonly rebind?: boolean;
}

/** A stack's private copy. */
export interface OpenStack extends Stack {
  readonly workspace: Workspace;
}

/** What a command's later reads fetch again. The other machines stay as they were first read. */
export interface Rereads {
  readonly machines: readonly MachineFilter[];
  /** The settings stay as they were too. */
  readonly keepsSettings?: boolean;
}

/** What the sessions of one command share. */
interface MaasConnection {
  client?: MaasClient;
  snapshot?: MaasSnapshot;
  /** The machines that a read covers. @default - all */
  machines?: readonly MachineFilter[];
  rereads?: Rereads;
  /** With `rereads`: the snapshot that was dropped last. */
  earlier?: MaasSnapshot;
}

export function connectionOf({ dir, env, maas, otherMaas }: Project): Connection {
  const caCertPath = maas.caCertPath && resolve(dir, maas.caCertPath);
  return connectionFrom(env, { ...maas, caCertPath, others: otherMaas });
}

/** Runs `work`, and has its failure say which MAAS it is about, and advise that MAAS's own variables. */
export async function namingMaas<T>(project: Project, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { maasName, isOneOfSeveral } = project;
    if (!(error instanceof UserError) || (maasName === undefined && !isOneOfSeveral)) throw error;
    const own = `MAAS_${variablePrefix(maasName).toUpperCase()}API_`;
    throw new UserError(
      error.problems.map(({ message, remedy, ...place }) => ({
        ...place,
        message: isOneOfSeveral ? `in MAAS ${maasName ?? UNNAMED_MAAS}, ${message}` : message,
        remedy: remedy.replaceAll('MAAS_API_', own),
      })),
    );
  }
}

/** Gives up on `work` as soon as the signal fires. Its requests end when the session closes. */
async function unlessAborted<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  if (!signal) return work();
  signal.throwIfAborted();
  const done = new AbortController();
  const aborted = once(signal, 'abort', { signal: done.signal }).then((): never => {
    throw signal.reason;
  });
  return Promise.race([work(), aborted]).finally(() => done.abort());
}

/** A project, opened with its MAAS. It reads each side when first needed, and again after that side was changed. */
export class Session {
  private opened?: { readonly from: readonly Stack[]; readonly stacks: OpenStack[] };
  private states = new Map<string, State | undefined>();
  /** Interrupts a read of MAAS and a run of OpenTofu. It is unset while a stopped run pays its debts. */
  signal?: AbortSignal;

  constructor(
    readonly project: Project,
    readonly options: SessionOptions,
    private readonly maas: MaasConnection = {},
  ) {
    this.signal = options.signal;
  }

  get client(): MaasClient {
    const { access } = this.options;
    if (access === 'none') throw new Error('This command was opened without a MAAS');
    return (this.maas.client ??= new MaasClient(connectionOf(this.project), {
      readOnly: access === 'read',
    }));
  }

  /**
   * One bulk read of MAAS. It throws if this is not the project's MAAS. `meanwhile` runs while MAAS is listing its
   * machines, and so costs no time.
   */
  async snapshot(meanwhile?: () => Promise<unknown>): Promise<MaasSnapshot> {
    const { snapshot, machines, rereads, earlier } = this.maas;
    const part = rereads && earlier ? { ...rereads, earlier } : { machines };
    return snapshot ?? unlessAborted(this.signal, () => this.read(part, meanwhile));
  }

  /** Has the first read cover only these machines. */
  narrowTo(machines: readonly MachineFilter[]): void {
    if (!this.maas.snapshot) this.maas.machines = machines;
  }

  /** Gives a snapshot that covers these machines too. */
  async readMore(filters: readonly MachineFilter[]): Promise<MaasSnapshot> {
    const earlier = await this.snapshot();
    const machines = notCovered(earlier, filters);
    if (machines.length === 0) return earlier;
    this.maas.machines &&= [...this.maas.machines, ...machines];
    this.maas.snapshot = undefined;
    return unlessAborted(this.signal, () => this.read({ machines, earlier, keepsSettings: true }));
  }

  /** From now on, a snapshot that was dropped is read again only in this part. Without one, in whole. */
  limitRereads(rereads: Rereads | undefined): void {
    this.maas.rereads = rereads;
  }

  /** Has limited rereads take in machines that turned out to be written to. */
  rereadToo(machines: readonly MachineFilter[]): void {
    const { rereads } = this.maas;
    const known = new Set(rereads?.machines.map(filterKey));
    if (!rereads || machines.every((filter) => known.has(filterKey(filter)))) return;
    this.maas.rereads = { ...rereads, machines: [...rereads.machines, ...machines] };
    this.dropSnapshot();
  }

  private async read(
    part: Pick<SnapshotOptions, 'machines' | 'earlier' | 'keepsSettings'>,
    meanwhile?: () => Promise<unknown>,
  ): Promise<MaasSnapshot> {
    const { project, options } = this;
    const isNew = project.type === 'empty';
    const baseline = isNew ? undefined : readBaselineFile(project);
    const refuse = (evidence: string | undefined): void => {
      if (evidence !== undefined && !options.rebind)
        throw anotherMaas(this.client.connection.url, evidence, project.isOneOfSeveral);
    };
    const settings = async (): Promise<string[]> => {
      if (isNew) return [];
      const { expected } = await this.project.load();
      await meanwhile?.();
      // A setting that was taken out of the code is still to be set back.
      const earlier = baseline?.entries.filter(({ kind }) => kind === 'setting');
      const inState = [...this.states.values()]
        .flatMap((state) => state?.resources.filter(({ type }) => type === 'maas_configuration') ?? [])
        .flatMap(({ instances }) => instances.map(({ attributes }) => String(attributes.id)));
      return [...settingsIn(expected), ...settingsIn(new Estate(earlier)), ...inState];
    };
    const snapshot = await readSnapshot(this.client, {
      ...part,
      settings,
      knownIds: async () =>
        isNew ? [] : hostsIn((await project.load()).expected).flatMap(({ id }) => id ?? []),
      onProgress: options.onProgress,
      checkControllers: (found) => refuse(controllerEvidence(baseline?.controllers, found)),
      variablePrefix: variablePrefix(project.maasName),
    });
    const isBound = baseline?.controllers !== undefined;
    // A MAAS may have other machines of the project than those that were read.
    const mayBeAnother =
      !isNew && nodeEvidence((await project.load()).expected, snapshot, false) !== undefined;
    if (mayBeAnother && snapshot.narrowedTo) return this.read({});
    if (mayBeAnother) refuse(nodeEvidence((await project.load()).expected, snapshot, isBound));
    return (this.maas.snapshot ??= snapshot);
  }

  /** Has the next `snapshot` read MAAS again. Call it before each write, since a failed one may have been made. */
  dropSnapshot(): void {
    const { rereads, snapshot, earlier } = this.maas;
    this.maas.earlier = rereads && (snapshot ?? earlier);
    this.maas.snapshot = undefined;
  }

  /** The private copies of all stacks. They last until the project's files change. */
  async stacks(): Promise<OpenStack[]> {
    const from = await this.project.synth();
    if (this.opened?.from === from) return this.opened.stacks;
    this.closeStacks();
    const stacks: OpenStack[] = [];
    this.opened = { from, stacks };
    for (const stack of from)
      stacks.push({ ...stack, workspace: await openWorkspace(this.workspaceOptions(stack)) });
    return stacks;
  }

  /** The stack that `--stack` names, or all of them. */
  async chooseStacks(name: string | undefined): Promise<OpenStack[]> {
    const stacks = await this.stacks();
    const chosen = stacks.filter((stack) => stack.name === (name ?? stack.name));
    if (name === undefined || chosen.length > 0) return chosen;
    const names = stacks.map((stack) => stack.name);
    throw new UserError({ message: `there is no stack ${shown(name)}`, remedy: chooseFrom(name, names) });
  }

  /** A further private copy of a stack, for the time of `work`. `standIns` serve where a variable has no value. */
  inCopyOf<T>(
    stack: Stack,
    work: (workspace: Workspace) => Promise<T>,
    standIns: Iterable<readonly [string, string]> = [],
  ): Promise<T> {
    const variables = new Map([...standIns, ...this.project.secrets()]);
    return withWorkspace({ ...this.workspaceOptions(stack), variables }, work);
  }

  /** A stack's state, as it was when this was first asked since `dropStates`. */
  async stateOf({ name, workspace }: OpenStack): Promise<State | undefined> {
    if (!this.states.has(name)) this.states.set(name, await workspace.readState());
    return this.states.get(name);
  }

  dropStates(): void {
    this.states = new Map();
  }

  async stateIndex(stacks?: readonly OpenStack[]): Promise<StateIndex> {
    const states: StackState[] = [];
    for (const stack of stacks ?? (await this.stacks())) {
      const { name, record, workspace } = stack;
      states.push({
        name,
        resources: record.resources,
        config: workspace.config,
        state: await this.stateOf(stack),
      });
    }
    return new StateIndex(states);
  }

  /** An index that is good for comparing only, and that spares a plain inventory its synth. */
  async quickStateIndex(): Promise<StateIndex> {
    return (await quickStateIndex(this.project)) ?? this.stateIndex();
  }

  /** Code, state and MAAS as they are now. */
  async compare(readIndex: () => Promise<StateIndex> = () => this.stateIndex()): Promise<Comparison> {
    // A folder that is no project is told so before anything is asked of MAAS.
    if (this.project.type === 'empty') await this.project.load();
    let index: StateIndex | undefined;
    const snapshot = await this.snapshot(async () => (index = await readIndex()));
    return compareWith(this.project, snapshot, index ?? (await readIndex()));
  }

  /** Says in one line that there is no state, if there is none. */
  noteMissingState({ hasState }: StateIndex): void {
    if (hasState) return;
    this.options.onNotice?.(
      'No state was found. If MAAS has these objects already, maastf adopt imports them.',
    );
  }

  /** Runs `work` with a gateway: a stand-in for MAAS that answers from the snapshot and refuses every write. */
  async withGateway<T>(work: (provider: ProviderConnection) => Promise<T>): Promise<T> {
    const snapshot = await this.snapshot();
    const { expected } = await this.project.load();
    const exclusive = new Set(
      expected.all('tag').flatMap(({ attrs }) => (attrs.exclusive ? attrs.name : [])),
    );
    const blankTags = snapshot.tags.map(({ name }) => name).filter((name) => !exclusive.has(name));
    const readAllMachines = async (): Promise<readonly RawMachine[]> =>
      (await this.readMore([ALL_MACHINES])).machines;
    const gateway = await startGateway(snapshot, this.client, { blankTags, readAllMachines });
    try {
      return await work(gateway);
    } finally {
      await gateway.close();
    }
  }

  /** Runs `work` on the same folder and MAAS, as if the folder had an inventory and no app. */
  async withoutApp<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const project = this.project.withoutApp();
    if (project === this.project) return work(this);
    const inner = new Session(project, this.options, this.maas);
    try {
      return await work(inner);
    } finally {
      inner.closeStacks();
      this.project.reload();
    }
  }

  async close(): Promise<void> {
    this.closeStacks();
    await this.maas.client?.close();
  }

  private workspaceOptions(stack: Stack): WorkspaceOptions {
    const { dir: projectDir, env } = this.project;
    const runner: Runner = (invocation) => runProcess({ ...invocation, signal: this.signal });
    return { projectDir, stack, env, variables: this.project.secrets(), runner };
  }

  /** Deletes the private copies, so that the next `stacks` opens them without their edits. */
  closeStacks(): void {
    for (const { workspace } of this.opened?.stacks ?? []) workspace.close();
    this.opened = undefined;
  }
}

/** Opens a project with its MAAS, or with that of `options.stack`. `work` must use the session's own project. */
export async function withSession<T>(
  project: Project,
  options: SessionOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = new Session(await project.forStack(options.stack), options);
  try {
    return await namingMaas(session.project, () => work(session));
  } finally {
    await session.close();
  }
}
