import { parseIp } from '../../model/address';
import { subnetIndex } from '../../model/checks/network';
import type { Entry } from '../../model/entry';
import { linksOf } from './blueprint';
import { slot } from './losses';
import { isWritable, type RestoreContext } from './context';
import type { Writer } from './writer';

/** Gives each device its addresses. Which of its NICs had one is not recorded, so the first gets them all. */
export async function linkDevices(writer: Writer): Promise<void> {
  const { client, context } = writer;
  const subnets = subnetIndex(context.live);
  for (const device of context.wanted.all('device').filter((entry) => isWritable(context, entry))) {
    const found = context.live.get('device', device.key);
    const [nic] =
      context.snapshot.devices.find(({ system_id }) => system_id === found?.id)?.interface_set ?? [];
    for (const address of device.attrs.ips ?? []) {
      const ip = parseIp(address);
      const subnet = ip && subnets.find(ip)?.owner;
      if (!nic || !subnet || found?.attrs.ips?.includes(address)) continue;
      const form = { mode: 'STATIC', subnet: subnet.id, ip_address: address };
      await writer.attempt(device, 'ips', () =>
        client.send('POST', `nodes/${found?.id}/interfaces/${nic.id}/?op=link_subnet`, form),
      );
    }
  }
}

/** Each address that something which may be running has, with that thing. */
function addressesInUse({ wanted, running, skipped }: RestoreContext): Map<string, Entry> {
  const used = new Map<string, Entry>();
  const note = (owner: Entry, addresses: readonly (string | undefined)[]): void => {
    for (const address of addresses) if (address !== undefined && !owner.lookup) used.set(address, owner);
  };
  // A host that could not be registered may be running all the same.
  for (const machine of wanted
    .all('machine')
    .filter((one) => running.has(one.key) || skipped.has(slot(one)))) {
    note(machine, [machine.attrs.ip, ...linksOf(wanted, machine).map(({ attrs }) => attrs.ip)]);
  }
  for (const vm of wanted.all('vm')) note(vm, [vm.attrs.ip]);
  for (const device of wanted.all('device')) note(device, device.attrs.ips ?? []);
  return used;
}

/** Reserves each address that is in use and that nothing in MAAS holds, such as a VM's, lest MAAS hand it out. */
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
