import {
  createObject,
  MaasError,
  updateObject,
  type Form,
  type MaasClient,
  type WriteTarget,
} from '../../maas';
import type { Entry } from '../../model/entry';
import { UserError, type Problem } from '../../model/problem';
import type { Blueprint } from './blueprint';
import { loss, slot, type Loss } from './losses';
import { editsOf, isMissing, readRestoreContext, type RestoreContext } from './context';

/** Whether MAAS turned one write down, which says nothing of the next. After any other failure nothing is sure. */
function isRefusal(error: unknown): error is UserError {
  if (error instanceof MaasError) return [400, 403, 404, 409].includes(error.status ?? 0);
  return error instanceof UserError;
}

/** Makes the writes of one run, and keeps what MAAS refused. */
export class Writer {
  /** Refusals that a second run can get past, once their cause is put right. By `slot`. */
  readonly failures = new Map<string, Problem>();
  /** Refusals that the restore goes on without. */
  readonly losses: Loss[] = [];

  constructor(
    private readonly blueprint: Blueprint,
    readonly client: MaasClient,
    public context: RestoreContext,
  ) {}

  get target(): WriteTarget {
    return { client: this.client, live: this.context.live, secrets: this.context.secrets };
  }

  async reread(): Promise<void> {
    this.context = await readRestoreContext(this.blueprint, this.client);
  }

  /** Runs writes without which the restore is not complete, unless some for this object have failed already. */
  async need(entry: Entry, write: () => Promise<unknown>): Promise<void> {
    const error = this.failures.has(slot(entry)) ? undefined : await this.refusalOf(write);
    if (error) this.failures.set(slot(entry), { kind: entry.kind, key: entry.key, ...error.problems[0] });
  }

  /** Runs writes that the restore can do without. */
  async attempt(entry: Entry, attribute: string | null, write: () => Promise<unknown>): Promise<void> {
    const error = await this.refusalOf(write);
    if (error) this.losses.push(loss(entry, attribute, error.problems[0].message));
  }

  async create(entry: Entry, extra?: Form): Promise<void> {
    const reply = (await createObject(this.target, entry, extra)) as
      { id?: number; system_id?: string } | undefined;
    const isNode = entry.kind === 'machine' || entry.kind === 'device';
    this.context.live.set({ ...entry, id: String((isNode ? reply?.system_id : reply?.id) ?? entry.key) });
  }

  async update(entry: Entry, attributes: readonly string[]): Promise<void> {
    const found: Entry | undefined = this.context.live.get(entry.kind, entry.key);
    if (!found || attributes.length === 0) return;
    await updateObject(this.target, entry, attributes);
    const written = Object.entries(entry.attrs).filter(([name]) => attributes.includes(name));
    this.context.live.set({ ...found, attrs: { ...found.attrs, ...Object.fromEntries(written) } } as Entry);
  }

  /** Creates the object, or puts right what differs. */
  converge(entry: Entry): Promise<void> {
    return isMissing(this.context, entry)
      ? this.create(entry)
      : this.update(entry, editsOf(this.context, entry));
  }

  private async refusalOf(write: () => Promise<unknown>): Promise<UserError | undefined> {
    try {
      await write();
      return undefined;
    } catch (error) {
      if (isRefusal(error)) return error;
      throw error;
    }
  }
}
