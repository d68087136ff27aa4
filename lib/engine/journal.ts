import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeText } from '../inventory/files';
import type { Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { KIND_NAMES } from '../model/kind';
import { KINDS } from '../model/kinds';
import { fileNameFor, type RecordPlace } from '../model/maas-name';
import { refText, type ObjectRef } from '../model/object-ref';
import { UserError } from '../model/problem';
import { PRIVATE_FOLDER, privateFolder, type Values } from '../tofu';
import type { LifecycleDebt } from './lifecycle-operations';

const JOURNAL_FILE = 'journal.json';
const JOURNAL_FORMAT = 1;

interface DebtOf<T extends string> extends ObjectRef {
  readonly type: T;
  readonly stack: string;
}

/** MAAS may have made the object although neither state nor the files know it. */
export interface CreateDebt extends DebtOf<'create'> {
  /** The id of the object that it was to replace. */
  readonly replaces?: string;
  /** For a deployment by constraints: the system ids of the hosts that were Ready. */
  readonly candidates?: readonly string[];
}

/** The object may be gone from MAAS and still be in the recorded file, or be hardware that MAAS has kept. */
export type DeleteDebt = DebtOf<'delete'>;

/** MAAS may hold these values of the code, and the baseline does not know yet. */
export interface BaselineDebt extends DebtOf<'baseline'> {
  /** The object as the code had it when the write was planned. */
  readonly entry: Entry;
  /** Absent for a new object. */
  readonly attributes?: readonly string[];
}

/** OpenTofu's update may have failed. State then has the planned values all the same. */
export interface UpdateDebt extends DebtOf<'update'> {
  /** For each attribute that was to change: what state held before, if the provider never refreshes it. */
  readonly before: Readonly<Record<string, Values>>;
}

/** The host was made, deployed, released or given other power settings, which state and the files must learn. */
export interface HostDebt extends DebtOf<'host'> {
  /** Only its power settings changed. */
  readonly powerOnly?: true;
}

/** A write resets these attributes as a side effect, and they must get these values again. */
export interface PutBackDebt extends DebtOf<'putBack'> {
  readonly values: Values;
}

/** Whether MAAS's value is the one that the write left. Where that is not a fixed one, any but the debt's is. */
export function isReset({ kind, values }: PutBackDebt, attribute: string, value: unknown): boolean {
  if (!(attribute in values)) return false;
  const { providerResetsTo } = KINDS[kind].fields[attribute] ?? {};
  return providerResetsTo === undefined ? value !== values[attribute] : value === providerResetsTo;
}

/** State may hold a value that somebody set in MAAS. It must hold these again, to show which side changed. */
export interface StateValuesDebt extends DebtOf<'stateValues'> {
  readonly address: string;
  readonly values: Values;
}

/** `--rebuild` was accepted for the object, so the same flag stays valid once MAAS has it again. */
export type RebuildDebt = DebtOf<'rebuild'>;

/** What a step leaves to do if the run ends there. It names secrets and holds none. */
export type Debt =
  | UpdateDebt
  | CreateDebt
  | DeleteDebt
  | BaselineDebt
  | HostDebt
  | PutBackDebt
  | StateValuesDebt
  | RebuildDebt
  | LifecycleDebt;

const journalFile = z.object({
  version: z.literal(JOURNAL_FORMAT),
  debts: z.array(
    z.looseObject({ type: z.string(), stack: z.string(), kind: z.enum(KIND_NAMES), key: z.string() }),
  ),
});

/** The debts of runs that did not finish, in `.maastf/journal.json`. Each MAAS has its own. */
export class Journal {
  private debts: readonly Debt[] = [];
  private index = new Map<string, Debt[]>();

  /** Without a folder, it is empty and is never written. */
  constructor(private readonly place?: RecordPlace) {
    const name = fileNameFor(place?.maasName, JOURNAL_FILE);
    const file = place && join(place.dir, PRIVATE_FOLDER, name);
    if (!file || !existsSync(file)) return;
    try {
      this.set(journalFile.parse(JSON.parse(readFileSync(file, 'utf8'))).debts as unknown as Debt[]);
    } catch {
      throw new UserError({
        file: `${PRIVATE_FOLDER}/${name}`,
        message: 'this is not a journal that this release of maastf wrote',
        remedy:
          'finish the interrupted apply with the release that began it, or delete the file and check maastf drift',
      });
    }
  }

  get isEmpty(): boolean {
    return this.debts.length === 0;
  }

  all<T extends Debt['type']>(type: T): Extract<Debt, { type: T }>[] {
    return this.debts.filter((debt): debt is Extract<Debt, { type: T }> => debt.type === type);
  }

  /** The oldest debt of this type for an object. */
  find<T extends Debt['type']>(type: T, ref: ObjectRef): Extract<Debt, { type: T }> | undefined {
    return this.index
      .get(refText(ref))
      ?.find((debt): debt is Extract<Debt, { type: T }> => debt.type === type);
  }

  /** The oldest debt of an update that was to set this attribute, and may have failed. */
  findUpdate(ref: ObjectRef, attribute: string): UpdateDebt | undefined {
    return this.index
      .get(refText(ref))
      ?.find((debt): debt is UpdateDebt => debt.type === 'update' && attribute in debt.before);
  }

  /** Writes debts down. Call it before the step that incurs them. */
  add(debts: readonly Debt[]): void {
    const isKnown = (debt: Debt): boolean =>
      this.index.get(refText(debt))?.some((known) => JSON.stringify(known) === JSON.stringify(debt)) === true;
    const added = debts.filter((debt) => !isKnown(debt));
    if (added.length > 0) this.save([...this.debts, ...added]);
  }

  /** Strikes out the debts that have been paid. */
  settle(isPaid: (debt: Debt) => boolean): void {
    const left = this.debts.filter((debt) => !isPaid(debt));
    if (left.length < this.debts.length) this.save(left);
  }

  private set(debts: readonly Debt[]): void {
    this.debts = debts;
    this.index = groupBy(debts, refText);
  }

  private save(debts: readonly Debt[]): void {
    this.set(debts);
    if (!this.place) return;
    const file = join(privateFolder(this.place.dir), fileNameFor(this.place.maasName, JOURNAL_FILE));
    if (debts.length === 0) rmSync(file, { force: true });
    else writeText(file, JSON.stringify({ version: JOURNAL_FORMAT, debts }), 0o600);
  }
}
