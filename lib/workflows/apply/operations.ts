import type { Comparison } from '../../engine/compare';
import type { Debt } from '../../engine/journal';
import type { AttributeEdit, Operation, WriteOperation } from '../../engine/operations';
import type { PlanScope, StackPlan } from '../../engine/plan-stack';
import { changesOf, creates, isEmpty, writes, type PlannedChange } from '../../engine/planned-change';
import { hostsAwaitingLayout } from '../../engine/restore/lay-out';
import type { OpenStack } from '../../engine/session';
import { plannedResources, type StatePatch } from '../../engine/state-patches';
import { stillReset } from '../../engine/steps/api';
import type { StackToJudge } from '../../guard/operations';
import { valueOf, type Entry } from '../../model/entry';
import { KIND_NAMES } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { machineBehind } from '../../model/management';
import { refText, type ObjectRef } from '../../model/object-ref';
import type { ResourceRecord } from '../../model/stack-record';
import type { Plan } from '../../tofu';
import { ApiEdits } from './api-edits';
import { Arrangement } from './arrange';
import { debtsOfChange, debtsOfWrite, putBackDebt } from './debts';
import { defaultDomainDebts } from './default-domain';
import { keepHandEdits } from './hand-edits';
import { inheritedMtuDebts } from './inherited-mtu';
import { layoutWork, type LayoutWork } from './layouts';
import { isMainResource } from './moves';
import type { Note } from './notes';
import { goesBeforeOpenTofu } from './order';
import { relayRank, removals, waitsForOpenTofu } from './removals';
import { blindValuePatches, writtenValuePatches } from './state-values';

/** A stack with OpenTofu's plan for it. */
export interface PlannedStack {
  readonly stack: OpenStack;
  readonly arrangement: Arrangement;
  /** The patches to state that the plan took for granted, apart from those for hand edits. */
  readonly patches: readonly StatePatch[];
  readonly plan: StackPlan;
  readonly scope: PlanScope;
  /** The objects whose writes through the API go with this stack. */
  readonly owned: readonly Entry[];
  /** Whether the objects that the code has dropped go with it. */
  readonly takesRemovals: boolean;
  /** In a narrowed plan: the objects that it covers, by `refText`. */
  readonly only?: ReadonlySet<string>;
}

export interface StackOperations extends StackToJudge {
  readonly notes: readonly Note[];
}

const deploys = (change: PlannedChange): boolean => change.type === 'maas_instance' && creates(change);

/** The writes, with only the attributes that pass `test`. */
function select(
  all: readonly WriteOperation[],
  test: (entry: Entry, edit: AttributeEdit) => boolean,
): WriteOperation[] {
  return all
    .map((write) => ({ ...write, attributes: write.attributes.filter((edit) => test(write.entry, edit)) }))
    .filter(({ attributes }) => attributes.length > 0);
}

/** The operations, with debts that go into the journal before the first of them. */
function owingFirst(debts: readonly Debt[], [first, ...rest]: readonly Operation[]): Operation[] {
  return first ? [{ ...first, owes: [...debts, ...(first.owes ?? [])] }, ...rest] : [];
}

/** Lists what `apply` does for one stack. It reads nothing and writes nothing. */
class Lister {
  readonly changes: readonly PlannedChange[];
  readonly edits: ApiEdits;
  readonly layouts: LayoutWork;
  /** The addresses at which the operations make up for the provider's faults. */
  readonly repaired: ReadonlySet<string>;
  private readonly name: string;
  private readonly resourceAt: ReadonlyMap<string, ResourceRecord>;

  constructor(
    private readonly comparison: Comparison,
    private readonly planned: PlannedStack,
    private readonly pushed: ReadonlySet<string>,
  ) {
    const { expected } = comparison;
    const { stack, arrangement, plan, owned } = planned;
    const { resources } = stack.record;
    this.name = stack.name;
    this.layouts = layoutWork(
      comparison,
      planned,
      changesOf(plan.json, comparison.stateIndex.aliasedAddresses(stack.name)),
    );
    this.changes = this.layouts.changes;
    this.resourceAt = new Map(resources.map((resource) => [resource.address, resource]));
    this.repaired = new Set(
      resources.flatMap(({ kind, key, address }) =>
        kind === 'tag' && expected.get(kind, key)?.attrs.exclusive ? [] : address,
      ),
    );
    const changeOf = new Map(
      this.ownChanges(this.changes).map(([change, resource]) => [refText(resource), change]),
    );
    this.edits = new ApiEdits(comparison, owned, {
      changeOf: (entry) => changeOf.get(refText(entry)),
      isNew: (entry) => entry.kind === 'machine' && arrangement.isRenewed(entry),
      deployed: new Set(
        this.ownChanges(this.changes.filter(deploys)).map(
          ([, resource]) => machineBehind(expected, resource)?.key,
        ),
      ),
      pushed,
    });
  }

  /**
   * The order:
   * 1. State is prepared. This comes first because it fails if another run has changed state.
   * 2. What an earlier run owes is paid, and dropped objects are deleted through the API.
   * 3. The API writes that OpenTofu's changes need, or that are independent of them.
   * 4. Hosts are made Ready.
   * 5. OpenTofu's changes, then the API writes that need them. Deployments wait for both, since a host must have
   *    its tags, and so its kernel options, before it is installed. Hosts are laid out just before them.
   * 6. Dropped objects are deleted whose dependents OpenTofu had to delete first.
   * 7. Hosts are locked, after which MAAS refuses every other change.
   */
  list(): Operation[] {
    const { comparison, planned } = this;
    const { stack, arrangement, plan } = planned;
    const work = this.changes.filter(({ action }) => action !== 'none');
    const outputs = Object.values(plan.json.output_changes ?? {});
    const needsTofu = work.length > 0 || outputs.some(({ actions }) => actions.join() !== 'no-op');
    const handEdits = keepHandEdits(comparison, stack, arrangement, this.pushed);

    const busy = new Set(this.ownChanges(work).map(([, resource]) => refText(resource)));
    const isLock = (_: Entry, { attribute, to }: AttributeEdit): boolean =>
      attribute === 'locked' && to === true;
    const isEarly = (entry: Entry, edit: AttributeEdit): boolean =>
      goesBeforeOpenTofu(comparison, entry, edit, busy.has(refText(entry)));
    const { writes: all } = this.edits;
    const late = [
      ...all.filter(({ action }) => action === 'create'),
      ...select(all, (entry, edit) => !isEarly(entry, edit) && !isLock(entry, edit)),
      ...this.racksToKeep(work),
    ].sort(
      ({ entry: a }, { entry: b }) =>
        KIND_NAMES.indexOf(a.kind) - KIND_NAMES.indexOf(b.kind) || relayRank(a) - relayRank(b),
    );
    const patches = [
      ...planned.patches,
      ...(needsTofu ? [...handEdits.patches, ...this.preparations(work)] : []),
    ];
    const restored = needsTofu ? handEdits.debts : [];
    const isRemovedHere = (ref: ObjectRef): boolean =>
      planned.takesRemovals && (planned.only?.has(refText(ref)) ?? true);
    const deletes = removals(comparison).filter(({ entry }) => isRemovedHere(entry));
    const written = [
      ...this.ownChanges(work.filter(writes)).map(([, resource]) => resource),
      ...select(all, (_, { attribute }) => attribute === 'mtu' || attribute === 'isDefault').map(
        ({ entry }) => entry,
      ),
    ];
    const sideEffects = [
      ...inheritedMtuDebts(comparison, this.name, written, isRemovedHere),
      ...defaultDomainDebts(comparison, this.name, written),
    ];
    const afterwards = this.owing(late);
    if (sideEffects.length > 0) afterwards.push({ op: 'putBack', debts: sideEffects });
    const learnt = [
      ...blindValuePatches(comparison, stack, arrangement.placement, all),
      ...writtenValuePatches(comparison, stack, [...all, ...this.followUps(work)]),
    ];
    const hosts = [...arrangement.unready.values()];
    const owed = comparison.journal
      .all('putBack')
      .filter((debt) => debt.stack === this.name && stillReset(debt, comparison.live).length > 0);

    const operations: (Operation | false)[] = [
      patches.length > 0 && { op: 'editState', stack, reason: 'prepare apply', patches },
      owed.length > 0 && { op: 'putBack', debts: owed, earlier: true },
      ...owingFirst(sideEffects, [
        ...this.owing(deletes.filter((write) => !waitsForOpenTofu(comparison, write))),
        ...this.owing(select(all, isEarly)),
        ...(hosts.length > 0 ? [{ op: 'makeReady' as const, hosts }] : []),
        ...this.restoredLayouts(),
        ...(needsTofu
          ? this.withTofu(work, afterwards)
          : [...afterwards, ...[this.layouts.operation ?? []].flat()]),
      ]),
      ...this.owing(deletes.filter((write) => waitsForOpenTofu(comparison, write))),
      ...this.owing(select(all, isLock)),
      learnt.length > 0 && {
        op: 'editState',
        stack,
        reason: 'follow edits through the API',
        patches: learnt,
      },
      restored.length > 0 && {
        op: 'editState',
        stack,
        reason: 'keep hand edits visible',
        patches: restored.map(({ address, values }) => ({ type: 'set', address, values })),
        always: true,
      },
    ];
    return owingFirst(
      [...this.debtsOfStack(), ...restored],
      operations.filter((operation) => operation !== false),
    );
  }

  /** Deleting the resource turns DHCP off, and also clears the racks, which the code may keep. */
  private racksToKeep(work: readonly PlannedChange[]): WriteOperation[] {
    if (!work.some(({ type, action }) => type === 'maas_vlan_dhcp' && action === 'delete')) return [];
    return this.edits.writes.flatMap(({ entry, action }): WriteOperation[] =>
      action === 'update' && entry.kind === 'dhcp' && entry.attrs.enabled === false && entry.attrs.primaryRack
        ? [{ op: 'write', action: 'create', entry, attributes: [], followsOpenTofu: true }]
        : [],
    );
  }

  /** The layouts that a restore left, for the hosts that are to be installed. Constraints may pick any Ready host. */
  private restoredLayouts(): Operation[] {
    const { expected, live } = this.comparison;
    const installed = this.ownChanges(this.changes.filter(deploys)).map(
      ([, resource]) => machineBehind(expected, resource)?.key,
    );
    const isReady = (key: string): boolean =>
      this.planned.arrangement.unready.has(key) || live.get('machine', key)?.attrs.status === 'Ready';
    return [...hostsAwaitingLayout(this.comparison)]
      .filter((key) => isReady(key) && (installed.includes(key) || installed.includes(undefined)))
      .map((key) => ({ op: 'restoreLayout', key }));
  }

  private ownChanges(changes: readonly PlannedChange[]): [PlannedChange, ResourceRecord][] {
    return changes.flatMap((change): [PlannedChange, ResourceRecord][] => {
      const resource = this.resourceAt.get(change.address);
      return resource && isMainResource(resource) ? [[change, resource]] : [];
    });
  }

  private owing(operations: readonly WriteOperation[]): Operation[] {
    return operations.map((write) => ({ ...write, owes: debtsOfWrite(this.comparison, this.name, write) }));
  }

  private debtsOfStack(): Debt[] {
    const { enlisted, unready, rebuilt } = this.planned.arrangement;
    const stack = this.name;
    return [
      ...[...enlisted, ...unready.keys()].map((key): Debt => ({ type: 'host', stack, kind: 'machine', key })),
      ...[...rebuilt.values()].map((ref): Debt => ({ type: 'rebuild', stack, ...ref })),
    ];
  }

  /** The patches without which the provider's updates would overwrite power settings, or untag machines. */
  private preparations(work: readonly PlannedChange[]): StatePatch[] {
    const updates = work.filter(({ action, address }) => action === 'update' && this.repaired.has(address));
    const machines = updates.filter(
      ({ type, changed }) => type === 'maas_machine' && !changed.some((name) => name.startsWith('power_')),
    );
    // With a list of machines, however old, an update untags every machine that is not on it.
    const tags = updates.filter(
      ({ type, changed, before }) =>
        type === 'maas_tag' && !changed.includes('machines') && !isEmpty(before.machines),
    );
    // A plan cannot import a machine and update it from patched state, so what the import read is stored first.
    const read = plannedResources(Object(this.planned.plan.json.prior_state).values);
    const imports = machines.flatMap(({ address, importing, before }): StatePatch[] => {
      const resource = importing ? read.get(address) : undefined;
      return resource ? [{ type: 'insert', resource: { ...resource, values: before } }] : [];
    });
    const edited = new Map(
      select(this.edits.writes, (_, { attribute }) => attribute.startsWith('power.')).map(
        ({ entry, attributes }) => [
          this.comparison.live.get('machine', entry.key)?.id,
          attributes.find(({ attribute }) => attribute === 'power.type')?.to as string | undefined,
        ],
      ),
    );
    const systemIds = machines.flatMap(({ id }) => id ?? []);
    return [
      ...imports,
      ...(systemIds.length > 0 ? [{ type: 'power' as const, systemIds, edited }] : []),
      ...tags.map(({ address, movedFrom }): StatePatch => ({
        type: 'set',
        address: movedFrom ?? address,
        values: { machines: [] },
      })),
    ];
  }

  private withTofu(work: readonly PlannedChange[], late: readonly Operation[]): Operation[] {
    const { plan, scope } = this.planned;
    // A deployment that ends goes first too, since its machine may be deleted there.
    const isPrerequisite = ({ movedFrom, type, action }: PlannedChange): boolean =>
      movedFrom !== undefined || (type === 'maas_instance' ? action === 'delete' : type.startsWith('maas_'));
    const isSplit = work.some(deploys) && (late.length > 0 || this.followUps(work).length > 0);
    const { operation: layOut } = this.layouts;
    if (!isSplit && !layOut) return [...this.tofu(work, scope, plan.saved), ...late];
    const first = work.filter(isPrerequisite);
    const targets = first.flatMap(({ address, movedFrom }) => [address, ...(movedFrom ? [movedFrom] : [])]);
    return [
      ...(first.length > 0 ? this.tofu(first, { targets }) : []),
      ...late,
      ...(layOut ? [layOut] : []),
      ...this.tofu(
        work.filter((change) => !isPrerequisite(change)),
        scope,
      ),
    ];
  }

  /** One run of OpenTofu, and the steps that make up for what the provider resets or drops. */
  private tofu(changes: readonly PlannedChange[], scope: PlanScope, saved?: Plan): Operation[] {
    const { comparison, name } = this;
    const attributesOf = (ref: ObjectRef | undefined): string[] =>
      (ref && this.edits.byOpenTofu.get(refText(ref))) ?? [];
    const byApi = new Map(
      this.edits.writes.map(({ entry, attributes }) => [
        refText(entry),
        attributes.map(({ attribute }) => attribute),
      ]),
    );
    const putBacks = this.ownChanges(changes.filter(writes)).flatMap(([change, resource]) => {
      const debt = putBackDebt(comparison, name, resource, [
        ...attributesOf(resource),
        ...(byApi.get(refText(resource)) ?? []),
      ]);
      return debt ? [{ change, debt }] : [];
    });
    const debts = putBacks.map(({ debt }) => debt);
    const owes = changes.flatMap((change) => {
      const resource = this.resourceAt.get(change.address);
      const chosen = this.planned.arrangement.chosen.get(change.address)?.id;
      return debtsOfChange(comparison, name, change, resource, attributesOf(resource)).map((debt) =>
        debt.type === 'create' && chosen ? { ...debt, candidates: [chosen] } : debt,
      );
    });
    const watched = owes.flatMap(({ type, kind, key }) =>
      type === 'host' && kind === 'machine' ? (comparison.expected.get(kind, key)?.attrs.hostname ?? []) : [],
    );
    const updates = putBacks.filter(({ change }) => change.action === 'update');
    return [
      {
        op: 'tofu',
        stack: this.planned.stack,
        changes,
        saved,
        scope,
        putBacks: new Map(updates.map(({ change, debt }) => [change.address, debt])),
        watched: [
          ...new Set([
            ...watched,
            ...changes.flatMap(
              ({ address }) => this.planned.arrangement.chosen.get(address)?.attrs.hostname ?? [],
            ),
          ]),
        ],
        owes: [...owes, ...debts],
      },
      ...(debts.length > 0 ? [{ op: 'putBack' as const, debts, always: true as const }] : []),
      ...this.followUps(changes),
    ];
  }

  /** The provider drops some values without a word, such as a new device's zone. These write what it left out. */
  private followUps(changes: readonly PlannedChange[]): WriteOperation[] {
    const { expected, live } = this.comparison;
    return this.ownChanges(changes.filter(writes)).flatMap(([change, { kind, key }]): WriteOperation[] => {
      const entry: Entry | undefined = expected.get(kind, key);
      if (!entry || kind === 'machine') return [];
      let planned = Object.keys(entry.attrs);
      // A replacement must get the defaults too, since MAAS may choose other values for a new object.
      if (change.action === 'replace')
        planned = Object.keys(KINDS[kind].fields).filter((name) => !isEmpty(valueOf(entry, name)));
      else if (live.get(kind, key)) planned = this.edits.byOpenTofu.get(refText(entry)) ?? [];
      const attributes = planned
        .filter((attribute) => KINDS[kind].fields[attribute]?.writer === 'providerOrApi')
        .map((attribute): AttributeEdit => ({ attribute, to: valueOf(entry, attribute), cause: 'code' }));
      return attributes.length > 0
        ? [{ op: 'write', action: 'update', entry, attributes, followsOpenTofu: true }]
        : [];
    });
  }
}

/** The operations for one stack, and what it leaves as it is. `pushed` has the objects under `--push`. */
export function stackOperations(
  comparison: Comparison,
  planned: PlannedStack,
  pushed: ReadonlySet<string>,
): StackOperations {
  const lister = new Lister(comparison, planned, pushed);
  const { stack, plan, arrangement } = planned;
  const { changes, repaired, edits } = lister;
  const { enlisted, takenIn } = arrangement;
  return {
    stack,
    plan: plan.json,
    changes,
    operations: lister.list(),
    repaired,
    enlisted,
    takenIn,
    pushed,
    notes: [...edits.notes, ...lister.layouts.notes],
  };
}
