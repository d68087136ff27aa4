import { createObject, deleteObject, estateFrom, idIn, updateObject, type WriteTarget } from '../../maas';
import { align } from '../../model/align';
import { compareEntries } from '../../model/diff';
import { attrsOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { refText } from '../../model/object-ref';
import type { Run } from '../execute';
import { isReset, type PutBackDebt } from '../journal';
import type { PutBackOperation, WriteOperation } from '../operations';

/** Call it before each write to MAAS: even a write that fails may have been made. */
export function beforeWritingMaas(run: Run): void {
  run.written.maas = true;
  run.session.dropSnapshot();
}

/** MAAS as it is now, under the code's keys. */
export async function readTarget({ session, options }: Run): Promise<WriteTarget> {
  const { project, client } = session;
  const { estate } = estateFrom(await session.snapshot());
  const live = align((await project.load()).expected, estate, { idOf: options.judgedIdOf });
  return { client, live, secrets: project.secrets() };
}

/** The entry with the tags that MAAS has now, changed only in the memberships that the operation names. */
function withMemberships({ entry, attributes }: WriteOperation, live: Estate): Entry {
  const { members } = attributes.find((edit) => edit.members) ?? {};
  if (!members) return entry;
  const held = (attrsOf(live.get(entry.kind, entry.key) ?? entry).tags ?? []) as string[];
  const tags = [...new Set([...held.filter((tag) => !members.remove.includes(tag)), ...members.add])];
  return withAttrs(entry, { ...entry.attrs, tags });
}

function attributesToWrite({ entry, attributes, followsOpenTofu }: WriteOperation, live: Estate): string[] {
  const names = attributes.map(({ attribute }) => attribute);
  if (!followsOpenTofu) return names;
  const found: Entry | undefined = live.get(entry.kind, entry.key);
  const differing = found ? compareEntries(entry, found, live, {}) : [];
  return names.filter((name) => differing.some(({ attribute }) => attribute === name));
}

export async function write(run: Run, operation: WriteOperation): Promise<void> {
  const { action, entry } = operation;
  const target = (run.target ??= await readTarget(run));
  const names = attributesToWrite(operation, target.live);
  if (action === 'update' && names.length === 0) return;
  run.session.options.onProgress?.(`Changing ${entry.kind} ${entry.key}`);
  beforeWritingMaas(run);
  if (action === 'delete') await deleteObject(target, entry);
  else if (action === 'create') {
    const reply = await createObject(target, entry);
    target.live.set({ ...entry, id: idIn(entry.kind, reply, entry) });
  } else await updateObject(target, withMemberships(operation, target.live), names);
}

/** Writes a debt's values, whatever MAAS holds now, and strikes it out. */
export async function payPutBack(
  run: Run,
  target: WriteTarget,
  debt: PutBackDebt,
  names: readonly string[],
): Promise<void> {
  const found: Entry | undefined = target.live.get(debt.kind, debt.key);
  if (found && names.length > 0) {
    beforeWritingMaas(run);
    await updateObject(target, withAttrs(found, { ...found.attrs, ...debt.values }), names);
  }
  run.journal.settle((other) => other.type === 'putBack' && refText(other) === refText(debt));
}

/** The attributes of a debt that still have the value which a write reset them to. */
export function stillReset(debt: PutBackDebt, live: Estate): string[] {
  const found: Entry | undefined = live.get(debt.kind, debt.key);
  return Object.keys(debt.values).filter((name) => found && isReset(debt, name, valueOf(found, name)));
}

export async function putBack(run: Run, { debts }: PutBackOperation): Promise<void> {
  const unpaid = debts.filter((debt) => run.journal.find('putBack', debt));
  if (unpaid.length === 0) return;
  const target = await readTarget(run);
  for (const debt of unpaid) await payPutBack(run, target, debt, stillReset(debt, target.live));
}
