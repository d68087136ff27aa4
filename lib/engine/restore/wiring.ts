import { setTimeout as sleep } from 'node:timers/promises';
import { MaasError, type RawMachine } from '../../maas';
import { keyOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { DEPLOYED } from '../../model/management';
import { refText } from '../../model/object-ref';
import { UserError } from '../../model/problem';
import { linksOf } from './blueprint';
import { RESTORE_NOTE } from '../restore-marks';
import { editsOf, isMissing, isWritable, type RestoreContext } from './context';
import { hostOf, type Host } from './hosts';
import type { Writer } from './writer';

export const BROKEN = 'Broken';
const [ATTEMPTS, PAUSE_MS] = [3, 100];

/** A machine's interfaces, each after those that it is built on. */
function interfacesOf({ wanted }: RestoreContext, machine: Entry<'machine'>): Entry<'interface'>[] {
  const depth = ({ attrs: { parents = [] } }: Entry<'interface'>): number => {
    const under = parents.flatMap(
      (own) => wanted.get('interface', keyOf('interface', machine.key, own)) ?? [],
    );
    return 1 + Math.max(0, ...under.map(depth));
  };
  return wanted.children('interface', machine.key).sort((a, b) => depth(a) - depth(b));
}

/** The interfaces and links that need more than a new name, which is all that a Deployed machine accepts. */
export function unwired(context: RestoreContext, machine: Entry<'machine'>): Entry[] {
  return [...interfacesOf(context, machine), ...linksOf(context.wanted, machine)].filter(
    (part) =>
      isWritable(context, part) &&
      (isMissing(context, part) || editsOf(context, part).some((name) => name !== 'name')),
  );
}

/** The VLANs on which this MAAS may answer when the host boots from the network. */
export function servedVlans({ wanted, live }: RestoreContext, machine: Entry<'machine'>): string[] {
  const vlans = wanted.children('interface', machine.key).map(({ attrs }) => attrs.vlan);
  const served = live.all('dhcp').filter((dhcp) => valueOf(dhcp, 'enabled'));
  return served.map(({ key }) => key).filter((key) => vlans.includes(key) || vlans.includes(undefined));
}

async function rename(writer: Writer, nic: Entry<'interface'>): Promise<void> {
  const { live } = writer.context;
  if (!editsOf(writer.context, nic).includes('name')) return;
  // MAAS named the NICs eth0, eth1 and so on, perhaps in another order than the host does.
  const holder = live
    .children('interface', nic.parent ?? '')
    .find(({ attrs }) => attrs.name === nic.attrs.name);
  if (holder) await writer.update(withAttrs(holder, { name: `rename${holder.id}` }), ['name']);
  await writer.update(nic, ['name']);
}

/** Why a Deployed machine cannot be marked broken without harm, if it cannot. */
function obstacleTo(context: RestoreContext, [machine, raw]: Host): string | undefined {
  const [served] = servedVlans(context, machine);
  if (raw.power_type !== 'manual') return 'MAAS knows its BMC, and would switch the host off';
  if (served !== undefined) return `DHCP is on for VLAN ${served}, so a reboot would switch the host off`;
  return raw.status_name === DEPLOYED ? undefined : `it is ${raw.status_name}`;
}

/**
 * Whether an earlier run had to mark the host fixed before it was wired. Only an owner may mark it broken again, and
 * it has none, so its record is deleted and made again. That leaves the host alone.
 */
export function needsNewRecord(context: RestoreContext, machine: Entry<'machine'>): boolean {
  const host = hostOf(context, machine.key);
  if (!host || context.keepOwner || host[1].owner || host[1].description !== RESTORE_NOTE) return false;
  return obstacleTo(context, host) === undefined && unwired(context, machine).length > 0;
}

/**
 * Takes a Deployed machine to Broken, where its NICs can be edited. To MAAS that is a release: it switches
 * the host off if it can, and so does a network boot while the machine is Broken.
 */
async function markBroken({ client, context }: Writer, host: Host): Promise<void> {
  const [, raw] = host;
  const isOwned = raw.owner === context.snapshot.caller.username;
  const obstacle =
    obstacleTo(context, host) ?? (isOwned ? undefined : 'MAAS allows that once, and only to its owner');
  if (obstacle) {
    const message = `its NICs can be edited only while it is marked broken, but ${obstacle}`;
    throw new UserError({ message, remedy: 'have the host report them' });
  }
  await client.send('POST', `machines/${raw.system_id}/?op=mark_broken`, { comment: RESTORE_NOTE });
}

/** Runs `work` until MAAS neither fails nor breaks the connection, a few times at most. */
async function persistently(work: (isFirst: boolean) => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(attempt === 1);
    } catch (error) {
      if (!(error instanceof MaasError) || attempt === ATTEMPTS) throw error;
      await sleep(PAUSE_MS * attempt);
    }
  }
}

const readMachine = ({ client }: Writer, { system_id }: RawMachine): Promise<RawMachine> =>
  client.get(`machines/${system_id}/`);

async function editWhileBroken(writer: Writer, [machine, raw]: Host): Promise<void> {
  const now = await readMachine(writer, raw);
  // It is Broken already if an earlier attempt ended half-way.
  const isBroken =
    now.status_name === BROKEN ||
    (await writer.attempt(machine, 'interfaces', () => markBroken(writer, [machine, now])));
  for (const part of isBroken ? unwired(writer.context, machine) : [])
    await writer.attempt(part, null, () => writer.converge(part));
}

async function markFixed(writer: Writer, [machine, raw]: Host): Promise<void> {
  const subject = { kind: machine.kind, key: machine.key };
  let status = BROKEN;
  try {
    await persistently(async () => {
      status = (await readMachine(writer, raw)).status_name;
      if (status !== BROKEN) return;
      const path = `machines/${raw.system_id}/?op=mark_fixed`;
      status = (await writer.client.send<RawMachine>('POST', path)).status_name;
    });
  } catch (error) {
    if (!(error instanceof MaasError)) throw error;
    throw new UserError({
      ...subject,
      message: `it may still be marked broken, because ${error.problems[0].message}`,
      remedy: 'run maastf restore again, and until it has finished leave DHCP and power settings alone',
    });
  }
  if (status === DEPLOYED) return;
  throw new UserError({
    ...subject,
    message: `MAAS left it ${status}, although its host runs`,
    remedy: 'delete its record in MAAS, which leaves the host alone, and run maastf restore again',
  });
}

/** Gives a machine that the restore registered its interfaces and addresses. */
export async function wire(writer: Writer, host: Host): Promise<void> {
  const [machine, raw] = host;
  const { context } = writer;
  for (const nic of interfacesOf(context, machine)) await writer.need(machine, () => rename(writer, nic));
  const parts = unwired(context, machine);
  if (!context.running.has(machine.key) && raw.status_name !== DEPLOYED) {
    for (const part of parts) await writer.need(part, () => writer.converge(part));
    return;
  }
  // After a failure, such as a disk that MAAS 3.4 refused, the one chance to mark it broken is kept for the next run.
  const mayBreak = parts.length > 0 && !context.keepOwner && !writer.failures.has(refText(machine));
  if (!mayBreak && raw.status_name !== BROKEN) return;
  try {
    await persistently(async (isFirst) => {
      // The write that failed may have been made.
      if (!isFirst) await writer.reread();
      await editWhileBroken(writer, host);
    });
  } finally {
    await markFixed(writer, host);
  }
}
