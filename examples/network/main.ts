import { App } from 'cdktf';
import { Fabric, IpRange, IpRangeType, MaasStack, Space, Subnet, Vlan } from '../../lib';

/** A new network. Nothing has an `id`, so applying creates it. */
export function network(app: App): MaasStack {
  const stack = new MaasStack(app, 'network');
  const space = new Space(stack, 'tf-space');
  const fabric = new Fabric(stack, 'tf-fabric');
  const vlan = new Vlan(stack, 'tf-fabric_14', { fabric, vid: 14, name: 'tf-vlan14', space });
  const subnet = new Subnet(stack, 'tf-subnet', {
    cidr: '10.88.88.0/24',
    vlan,
    gatewayIp: '10.88.88.1',
    dnsServers: ['1.1.1.1'],
  });
  new IpRange(stack, 'tf-subnet_reserved', {
    subnet,
    type: IpRangeType.RESERVED,
    start: '10.88.88.1',
    end: '10.88.88.50',
  });
  new IpRange(stack, 'tf-subnet_dynamic', {
    subnet,
    type: IpRangeType.DYNAMIC,
    start: '10.88.88.200',
    end: '10.88.88.254',
  });
  return stack;
}

if (require.main === module) {
  const app = new App();
  network(app);
  app.synth();
}
