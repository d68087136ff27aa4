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

test.each([
  ['its own deploy', 'status: Ready, deploy: { series: noble }', '', undefined, 1],
  ['constraints', 'status: Ready', 'deployments:\n  any: { pool: default, series: noble }', undefined, 1],
  ['a deployment that failed', 'status: Ready, deploy: { series: noble }', '', 'tainted', 0],
  ['a deployment that is recorded', 'status: Deployed, deploy: { series: noble }', '', undefined, 0],
])(
  'a host that state says was deployed is not taken for idle: %s',
  async (_, attrs, more, status, exitCode) => {
    const instances = [{ status, attributes: { id: 'abc123' } }];
    const project = new TestProject().write({
      'inventory/site.yaml': `machines:\n  web:\n    a: { id: abc123, mac: '52:54:00:00:00:01', ${attrs} }\n${more}`,
      'terraform.maas.tfstate': JSON.stringify({
        resources: [{ mode: 'managed', type: 'maas_instance', name: more ? 'any' : 'a', instances }],
      }),
    });
    try {
      const result = await project.run(['restore', '--check']);
      expect(result.exitCode).toBe(exitCode);
      expect(result.stderr.includes('site.yaml:3: machine a: state says that it was deployed')).toBe(
        exitCode === 1,
      );
    } finally {
      await project.close();
    }
  },
);
