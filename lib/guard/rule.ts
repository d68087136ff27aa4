import { listOf, textOf, type PlannedChange } from '../engine/planned-change';
import type { MaasIndex, Machine } from './maas-index';
import type { KindName } from '../model/kind';
import { some } from '../model/some';
import type { Outcome } from './outcome';
import { blocked, safe, type Reason } from './verdict';

/** What `maastf apply` does around OpenTofu. A plan that is applied in another way gets none of it. */
export interface Repairs {
  /** Whether it puts right, at this address, what the provider would spoil or find stale. */
  covers(address: string): boolean;
  /** System ids of machines that it unlocks first. */
  readonly unlocked: ReadonlySet<string>;
  /** System ids of machines that it commissions or releases first. */
  readonly madeReady: ReadonlySet<string>;
}

export const NO_REPAIRS: Repairs = { covers: () => false, unlocked: new Set(), madeReady: new Set() };

/** All that a rule may look at besides its own change. */
export class RuleContext {
  private readonly indexes = new Map<string, Map<string, PlannedChange[]>>();

  constructor(
    readonly live: MaasIndex,
    private readonly changes: readonly PlannedChange[],
    readonly repairs: Repairs,
    /** The whole plan in the model's terms. A later plan of the same run is judged without it. */
    readonly outcome?: Outcome,
    /** The key of the machine that a project's code deploys at an address. */
    readonly declaredHostAt: (address: string) => string | undefined = () => undefined,
  ) {}

  /** The changes with this key. The index is built once per name, which keeps a large plan linear. */
  where(name: string, keyOf: (change: PlannedChange) => string | undefined, key: string): PlannedChange[] {
    let index = this.indexes.get(name);
    if (!index) {
      this.indexes.set(name, (index = new Map<string, PlannedChange[]>()));
      for (const change of this.changes) {
        const own = keyOf(change);
        if (own !== undefined && !index.get(own)?.push(change)) index.set(own, [change]);
      }
    }
    return index.get(key) ?? [];
  }

  ofType(type: string): PlannedChange[] {
    return this.where('type', (change) => change.type, type);
  }

  /** The instances that hold one MAAS object. */
  holding(type: string, id: string | number): PlannedChange[] {
    return this.where('id', (change) => change.id && `${change.type} ${change.id}`, `${type} ${id}`);
  }

  deletes(type: string, id: string | number): boolean {
    return this.holding(type, id).some(({ action }) => action === 'delete' || action === 'replace');
  }

  isLocked(machine: Machine): boolean {
    return machine.locked && !this.repairs.unlocked.has(machine.system_id);
  }

  /** The status that a machine will have when its NICs and disks are written, or it is deployed. */
  statusOf({ system_id: id, status_name: status }: Machine): string {
    return this.repairs.madeReady.has(id) || this.deletes('maas_instance', id) ? 'Ready' : status;
  }
}

export type Judge = (change: PlannedChange, context: RuleContext) => readonly (Reason | false | undefined)[];

/**
 * What the provider's writes to one resource type do besides what the descriptions say, which hold for every
 * writer. A replacement is judged as a delete and a create.
 */
export interface Rule {
  readonly create: Judge;
  readonly update: Judge;
  readonly delete: Judge;
  /** Checks that the id in state still means the same object, whatever the action. */
  readonly identity?: Judge;
  /** The attributes without a description that `update` judges itself, or that the provider only reports. */
  readonly covers?: readonly string[];
  /** The kinds of dependents that `delete` names itself. */
  readonly names?: readonly KindName[];
  /** It holds only the tags of an object, which no host is given. */
  readonly onlyLabels?: true;
  /** Its delete leaves MAAS as it is. */
  readonly deleteOnlyForgets?: true;
  /** The server that the resource belongs to. */
  machine?(change: PlannedChange, live: MaasIndex): Machine | undefined;
}

export type Rules = Readonly<Record<string, Rule>>;

/** A write that does what it says and no more, so that the descriptions alone rate it. */
export const plain: Judge = () => [];

/** The delete of the resource that holds the tags of a NIC or a disk. */
export const untags = ({ before }: PlannedChange): Reason[] => [
  safe('untags', `takes the tags ${some(listOf(before.tags).map(textOf))} off it`),
];

/** The statuses in which MAAS takes changes to a machine's NICs, and to its disks. */
export const EDITABLE_WHILE = {
  interfaces: ['New', 'Ready', 'Allocated', 'Broken', 'Failed testing'],
  storage: ['Ready'],
};

export const STAYS_RECORDED = 'which stays in MAAS and is then only recorded';
export const KEEP_IT = 'put it back in the code, or keep it in MAAS with maastf forget';
export const ADOPT_IT = (id: string | number): string => `adopt it instead, by giving it id: ${id}`;

export function lockedOut(machine: Machine, context: RuleContext): Reason | false {
  return (
    context.isLocked(machine) &&
    blocked('locked', `${machine.hostname} is locked, so MAAS refuses this`, {
      remedy: 'unlock it first, with locked: false',
    })
  );
}

/** The machine that a NIC or a piece of storage belongs to, unless this plan makes it. */
export function ownerOf({ before, after }: PlannedChange, live: MaasIndex): Machine | undefined {
  return live.machine(textOf(before.machine ?? after.machine));
}

/** Judges a write to part of a machine, which MAAS takes only in some statuses. */
export function whileIn(
  statuses: readonly string[],
  judge: (change: PlannedChange, machine: Machine, context: RuleContext) => ReturnType<Judge> = () => [],
): Judge {
  return (change, context) => {
    const machine = ownerOf(change, context.live);
    if (!machine) return [];
    const status = context.statusOf(machine);
    const remedy = change.action === 'delete' ? KEEP_IT : 'undo the edit, or release the machine first';
    return [
      ...judge(change, machine, context),
      lockedOut(machine, context),
      !statuses.includes(status) &&
        blocked('wrong-status', `MAAS refuses this while ${machine.hostname} is ${status}`, { remedy }),
    ];
  };
}
