import { findAddress } from './addresses';
import { addDisk } from './disk-layout';
import { defaultVlan } from './fabrics';
import { addNic } from './interfaces';
import { canonicalCidr } from './ip';
import { finishWork } from './lifecycle';
import { addLink } from './links';
import { addMachine } from './machines';
import { COMMISSIONING_PASSED, rackFields, sizeFields } from './node-fields';
import { addNode, findNode, hasStatus, setStatus, statusOf } from './nodes';
import { setPower } from './power';
import type { Store, Surroundings } from './store';
import { newSubnet, subnetHolding } from './subnets';
import type { Nic, Node, Subnet } from './types';

export interface RackRegistration {
  hostname: string;
  /** With its prefix length, such as `10.0.0.1/24`. */
  address: string;
}

export interface Enlistment {
  mac: string;
  /** @default - a made-up name */
  hostname?: string;
  /** @default 'amd64/generic' */
  architecture?: string;
  /** What the host found out about its BMC. @default - no power type */
  power?: { type: string; parameters?: Record<string, unknown> };
}

/** What `maas-run-scripts report-results` sends from a running host. */
export interface HardwareReport {
  /** The Ubuntu release that it runs. */
  series?: string;
  cores?: number;
  memoryMiB?: number;
  disks?: { name: string; size: number }[];
  /** Without a MAC, an entry describes the NIC at the same place in MAAS's list. Addresses have a prefix length. */
  nics?: { name: string; mac?: string; addresses?: string[] }[];
}

/** The subnet of a reported address. MAAS makes it if need be. */
function discoverSubnet(store: Store, address: string, nic: Nic): Subnet {
  const cidr = canonicalCidr(address);
  if (!cidr) throw new Error(`${address} is not an address with a prefix length.`);
  return (
    subnetHolding(store, address.split('/')[0]) ??
    store.subnets.save(newSubnet(cidr, nic.vlan ?? defaultVlan(store)))
  );
}

export function registerRack(store: Store, { hostname, address }: RackRegistration): Node {
  const rack = addNode(store, rackFields(store, hostname));
  const mac_address = `52:54:ff${store.digest(hostname).toString('hex', 0, 3).replace(/../g, ':$&')}`;
  const nic = addNic(store, rack, { name: 'eno1', mac_address });
  addLink(store, nic, 'static', discoverSubnet(store, address, nic), address.split('/')[0]);
  return rack;
}

/** What hosts and racks do by themselves. A `machine` is a system id or a hostname. */
export class Hardware implements Surroundings {
  auto = true;
  racksConnected = true;
  installerTemplates = true;
  commissioningFindsHardware = true;
  bootIndexesRead = true;
  /** What commissioning finds on a new host besides its boot NIC and its first disk. */
  equipment: Surroundings['equipment'] = { nics: [], disks: [] };
  readonly systemIds = new Map<string, string[]>();
  readonly actions: Surroundings['actions'] = [];

  constructor(private readonly currentStore: () => Store) {}

  /** Ends the commissioning, deployment, release or rescue step that the machine is in. */
  finish(machine: string): void {
    const node = this.node(machine);
    if (!finishWork(this.currentStore(), node))
      throw new Error(`${machine} is ${statusOf(node)}, with nothing to finish.`);
  }

  /** Ends a commissioning or deployment in failure. */
  fail(machine: string): void {
    const node = this.node(machine);
    if (!hasStatus(node, 'Commissioning', 'Deploying'))
      throw new Error(`${machine} is ${statusOf(node)}, with nothing to fail.`);
    this.currentStore().pending.delete(node);
    setStatus(node, hasStatus(node, 'Deploying') ? 'Failed deployment' : 'Failed commissioning');
  }

  /** Gives a machine a passed commissioning, so that a release ends in Ready. The recorded ones have none. */
  passCommissioning(machine: string): void {
    Object.assign(this.node(machine).fields, COMMISSIONING_PASSED);
  }

  /** An unknown host boots from the network and shows up as New. Returns its system id. */
  enlist({ mac, hostname, architecture = 'amd64/generic', power }: Enlistment): string {
    const store = this.currentStore();
    const node = addMachine(store, hostname ?? `enlisted-${mac.replaceAll(':', '')}`, [mac]);
    node.fields.architecture = architecture;
    if (power) setPower(store, node, { parameters: {}, ...power });
    return node.fields.system_id;
  }

  /** A rack joins on the default VLAN, which makes its subnet. Returns its system id. */
  registerRack(rack: RackRegistration): string {
    return registerRack(this.currentStore(), rack).fields.system_id;
  }

  /** The first report brings NIC names, disks and VLANs; only the second brings the addresses. */
  report(machine: string, { series, cores, memoryMiB, disks = [], nics = [] }: HardwareReport): void {
    const store = this.currentStore();
    const node = this.node(machine);
    const { fields } = node;
    Object.assign(fields, sizeFields(cores ?? fields.cpu_count ?? 0, memoryMiB ?? fields.memory ?? 0));
    if (series) Object.assign(fields, { osystem: 'ubuntu', distro_series: series });
    for (const disk of disks) {
      if (node.disks.some(({ name }) => name === disk.name)) continue;
      addDisk(store, node, { ...disk, id_path: `/dev/${disk.name}` });
    }

    nics.forEach(({ name, mac, addresses = [] }, index) => {
      const known = mac ? node.nics.find((other) => other.mac_address === mac) : node.nics.at(index);
      if (!known && !mac)
        throw new Error(`${machine} has no NIC at place ${index}; give the MAC of ${name}.`);
      const nic = Object.assign(known ?? addNic(store, node, { name, mac_address: mac ?? '' }), { name });
      const connected = nic.vlan !== null;
      for (const address of addresses) {
        const [ip] = address.split('/');
        const subnet = discoverSubnet(store, address, nic);
        nic.vlan ??= subnet.vlan;
        // At first MAAS only notes the address as discovered, which uses up an id.
        if (!connected) store.addresses.ids.next();
        else if (!findAddress(store, ip)) addLink(store, nic, 'static', subnet, ip);
      }
    });
  }

  private node(machine: string): Node {
    const node = findNode(this.currentStore(), machine);
    if (!node) throw new Error(`The simulator has no machine ${machine}.`);
    return node;
  }
}
