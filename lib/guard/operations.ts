import { describeChanges, judgeChanges, judgeRest } from '.';
import { causeOf } from '../engine/cause';
import { differencesOf, type Comparison } from '../engine/compare';
import type { Operation, WriteOperation } from '../engine/operations';
import { objectOfOrphan } from '../engine/orphans';
import {
  creates,
  destroys,
  textOf,
  type Action,
  type JsonPlan,
  type PlannedChange,
} from '../engine/planned-change';
import { HOOK } from '../engine/state-index';
import type { ForgetReason, StatePatch } from '../engine/state-patches';
import { stillReset } from '../engine/steps/api';
import { attrsOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { providerAttributes } from '../model/kinds';
import { DEPLOYED, machineBehind } from '../model/management';
import { refOf, refText, type ObjectRef } from '../model/object-ref';
import type { ResourceRecord } from '../model/stack-record';
import type { Stack } from '../project/project';
import { judgeWrite } from './api-writes';
import { display } from './display';
import { judgeLayOut, withLayout } from './layouts';
import { MaasIndex, type Image, type OnNeed } from './maas-index';
import { changeOfWrite, type ObjectChange } from './object-change';
import { Outcome } from './outcome';
import { ProviderChanges } from './provider-changes';
import type { Repairs } from './rule';
import { disruptive, safe, verdict, type Edit, type Reason, type Verdict } from './verdict';

/** The operations for one stack, with what the guard must know to rate them. */
export interface StackToJudge {
  readonly stack: Stack;
  readonly operations: readonly Operation[];
  readonly plan: JsonPlan;
  /** Every instance of the plan, changed or not. */
  readonly changes: readonly PlannedChange[];
  /** The addresses at which the operations make up for the provider's faults. */
  readonly repaired: ReadonlySet<string>;
  /** Keys of the machines that are adopted by their MAC. */
  readonly enlisted: ReadonlySet<string>;
  /** The addresses whose object an interrupted run made. */
  readonly takenIn: ReadonlySet<string>;
  /** The objects under `--push`, by `refText`. */
  readonly pushed: ReadonlySet<string>;
}

const FORGETTING: Partial<Record<ForgetReason, Reason>> = {
  handedOver: safe('handed-over', 'this stack stops managing it, and it stays in MAAS'),
  gone: safe('gone', 'MAAS no longer has it, so it only leaves state'),
};
const TAKEN_IN = safe('taken-in', 'an earlier run made it, and it is taken into state');
/** The rules that find an update to overwrite a value which state does not have. */
const OVERWRITES = ['undoes-edit', 'stale-value'];

/** By `refText`: the objects that an interrupted run brought into being, and the hosts that it deployed. */
function unfinished({ journal, expected, live }: Comparison): Set<string> {
  const made = journal.all('create').flatMap((debt): ObjectRef[] => {
    if (debt.replaces !== undefined) return [];
    // A setting, say, is there before it is created. The baseline's debt names attributes only for such an object.
    if (debt.kind !== 'deployment') return journal.find('baseline', debt)?.attributes ? [] : [debt];
    const host = machineBehind(expected, debt);
    return host ? [host] : live.all('machine').filter(({ id = '' }) => debt.candidates?.includes(id));
  });
  return new Set(made.map(refText));
}

class StackGuard {
  private readonly outcome: Outcome;
  /** An object's writes may be spread over several operations, and are rated as one change. */
  private readonly writes: readonly (readonly [WriteOperation, ObjectChange])[];
  private readonly resourceAt: ReadonlyMap<string, ResourceRecord>;
  private readonly addresses = new Map<string, string>();

  constructor(
    private readonly comparison: Comparison,
    private readonly subject: StackToJudge,
    maas: MaasIndex,
  ) {
    const { resources } = subject.stack.record;
    this.resourceAt = new Map(resources.map((resource) => [resource.address, resource]));
    // An object's main resource is the first that it declares.
    for (const resource of resources.toReversed()) this.addresses.set(refText(resource), resource.address);

    const { expected, live: estate, facts } = comparison;
    const live = { estate, secrets: facts.secrets };
    const own = this.all('write').filter(({ followsOpenTofu }) => !followsOpenTofu);
    this.writes = [...groupBy(own, ({ entry }) => refText(entry)).values()].map((parts) => {
      const write = { ...parts[0], attributes: parts.flatMap(({ attributes }) => attributes) };
      return [write, changeOfWrite(write, this.addressOf(write.entry), live, facts.savedSecrets)];
    });
    const describer = new ProviderChanges(live, (address): Entry | undefined => {
      const resource = this.resourceAt.get(address);
      return resource && expected.get(resource.kind, resource.key);
    });
    const changes = [
      ...describeChanges(subject.changes, describer),
      ...this.writes.map(([, change]) => change),
    ];
    this.outcome = new Outcome(maas, estate, changes, unfinished(comparison), comparison.expected);
  }

  verdicts(): Verdict[] {
    const { operations, plan, stack } = this.subject;
    const all = [
      ...this.ofOpenTofu(),
      ...operations.flatMap((operation) => this.ofOperation(operation)),
      ...this.ofWrites(),
      ...judgeRest(plan),
    ];
    return all
      .map((one) => this.asPartOfCreation(one))
      .map((one) => ({ ...one, stack: stack.name, machine: this.machineOf(one) ?? one.machine }));
  }

  private all<O extends Operation['op']>(op: O): Extract<Operation, { op: O }>[] {
    return this.subject.operations.filter(
      (operation): operation is Extract<Operation, { op: O }> => operation.op === op,
    );
  }

  /** The edits that finish an object which an interrupted run made were rated with its creation, and need no new flag. */
  private asPartOfCreation(one: Verdict): Verdict {
    const { kind, key, action } = one;
    if (!kind || key === undefined || action !== 'update' || one.machine) return one;
    const debt = this.comparison.journal.find('create', { kind, key });
    if (!debt || debt.replaces !== undefined || machineBehind(this.comparison.expected, { kind, key }))
      return one;
    const stays = ({ rating, blocks, rule }: Reason): boolean =>
      blocks || rating !== 'disruptive' || OVERWRITES.includes(rule);
    return verdict({ ...one, reasons: one.reasons.filter(stays) });
  }

  private addressOf(ref: ObjectRef): string {
    return this.addresses.get(refText(ref)) ?? refText(ref);
  }

  private machineOf({ kind, key }: Verdict): Verdict['machine'] {
    const { expected, live } = this.comparison;
    const host = kind && key !== undefined ? machineBehind(expected, { kind, key }) : undefined;
    const found = host && live.get('machine', host.key)?.attrs;
    const hostname = found?.hostname ?? host?.attrs.hostname ?? host?.key ?? '';
    return host && { hostname, status: found?.status, address: this.addresses.get(refText(host)) };
  }

  private ofOpenTofu(): Verdict[] {
    const { expected, live, stateIndex } = this.comparison;
    const { changes, repaired, stack } = this.subject;
    const unlocks = this.all('write').filter(({ attributes }) =>
      attributes.some(({ attribute, to }) => attribute === 'locked' && to === false),
    );
    const repairs: Repairs = {
      covers: (address) => repaired.has(address),
      unlocked: new Set(unlocks.flatMap(({ entry }) => live.get(entry.kind, entry.key)?.id ?? [])),
      madeReady: new Set(this.all('makeReady').flatMap(({ hosts }) => hosts.map(({ id }) => id))),
    };
    const changeAt = new Map(changes.map((change) => [change.address, change]));
    const hostAt = (address: string): string | undefined => {
      const resource = this.resourceAt.get(address);
      return resource && machineBehind(expected, resource)?.key;
    };
    return judgeChanges(changes, this.outcome.maas, repairs, this.outcome, hostAt).map((one) => {
      const [resource, change] = [this.resourceAt.get(one.address), changeAt.get(one.address)];
      if (!resource || !change) {
        const orphan = stateIndex.at(stack.name, one.address);
        return { ...one, ...(orphan?.owner === 'nobody' && objectOfOrphan(this.comparison, orphan)) };
      }
      const runs = safe('after-deploy', 'runs the afterDeploy command on this computer');
      const reasons =
        resource.type !== HOOK
          ? this.reasonsFor(resource, change, one.reasons)
          : creates(change)
            ? [runs]
            : [];
      const all = creates(change)
        ? withLayout(this.comparison, this.subject.operations, resource, reasons)
        : reasons;
      return verdict({ ...one, ...refOf(resource), reasons: all });
    });
  }

  /** The rules see only state and MAAS. The comparison also knows which side made each edit. */
  private reasonsFor(resource: ResourceRecord, change: PlannedChange, ofRules: readonly Reason[]): Reason[] {
    const { comparison } = this;
    const { enlisted, takenIn, pushed } = this.subject;
    const isPushed = pushed.has(refText(resource));
    const changed = differencesOf(comparison, resource).flatMap((difference) => {
      const names = providerAttributes(resource.kind, difference.attribute ?? '');
      const isMeant = isPushed || causeOf(comparison, difference) === 'code';
      return names.some((name) => change.changed.includes(name)) ? [{ ...difference, names, isMeant }] : [];
    });
    const meant = changed.flatMap(({ names, isMeant }) => (isMeant ? names : []));
    const host = machineBehind(comparison.expected, resource)?.key;
    const isLaidOut = this.all('restoreLayout').some(({ key }) => key === host);
    const reasons = ofRules
      .filter(
        ({ rule, attribute = '' }) => !(OVERWRITES.includes(rule) && (isPushed || meant.includes(attribute))),
      )
      .filter(({ rule }) => !(isLaidOut && rule === 'no-root'))
      // The partitions of a disk that an interrupted run made are that run's own.
      .filter(
        ({ rule }) =>
          !(rule === 'partitions-lost' && creates(change) && this.outcome.unfinished.has(refText(resource))),
      );
    if (takenIn.has(change.address)) return [...reasons, TAKEN_IN];
    if (resource.kind === 'machine' && enlisted.has(resource.key)) {
      const hostname = comparison.live.get('machine', resource.key)?.attrs.hostname;
      return [...reasons, safe('enlisted', `MAAS knows its MAC as ${hostname}, which is adopted`)];
    }
    // An import has no earlier state in which the rules could see an edit.
    const overwritten =
      change.importing && change.action === 'update' ? changed.filter(({ isMeant }) => !isMeant) : [];
    return [
      ...reasons,
      ...overwritten.map(({ attribute }) =>
        disruptive('undoes-edit', `${attribute} may have been changed in MAAS, and this overwrites it`, {
          attribute,
          remedy: "keep MAAS's value with maastf pull",
        }),
      ),
    ];
  }

  private ofWrites(): Verdict[] {
    const deployed = new Set(
      this.subject.changes
        .filter((change) => change.type === 'maas_instance' && creates(change))
        .flatMap(({ address }) => this.resourceAt.get(address) ?? [])
        .map((resource) => machineBehind(this.comparison.expected, resource)?.key),
    );
    // Deleting a VM host releases the machine under it.
    const released = new Set(
      this.subject.changes.filter(destroys).flatMap(({ type, id, before }) => {
        if (type === 'maas_instance') return id;
        return type === 'maas_vm_host' ? this.outcome.maas.machine(textOf(before.machine))?.system_id : [];
      }),
    );
    return this.writes.map(([write, change]) => {
      const { kind, key } = write.entry;
      const host: Entry | undefined = this.comparison.live.get(kind, key);
      const isReleased = kind === 'machine' && host !== undefined && released.has(host.id);
      const isDeployed =
        deployed.has(key) || (!!host && attrsOf(host).status === DEPLOYED && !released.has(host.id));
      return judgeWrite(this.comparison, write, change, this.outcome, { isDeployed, isReleased });
    });
  }

  private ofOperation(operation: Operation): Verdict[] {
    const byApi = (ref: ObjectRef, reason: Reason, edits: Edit[] = []): Verdict =>
      verdict({
        ...refOf(ref),
        address: this.addressOf(ref),
        action: 'update',
        via: 'api',
        reasons: [reason],
        edits,
      });
    switch (operation.op) {
      case 'editState':
        return operation.patches.flatMap((patch) => this.ofPatch(patch));
      case 'makeReady':
        return operation.hosts.map(({ key, by }) => {
          const status = this.comparison.live.get('machine', key)?.attrs.status;
          const reason =
            by === 'commission'
              ? disruptive('recommissions', `commissions ${key}, which is ${status}: that reboots the host`)
              : safe(
                  'releases-unfinished',
                  `releases ${key}, which an earlier run left ${status}, to deploy again`,
                );
          return byApi({ kind: 'machine', key }, reason);
        });
      case 'layOut':
        return judgeLayOut(this.comparison, operation, (ref) => this.addressOf(ref));
      case 'putBack':
        return (operation.earlier ? operation.debts : []).map((debt) => {
          const found: Entry | undefined = this.comparison.live.get(debt.kind, debt.key);
          const edits = stillReset(debt, this.comparison.live).map((attribute) => ({
            attribute,
            from: display(attribute, found && valueOf(found, attribute)),
            to: display(attribute, debt.values[attribute]),
          }));
          return byApi(debt, safe('put-back', 'the provider reset this in a run that did not finish'), edits);
        });
      case 'restoreLayout':
        return [
          byApi(
            { kind: 'machine', key: operation.key },
            safe('restored-layout', 'lays out the disks of this idle host as they were before the restore'),
          ),
        ];
      // `ofOpenTofu` and `ofWrites` rate these two.
      case 'tofu':
      case 'write':
        return [];
      default:
        throw new Error(`The guard has no rating for the operation ${operation.op}`);
    }
  }

  private ofPatch(patch: StatePatch): Verdict[] {
    const about = (address: string, action: Action, reasons: Reason[]): Verdict => {
      const resource = this.resourceAt.get(address);
      return verdict({
        address,
        action,
        via: 'opentofu',
        reasons,
        edits: [],
        ...(resource && refOf(resource)),
      });
    };
    if (patch.type === 'insert' && patch.takesOver) {
      const { address } = patch.resource;
      return [about(address, 'import', this.subject.takenIn.has(address) ? [TAKEN_IN] : [])];
    }
    const reason = patch.type === 'forget' && FORGETTING[patch.why];
    return reason ? patch.addresses.map((address) => about(address, 'forget', [reason])) : [];
  }
}

/** Rates a stack's operations, whoever carries them out. It reads nothing and writes nothing. */
export function judgeOperations(
  comparison: Comparison,
  subject: StackToJudge,
  images?: readonly Image[],
  onNeed?: OnNeed,
): Verdict[] {
  return new StackGuard(comparison, subject, new MaasIndex(comparison.snapshot, images, onNeed)).verdicts();
}
