import {
  createObject,
  idIn,
  MaasError,
  updateObject,
  type Form,
  type MaasClient,
  type WriteTarget,
} from '../../maas';
import type { Entry } from '../../model/entry';
import { refOf, refText, type ObjectRef } from '../../model/object-ref';
import { UserError, type Problem } from '../../model/problem';
import type { Session } from '../session';
import { editsOf, isMissing, type RestoreContext } from './context';
import { loss, type Loss } from './losses';
import type { Begin, PutObject } from './operations';

/** Whether MAAS turned one write down, which says nothing of the next. After any other failure nothing is sure. */
function isRefusal(error: unknown): error is UserError {
  if (error instanceof MaasError) return [400, 403, 404, 409].includes(error.status ?? 0);
  return error instanceof UserError;
}

/** Whether MAAS answered, if only with a 500. */
const isAnswer = (error: unknown): error is UserError =>
  isRefusal(error) || (error instanceof MaasError && (error.status ?? 0) >= 500);

async function failureOf(
  write: () => Promise<unknown>,
  isExpected: (error: unknown) => error is UserError,
): Promise<Problem | undefined> {
  try {
    await write();
    return undefined;
  } catch (error) {
    if (isExpected(error)) return error.problems[0];
    throw error;
  }
}

/** Makes the writes of one run, and keeps what MAAS refused. */
export class Writer {
  context: RestoreContext;
  /** Refusals that stop the restore until their cause is put right. By `refText`. */
  readonly failures = new Map<string, Problem>();
  /** Optional objects that MAAS refused, which a later run tries again. By `refText`. */
  readonly left = new Map<string, { readonly step: PutObject; readonly reason: string }>();
  /** Refusals that concern a host, which the restore goes on without. */
  readonly losses: Loss[] = [];
  /** The objects that were made since MAAS was last read. */
  readonly unsettled: PutObject[] = [];

  constructor(
    private readonly session: Session,
    private readonly begin: Begin,
  ) {
    this.context = begin.context;
  }

  get client(): MaasClient {
    return this.session.client;
  }

  private get target(): WriteTarget {
    return { client: this.client, live: this.context.live, secrets: this.context.secrets };
  }

  async reread(): Promise<void> {
    this.session.dropSnapshot();
    this.context = this.begin.contextOf(await this.session.snapshot());
  }

  /** Runs writes without which the restore is not complete, unless some for this object have failed already. */
  async need(ref: ObjectRef, write: () => Promise<unknown>): Promise<void> {
    const problem = this.failures.has(refText(ref)) ? undefined : await failureOf(write, isRefusal);
    if (problem) this.failures.set(refText(ref), { ...refOf(ref), ...problem });
  }

  /** Runs writes that a host can do without. It gives whether MAAS took them. */
  async attempt(ref: ObjectRef, attribute: string | null, write: () => Promise<unknown>): Promise<boolean> {
    const problem = await failureOf(write, isRefusal);
    if (problem) this.losses.push(loss(ref, attribute, problem.message));
    return !problem;
  }

  /** Runs writes for which there is another way. It gives whether MAAS took them. */
  async isAccepted(write: () => Promise<unknown>): Promise<boolean> {
    return !(await failureOf(write, isRefusal));
  }

  async tryOptional(step: PutObject, write: () => Promise<unknown>): Promise<void> {
    const problem = await failureOf(write, isAnswer);
    if (problem) this.leave(step, problem.message);
    else this.left.delete(refText(step));
  }

  leave(step: PutObject, reason: string): void {
    this.left.set(refText(step), { step, reason });
  }

  async create(entry: Entry, extra?: Form): Promise<void> {
    const reply = await createObject(this.target, entry, extra);
    this.context.live.set({ ...entry, id: idIn(entry.kind, reply, entry) ?? entry.key });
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
}
