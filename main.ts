import { App, TerraformOutput } from 'cdktf';
import { IpRange, IpRangeType, MaasStack, MachineGroup, Power, Subnet } from './lib';

/** A three-machine Kubernetes lab that already runs. Every `id` adopts what MAAS has. */
export function lab(app: App): MaasStack {
  const stack = new MaasStack(app, 'lab');

  const subnet = new Subnet(stack, 'subnet', {
    key: 'cluster',
    id: '3',
    name: '10.0.0.0/24',
    cidr: '10.0.0.0/24',
    gatewayIp: '10.0.0.1',
  });

  const dhcp = new IpRange(stack, 'cluster_dhcp', {
    id: '1',
    subnet,
    type: IpRangeType.DYNAMIC,
    start: '10.0.0.10',
    end: '10.0.0.100',
    comment: "Added via 'Provide DHCP...' in Web UI.",
  });

  const { machines } = new MachineGroup(stack, 'cluster', {
    power: Power.manual(),
    machines: {
      'set-hog': { id: 'nbc6cx', ip: '10.0.0.2', role: 'control-plane' },
      'fast-skunk': { id: 'sby3w7', ip: '10.0.0.4', role: 'worker' },
      'fast-heron': { id: 'q6m3px', ip: '10.0.0.7', role: 'worker' },
    },
  });

  const output = (name: string, value: unknown): TerraformOutput =>
    new TerraformOutput(stack, name, { value });
  output('subnet_id', subnet.id);
  output('subnet_cidr', subnet.cidr);
  output('subnet_gateway', subnet.gatewayIp);
  output('dhcp_range', `${dhcp.start}–${dhcp.end}`);
  const facts = machines.map(({ key, hostname, ip, mac, role, id }) => [
    key,
    { hostname, ip, pxe_mac: mac, role, system_id: id },
  ]);
  output('machines', Object.fromEntries(facts));
  for (const { key, ip } of machines) output(`${key.replaceAll('-', '_')}_ip`, ip);
  return stack;
}

if (require.main === module) {
  const app = new App();
  lab(app);
  app.synth();
}
