import { isBetween, parseIp, parseNetwork, type Ip } from '../model/address';
import { dependentsOf } from '../model/dependents';
import { attrsOf, nameOf, valueOf, type Entry } from '../model/entry';
import { compareText } from '../model/estate';
import type { Reach } from '../model/felt';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { refText } from '../model/object-ref';
import { addressesOf, ALL_MACHINES, dependentMachines, type MachineFilter } from '../maas';
import { fqdnOfNode, hasDhcp, type Node } from './maas-index';
import type { Outcome } from './outcome';

/** What uses an object today. */
export interface Users {
  /** Running machines, and devices that have an address. */
  readonly hosts: readonly Node[];
  /** The names that resolve through it. */
  readonly names: readonly string[];
  /** The subnets on which DHCP serves it, to clients that MAAS need not know. */
  readonly leases: readonly string[];
}

const NOBODY: Users = { hosts: [], names: [], leases: [] };

/** In these, a machine runs nothing that depends on MAAS, and gets all its settings anew when it is deployed. */
const IDLE = ['New', 'Ready', 'Allocated', 'Failed commissioning', 'Failed testing', 'Retired'];

function isRunning(node: Node): boolean {
  if (node.status_name === undefined) return addressesOf(node).length > 0;
  if (node.status_name === 'Broken') return node.power_state === 'on' || Boolean(node.osystem);
  return !IDLE.includes(node.status_name);
}

export function together(all: readonly Users[]): Users {
  return {
    hosts: [...new Set(all.flatMap(({ hosts }) => hosts))],
    names: [...new Set(all.flatMap(({ names }) => names))],
    leases: [...new Set(all.flatMap(({ leases }) => leases))],
  };
}

function counted(names: readonly string[], one: string, many: string): string {
  const first = names.reduce((least, name) => (compareText(name, least) < 0 ? name : least));
  return names.length === 1 ? `1 ${one}, ${first}` : `${names.length} ${many}, such as ${first}`;
}

/** Who feels a change of this reach, in words such as "9 Deployed hosts, such as cp-1". Empty for nobody. */
export function whoOf({ hosts, names, leases }: Users, reach: Reach): string {
  const sorts = [...groupBy(reach === 'names' ? [] : hosts, (host) => host.status_name)];
  const ofHosts = sorts
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([status, all]) => {
      const noun = (word: string): string =>
        status === undefined
          ? word.replace('host', 'device')
          : status === 'Deployed'
            ? `${status} ${word}`
            : `${word} in ${status}`;
      return counted(
        all.map(({ hostname }) => hostname),
        noun('host'),
        noun('hosts'),
      );
    });
  if (ofHosts.length > 0) return ofHosts.join(', and ');
  if (reach !== 'users' && reach !== 'everyHost' && names.length > 0) {
    return counted(names, 'name that resolves today', 'names that resolve today');
  }
  const isLeased = reach !== 'names' && leases.length > 0;
  return isLeased ? `the DHCP clients of ${counted(leases, 'subnet', 'subnets')}` : '';
}

export function fqdnOfRecord({ before, after }: Outcome, record: Entry<'dnsRecord'>): string {
  const domain = before.parentOf(record) ?? after.parentOf(record);
  const end = (domain && nameOf(domain)) ?? record.parent;
  return record.attrs.name === '@' ? `${end}` : `${record.attrs.name}.${end}`;
}

/** Finds who uses the objects of MAAS. What an interrupted run made does not count, so that it can be finished. */
export class UserFinder {
  private readonly found = new Map<Entry, Users>();

  /** The network's users come from MAAS's replies, which have the NICs and leases that the model leaves out. */
  private readonly special: { readonly [K in KindName]?: (entry: Entry<K>) => Users } = {
    subnet: (subnet) => this.ofSubnet(subnet),
    vlan: (vlan) => this.ofVlan(vlan),
    ipRange: ({ attrs }) => this.ofSpan(parseIp(attrs.start), parseIp(attrs.end)),
    dnsRecord: (record) => ({ ...NOBODY, names: [fqdnOfRecord(this.outcome, record)] }),
    tag: ({ attrs }) => this.ofNodes(this.outcome.maas.machinesTagged(attrs.name)),
  };

  constructor(private readonly outcome: Outcome) {}

  get everyHost(): Users {
    const { snapshot } = this.outcome.maas;
    return this.outcome.once('everyHost', () =>
      this.among([ALL_MACHINES], this.ofNodes([...snapshot.machines, ...snapshot.devices])),
    );
  }

  of(entry: Entry): Users {
    if (!this.found.has(entry)) {
      // Objects that depend on each other in a circle add nothing the second time round.
      this.found.set(entry, NOBODY);
      const { unfinished, maas } = this.outcome;
      if (!unfinished.has(refText(entry)))
        this.found.set(entry, this.among(dependentMachines(entry, maas.snapshot), this.find(entry)));
    }
    return this.found.get(entry) ?? NOBODY;
  }

  /** Who would use an object as the plan leaves it, which may be new or refer to others than it did. */
  ofWanted(entry: Entry): Users {
    const { usedThrough, parent } = KINDS[entry.kind];
    const existing: Entry | undefined = this.outcome.before.get(entry.kind, entry.key);
    if (usedThrough) return this.through(entry, usedThrough);
    if (existing) return this.of(existing);
    const owner = this.outcome.before.parentOf(entry);
    return owner ? this.of(owner) : parent ? NOBODY : this.everyHost;
  }

  /** Notes where the users were looked for. Once a running host with a name is among them, any change is felt. */
  private among(filters: readonly MachineFilter[], users: Users): Users {
    this.outcome.maas.need(
      filters,
      users.hosts.some((host) => addressesOf(host).length > 0),
    );
    return users;
  }

  private find(entry: Entry): Users {
    const { before } = this.outcome;
    const { usedThrough, dependents, fields } = KINDS[entry.kind];
    const special = this.special[entry.kind] as ((entry: Entry) => Users) | undefined;
    if (special) return special(entry);
    if (usedThrough) return this.through(entry, usedThrough);
    const host = fields.hostname ? entry : before.machineOf(entry);
    if (host) return this.ofHost(host, entry);
    if (dependents.length > 0) return together(dependentsOf(before, entry).map((one) => this.of(one.entry)));
    const parent = before.parentOf(entry);
    return parent ? this.of(parent) : this.everyHost;
  }

  private through(entry: Entry, attributes: readonly string[]): Users {
    const { before, maas } = this.outcome;
    const given = attributes.filter((name) => valueOf(entry, name) !== null);
    if (given.length === 0)
      return together([this.everyHost, ...before.all('subnet').map((one) => this.of(one))]);
    return together(
      given.map((name) => {
        const [value, { ref }] = [String(valueOf(entry, name)), KINDS[entry.kind].fields[name]];
        const target: Entry | undefined = ref && before.get(ref, value);
        return target ? this.of(target) : this.ofNodes([maas.nodeWithMac(value) ?? []].flat());
      }),
    );
  }

  private ofNodes(nodes: readonly Node[], addresses: (node: Node) => readonly string[] = addressesOf): Users {
    const { before, unfinished, maas } = this.outcome;
    const unfinishedIds = this.outcome.once('unfinishedIds', () => {
      const made =
        unfinished.size > 0 ? before.entries().filter((entry) => unfinished.has(refText(entry))) : [];
      return new Set(made.flatMap(({ kind, id }) => (KINDS[kind].fields.hostname ? id : [])));
    });
    // A controller is not configured by MAAS, but has its names there.
    const counting = nodes.filter((node) => !unfinishedIds.has(node.system_id));
    return {
      hosts: counting.filter((node) => !maas.isController(node) && isRunning(node)),
      names: counting.filter((node) => addresses(node).length > 0).map(fqdnOfNode),
      leases: [],
    };
  }

  /** A part of a host carries the host's name only if it holds an address. */
  private ofHost(host: Entry, part: Entry): Users {
    const { before, maas, unfinished } = this.outcome;
    const held = (): string[] =>
      before
        .family(part)
        .flatMap((one) => (unfinished.has(refText(one)) ? [] : ((attrsOf(one).ip as string) ?? [])));
    return this.ofNodes([maas.nodeWithId(host.id) ?? []].flat(), part === host ? addressesOf : held);
  }

  private ofSpan(first: Ip | undefined, last: Ip | undefined): Users {
    const holders = first && last ? this.outcome.maas.addressesBetween(first, last) : [];
    return this.ofNodes([...new Set(holders.flatMap(({ node }) => node ?? []))]);
  }

  private ofSubnet(subnet: Entry<'subnet'>): Users {
    const { before, maas, unfinished } = this.outcome;
    const network = parseNetwork(subnet.attrs.cidr);
    const isInside = (text: string): boolean => {
      const ip = parseIp(text);
      return Boolean(ip && network && isBetween(ip, network.first, network.last));
    };
    const isEstablished = (entry: Entry): boolean => !unfinished.has(refText(entry));
    const records = this.outcome
      .once('addressRecords', () =>
        before.all('dnsRecord').filter(({ attrs }) => attrs.type === ADDRESS_RECORD),
      )
      .filter(({ attrs }) => attrs.data.split(' ').some(isInside));
    const vlan = maas.subnet(subnet.id)?.vlan;
    const offers = [
      ...before.children('ipRange', subnet.key).filter(({ attrs }) => attrs.type === 'dynamic'),
      ...before.children('reservedIp', subnet.key),
    ];
    const isServed =
      vlan !== undefined &&
      hasDhcp(vlan) &&
      offers.some(isEstablished) &&
      !unfinished.has(refText({ kind: 'dhcp', key: String(valueOf(subnet, 'vlan')) }));
    return together([
      this.ofNodes(maas.onSubnet(Number(subnet.id)), (node) => addressesOf(node).filter(isInside)),
      ...records.map((record) => this.of(record)),
      { ...NOBODY, leases: isServed ? [subnet.attrs.cidr] : [] },
    ]);
  }

  private ofVlan(vlan: Entry<'vlan'>): Users {
    const { before, maas } = this.outcome;
    const subnets = this.outcome.once('subnetsByVlan', () =>
      groupBy(before.all('subnet'), (one) => valueOf(one, 'vlan')),
    );
    return together([
      this.ofNodes(maas.onVlan(Number(vlan.id)), () => []),
      ...(subnets.get(vlan.key) ?? []).map((subnet) => this.of(subnet)),
    ]);
  }
}
