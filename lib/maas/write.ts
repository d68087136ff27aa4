import { attrsOf, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { isApiWritable, KINDS } from '../model/kinds';
import { UserError } from '../model/problem';
import type { Adapter, Live } from './adapter';
import { ADAPTERS } from './adapters';
import type { Form } from './client';
import { MaasError, unless } from './errors';
import type { MaasSnapshot } from './replies';
import { WriteContext, type WriteTarget } from './write-context';

const adapterOf = (kind: KindName): Adapter => ADAPTERS[kind] as Adapter;

function refusal({ kind, key }: Entry, action: string): UserError {
  return new UserError({
    kind,
    key,
    message: `maastf cannot ${action}`,
    remedy: 'do that in MAAS, then run maastf pull',
  });
}

export const canCreate = (kind: KindName): boolean => ADAPTERS[kind].create !== null;
export const canDelete = (kind: KindName): boolean => ADAPTERS[kind].delete !== null;
export const canUpdate = isApiWritable;

/** Whether the provider's update of this live object would fail or do harm, so that edits must go through the API. */
export function providerCannotUpdate(snapshot: MaasSnapshot, live: Entry, wanted: Entry): boolean {
  return adapterOf(live.kind).providerCannotUpdate?.(snapshot, live, wanted) ?? false;
}

/**
 * Creates an object of a kind that passes `canCreate`; `extra` is added to its form. What it refers to must be
 * in `target.live`. A machine is only registered, with manual power, so that nothing can boot it.
 * It gives MAAS's reply.
 */
export async function createObject(target: WriteTarget, entry: Entry, extra: Form = {}): Promise<unknown> {
  const { create } = adapterOf(entry.kind);
  if (!create) throw refusal(entry, 'create it');
  return create(new WriteContext(target, adapterOf), entry, extra);
}

/** The id of the object that `createObject` made, from its reply. A setting has none. */
export function idIn(kind: KindName, reply: unknown, entry: Entry): string | undefined {
  const adapter = adapterOf(kind);
  return adapter.idIn ? adapter.idIn(reply, entry) : (reply as { id?: number } | undefined)?.id?.toString();
}

/** Deletes an object, given as MAAS has it. One that is gone already counts as deleted. */
export async function deleteObject(target: WriteTarget, live: Entry): Promise<void> {
  const adapter = adapterOf(live.kind);
  if (!adapter.delete) throw refusal(live, 'delete it');
  await unless([404], adapter.delete(new WriteContext(target, adapterOf), live as Live<KindName>));
}

/**
 * Gives attributes of an object in MAAS the values that `entry` has, and leaves the others alone. Each must
 * pass `canUpdate`. Power settings go whole as `power`, or one by one, as in `power.address`.
 * An attribute that `replaces` makes a new object, with a new id.
 */
export async function updateObject(
  target: WriteTarget,
  entry: Entry,
  attributes: readonly string[],
): Promise<void> {
  if (attributes.length === 0) return;
  const { update } = adapterOf(entry.kind);
  const api = new WriteContext(target, adapterOf);
  const fixed = attributes.filter((name) => !update || !canUpdate(entry.kind, name));
  if (!update || fixed.length > 0) throw refusal(entry, `change its ${fixed.join(', ')}`);
  const stuck = attributes.find(
    (name) => KINDS[entry.kind].fields[name]?.cannotBeCleared && api.value(entry, name) === '',
  );
  if (stuck !== undefined && attrsOf(target.live.get(entry.kind, entry.key) ?? entry)[stuck]) {
    const { kind, key } = entry;
    throw new UserError({
      kind,
      key,
      message: `MAAS cannot clear its ${stuck}`,
      remedy: KINDS[kind].fields[stuck].cannotBeCleared ?? '',
    });
  }
  if (!attributes.some((name) => KINDS[entry.kind].fields[name]?.replaces))
    return void (await update(api, entry, attributes));

  const before: Entry = api.live(entry.kind, entry.key);
  await deleteObject(target, before);
  try {
    await createObject(target, api.edited(entry, attributes));
  } catch (error) {
    // MAAS refused the new values, so the object is put back as it was.
    if (error instanceof MaasError && error.status === 400) await createObject(target, before);
    throw error;
  }
}
