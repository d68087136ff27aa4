import type {
  MaasSnapshot,
  MachineFilter,
  Named,
  RawBlockDevice,
  RawInterface,
  RawLink,
  RawMachine,
  RawNode,
  RawParameters,
  RawRange,
  RawSubnet,
  RawVlan,
} from '../maas';
import { addressesOf, ALL_MACHINES, isMember } from '../maas';
import { compareIps, isBetween, parseIp, type Ip } from '../model/address';

// The replies, with the further fields that the rules read.
export type Vlan = RawVlan & { fabric: string; fabric_id: number };
export type Subnet = Omit<RawSubnet, 'vlan'> &
  Record<'managed' | 'active_discovery' | 'allow_dns' | 'allow_proxy', boolean> & {
    vlan: Vlan;
    rdns_mode: number;
  };
export type Range = Omit<RawRange, 'subnet'> & { subnet: Subnet };
export type Nic = Omit<RawInterface, 'links'> & {
  links: (Omit<RawLink, 'subnet'> & { subnet?: Subnet | null })[];
};
export type Disk = Required<RawBlockDevice> & { id_path?: string; serial?: string };
export type Machine = Omit<Required<RawMachine>, 'interface_set'> & {
  fqdn: string;
  architecture?: string;
  interface_set: Nic[];
  blockdevice_set: Disk[];
};
type Domain = Named & { ttl: number | null; authoritative: boolean };
export type Node = RawNode & { status_name?: string; power_state?: string; osystem?: string | null };

/** An item of `boot-resources/`. */
export interface Image {
  readonly name: string;
  readonly architecture: string;
}

/** An address that MAAS knows to be in use. */
export interface HeldAddress {
  readonly ip: Ip;
  /** What has it, for a reader. */
  readonly holder: string;
  /** The machine, device or controller that has it on a NIC, or on its BMC. */
  readonly node?: Node;
  readonly isLease?: boolean;
}

/**
 * Hears of the machines that a verdict depends on. After a narrowed read, the verdict stands only if they were read.
 * `isSettled` says that hosts which join them later cannot make the rating worse.
 */
export type OnNeed = (filter: MachineFilter, isSettled: boolean) => void;

export const hasDhcp = (vlan: Vlan): boolean => vlan.dhcp_on || Boolean(vlan.relay_vlan);
export const fqdnOfNode = ({ hostname, domain }: Node): string => `${hostname}.${domain?.name}`;

export const named = ({ hostname, status_name: status }: Node): string =>
  status ? `${hostname} (${status})` : hostname;

/** Lists items under each of their keys. */
function index<T>(items: readonly T[], keysOf: (item: T) => unknown[]): (key: unknown) => T[] {
  const found = new Map<string, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item).flatMap((one) => (one == null || one === '' ? [] : `${one}`)))) {
      if (!found.get(key)?.push(item)) found.set(key, [item]);
    }
  }
  return (key) => found.get(String(key ?? '')) ?? [];
}

const nics = (node: Node): readonly RawInterface[] => node.interface_set ?? [];
const links = (node: Node): RawLink[] => nics(node).flatMap((nic) => nic.links ?? []);
const hostnames = (nodes: readonly Node[]): string[] => nodes.map(({ hostname }) => hostname);

/** MAAS as it is now, under the spellings that the provider accepts. Each look-up tells `onNeed` what it depends on. */
export class MaasIndex {
  readonly vlans: readonly Vlan[];
  readonly subnets: readonly Subnet[];
  readonly ranges: readonly Range[];
  readonly domains: readonly Domain[];
  readonly machine: (spelling: unknown) => Machine | undefined;
  readonly machineWithBmc: (address: string) => Machine | undefined;
  readonly nodeNamed: (hostname: string) => Node | undefined;
  /** Like `nodeNamed`, for a host that is to get the name. MAAS lets two have it in different letter cases. */
  readonly namesakeOf: (hostname: string) => Node | undefined;
  readonly nodeWithMac: (mac: string) => Node | undefined;
  readonly nodeWithIp: (ip: string) => Node | undefined;
  readonly nodesOnSubnet: (id: number) => string[];
  readonly nodesOnVlan: (id: number) => string[];
  readonly nodeWithId: (systemId: string | undefined) => Node | undefined;
  /** Those with a link there, which a NIC that is only up is not. The caller of these three calls `need`. */
  readonly onSubnet: (id: number) => Node[];
  readonly onVlan: (id: number) => Node[];
  readonly machinesTagged: (name: string) => Machine[];
  private readonly nodes: readonly Node[];
  private readonly holderOf: (ip: string) => Node | undefined;
  private addresses?: readonly HeldAddress[];

  /** `images` are read only for a plan that deploys. */
  constructor(
    readonly snapshot: MaasSnapshot,
    readonly images?: readonly Image[],
    private readonly onNeed?: OnNeed,
  ) {
    const machines = snapshot.machines as readonly Machine[];
    this.vlans = snapshot.fabrics.flatMap(({ vlans }) => vlans as readonly Vlan[]);
    this.subnets = snapshot.subnets as readonly Subnet[];
    this.ranges = snapshot.ranges as readonly Range[];
    this.domains = snapshot.domains as readonly Domain[];

    const byId = index(machines, (one) => [one.system_id]);
    const byName = index(machines, (one) => [one.hostname, one.fqdn, one.boot_interface?.mac_address]);
    const byBmc = index(machines, (one) =>
      one.power_type === 'ipmi' ? [this.power(one.system_id).power_address] : [],
    );
    const nodes: Node[] = [...snapshot.machines, ...snapshot.devices, ...snapshot.racks, ...snapshot.regions];
    const byHostname = index(nodes, (node) => [node.hostname.toLowerCase()]);
    const byMac = index(nodes, (node) => nics(node).map((nic) => nic.mac_address));
    const byIp = index(nodes, (node) => links(node).map((link) => link.ip_address));
    const bySubnet = index(nodes, (node) => links(node).map((link) => link.subnet?.id));
    const byVlan = index(nodes, (node) => nics(node).map((nic) => nic.vlan?.id));
    const needing = <T>(found: T, ...filters: MachineFilter[]): T => {
      this.need(filters.filter((filter) => filter.by === 'all' || filter.value.toString() !== ''));
      return found;
    };
    const spelt = (value: string): MachineFilter[] =>
      value.includes(':')
        ? [{ by: 'mac', value }]
        : [
            { by: 'id', value },
            { by: 'hostname', value: value.split('.')[0] },
          ];
    this.machine = (spelling) =>
      byId(spelling)[0] ?? byName(spelling)[0] ?? needing(undefined, ...spelt(String(spelling ?? '')));
    this.machineWithBmc = (value) => needing(byBmc(value)[0], { by: 'bmc', value });
    this.nodeNamed = (name) =>
      needing(
        byHostname(name.toLowerCase())[0],
        { by: 'hostname', value: name },
        { by: 'hostname', value: name.toLowerCase() },
      );
    this.namesakeOf = (value) => {
      if (value) this.need([{ by: 'namesake', value }], true);
      return this.nodeNamed(value);
    };
    this.nodeWithMac = (mac) => {
      const value = mac.toLowerCase().replaceAll('-', ':');
      return needing(byMac(value)[0], { by: 'mac', value });
    };
    this.holderOf = (ip) => byIp(ip)[0];
    this.nodeWithIp = (ip) =>
      ip ? needing(this.holderOf(ip), { by: 'nicAddresses', value: [ip, ip] }) : undefined;
    this.nodesOnSubnet = (id) => needing(hostnames(bySubnet(id)), { by: 'subnet', value: String(id) });
    this.nodesOnVlan = (id) => needing(hostnames(byVlan(id)), { by: 'vlan', value: String(id) });
    const bySystemId = index(nodes, (node) => [node.system_id]);
    this.nodeWithId = (systemId) => bySystemId(systemId)[0];
    this.onSubnet = index(nodes, (node) =>
      links(node).map((link) => link.mode !== 'link_up' && link.subnet?.id),
    );
    this.onVlan = byVlan;
    this.machinesTagged = index(machines, (one) => [...one.tag_names]);
    this.nodes = nodes;
  }

  need(filters: readonly MachineFilter[], isSettled = false): void {
    for (const filter of filters) this.onNeed?.(filter, isSettled);
  }

  /** Every machine, so a narrowed plan that asks for these reads them all. */
  get machines(): readonly Machine[] {
    this.need([ALL_MACHINES]);
    return this.snapshot.machines as readonly Machine[];
  }

  /** The members of the one with this name. */
  machinesIn(by: 'zone' | 'pool' | 'domain' | 'tag', value: string): Machine[] {
    this.need([{ by, value }]);
    return this.snapshot.machines.filter((machine) => isMember(machine, { by, value })) as Machine[];
  }

  isController(node: Node): boolean {
    return this.snapshot.racks.includes(node) || this.snapshot.regions.includes(node);
  }

  /** The hosts, addresses and ranges that a user owns. */
  ownedBy(username: string): string[] {
    this.need([ALL_MACHINES]);
    const nodes = this.nodes as readonly (Node & { owner?: string | null })[];
    const ranges = this.ranges as readonly (Range & { user?: { username: string } | null })[];
    return [
      ...hostnames(nodes.filter(({ owner }) => owner === username)),
      ...this.snapshot.ipAddresses.filter(({ owner }) => owner?.username === username).map(({ ip }) => ip),
      ...ranges
        .filter(({ user }) => user?.username === username)
        .map((range) => `the range from ${range.start_ip}`),
    ];
  }

  addressesBetween(first: Ip, last: Ip): HeldAddress[] {
    const value = [first.text, last.text] as const;
    this.need([
      { by: 'nicAddresses', value },
      { by: 'bmcAddresses', value },
    ]);
    const all = (this.addresses ??= this.heldAddresses().sort((a, b) => compareIps(a.ip, b.ip)));
    let [start, end] = [0, all.length];
    while (start < end) {
      const middle = (start + end) >> 1;
      if (compareIps(all[middle].ip, first) < 0) start = middle + 1;
      else end = middle;
    }
    while (end < all.length && isBetween(all[end].ip, first, last)) end++;
    return all.slice(start, end);
  }

  private heldAddresses(): HeldAddress[] {
    const held = (text: unknown, rest: Omit<HeldAddress, 'ip'>): HeldAddress[] => {
      const ip = parseIp(typeof text === 'string' ? text : undefined);
      return ip ? [{ ip, ...rest }] : [];
    };
    const ofNodes = this.nodes.flatMap((node) => {
      const fixed = links(node).flatMap((link) => (link.mode === 'dhcp' ? [] : (link.ip_address ?? [])));
      const { hostname: holder } = node;
      return [
        ...addressesOf(node).flatMap((ip) => held(ip, { node, holder, isLease: !fixed.includes(ip) })),
        // A BMC inside a dynamic range has its address by DHCP.
        ...held(this.power(node.system_id).power_address, {
          node,
          holder: `the BMC of ${holder}`,
          isLease: true,
        }),
      ];
    });
    const ofNames = this.snapshot.dnsResources.flatMap(({ fqdn, ip_addresses: addresses = [] }) =>
      addresses.flatMap(({ ip }) =>
        this.holderOf(ip ?? '') ? [] : held(ip, { holder: `the DNS name ${fqdn}` }),
      ),
    );
    const ofUsers = this.snapshot.ipAddresses.flatMap(({ ip, owner }) =>
      this.holderOf(ip) ? [] : held(ip, { holder: `the user ${owner?.username ?? 'that reserved it'}` }),
    );
    return [...ofNodes, ...ofNames, ...ofUsers];
  }

  vlan(id: number): Vlan | undefined {
    return this.vlans.find((vlan) => vlan.id === id);
  }

  /** By id or CIDR. */
  subnet(spelling: unknown): Subnet | undefined {
    return this.subnets.find(({ id, cidr }) => String(id) === String(spelling) || cidr === spelling);
  }

  /** With its secrets. */
  power(systemId: string): RawParameters {
    return this.snapshot.power[systemId] ?? {};
  }
}
