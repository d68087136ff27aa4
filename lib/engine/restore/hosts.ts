import type { MaasClient, RawMachine } from '../../maas';
import { valueOf, type Entry } from '../../model/entry';
import { DEPLOYED } from '../../model/management';
import { refText } from '../../model/object-ref';
import { fieldName } from '../compare';
import { RESTORE_NOTE, RESTORE_TAG } from '../restore-marks';
import { editsOf, isMissing, isWritable, type HasImage, type RestoreContext } from './context';
import { restoreDisks } from './disks';
import { loss, macsOf } from './losses';
import type { Register } from './operations';
import type { Writer } from './writer';

/** A machine that this restore registered, with MAAS's reply at the last read. */
export type Host = readonly [Entry<'machine'>, RawMachine];

export const cpuOf = (architecture: string): string => architecture.split('/')[0];

export async function readImages(client: MaasClient): Promise<HasImage> {
  const listed = await client.get<{ name: string; architecture: string }[]>('boot-resources/');
  const systems = listed.filter(({ name }) => !/^(grub|pxelinux)/.test(name));
  return (architecture, os) =>
    systems.some(
      (image) =>
        cpuOf(image.architecture) === cpuOf(architecture) &&
        (os === undefined || os === image.name || os === `custom/${image.name}`),
    );
}

export const architectureOf = (machine: Entry<'machine'>): string =>
  String(valueOf(machine, 'architecture') ?? 'amd64/generic');

export function unregistered(context: RestoreContext): Entry<'machine'>[] {
  return context.wanted
    .all('machine')
    .filter((machine) => isWritable(context, machine) && isMissing(context, machine));
}

export function hostOf({ wanted, live, ours }: RestoreContext, key: string): Host | undefined {
  const [machine, raw] = [wanted.get('machine', key), ours.get(live.get('machine', key)?.id)];
  return machine && raw && [machine, raw];
}

export function registered(context: RestoreContext): Host[] {
  return context.wanted
    .all('machine')
    .map(({ key }) => hostOf(context, key))
    .filter((host) => host !== undefined);
}

/** Makes the machine's record, with manual power, and its disks. MAAS leaves the host alone. */
export async function register(writer: Writer, { key, running, earlier }: Register): Promise<void> {
  const { wanted, live } = writer.context;
  const [machine, old] = [wanted.get('machine', key), live.get('machine', key)];
  if (!machine) return;
  await writer.need(machine, async () => {
    if (old && earlier === 'replaced') {
      await writer.client.send('DELETE', `machines/${old.id}/`);
      for (const part of live.family(old)) live.delete(part.kind, part.key);
    }
    if (earlier !== 'kept') {
      await writer.create(machine, {
        mac_addresses: macsOf(wanted, machine),
        description: RESTORE_NOTE,
        deployed: running || undefined,
      });
    }
    await restoreDisks(writer, machine);
  });
}

/** Puts the restore's tag on its machines. It replaces the note in their description as their mark. */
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
  // The new images may lack that kernel.
  if (kernel === undefined || !(await writer.attempt(machine, 'kernel', () => put(kernel))))
    await writer.attempt(machine, 'os', put);
}

/** Records what the host runs, then its real power settings, its tags and the rest. */
export async function complete(writer: Writer, [machine, raw]: Host): Promise<void> {
  const { context } = writer;
  const { os } = machine.attrs;
  // The next run may have to wire it, which is safe only with manual power.
  if (writer.failures.has(refText(machine))) return;
  if (raw.status_name === DEPLOYED && os !== undefined && !raw.distro_series) {
    if (context.hasImage(architectureOf(machine), os)) await recordSystem(writer, machine, raw);
    else writer.losses.push(loss(machine, 'os', `this MAAS has no image of ${os}`));
  }
  const isOwned = raw.owner === context.snapshot.caller.username;
  // Each power parameter is sent whenever one differs, as MAAS checks them together.
  const edits = [...new Set(editsOf(context, machine).map(fieldName))].filter(
    (name) => name !== 'locked' && (isOwned || name !== 'annotations'),
  );
  if (await writer.isAccepted(() => writer.update(machine, edits))) return;
  for (const name of edits) await writer.attempt(machine, name, () => writer.update(machine, [name]));
}

export async function lock(writer: Writer, [machine, raw]: Host): Promise<void> {
  if (!raw.locked && raw.status_name === DEPLOYED)
    await writer.need(machine, () => writer.update(machine, ['locked']));
}

/** A machine that was Broken, or was being deployed or released, may hold a system that somebody wants. */
const IDLE = /^(New|Ready|Allocated|(Failed )?(commissioning|testing))$/i;

export function isIdle({ running }: RestoreContext, machine: Entry<'machine'>): boolean {
  return !running.has(machine.key) && IDLE.test(machine.attrs.status ?? 'New');
}

/** Boots the host. The NICs and the BMC's settings that were just restored are kept. */
export async function commission(writer: Writer, [machine, raw]: Host): Promise<void> {
  const { client, context } = writer;
  if (raw.status_name !== 'New') return;
  await writer.need(machine, () =>
    client.send('POST', `machines/${raw.system_id}/?op=commission`, {
      skip_bmc_config: true,
      skip_networking: context.wanted.children('interface', machine.key).length > 0,
    }),
  );
}
