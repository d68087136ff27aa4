import type { RawMachine } from '../../maas';
import { valueOf, type Entry } from '../../model/entry';
import { DEPLOYED } from '../../model/management';
import { loss, macsOf } from './losses';
import { RESTORE_NOTE, RESTORE_TAG } from '../../engine/restore-marks';
import { editsOf, isMissing, isWritable, type RestoreContext } from './context';
import type { Writer } from './writer';

/** Whether MAAS can record a system, such as `ubuntu/noble`, for an architecture; without one, any system. */
export type HasImage = (architecture: string, os?: string) => boolean;

export const architectureOf = (machine: Entry<'machine'>): string =>
  String(valueOf(machine, 'architecture') ?? 'amd64/generic');

export function unregistered(context: RestoreContext): Entry<'machine'>[] {
  return context.wanted
    .all('machine')
    .filter((machine) => isWritable(context, machine) && isMissing(context, machine));
}

/** The machines that this restore registered, each with MAAS's reply at the last read. */
export function registered({ wanted, live, ours }: RestoreContext): [Entry<'machine'>, RawMachine][] {
  return wanted.all('machine').flatMap((machine) => {
    const raw = ours.get(live.get('machine', machine.key)?.id);
    return raw ? [[machine, raw]] : [];
  });
}

/** Makes the machine's record, with manual power. MAAS leaves the host alone. */
export function register(writer: Writer, machine: Entry<'machine'>): Promise<void> {
  const { wanted, running } = writer.context;
  return writer.create(machine, {
    mac_addresses: macsOf(wanted, machine),
    description: RESTORE_NOTE,
    deployed: running.has(machine.key) || undefined,
  });
}

/** From here on the tag marks the machines as ours, so that they can have their own description. */
export async function tagRegistered({ client, context }: Writer): Promise<void> {
  const add = [...context.ours.values()].filter(({ tag_names }) => !tag_names?.includes(RESTORE_TAG));
  // Django refuses a form of more than a thousand fields.
  for (let from = 0; from < add.length; from += 500) {
    const members = add.slice(from, from + 500).map(({ system_id }) => system_id);
    await client.send('POST', `tags/${RESTORE_TAG}/?op=update_nodes`, { add: members });
  }
}

async function recordSystem(writer: Writer, machine: Entry<'machine'>, raw: RawMachine): Promise<void> {
  const { os = '', kernel } = machine.attrs;
  const [osystem, ...series] = os.split('/');
  const put = (hwe_kernel?: string): Promise<unknown> =>
    writer.client.send('PUT', `machines/${raw.system_id}/`, {
      osystem,
      distro_series: series.join('/'),
      hwe_kernel,
    });
  const before = writer.losses.length;
  if (kernel !== undefined) await writer.attempt(machine, 'kernel', () => put(kernel));
  // The new images may lack that kernel.
  if (kernel === undefined || writer.losses.length > before) await writer.attempt(machine, 'os', put);
}

/** Records what the host runs, then its real power settings and its tags. */
export async function complete(
  writer: Writer,
  [machine, raw]: [Entry<'machine'>, RawMachine],
  hasImage: HasImage,
): Promise<void> {
  const { context } = writer;
  const { os } = machine.attrs;
  const isDeployed = raw.status_name === DEPLOYED;
  if (isDeployed && os !== undefined && !raw.distro_series) {
    if (hasImage(architectureOf(machine), os)) await recordSystem(writer, machine, raw);
    else writer.losses.push(loss(machine, 'os', `this MAAS has no image of ${os}`));
  }
  // Each parameter is sent whenever one differs, as MAAS checks them together.
  const edits = editsOf(context, machine).map((name) => name.replace(/^power\..*/, 'power'));
  await writer.update(
    machine,
    [...new Set(edits)].filter((name) => name !== 'locked'),
  );
}

export async function lock(writer: Writer, [machine, raw]: [Entry<'machine'>, RawMachine]): Promise<void> {
  if (machine.attrs.locked && !raw.locked && raw.status_name === DEPLOYED)
    await writer.update(machine, ['locked']);
}

/** A machine that was Broken, or was being deployed or released, may hold a system that somebody wants. */
const IDLE = /^(New|Ready|Allocated|(Failed )?(commissioning|testing))$/i;

export function isIdle({ running }: RestoreContext, machine: Entry<'machine'>): boolean {
  return !running.has(machine.key) && IDLE.test(machine.attrs.status ?? 'New');
}

/** Boots the host. The NICs and the BMC's settings that were just restored are kept. */
export async function commission(
  { client, context }: Writer,
  [machine, raw]: [Entry<'machine'>, RawMachine],
): Promise<void> {
  if (raw.status_name !== 'New' || !isIdle(context, machine)) return;
  await client.send('POST', `machines/${raw.system_id}/?op=commission`, {
    skip_bmc_config: true,
    skip_networking: context.wanted.children('interface', machine.key).length > 0,
  });
}
