import type { Comparison } from '../../engine/compare';
import { liftGate } from '../../engine/layouts/gate';
import type { MakeReadyOperation } from '../../engine/operations';
import { wasMadeByApply } from '../../engine/orphans';
import type { IndexedInstance } from '../../engine/state-index';
import type { StatePatch } from '../../engine/state-patches';
import type { Reason, Verdict } from '../../guard';
import { blocked, verdict } from '../../guard/verdict';
import { escapeTemplates } from '../../model/addresses';
import { nameOf, type Entry } from '../../model/entry';
import { groupBy } from '../../model/group-by';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, importIdOf, machineBehind } from '../../model/management';
import { refOf, refText, type ObjectRef } from '../../model/object-ref';
import type { ResourceRecord } from '../../model/stack-record';
import type { Stack } from '../../project/project';
import type { TerraformConfig } from '../../tofu';
import { chooseHosts, onHost } from './capacity';
import { ignoreChanges, type ConfigEdit } from './config-edits';
import { isMainResource, place, type Placement } from './moves';
import { withAddress, withPower, withSecrets } from './rebuild';
import { resumeDeployment, resumeObject } from './resume';
import { isSpeltOtherwise } from './spelling';

/** What must change in a stack's state and private configuration before OpenTofu can make a true plan. */
export class Arrangement {
  readonly placement: Placement;
  /** Addresses in state to forget, because their object is to be imported or made again. */
  readonly again = new Set<string>();
  /** Keys of machines that MAAS knew by their MAC before the code gave them an id. */
  readonly enlisted = new Set<string>();
  /** The objects under `--rebuild` that this stack has, by address. */
  readonly rebuilt = new Map<string, ObjectRef>();
  /** The addresses whose object an earlier run made, and that state is to hold now. */
  readonly takenIn = new Set<string>();
  /** By address: objects of MAAS that go into state without an import block. */
  readonly takeOvers = new Map<string, Entry>();
  /** By key: hosts that must be Ready before the plan is applied. */
  readonly unready = new Map<string, MakeReadyOperation['hosts'][number]>();
  /** The resources whose object was deleted in MAAS, with those of its parts. */
  readonly lost: ResourceRecord[] = [];
  /** By address: the hosts that were chosen for the members of a `count`. */
  readonly chosen = new Map<string, Entry<'machine'>>();
  /** Why no plan can be made. */
  readonly obstacles: Verdict[] = [];

  /** Import ids in place of the code's; `undefined` for none. */
  private readonly imports = new Map<string, string | undefined>();
  private readonly edits: ConfigEdit[] = [];
  /** By machine key: its own resource, and those of its parts and its deployment. */
  private readonly parts: ReadonlyMap<string | undefined, ResourceRecord[]>;
  /** The system ids that state holds as machines, and as deployments. */
  private readonly claimed: Readonly<Record<'machines' | 'deployments', Set<unknown>>>;

  /** `rebuild` has the objects under `--rebuild`, and `only` those of a narrowed plan, by `refText`. */
  constructor(
    private readonly comparison: Comparison,
    private readonly stack: Stack,
    rebuild: ReadonlySet<string>,
    only?: ReadonlySet<string>,
  ) {
    this.placement = place(comparison, stack);
    const { resources } = stack.record;
    const hostOf = (resource: ResourceRecord): string | undefined =>
      machineBehind(comparison.expected, resource)?.key;
    this.parts = groupBy(resources, hostOf);
    const ids = (instances: readonly IndexedInstance[]): Set<unknown> =>
      new Set(instances.map(({ instance }) => instance.attributes.id));
    this.claimed = {
      machines: ids(comparison.stateIndex.instances(stack.name)),
      deployments: ids(
        comparison.stateIndex.instances().filter(({ resource }) => resource.type === 'maas_instance'),
      ),
    };

    // What is decided for a lost or rebuilt machine holds for its parts, so machines come first.
    const decided = new Set<string | undefined>();
    const machinesFirst = resources.toSorted(
      (a, b) => Number(b.kind === 'machine') - Number(a.kind === 'machine'),
    );
    for (const resource of machinesFirst.filter(isMainResource)) {
      if (only && !only.has(refText(resource))) continue;
      const host = hostOf(resource);
      if (host !== undefined && decided.has(host)) continue;
      const isLost = this.isLost(resource);
      const isRebuilt = rebuild.has(refText(resource));
      if (isRebuilt) this.rebuild(resource, isLost);
      else if (this.resume(resource, isLost)) continue;
      else if (isLost) this.refuseLost(resource);
      else if (!this.isSwapped(resource) && !this.hasIdOfAnother(resource)) this.bringIntoState(resource);
      if (resource.kind === 'machine' && (isLost || isRebuilt)) decided.add(resource.key);
    }
    this.arrangeDeployments(only);
  }

  /** The instances that leave state before the plan. */
  get forgetting(): StatePatch[] {
    const { handedOver, gone } = this.placement;
    const patches = [
      { type: 'forget', why: 'again', addresses: [...this.again] },
      { type: 'forget', why: 'handedOver', addresses: handedOver },
      { type: 'forget', why: 'gone', addresses: gone },
    ] as const;
    return patches.filter(({ addresses }) => addresses.length > 0);
  }

  /** Whether the object is made again, or adopted by its MAC, so that the baseline says nothing about it. */
  isRenewed(ref: ObjectRef): boolean {
    const isRebuilt = [...this.rebuilt.values()].some((one) => refText(one) === refText(ref));
    return isRebuilt || (ref.kind === 'machine' && this.enlisted.has(ref.key));
  }

  /** Edits a private copy of the configuration. */
  configure(config: TerraformConfig): void {
    const imports = [
      ...(config.import ?? []).filter(({ to }) => !this.imports.has(to)),
      ...[...this.imports].flatMap(([to, id]) => (id === undefined ? [] : { to, id: escapeTemplates(id) })),
    ];
    const moved = [...(config.moved ?? []), ...this.placement.moves];
    Object.assign(config, {
      import: imports.length > 0 ? imports : undefined,
      moved: moved.length > 0 ? moved : undefined,
    });
    for (const edit of this.edits) edit(config);
  }

  /** Chooses the hosts of a `count`. A deployment that is there already needs nothing to hold OpenTofu back. */
  private arrangeDeployments(only: ReadonlySet<string> | undefined): void {
    const unplaced = new Map<Entry<'deployment'>, ResourceRecord>();
    for (const resource of this.stack.record.resources.filter(({ type }) => type === 'maas_instance')) {
      const { address, key, importId } = resource;
      const held = this.placement.held.get(address);
      const isKept = held && !this.again.has(held.address) && held.instance.status !== 'tainted';
      const isImported = (this.imports.has(address) ? this.imports.get(address) : importId) !== undefined;
      const entry = this.comparison.expected.get('deployment', key);
      if (isKept || isImported || this.takeOvers.has(address))
        this.edits.push((config) => liftGate(config, address));
      else if (entry && entry.id === undefined && (only?.has(refText(resource)) ?? true))
        unplaced.set(entry, resource);
    }
    const choices = chooseHosts(this.comparison, [...unplaced.keys()], new Set(this.unready.keys()));
    for (const resource of unplaced.values()) {
      const choice = choices.get(resource.key);
      if (choice && 'rule' in choice) this.refuse(resource, choice);
      else if (choice) {
        this.chosen.set(resource.address, choice);
        this.edits.push(onHost(resource.address, choice.id));
      }
    }
  }

  private heldId({ address, kind, key }: ResourceRecord): string | undefined {
    const id = this.placement.held.get(address)?.instance.attributes.id;
    return typeof id === 'string' ? id : this.comparison.expected.get(kind, key)?.id;
  }

  /** Whether the id that the provider would read or import is gone. That would fail the whole plan. */
  private isLost(resource: ResourceRecord): boolean {
    const { expected, live, facts } = this.comparison;
    const { kind, key, address } = resource;
    const [entry, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    const id = this.heldId(resource);
    if (!entry || id === undefined || found?.id === id || !isMainResource(resource)) return false;
    if (KINDS[kind].matching.stateId === 'own') return false;
    if (facts.leftOut.some((left) => left.kind === kind && left.id === id)) return false;
    if (live.all(kind).some((other) => other.id === id && other.parent === entry.parent)) return false;
    return (
      !found ||
      this.placement.held.has(address) ||
      importIdOf(expected, entry, found.id) !== resource.importId
    );
  }

  private lostReason(resource: ResourceRecord): Reason {
    const found = this.comparison.live.get(resource.kind, resource.key);
    const now = found ? `, and now has it as ${found.id}` : '';
    const name = resource.kind === 'machine' ? resource.key : `'${resource.address}'`;
    return blocked('lost', `MAAS no longer has it under id ${this.heldId(resource)}${now}`, {
      remedy: `accept that with maastf pull, or bring it back with --rebuild ${name}; after a reinstall, run maastf restore`,
    });
  }

  /** Refuses two keys that have traded ids: OpenTofu would give each object the other's name. */
  private isSwapped(resource: ResourceRecord): boolean {
    const { expected, live } = this.comparison;
    const entry: Entry | undefined = expected.get(resource.kind, resource.key);
    const [wanted, held] = [entry?.id, this.heldId(resource)];
    if (
      entry?.id === undefined ||
      wanted === held ||
      KINDS[entry.kind].matching.stateId === 'own' ||
      resource.type !== KINDS[entry.kind].resource?.(entry.attrs)
    )
      return false;
    const other: Entry | undefined = live.all(entry.kind).find(({ id }) => id === wanted);
    if (!other) return false;
    const message = `state holds id ${held} here, but the code says ${wanted}, which is ${nameOf(other) ?? other.key}`;
    const remedy =
      'put the id back; to give a key to another object, first rename its present holder and apply';
    this.refuse(resource, blocked('wrong-object', message, { remedy }));
    return true;
  }

  /** Refuses an object whose new type makes its id that of another object, which OpenTofu would overwrite. */
  private hasIdOfAnother(resource: ResourceRecord): boolean {
    const { expected, live, stateIndex } = this.comparison;
    const [entry, found]: (Entry | undefined)[] = [expected, live].map((one) =>
      one.get(resource.kind, resource.key),
    );
    if (entry?.id === undefined || found?.id !== entry.id || !stateIndex.leavesIdSpace(entry)) return false;
    const message = `with its new type, id ${entry.id} means ${nameOf(found)}`;
    this.refuse(
      resource,
      blocked('wrong-object', message, { remedy: 'take its id out; apply records the new one' }),
    );
    return true;
  }

  private refuseLost(resource: ResourceRecord): void {
    this.refuse(resource, this.lostReason(resource));
    for (const one of resource.kind === 'machine' ? (this.parts.get(resource.key) ?? []) : [resource]) {
      this.lost.push(one);
      this.imports.set(one.address, undefined);
    }
  }

  /** Goes on with a resource that an earlier run began to create. Gives whether there was such a run. */
  private resume(resource: ResourceRecord, isLost: boolean): boolean {
    const held = this.placement.held.get(resource.address);
    const outcome =
      resource.kind === 'deployment'
        ? resumeDeployment(this.comparison, resource, held, this.claimed.deployments)
        : resumeObject(this.comparison, resource, held, isLost);
    if (!outcome) return false;
    if ('rule' in outcome) {
      this.refuse(resource, outcome);
      return true;
    }
    const { found, unready } = outcome;
    if (held) this.again.add(held.address);
    this.imports.set(resource.address, undefined);
    if (unready) this.unready.set(unready.key, unready);
    if (resource.kind === 'deployment') this.claimed.deployments.add(found?.id ?? unready?.id);
    if (found) {
      this.takenIn.add(resource.address);
      this.takeIn(resource, found);
    }
    return true;
  }

  /** Has state hold an object of MAAS. An imported deployment would lack what makes its `afterDeploy` run. */
  private takeIn({ address, kind }: ResourceRecord, found: Entry): void {
    const importId = kind === 'deployment' ? undefined : importIdOf(this.comparison.live, found);
    this.imports.set(address, importId);
    if (importId === undefined) this.takeOvers.set(address, found);
    // An import reads none of these as they were written, and any update would partition the disk again.
    if (kind === 'disk')
      this.edits.push(ignoreChanges(address, ['partitions', 'size_gigabytes', 'is_boot_device']));
  }

  /** Finds in MAAS what state lacks and no import block stands for, or what state must read again. */
  private bringIntoState(resource: ResourceRecord): void {
    const { expected, live } = this.comparison;
    const { kind, key, address } = resource;
    const [ours, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    const held = this.placement.held.get(address);
    if (!ours || !found) return;
    if (held) {
      if (KINDS[kind].importId && isSpeltOtherwise(this.comparison, held)) this.startOver(resource);
      return;
    }
    if (ours.kind === 'machine' && found.kind === 'machine') this.adoptByMac(resource, ours, found);
    else if (!KINDS[kind].importId && wasMadeByApply(this.comparison, ours)) this.takeIn(resource, found);
  }

  private adoptByMac(resource: ResourceRecord, ours: Entry<'machine'>, found: Entry<'machine'>): void {
    const { mac, hostname, status } = found.attrs;
    if (ours.id !== undefined || ours.attrs.mac === undefined || ours.attrs.mac !== mac) return;
    // A mistyped MAC must not take over, and rename, a server that is in use.
    if ((status !== 'New' && hostname !== ours.attrs.hostname) || this.claimed.machines.has(found.id)) return;
    this.enlisted.add(ours.key);
    this.imports.set(resource.address, found.id);
    const deployment = this.deploymentOf(ours.key);
    if (deployment && status === 'New') this.commission(found);
    if (deployment && status === DEPLOYED) this.imports.set(deployment.address, found.id);
  }

  private commission({ key, id = '' }: Entry): void {
    this.unready.set(key, { key, id, by: 'commission' });
  }

  private deploymentOf(key: string): ResourceRecord | undefined {
    return this.parts.get(key)?.find(({ type }) => type === 'maas_instance');
  }

  private rebuild(resource: ResourceRecord, isLost: boolean): void {
    this.rebuilt.set(resource.address, refOf(resource));
    const wasBegun = this.comparison.journal.find('rebuild', resource) !== undefined;
    if (resource.kind === 'machine') return this.rebuildMachine(resource, isLost, wasBegun);
    const ours: Entry | undefined = this.comparison.expected.get(resource.kind, resource.key);
    const isInMaas = this.comparison.live.get(resource.kind, resource.key) !== undefined;
    const secrets = ours && !isInMaas ? withSecrets(this.comparison, ours, resource.address) : undefined;
    if (typeof secrets === 'object') return this.refuse(resource, secrets);
    if (secrets) this.edits.push(secrets);
    if (this.resume(resource, isLost)) return;
    if (isLost) this.startOver(resource);
    else if (!wasBegun)
      this.refuse(resource, blocked('not-lost', 'MAAS still has it', { remedy: 'leave --rebuild out' }));
  }

  private rebuildMachine(resource: ResourceRecord, isLost: boolean, wasBegun: boolean): void {
    const { expected, live } = this.comparison;
    const { key } = resource;
    const [ours, theirs] = [expected.get('machine', key), live.get('machine', key)];
    const status = theirs?.attrs.status;
    const isInUse = status !== undefined && status !== 'Ready' && status !== 'New';
    const deployment = this.deploymentOf(key);
    if (isInUse && !wasBegun) {
      const remedy = 'only a host that was released or deleted is rebuilt: release it in MAAS first';
      return this.refuse(resource, blocked('not-lost', `${theirs?.attrs.hostname} is ${status}`, { remedy }));
    }
    const saysWhatToInstall =
      ours?.attrs.deploy !== undefined || expected.get('deployment', deployment?.key ?? '') !== undefined;
    if (!saysWhatToInstall && ((!isLost && !wasBegun) || deployment || ours?.attrs.status === DEPLOYED)) {
      const remedy = `give it deploy: { series: ${ours?.attrs.os?.split('/')[1] ?? 'noble'} }`;
      return this.refuse(
        resource,
        blocked('nothing-to-deploy', 'the code does not say what to install', { remedy }),
      );
    }
    if (theirs && deployment && status === 'New') this.commission(theirs);
    if (isLost && theirs) this.enlisted.add(key);
    if (ours && !theirs) this.edits.push(withPower(this.comparison, ours, resource.address));
    const addressed =
      ours &&
      deployment &&
      withAddress(this.comparison, ours, deployment.address, isLost || status === 'New');
    if (typeof addressed === 'object') return this.refuse(resource, addressed);
    if (addressed) this.edits.push(addressed);

    for (const part of this.parts.get(key) ?? []) {
      if (wasBegun && isMainResource(part) && this.resume(part, this.isLost(part))) continue;
      const isUnmade = wasBegun && !this.placement.held.has(part.address);
      if (isLost || isUnmade || (part === deployment && !isInUse)) this.startOver(part);
    }
  }

  /** Forgets what state holds, so that the object is imported if MAAS has it, and otherwise made. */
  private startOver(resource: ResourceRecord): void {
    const { live } = this.comparison;
    const held = this.placement.held.get(resource.address);
    if (held) this.again.add(held.address);
    const found: Entry | undefined = isMainResource(resource)
      ? live.get(resource.kind, resource.key)
      : undefined;
    // What apply made is laid out again as the code says, also on a NIC or disk that commissioning has found.
    const isRemade = this.comparison.expected.get(resource.kind, resource.key)?.created;
    this.imports.set(resource.address, found && !isRemade ? importIdOf(live, found) : undefined);
  }

  private refuse({ address, kind, key }: ResourceRecord, reason: Reason): void {
    const { name: stack } = this.stack;
    this.obstacles.push(
      verdict({
        address,
        action: 'unknown',
        via: 'opentofu',
        reasons: [reason],
        edits: [],
        stack,
        kind,
        key,
      }),
    );
  }
}
