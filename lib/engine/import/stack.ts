import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { refText } from '../../model/object-ref';
import { UserError } from '../../model/problem';
import { secretVariables } from '../../model/secret';
import type { ResourceRecord } from '../../model/stack-record';
import type { Stack } from '../../project/project';
import {
  instancesOf,
  TofuError,
  type AddressedInstance,
  type Plan,
  type PlanOptions,
  type ProviderConnection,
  type Workspace,
} from '../../tofu';
import { type Session } from '../session';
import { detach, dropOrdering, setImports } from './detach';
import { beyondImports, changedAttributes, changesOutputs, importsIn } from './plan';

/** An object that would not come in clean. */
export interface Refusal {
  readonly kind: KindName;
  readonly key: string;
  /** The attributes that OpenTofu would have changed in MAAS. */
  readonly attributes: readonly string[];
  readonly reason: string;
  /** State holds it, or a part of it, already; without its resource, a plan would delete it. */
  readonly inState?: true;
}

/** A change that is not adoption's to make. */
export interface Pending {
  readonly stack: string;
  readonly address: string;
  readonly actions: readonly string[];
}

export interface ImportContext {
  readonly session: Session;
  /** The gateway. */
  readonly provider: ProviderConnection;
  /** What MAAS holds, under the project's keys. */
  readonly live: Estate;
  /** The objects to import and to plan, by `refText`. @default - all */
  readonly only?: ReadonlySet<string>;
}

/** When more than this share fails, the fault is not with the objects. */
const isMost = (failed: number, all: number): boolean => failed > 2 && failed > all / 2;

/** Valid as a password and as a URL. It is never sent: whatever needs it is a create, and is left for apply. */
const NO_SECRET = 'http://unused.invalid/';

/** The import of one stack. It only ever applies a plan that holds imports and outputs. */
class Import {
  private readonly declared: Estate;
  private readonly resources: Map<string, ResourceRecord>;
  private readonly blocks: { to: string; id: string }[];
  private readonly refusals = new Map<string, Refusal>();
  /** The addresses that plans are narrowed to, if they are. */
  private readonly targets?: readonly string[];

  constructor(
    private readonly context: ImportContext,
    private readonly stack: Stack,
    private readonly workspace: Workspace,
    private readonly state: Map<string, AddressedInstance>,
  ) {
    this.declared = new Estate(stack.record.entries);
    this.resources = new Map(stack.record.resources.map((resource) => [resource.address, resource]));
    const { only } = context;
    const own =
      only && new Set(stack.record.resources.flatMap((one) => (only.has(refText(one)) ? one.address : [])));
    this.blocks = (workspace.config.import ?? []).filter(({ to }) => own?.has(to) ?? true);
    // OpenTofu refuses a targeted plan that leaves out either end of a move.
    const moves = workspace.config.moved?.flatMap(({ from, to }) => [from, to]) ?? [];
    this.targets = own && (own.size > 0 ? [...own, ...moves] : []);
  }

  async run(): Promise<{ imported: string[]; refusals: Refusal[] }> {
    const moving = new Set(
      this.workspace.config.moved?.flatMap(({ from, to }) => (this.state.has(from) ? to : [])),
    );
    const wanted = this.blocks.map(({ to }) => to).filter((to) => !this.state.has(to) && !moving.has(to));
    if (wanted.length === 0) return { imported: [], refusals: [] };
    this.screen(wanted);
    const plan = (await this.planWhole(wanted.length)) ?? (await this.planApart(wanted));
    const imported = plan ? importsIn(plan) : [];
    this.context.session.options.onProgress?.(`Importing ${imported.length} resources`);
    if (plan) await this.workspace.apply(plan, { provider: this.context.provider, reason: 'adopt' });
    return { imported, refusals: [...this.refusals.values()] };
  }

  async prove(refusals: readonly Refusal[], justImported: ReadonlySet<string>): Promise<Pending[]> {
    if (this.targets?.length === 0) return [];
    const refused = new Set(refusals.map(refText));
    const isRefused = (address: string): boolean => {
      const resource = this.resources.get(address);
      return resource !== undefined && refused.has(refText(resource)) && !this.state.has(address);
    };
    this.workspace.edit((config) => {
      // An import block for what state holds does nothing, but takes time.
      setImports(
        config,
        (config.import ?? []).filter(({ to }) => !isRefused(to) && !this.state.has(to)),
      );
      if (refused.size > 0)
        detach(config, (address) => (isRefused(address) ? this.objectAt(address) : undefined));
    });
    // An import ends in a read, and the gateway would answer a second one from the same replies.
    const refresh = [...this.state.keys()].some((address) => !justImported.has(address));
    if (!refresh && !this.targets && this.state.size === this.resources.size) {
      this.context.session.options.onProgress?.('Checking for changes');
      if (await this.workspace.matchesState({ provider: this.context.provider })) return [];
    }
    const plan = await this.plan('Checking for changes', this.resources.size, { refresh });
    const changes = beyondImports(plan);
    const waiting = importsIn(plan).filter(
      (address) => !changes.some((change) => change.address === address),
    );
    if (changes.length + waiting.length === 0 && changesOutputs(plan)) {
      await this.workspace.apply(plan, { provider: this.context.provider, reason: 'adopt' });
    }
    const stack = this.stack.name;
    return [
      ...waiting.map((address) => ({ stack, address, actions: ['import'] })),
      ...changes.map(({ address, change: { actions } }) => ({
        stack,
        address,
        actions: isRefused(address) ? ['import'] : actions[0] === 'no-op' ? ['move'] : actions,
      })),
    ];
  }

  private liveAt(address: string): Entry | undefined {
    const { kind, key } = this.resources.get(address) ?? {};
    if (kind === undefined || key === undefined) return undefined;
    if (kind !== 'deployment') return this.context.live.get(kind, key);
    const deployment = this.declared.get(kind, key);
    const machines = this.context.live;
    return deployment && deployment.attrs.machine === undefined
      ? machines.all('machine').find(({ id }) => id === deployment.id)
      : machines.get('machine', deployment?.attrs.machine ?? key);
  }

  private objectAt(address: string): Entry | undefined {
    const resource = this.resources.get(address);
    return this.liveAt(address) ?? (resource && this.declared.get(resource.kind, resource.key));
  }

  private refuse(address: string, reason: string, details: Partial<Refusal> = {}): void {
    const resource = this.resources.get(address);
    if (!resource) {
      throw new UserError({
        message: `${address}: ${reason}`,
        remedy: 'put its import block right, or remove it',
      });
    }
    const { kind, key } = resource;
    const isHeld = this.stack.record.resources.some(
      (other) => other.key === key && other.kind === kind && this.state.has(other.address),
    );
    this.refusals.set(refText(resource), {
      kind,
      key,
      attributes: [],
      reason,
      ...(isHeld && { inState: true }),
      ...details,
    });
  }

  private remaining(addresses: readonly string[]): string[] {
    return addresses.filter((address) => {
      const resource = this.resources.get(address);
      return !resource || !this.refusals.has(refText(resource));
    });
  }

  /** Refuses the objects that MAAS lacks, or that state holds under another address. */
  private screen(wanted: readonly string[]): void {
    const gone = wanted.filter((address) => this.resources.get(address)?.importId && !this.liveAt(address));
    if (isMost(gone.length, wanted.length)) {
      throw new UserError({
        message: `this MAAS lacks ${gone.length} of the ${wanted.length} objects to import, such as ${gone[0]}`,
        remedy: 'check MAAS_API_URL; to refill a new MAAS, use maastf restore',
      });
    }
    for (const address of gone) this.refuse(address, 'it is not in MAAS');

    const orphans = [...this.state.values()].filter(({ address }) => !this.resources.has(address));
    const held = new Map(
      orphans.map((one) => [`${one.resource.type} ${String(one.instance.attributes.id)}`, one.address]),
    );
    for (const address of held.size > 0 ? wanted : []) {
      const twin = held.get(`${this.resources.get(address)?.type} ${this.liveAt(address)?.id}`);
      if (twin) this.refuse(address, `state holds it as ${twin}, so it needs movedFrom`, { inState: true });
    }
  }

  // A refresh would overwrite the values in state from which drift tells whether MAAS or the code has changed.
  private plan(step: string, total: number, options: Partial<PlanOptions> = {}): Promise<Plan> {
    const { provider, session } = this.context;
    const { onProgress } = session.options;
    const seen = new Set<string>();
    onProgress?.(step);
    return this.workspace.plan({
      provider,
      refresh: false,
      targets: this.targets,
      onProgress: ({ address }) =>
        address && onProgress?.(`${step}: ${Math.min(seen.add(address).size, total)} of ${total}`),
      ...options,
    });
  }

  /** The usual case: the stack as it is plans nothing but imports. */
  private async planWhole(total: number): Promise<Plan | undefined> {
    if (this.refusals.size > 0) return undefined;
    const plan = await this.plan('Planning the imports', total).catch(unlessFatal);
    return plan instanceof TofuError || beyondImports(plan).length > 0 ? undefined : plan;
  }

  private planOnly(addresses: readonly string[]): Promise<Plan> {
    const chosen = new Set(addresses);
    this.workspace.edit((config) =>
      setImports(
        config,
        this.blocks.filter(({ to }) => chosen.has(to)),
      ),
    );
    const targets = addresses.length > 0 ? addresses : ['terraform_data.maastf_nothing'];
    return this.plan('Planning the imports apart from the rest', addresses.length, { targets });
  }

  /** Plans the imports alone, and again without each that fails or would change something. */
  private async planApart(wanted: readonly string[]): Promise<Plan | undefined> {
    this.workspace.edit((config) => {
      detach(config, (address) => this.objectAt(address));
      dropOrdering(config);
    });
    for (let left = this.remaining(wanted); left.length > 0; left = this.remaining(left)) {
      const plan = await this.planOnly(left).catch(unlessFatal);
      if (plan instanceof TofuError) {
        // What fails with no import at all, such as a held lock, is no object's fault.
        await this.planOnly([]);
        await this.blame(left, plan, { error: plan, of: left.length, found: 0 });
        continue;
      }
      const changes = beyondImports(plan);
      if (changes.length === 0) return plan;
      const unclean = changes.filter(({ change }) => change.importing);
      if (unclean.length === 0) {
        throw new UserError({
          message: `the imports depend on ${changes.map(({ address }) => address).join(', ')}, which would change`,
          remedy: 'run maastf apply, which imports them too',
        });
      }
      for (const change of unclean) {
        const attributes = changedAttributes(this.resources.get(change.address)?.kind ?? 'zone', change);
        this.refuse(change.address, `OpenTofu would change its ${attributes.join(', ')} in MAAS`, {
          attributes,
        });
      }
    }
    return undefined;
  }

  /** A failed import names no address, so the list is halved until the one that fails is found. */
  private async blame(
    addresses: readonly string[],
    error: TofuError,
    search: { readonly error: TofuError; readonly of: number; found: number },
  ): Promise<void> {
    if (addresses.length === 1) {
      if (isMost(++search.found, Math.min(search.of, 50))) throw search.error;
      return this.refuse(addresses[0], `the provider cannot import it: ${error.diagnostics[0].summary}`);
    }
    const before = search.found;
    for (const half of [addresses.slice(0, addresses.length >> 1), addresses.slice(addresses.length >> 1)]) {
      const outcome = await this.planOnly(half).catch(unlessFatal);
      if (outcome instanceof TofuError) await this.blame(half, outcome, search);
    }
    if (search.found === before) throw error;
  }
}

/** Gives back a failure that one object may have caused. An interruption or an outage is rethrown. */
function unlessFatal(error: unknown): TofuError {
  const isFatal = ({ summary }: { summary: string }): boolean =>
    /^interrupted|ServerError: 5\d\d/.test(summary);
  if (error instanceof TofuError && !error.diagnostics.some(isFatal)) return error;
  throw error;
}

async function withImport<T>(
  context: ImportContext,
  stack: Stack,
  work: (run: Import) => Promise<T>,
): Promise<T> {
  const { session, live } = context;
  const unborn = stack.record.entries.filter(({ kind, key }) => !live.get(kind, key));
  const standIns = unborn
    .flatMap(({ attrs }) => secretVariables(attrs))
    .map((name) => [name, NO_SECRET] as const);
  const inCopy = async (workspace: Workspace): Promise<T> =>
    work(new Import(context, stack, workspace, instancesOf(await workspace.readState())));
  return session.inCopyOf(stack, inCopy, standIns);
}

/** Imports what the stack adopts and state lacks, less the objects that would not come in clean. */
export function importStack(
  context: ImportContext,
  stack: Stack,
): Promise<{ imported: string[]; refusals: Refusal[] }> {
  return withImport(context, stack, (run) => run.run());
}

/** Plans the whole stack against what MAAS holds, and gives what is left to do: nothing, for "No changes". */
export function proveStack(
  context: ImportContext,
  stack: Stack,
  refusals: readonly Refusal[] = [],
  justImported: readonly string[] = [],
): Promise<Pending[]> {
  return withImport(context, stack, (run) => run.prove(refusals, new Set(justImported)));
}
