// Finds the holdings of an estate. It looks into every attribute, so a new kind or field needs no entry here.
import { isCanonicalIpv4, parseIp } from '../model/address';
import { attrsOf, nameOf, ownKey, valueOf, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { UNSPECIFIC, type Holder, type Holding } from './holdings';
import type { Query } from './query';

/** Prose, programs and labels: an address in them is not in use for being mentioned. */
const NOT_SEARCHED = new Set(
  'description comment content userData afterDeploy annotations name hostname group role tags cidr'.split(
    ' ',
  ),
);

/** By kind and attribute, else by attribute, else by kind. */
const USES = new Map(
  Object.entries({
    'staticRoute gatewayIp': 'next hop',
    'vmHost address': 'hypervisor',
    gatewayIp: 'gateway',
    dnsServers: 'DNS server',
    power: 'BMC',
    dnsRecord: 'its data',
    reservedIp: 'DHCP reservation',
    dhcpSnippet: 'named in its text',
    setting: 'named in its value',
  }),
);

const INTERFACE_USES = new Map(Object.entries({ bond: 'bond', bridge: 'bridge', vlan: 'VLAN interface' }));

export const interfaceUse = (type: unknown): string => INTERFACE_USES.get(String(type)) ?? 'NIC';

const MAY_HOLD_ADDRESS = /\d\.\d+\.\d+\.\d|:[\da-f]*:/i;
const MAC = /^[\da-f]{2}(?::[\da-f]{2}){5}$/i;

/** The host of an address that may be a URL, or have a port. */
function hostOf(text: string): string | undefined {
  const url = text.includes('://') ? text : `any://${text}`;
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, '') : undefined;
}

/** The addresses and MACs in a value, which may be a list in one string, a URL or configuration text. */
export function addressesIn(text: string): { type: 'ip' | 'mac'; value: string }[] {
  if (!MAY_HOLD_ADDRESS.test(text)) return [];
  if (isCanonicalIpv4(text)) return [{ type: 'ip', value: text }];
  if (MAC.test(text)) return [{ type: 'mac', value: text.toLowerCase() }];
  return text.split(/[\s,;"']+/).flatMap<{ type: 'ip' | 'mac'; value: string }>((word) => {
    if (isCanonicalIpv4(word)) return { type: 'ip', value: word };
    if (MAC.test(word)) return { type: 'mac', value: word.toLowerCase() };
    // A network, as in an access list, is no address in use.
    if (!MAY_HOLD_ADDRESS.test(word) || /^[^/]+\/\d+$/.test(word)) return [];
    const ip = parseIp(word) ?? parseIp(hostOf(word));
    return ip ? { type: 'ip', value: ip.text } : [];
  });
}

function domainName(estate: Estate, key: unknown): string {
  return estate.resolve('domain', String(key))?.attrs.name ?? String(key);
}

function outermost(estate: Estate, entry: Entry): Entry {
  const outer = estate.parentOf(entry);
  return outer ? outermost(estate, outer) : entry;
}

export function holderOf(estate: Estate, entry: Entry): Holder {
  const top = outermost(estate, entry);
  const { hostname } = attrsOf(top);
  if (typeof hostname === 'string')
    return { kind: top.kind, key: top.key, name: hostname, id: top.id, isNode: true };
  const { kind, key, id } = entry;
  if (entry.kind !== 'dnsRecord') return { kind, key, name: nameOf(entry) ?? ownKey(entry), id };
  const domain = domainName(estate, entry.parent);
  return { kind, key, name: entry.attrs.name === '@' ? domain : `${entry.attrs.name}.${domain}`, id };
}

type Found = Pick<Holding, 'type' | 'value' | 'use' | 'part'> & { readonly attribute: string };
type Role = Pick<Holding, 'use' | 'part'>;

function namesOf(estate: Estate, entry: Entry): Found[] {
  const { name, hostname, serial, cidr, power } = attrsOf(entry);
  const found: Found[] = [];
  const add = (type: Found['type'], value: unknown, attribute: string, use: string, part?: string): void => {
    if (typeof value === 'string' && value !== '') found.push({ type, value, attribute, use, part });
  };
  if (entry.parent !== undefined) {
    add('serial', serial, 'serial', 'disk', String(name));
    if (entry.kind !== 'dnsRecord') return found;
    for (const one of [holderOf(estate, entry).name, name === '@' ? '' : name])
      add('name', one, 'name', 'DNS name');
    return found;
  }
  if (hostname === undefined) {
    for (const one of [name, cidr, entry.key]) add('name', one, 'name', 'name');
    return found;
  }
  add('name', hostname, 'hostname', 'hostname');
  const domain = valueOf(entry, 'domain');
  if (domain) add('name', `${hostname}.${domainName(estate, domain)}`, 'hostname', 'DNS name');
  if (entry.key !== hostname) add('name', entry.key, 'hostname', 'key');
  add('id', entry.id, 'id', 'system id');
  const bmc = (power as { address?: unknown } | undefined)?.address;
  if (typeof bmc === 'string' && addressesIn(bmc).length === 0)
    add('name', hostOf(bmc), 'power.address', 'BMC');
  return found;
}

/** For a part of a node: the interface that it is, or is nested in. */
function interfaceRole(estate: Estate, entry: Entry, holder: Holder): Role | undefined {
  if (!holder.isNode || entry.parent === undefined) return undefined;
  const nic = nameOf(entry) === undefined ? estate.parentOf(entry) : entry;
  return nic?.parent === undefined ? undefined : { use: interfaceUse(attrsOf(nic).type), part: nameOf(nic) };
}

function addressesOf(estate: Estate, entry: Entry, holder: Holder): Found[] {
  const found: Found[] = [];
  const visit = (value: unknown, path: string, role: Role | undefined): void => {
    if (typeof value === 'string') {
      for (const one of addressesIn(value)) {
        const known = role ?? interfaceRole(estate, entry, holder);
        found.push({ ...one, attribute: path, use: known?.use ?? UNSPECIFIC[one.type], part: known?.part });
      }
    } else if (typeof value === 'object' && value !== null) {
      // A node may list its NICs in an attribute, as a VM does under `networks`.
      const { name, type } = value as Record<string, unknown>;
      const inner =
        role ??
        (holder.isNode && typeof name === 'string' ? { use: interfaceUse(type), part: name } : undefined);
      for (const [key, item] of Object.entries(value))
        if (!NOT_SEARCHED.has(key)) visit(item, `${path}.${key}`, inner);
    }
  };
  // The ends of a range are not held.
  if (entry.kind === 'ipRange') return found;
  for (const [name, value] of Object.entries(entry.attrs)) {
    if (NOT_SEARCHED.has(name) || KINDS[entry.kind].fields[name]?.ref) continue;
    const use =
      entry.kind === 'userReservedIp'
        ? `reserved by ${entry.attrs.owner ?? 'a user'}`
        : (USES.get(`${entry.kind} ${name}`) ?? USES.get(name) ?? USES.get(entry.kind));
    visit(value, name, use === undefined ? undefined : { use });
  }
  return found;
}

/** Every name in an estate. */
export function namesIn(estate: Estate): string[] {
  return estate
    .entries()
    .flatMap((entry) => namesOf(estate, entry).flatMap(({ type, value }) => (type === 'name' ? value : [])));
}

/** The objects that may answer a query, each with the rest of its holder. It is far quicker than `holdingsOf`. */
function entriesAbout(estate: Estate, { ip, mac, terms }: Query): Entry[] {
  const isAsked = ({ value }: { value: string }): boolean => terms.includes(value.toLowerCase());
  const hasAddress = (value: unknown): boolean =>
    typeof value === 'string'
      ? addressesIn(value).some(isAsked)
      : typeof value === 'object' && value !== null && Object.values(value).some(hasAddress);
  const entries = estate.entries();
  const found = entries.filter(
    (entry) => namesOf(estate, entry).some(isAsked) || ((ip ?? mac) !== undefined && hasAddress(entry.attrs)),
  );
  const holders = new Set(found.map((entry) => outermost(estate, entry)));
  const about = new Set([...found, ...[...holders].flatMap((top) => estate.family(top))]);
  return entries.filter((entry) => about.has(entry));
}

/** With a query, it may leave out the holders that have no match for it. */
export function holdingsOf(estate: Estate, query?: Query): Holding[] {
  const holdings: Holding[] = [];
  for (const entry of query ? entriesAbout(estate, query) : estate.entries()) {
    const holder = holderOf(estate, entry);
    for (const { attribute, type, value, use, part } of [
      ...namesOf(estate, entry),
      ...addressesOf(estate, entry, holder),
    ]) {
      holdings.push({
        type,
        value,
        use,
        part,
        holder,
        origins: [{ kind: entry.kind, key: entry.key, attribute }],
      });
    }
  }
  return holdings;
}
