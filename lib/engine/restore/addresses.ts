import { parseIp } from '../../model/address';
import { subnetIndex } from '../../model/checks/network';
import type { Entry } from '../../model/entry';
import { ADDRESS_RECORD } from '../../model/kinds/dns';
import { linksOf } from './blueprint';
import { refText } from '../../model/object-ref';
import type { RestoreContext } from './context';
import type { Writer } from './writer';

/** The addresses of a device that MAAS lacks, and that are recorded without their NIC. */
export function unlinkedAddresses({ live }: RestoreContext, { key, attrs }: Entry<'device'>): string[] {
  const placed = [
    ...(live.get('device', key)?.attrs.ips ?? []),
    ...(attrs.nics ?? []).flatMap(({ ips = [] }) => ips),
  ];
  return attrs.ips?.filter((address) => !placed.includes(address)) ?? [];
}

/** Gives those addresses to the device's first NIC. */
export async function linkDevice(writer: Writer, device: Entry<'device'>): Promise<void> {
  const { client, context } = writer;
  const found = context.live.get('device', device.key);
  const lacking = unlinkedAddresses(context, device);
  if (lacking.length === 0) return;
  const subnets = subnetIndex(context.live);
  const [nic] =
    context.snapshot.devices.find(({ system_id }) => system_id === found?.id)?.interface_set ?? [];
  for (const address of lacking) {
    const ip = parseIp(address);
    const subnet = ip && subnets.find(ip)?.owner;
    if (!nic || !subnet) continue;
    const form = { mode: 'STATIC', subnet: subnet.id, ip_address: address };
    await client.send('POST', `nodes/${found?.id}/interfaces/${nic.id}/?op=link_subnet`, form);
  }
}

/** The addresses that may be in use, each with the object that has it. */
export function addressesInUse({ wanted, running, skipped }: RestoreContext): Map<string, Entry> {
  const used = new Map<string, Entry>();
  const note = (owner: Entry, addresses: readonly (string | undefined)[]): void => {
    for (const address of addresses) if (address !== undefined && !owner.lookup) used.set(address, owner);
  };
  // A host that could not be registered may be running all the same.
  for (const machine of wanted
    .all('machine')
    .filter((one) => running.has(one.key) || skipped.has(refText(one)))) {
    note(machine, [machine.attrs.ip, ...linksOf(wanted, machine).map(({ attrs }) => attrs.ip)]);
  }
  for (const vm of wanted.all('vm')) note(vm, [vm.attrs.ip]);
  for (const device of wanted.all('device')) note(device, device.attrs.ips ?? []);
  for (const reserved of wanted.all('reservedIp')) note(reserved, [reserved.attrs.ip]);
  for (const record of wanted.all('dnsRecord').filter(({ attrs }) => attrs.type === ADDRESS_RECORD))
    note(record, record.attrs.data.split(' '));
  return used;
}

/** Reserves each address that is in use and that nothing in MAAS holds, such as a VM's, so that MAAS does not hand it out. */
export async function holdAddresses(writer: Writer): Promise<void> {
  const { client, context } = writer;
  const subnets = subnetIndex(context.live);
  const promised = new Set(context.live.all('reservedIp').map(({ attrs }) => attrs.ip));
  const held = new Map<Entry, Set<string>>();
  for (const [address, owner] of addressesInUse(context)) {
    const ip = parseIp(address);
    const subnet = ip && subnets.find(ip)?.owner;
    if (!subnet || promised.has(address)) continue;
    if (!held.has(subnet)) {
      const listed = await client.get<{ ip: string }[]>(`subnets/${subnet.id}/?op=ip_addresses`);
      held.set(subnet, new Set(listed.map((one) => one.ip)));
    }
    if (held.get(subnet)?.has(address)) continue;
    await writer.attempt(owner, 'ip', () => client.send('POST', 'ipaddresses/?op=reserve', { ip: address }));
  }
}
