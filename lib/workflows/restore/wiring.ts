import type { RawMachine } from '../../maas';
import { keyOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { DEPLOYED } from '../../model/management';
import { UserError } from '../../model/problem';
import { linksOf } from './blueprint';
import { RESTORE_NOTE } from '../../engine/restore-marks';
import { editsOf, isMissing, isWritable, type RestoreContext } from './context';
import type { Writer } from './writer';

export const BROKEN = 'Broken';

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

/**
 * Takes a Deployed machine to Broken, where its NICs can be edited. To MAAS that is a release: it switches
 * the host off if it can, and so does a network boot while the machine is Broken.
 */
async function open(writer: Writer, machine: Entry<'machine'>, path: string): Promise<void> {
  const { client, context } = writer;
  const now = await client.get<RawMachine>(path);
  const [served] = servedVlans(context, machine);
  const obstacle = [
    now.power_type !== 'manual' && 'MAAS knows its BMC, and would switch the host off',
    served !== undefined && `DHCP is on for VLAN ${served}, so a reboot would switch the host off`,
    now.status_name !== DEPLOYED && `it is ${now.status_name}`,
    now.owner !== context.snapshot.caller.username && 'MAAS allows that once, and only to its owner',
  ].find(Boolean);
  if (obstacle) {
    const message = `its NICs can be edited only while it is marked broken, but ${obstacle}`;
    throw new UserError({ message, remedy: 'have the host report them' });
  }
  await client.send('POST', `${path}?op=mark_broken`, { comment: RESTORE_NOTE });
}

/** Gives a machine that the restore registered its interfaces and addresses. */
export async function wire(writer: Writer, machine: Entry<'machine'>, raw: RawMachine): Promise<void> {
  const { client, context } = writer;
  const path = `machines/${raw.system_id}/`;
  const isRunning = context.running.has(machine.key) || raw.status_name === DEPLOYED;
  for (const nic of interfacesOf(context, machine)) await writer.need(machine, () => rename(writer, nic));
  const parts = unwired(context, machine);
  if (!isRunning) {
    for (const part of parts) await writer.need(part, () => writer.converge(part));
    return;
  }

  // It is Broken already if an earlier run was stopped half-way.
  let isOpen = raw.status_name === BROKEN;
  if (!isOpen && parts.length > 0) {
    await writer.attempt(machine, 'interfaces', async () => {
      await open(writer, machine, path);
      isOpen = true;
    });
  }
  if (!isOpen) return;
  // Whatever MAAS refuses here, the machine must not stay Broken, although it cannot be opened again.
  for (const part of parts) await writer.attempt(part, null, () => writer.converge(part));
  const fixed = await client.send<RawMachine>('POST', `${path}?op=mark_fixed`);
  if (fixed.status_name === DEPLOYED) return;
  throw new UserError({
    kind: machine.kind,
    key: machine.key,
    message: `MAAS left it ${fixed.status_name}, although its host runs`,
    remedy: 'delete its record in MAAS, which leaves the host alone, and run maastf restore again',
  });
}
