import { randomBytes } from 'node:crypto';
import { withAttrs, type Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { isNumberedFabric } from '../../model/overlay';
import { UserError } from '../../model/problem';
import { holdAddresses, linkDevices } from './addresses';
import {
  commission,
  complete,
  lock,
  register,
  registered,
  tagRegistered,
  unregistered,
  type HasImage,
} from './hosts';
import { missingIn } from './losses';
import { RESTORE_TAG } from '../../engine/restore-marks';
import { isMissing, isWritable, servable } from './context';
import { wire } from './wiring';
import type { Writer } from './writer';

export interface RefillOptions {
  readonly hasImage: HasImage;
  /** Commissions the machines that were idle. */
  readonly commission?: boolean;
  readonly onProgress?: (message: string) => void;
}

/** What machines refer to. Settings come late, as MAAS checks some of them against its images. */
// prettier-ignore
const BEFORE_MACHINES: readonly KindName[] = [
  'zone', 'pool', 'tag', 'sshKeys', 'space', 'vlan', 'subnet', 'ipRange', 'staticRoute', 'domain', 'repository',
  'script', 'bootSource', 'bootSelection', 'setting', 'device',
];

/** An address record takes its addresses for itself, unless a NIC has them first. */
const AFTER_MACHINES: readonly KindName[] = ['reservedIp', 'dnsRecord', 'dhcpSnippet'];

function toWrite<K extends KindName>({ context }: Writer, kind: K): Entry<K>[] {
  return context.wanted.all(kind).filter((entry) => isWritable(context, entry));
}

async function restoreOne(writer: Writer, entry: Entry): Promise<void> {
  const { client, context } = writer;
  if (entry.kind === 'sshKeys') {
    const held = new Set(context.live.all('sshKeys').flatMap(({ attrs }) => attrs.keys ?? []));
    const keys = entry.attrs.keys?.filter((key) => !held.has(key)) ?? [];
    return keys.length > 0 ? writer.create(withAttrs(entry, { keys })) : undefined;
  }
  if (isNumberedFabric(entry) && isMissing(context, entry)) return writer.create(withAttrs(entry, {}));
  const wasDefault = entry.kind === 'domain' && context.live.get('domain', entry.key)?.attrs.isDefault;
  await writer.converge(entry);
  if (entry.kind === 'domain' && entry.attrs.isDefault && !wasDefault) {
    await client.send('POST', `domains/${context.live.get('domain', entry.key)?.id}/?op=set_default`);
  }
}

async function restoreAll(writer: Writer, kinds: readonly KindName[]): Promise<void> {
  for (const kind of kinds) {
    for (const entry of toWrite(writer, kind)) await writer.need(entry, () => restoreOne(writer, entry));
  }
}

/** A user without a known password gets one that nobody knows. */
async function restoreUsers(writer: Writer): Promise<void> {
  for (const user of toWrite(writer, 'user').filter((entry) => isMissing(writer.context, entry))) {
    const { password, email = '', ...attrs } = user.attrs;
    const isKnown = password !== undefined && missingIn(password, writer.context.secrets).length === 0;
    const extra = { email, ...(!isKnown && { password: randomBytes(24).toString('base64url') }) };
    // The new administrator may have taken its email address, and MAAS can change neither.
    await writer.attempt(user, null, () => writer.create(isKnown ? user : withAttrs(user, attrs), extra));
  }
}

/** A relay needs the VLAN that it leads to to be served. */
async function restoreDhcp(writer: Writer): Promise<void> {
  const isRelay = ({ attrs }: Entry<'dhcp'>): number => Number(attrs.relay !== undefined);
  for (const dhcp of toWrite(writer, 'dhcp').sort((a, b) => isRelay(a) - isRelay(b))) {
    await writer.need(dhcp, () => writer.converge(servable(writer.context, dhcp)));
  }
}

function stopIfFailed({ failures }: Writer, remaining: string): void {
  if (failures.size === 0) return;
  const remedy = 'run maastf restore again once that is put right; it goes on from here';
  throw new UserError([...failures.values(), { message: `the restore stopped before ${remaining}`, remedy }]);
}

/**
 * Makes the writes that MAAS still lacks. Each step looks at what MAAS holds, so a run that was stopped after
 * any write is finished by the next. It leaves `writer.context` as MAAS is afterwards.
 */
export async function refill(writer: Writer, options: RefillOptions): Promise<void> {
  const { client } = writer;
  const { hasImage, onProgress } = options;
  const each = async <T extends [Entry, ...unknown[]]>(
    step: string,
    items: readonly T[],
    write: (item: T) => Promise<void>,
  ): Promise<void> => {
    for (const [index, item] of items.entries()) {
      onProgress?.(`${step}: ${index + 1} of ${items.length}`);
      await writer.need(item[0], () => write(item));
    }
  };

  onProgress?.('Restoring networks and settings');
  if (!writer.context.isUnderWay) {
    const comment = 'The machines of a maastf restore that has not finished. Run it again to finish.';
    await client.send('POST', 'tags/', { name: RESTORE_TAG, comment });
  }
  await restoreAll(writer, ['fabric']);
  await writer.reread();
  await restoreAll(writer, BEFORE_MACHINES);
  await restoreUsers(writer);
  // The reread also shows where MAAS's defaults are not ours.
  await writer.reread();
  await restoreAll(writer, BEFORE_MACHINES);
  // A running host can be wired only once, so all that it needs must be there.
  stopIfFailed(writer, 'the machines');

  const missing = unregistered(writer.context).map((machine): [Entry<'machine'>] => [machine]);
  await each('Registering machines', missing, ([machine]) => register(writer, machine));
  await writer.reread();
  await tagRegistered(writer);
  await linkDevices(writer);
  // One at a time, so that at most one host is ever marked broken.
  for (const [index, [machine, raw]] of registered(writer.context).entries()) {
    onProgress?.(`Restoring interfaces: ${index + 1} of ${writer.context.ours.size}`);
    await wire(writer, machine, raw);
  }

  await writer.reread();
  const hosts = registered(writer.context);
  await each('Restoring power and tags', hosts, (host) => complete(writer, host, hasImage));
  // What follows would take the addresses of a host that is still missing, and DHCP would enlist it.
  stopIfFailed(writer, 'turning DHCP on');
  await restoreAll(writer, AFTER_MACHINES);
  await holdAddresses(writer);
  stopIfFailed(writer, 'turning DHCP on');

  await each('Locking machines', hosts, (host) => lock(writer, host));
  onProgress?.('Turning DHCP on');
  await restoreDhcp(writer);
  stopIfFailed(writer, 'writing the new ids');
  if (options.commission) await each('Commissioning', hosts, (host) => commission(writer, host));
  stopIfFailed(writer, 'writing the new ids');
  await writer.reread();
}

/** The last write of a restore. Its machines are then like any other. */
export async function endRestore({ client }: Writer): Promise<void> {
  await client.send('DELETE', `tags/${RESTORE_TAG}/`);
}
