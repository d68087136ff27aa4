import { Testing } from 'cdktf';
import { Fabric, MaasStack, Subnet, VirtualMachine, VmHost, VmHostType } from '../../../lib';
import { TestProject } from '../../support';

test('what a restore recorded wins over the code of an app', async () => {
  const project = new TestProject().write({
    'maas.recorded.yaml': `
version: 1
fabrics:
  fabric-0: { id: 1, name: fabric-1, existing: true }
  uplink: { id: 0, name: fabric-0 }
vmHosts:
  kvm: { type: virsh, lost: true }
vms:
  guest: { host: kvm, lost: true }
`,
  });
  try {
    const stack = new MaasStack(Testing.app(), 'site', { projectDir: project.dir });
    new Fabric(stack, 'uplink', { id: '1', name: 'fabric-1' });
    new Subnet(stack, 'pxe', { id: '3', cidr: '10.0.0.0/24' });
    const host = new VmHost(stack, 'kvm', {
      id: '13',
      type: VmHostType.VIRSH,
      address: 'qemu+ssh://10.0.0.9/system',
    });
    new VirtualMachine(stack, 'guest', { id: 'cd46gp', host });

    const config = JSON.parse(Testing.synth(stack, true));
    expect(Object.keys(config.resource).sort()).toEqual(['maas_fabric', 'maas_subnet']);
    expect(config.import).toContainEqual({ to: 'maas_fabric.uplink', id: 'fabric-0' });
    expect(config.resource.maas_subnet.pxe.fabric).toBe('${data.maas_fabric.fabric-0.id}');
    expect(config.data.maas_fabric['fabric-0'].name).toBe('fabric-1');
  } finally {
    await project.close();
  }
});
