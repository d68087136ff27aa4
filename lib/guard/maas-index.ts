import type {
  MaasSnapshot,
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
  interface_set: Nic[];
  blockdevice_set: Disk[];
};
type Domain = Named & { ttl: number | null; authoritative: boolean };
type Node = RawNode & { status_name?: string };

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

/** MAAS as it is now, under the spellings that the provider accepts. */
export class MaasIndex {
  readonly machines: readonly Machine[];
  readonly vlans: readonly Vlan[];
  readonly subnets: readonly Subnet[];
  readonly ranges: readonly Range[];
  readonly domains: readonly Domain[];
  readonly machine: (spelling: unknown) => Machine | undefined;
  readonly machineWithBmc: (address: string) => Machine | undefined;
  readonly nodeNamed: (hostname: string) => Node | undefined;
  readonly nodeWithMac: (mac: string) => Node | undefined;
  readonly nodeWithIp: (ip: string) => Node | undefined;
  readonly nodesOnSubnet: (id: number) => string[];
  readonly nodesOnVlan: (id: number) => string[];

  constructor(readonly snapshot: MaasSnapshot) {
    this.machines = snapshot.machines as readonly Machine[];
    this.vlans = snapshot.fabrics.flatMap(({ vlans }) => vlans as readonly Vlan[]);
    this.subnets = snapshot.subnets as readonly Subnet[];
    this.ranges = snapshot.ranges as readonly Range[];
    this.domains = snapshot.domains as readonly Domain[];

    const byId = index(this.machines, (one) => [one.system_id]);
    const byName = index(this.machines, (one) => [one.hostname, one.fqdn, one.boot_interface?.mac_address]);
    const byBmc = index(this.machines, (one) =>
      one.power_type === 'ipmi' ? [this.power(one.system_id).power_address] : [],
    );
    const nodes: Node[] = [...snapshot.machines, ...snapshot.devices, ...snapshot.racks];
    const byHostname = index(nodes, (node) => [node.hostname.toLowerCase()]);
    const byMac = index(nodes, (node) => nics(node).map((nic) => nic.mac_address));
    const byIp = index(nodes, (node) => links(node).map((link) => link.ip_address));
    const bySubnet = index(nodes, (node) => links(node).map((link) => link.subnet?.id));
    const byVlan = index(nodes, (node) => nics(node).map((nic) => nic.vlan?.id));
    this.machine = (spelling) => byId(spelling)[0] ?? byName(spelling)[0];
    this.machineWithBmc = (address) => byBmc(address)[0];
    this.nodeNamed = (hostname) => byHostname(hostname.toLowerCase())[0];
    this.nodeWithMac = (mac) => byMac(mac.toLowerCase().replaceAll('-', ':'))[0];
    this.nodeWithIp = (ip) => byIp(ip)[0];
    this.nodesOnSubnet = (id) => hostnames(bySubnet(id));
    this.nodesOnVlan = (id) => hostnames(byVlan(id));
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
