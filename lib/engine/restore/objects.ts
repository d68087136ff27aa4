// Restores the objects that are no part of a machine.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { withAttrs, type Entry } from '../../model/entry';
import { refText } from '../../model/object-ref';
import { isNumberedFabric } from '../../model/overlay';
import { linkDevice } from './addresses';
import { editsOf, isMissing, servable } from './context';
import { missingIn } from './losses';
import type { PutObject } from './operations';
import type { Writer } from './writer';

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 15_000];

/** A user without a known password gets one that nobody knows. */
function createUser(writer: Writer, user: Entry<'user'>): Promise<void> {
  const { password, email = '', ...attrs } = user.attrs;
  const isKnown = password !== undefined && missingIn(password, writer.context.secrets).length === 0;
  const extra = { email, ...(!isKnown && { password: randomBytes(24).toString('base64url') }) };
  return writer.create(isKnown ? user : withAttrs(user, attrs), extra);
}

async function createSshKeys(writer: Writer, entry: Entry<'sshKeys'>): Promise<void> {
  const held = new Set(writer.context.live.all('sshKeys').flatMap(({ attrs }) => attrs.keys ?? []));
  const keys = entry.attrs.keys?.filter((key) => !held.has(key)) ?? [];
  if (keys.length > 0) await writer.create(withAttrs(entry, { keys }));
}

function create(writer: Writer, entry: Entry): Promise<void> {
  if (entry.kind === 'user') return createUser(writer, entry);
  if (entry.kind === 'sshKeys') return createSshKeys(writer, entry);
  // MAAS numbers such a fabric itself.
  return writer.create(isNumberedFabric(entry) ? withAttrs(entry, {}) : entry);
}

async function write(writer: Writer, { kind, key, attributes }: PutObject): Promise<void> {
  const { context } = writer;
  const wanted: Entry | undefined = context.wanted.get(kind, key);
  if (!wanted) return;
  const entry = wanted.kind === 'dhcp' ? servable(context, wanted) : wanted;
  if (isMissing(context, entry)) return create(writer, entry);
  const edits = editsOf(context, entry).filter((name) => attributes?.includes(name) ?? true);
  await writer.update(entry, edits);
  if (entry.kind === 'device') await linkDevice(writer, entry);
}

export async function putObject(writer: Writer, step: PutObject): Promise<void> {
  const entry: Entry | undefined = writer.context.wanted.get(step.kind, step.key);
  const parent = entry && writer.context.wanted.parentOf(entry);
  if (step.action === 'create') writer.unsettled.push(step);
  if (!step.optional) return writer.need(step, () => write(writer, step));
  // The parent may still be another one, such as the boot source that MAAS came with.
  if (parent && writer.left.has(refText(parent)))
    return writer.leave(step, `it needs ${parent.kind} ${parent.key}`);
  return writer.tryOptional(step, () => write(writer, step));
}

export async function settle(writer: Writer): Promise<void> {
  await writer.reread();
  for (const step of writer.unsettled.splice(0)) {
    if (!writer.left.has(refText(step)) && writer.context.live.get(step.kind, step.key))
      await putObject(writer, { ...step, action: 'update' });
  }
}

/** MAAS refuses a selection until it has read its boot source's index, which it does in the background. */
export async function retry(writer: Writer, seconds: number, signal?: AbortSignal): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = FIRST_PAUSE_MS; writer.left.size > 0; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const remaining = deadline - Date.now();
    if (remaining <= 0) return;
    await sleep(Math.min(pause, remaining), undefined, { signal });
    // A write that was answered with a 500 may have been made.
    await writer.reread();
    for (const { step } of [...writer.left.values()]) await putObject(writer, step);
    await settle(writer);
  }
}
