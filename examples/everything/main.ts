import { App } from 'cdktf';
import * as maas from '../../lib';

const CHECK_PSU = `#!/bin/sh
# --- Start MAAS 1.0 script metadata ---
# name: 50-check-psu
# script_type: commissioning
# --- End MAAS 1.0 script metadata ---
echo "\${PSU:-ok}"
`;

/** Every construct that provider 2.5 can hold, for a MAAS whose rack `infra-1` sits on 10.10.0.0/22. */
export function site(app: App): maas.MaasStack {
  const stack = new maas.MaasStack(app, 'site');

  const fabric = new maas.Fabric(stack, 'core');
  const vlan = new maas.Vlan(stack, 'tenant_vlan', {
    fabric,
    vid: 14,
    space: new maas.Space(stack, 'internal'),
  });
  const tenant = new maas.Subnet(stack, 'tenant', { cidr: '10.88.88.0/24', vlan, gatewayIp: '10.88.88.1' });
  const pxe = maas.Subnet.fromCidr(stack, 'pxe', '10.10.0.0/22');
  const pxeVlan = maas.Vlan.fromVid(stack, 'pxe_vlan', maas.Fabric.fromName(stack, 'first', 'fabric-0'), 0);
  const dynamic = maas.IpRangeType.DYNAMIC;
  new maas.IpRange(stack, 'pxe_leases', {
    subnet: pxe,
    type: dynamic,
    start: '10.10.3.1',
    end: '10.10.3.250',
  });
  new maas.IpRange(stack, 'tenant_leases', {
    subnet: tenant,
    type: dynamic,
    start: '10.88.88.200',
    end: '10.88.88.254',
  });
  const primaryRack = maas.RackController.fromHostname(stack, 'rack', 'infra-1');
  new maas.VlanDhcp(stack, 'pxe_dhcp', { vlan: pxeVlan, primaryRack });
  new maas.VlanDhcp(stack, 'tenant_dhcp', { vlan, relay: pxeVlan });
  // The provider has no resource for these two, so only `maastf apply` makes them.
  tenant.addReservedIp('10.88.88.20', { mac: '52:54:00:aa:00:20', comment: 'Printer' });
  new maas.DhcpSnippet(stack, 'tenant_ntp', { subnet: tenant, value: 'option ntp-servers 10.88.88.1;' });

  const domain = new maas.Domain(stack, 'site_domain', { name: 'site.example', ttl: 300 });
  new maas.DnsRecord(stack, 'api', { domain, type: maas.DnsRecordType.ADDRESS, data: '10.88.88.5' });

  const zone = new maas.Zone(stack, 'rack-a', { description: 'Room 2' });
  const pool = new maas.ResourcePool(stack, 'k8s');
  const worker = new maas.Tag(stack, 'worker', { exclusive: true });
  new maas.User(stack, 'deploy', {
    email: 'deploy@example.com',
    password: maas.Secret.fromVariable('deploy_password'),
  });
  new maas.Device(stack, 'pdu-a', { macs: ['52:54:00:aa:00:01'], domain });

  const password = maas.Secret.fromVariable('bmc_password');
  const workers = new maas.MachineGroup(stack, 'workers', { zone, pool, domain, tags: [worker] });
  const machine = workers.addMachine('worker-1', {
    mac: '52:54:00:aa:01:01',
    ip: '10.10.1.11',
    power: maas.Power.ipmi({ address: '10.30.0.11', user: 'maas', password }),
  });

  const ports = [2, 3].map(
    (port) =>
      new maas.PhysicalInterface(stack, `eno${port}`, {
        machine,
        mac: `52:54:00:aa:01:0${port}`,
        vlan: fabric.untaggedVlan,
        tags: ['fast'],
      }),
  );
  const bond = new maas.BondInterface(stack, 'bond0', {
    machine,
    parents: ports,
    vlan: fabric.untaggedVlan,
    bondMode: '802.3ad',
  });
  const tagged = new maas.VlanInterface(stack, 'bond0_14', { machine, name: 'bond0.14', parent: bond, vlan });
  const bridge = new maas.BridgeInterface(stack, 'br-tenant', { machine, parent: tagged, vlan });
  new maas.InterfaceLink(stack, 'tenant_link', {
    networkInterface: bridge,
    subnet: tenant,
    mode: maas.LinkMode.STATIC,
    ip: '10.88.88.101',
  });

  const data = new maas.BlockDevice(stack, 'sdb', {
    machine,
    sizeGB: 960,
    idPath: '/dev/disk/by-id/wwn-0x5000000000000b',
    tags: ['ssd'],
    partitions: [{ sizeGB: 100, fsType: 'xfs', mountPoint: '/var/log' }, { sizeGB: 800 }],
  });
  const volumeGroup = new maas.VolumeGroup(stack, 'vg0', { machine, members: [data.partition(2)] });
  new maas.LogicalVolume(stack, 'images', { volumeGroup, sizeGB: 500, fsType: 'xfs', mountPoint: '/srv' });
  new maas.Deployment(stack, 'worker_os', {
    machine,
    series: 'noble',
    userData: '#cloud-config\nruncmd: [echo ${HOME}]\n',
  });

  const host = new maas.VmHost(stack, 'kvm', {
    type: maas.VmHostType.VIRSH,
    address: 'qemu+ssh://virsh@10.10.1.51/system',
    password: maas.Secret.fromVariable('virsh_password'),
  });
  new maas.VirtualMachine(stack, 'vm-1', { host, cores: 2, memoryMiB: 4096, disks: [{ sizeGB: 20 }] });

  const bootSource = new maas.BootSource(stack, 'mirror', {
    url: 'http://images.example.com/ephemeral-v3/stable/',
    keyringFilename: '/usr/share/keyrings/ubuntu-cloudimage-keyring.gpg',
  });
  new maas.BootSelection(stack, 'jammy', { bootSource });
  return stack;
}

/** The same site with the constructs that need provider 2.6, which raise the stack's constraint. */
export function everything(app: App): maas.MaasStack {
  const stack = site(app);
  const source = stack.node.findChild('tenant') as maas.Subnet;
  const destination = maas.Subnet.fromCidr(stack, 'pxe_again', '10.10.0.0/22');
  new maas.StaticRoute(stack, 'to_pxe', { source, destination, gatewayIp: '10.88.88.1' });
  new maas.SshKeys(stack, 'operators', {
    keys: ['ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB ops'],
  });
  new maas.Configuration(stack, 'upstream_dns', { value: '9.9.9.9' });
  new maas.PackageRepository(stack, 'ceph', {
    url: 'http://mirror.example.com/ceph',
    distributions: ['noble'],
    components: ['main'],
  });
  new maas.NodeScript(stack, 'check_psu', { name: '50-check-psu', content: CHECK_PSU });

  const machine = maas.Machine.fromKey(stack, 'worker-1');
  const members = ['sdc', 'sdd'].map(
    (name) =>
      new maas.BlockDevice(stack, name, { machine, sizeGB: 4000, model: 'EXAMPLE-4T', serial: `SN-${name}` }),
  );
  new maas.Raid(stack, 'md0', { machine, level: 1, members, fsType: 'ext4', mountPoint: '/backup' });
  return stack;
}

if (require.main === module) {
  const app = new App();
  everything(app);
  app.synth();
}
