import { attrsOf, nameOf, valueOf, type Entry } from './entry';
import type { Estate } from './estate';

/** The objects that name some hosts, or their addresses. */
export interface HostNames {
  /** Those that are about nothing else, each with the key of its machine. */
  readonly own: readonly { readonly entry: Entry; readonly machine: string }[];
  /** Address records that list other addresses too, each with those others. */
  readonly shared: readonly { readonly entry: Entry<'dnsRecord'>; readonly data: string }[];
}

function fqdnOf(estate: Estate, name: string, domainKey: unknown): string {
  const domain = estate.resolve('domain', String(domainKey));
  return `${name}.${domain && nameOf(domain)}`.replace(/^@\./, '').toLowerCase();
}

/** Finds in `estate` what names the machines with these keys. Their names and addresses are read from `sources`. */
export function namesOfHost(estate: Estate, sources: readonly Estate[], keys: readonly string[]): HostNames {
  /** The key of the machine behind each address, MAC and full name. */
  const owners = new Map<unknown, string>();
  for (const source of sources) {
    for (const machine of keys.flatMap((key) => source.get('machine', key) ?? [])) {
      owners.set(fqdnOf(source, machine.attrs.hostname, valueOf(machine, 'domain')), machine.key);
      for (const { ip, mac } of source.family(machine).map(attrsOf))
        owners.set(ip, machine.key).set(mac, machine.key);
    }
  }
  owners.delete(undefined);
  // The record may have an address that MAAS has since given to another host.
  for (const source of sources) {
    for (const link of source.all('link'))
      if (!keys.includes(source.machineOf(link)?.key ?? '')) owners.delete(link.attrs.ip);
  }

  const own: HostNames['own'][number][] = [];
  const shared: HostNames['shared'][number][] = [];
  const records = estate.all('dnsRecord').filter(({ lookup }) => !lookup);
  for (const entry of records.filter((one) => valueOf(one, 'type') === 'A/AAAA')) {
    const addresses = entry.attrs.data.split(' ');
    const others = addresses.filter((address) => !owners.has(address));
    const machine = owners.get(addresses[0]) ?? '';
    if (others.length === 0) own.push({ entry, machine });
    else if (others.length < addresses.length) shared.push({ entry, data: others.join(' ') });
    if (others.length === 0) owners.set(fqdnOf(estate, entry.attrs.name, entry.parent), machine);
  }
  for (const entry of records.filter((one) => valueOf(one, 'type') === 'CNAME')) {
    const { data } = entry.attrs;
    const machine = owners.get(
      data.endsWith('.') ? data.slice(0, -1).toLowerCase() : fqdnOf(estate, data, entry.parent),
    );
    if (machine !== undefined) own.push({ entry, machine });
  }
  for (const entry of estate.all('reservedIp')) {
    const machine = owners.get(entry.attrs.mac);
    if (machine !== undefined) own.push({ entry, machine });
  }
  for (const entry of estate.all('dhcpSnippet')) {
    const { machine } = entry.attrs;
    if (machine !== undefined && keys.includes(machine)) own.push({ entry, machine });
  }
  return { own, shared };
}
