import type { Construct } from 'constructs';
import * as maas from '../../lib';

export interface RackProps {
  /** The fabric that its switch belongs to. */
  readonly fabric: maas.Fabric;
  /** Its number, which gives it the VLAN 100 + N and the network 10.20.N.0/24. */
  readonly number: number;
  /** The boot MAC of each server, from the bottom up. */
  readonly macs: readonly string[];
}

/** A zone, a VLAN, a subnet and the servers of one rack. As a `KeyScope`, it can be used any number of times. */
export class Rack extends maas.KeyScope {
  readonly subnet: maas.Subnet;
  readonly servers: maas.MachineGroup;

  constructor(scope: Construct, id: string, { fabric, number, macs }: RackProps) {
    super(scope, id);
    const net = `10.20.${number}`;
    // The zone is named after the rack. Everything else gets a name such as rack-a-net or rack-a-node1.
    const zone = new maas.Zone(this, 'zone', { name: id });
    const vlan = fabric.addVlan(100 + number);
    this.subnet = new maas.Subnet(this, 'net', { cidr: `${net}.0/24`, gatewayIp: `${net}.1`, vlan });
    this.subnet.addIpRange('switches', {
      type: maas.IpRangeType.RESERVED,
      start: `${net}.2`,
      end: `${net}.9`,
    });
    maas.Domain.fromKey(this, 'maas').addRecord('switch', {
      type: maas.DnsRecordType.ADDRESS,
      data: `${net}.2`,
    });

    this.servers = new maas.MachineGroup(this, 'servers', { zone });
    macs.forEach((mac, index) => this.servers.addMachine(`node${index + 1}`, { mac }));
  }
}
