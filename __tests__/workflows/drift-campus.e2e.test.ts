import { edit, replayEdits } from '../maas/support';
import { emptyProject, type LiveProject } from '../support';

// One finding for each hand edit of the recording, in its order.
const FINDINGS = [
  'changed subnet bmc name',
  'changed subnet net-10-40-0-0-31 vlan',
  'changed subnet pxe gatewayIp',
  'changed subnet ceph gatewayIp',
  'changed subnet tenant dnsServers',
  'changed subnet net-2001-db8-14-64 managed',
  'changed subnet pxe allowProxy',
  'changed ipRange pxe/dhcp end',
  'missing dhcp core/14',
  'changed dhcp fabric-0/0 enabled',
  'changed vlan core/20 mtu',
  'changed fabric core name',
  'changed space oob name',
  'changed staticRoute tenant-to-ceph metric',
  'changed domain campus.example ttl',
  'changed dnsRecord campus.example/www data',
  'changed dnsRecord campus.example/ingress data',
  'changed machine spare-arm tags',
  'changed tag control-plane kernelOpts',
  'changed machine bad-dimm hostname',
  'changed machine cp-2 pool',
  'changed machine ceph-1 zone',
  'changed machine spare-arm power.type',
  'changed machine worker-1 power.address',
  'changed machine kvm-1 power.password',
  'changed machine cp-2 locked',
  'changed machine cp-3 status',
  'unmanaged link worker-2/eno2/pxe',
  'changed interface worker-2/eno2 mtu',
  'changed interface worker-2/bond0 bondMode',
  'changed disk spare-arm/sda partitions',
  'changed repository main_archive url',
  'changed setting upstream_dns value',
  'unmanaged machine stray',
  'unmanaged subnet net-10-50-0-0-24',
  'unmanaged ipRange pxe/reserved-2',
];

const brief = (findings: any[]) =>
  findings
    .map(({ type, kind, key, attribute }) => [type, kind, key, attribute].filter(Boolean).join(' '))
    .sort();

let project: LiveProject;
afterEach(() => project.close());

async function expectSettled() {
  expect(await project.run(['drift', '--json'])).toEqual({
    exitCode: 0,
    stdout: '{\n  "findings": []\n}\n',
    stderr: '',
  });
  expect(await project.plainPlan()).toMatchObject({ exitCode: 0 });
  expect(project.sandbox.simulator.writes()).toEqual([]);
  expect(project.sandbox.simulator.unknownRoutes).toEqual([]);
}

test('drift finds 35 of the 36 hand edits without saved secrets, and pull takes them all', async () => {
  project = await emptyProject('campus-3.7');
  await project.succeed(['adopt']);
  const { simulator } = project.sandbox;
  expect(await project.run(['drift'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No drift'),
  });
  replayEdits(simulator, 'drift-campus');

  simulator.clearLog();
  const drift = await project.run(['drift', '--json']);
  expect(drift.exitCode).toBe(2);
  expect(brief(drift.json.findings)).toEqual(FINDINGS.filter((one) => !one.endsWith('password')).sort());
  expect(drift.json.findings.filter(({ cause }: any) => cause !== 'maas')).toEqual([]);
  expect(simulator.requests.filter(({ path }) => path === 'machines/')).toHaveLength(1);

  const [file] = Object.entries(project.files('inventory')).find(([, text]) =>
    text.includes('10.10.0.0/22'),
  )!;
  project.edit(file, 'gatewayIp: 10.10.0.1', 'gatewayIp: 10.10.0.1 # the core switch');
  simulator.clearLog();
  const pulled = await project.succeed(['pull']);
  expect(pulled.stdout).toContain('The plan is empty.');
  expect(simulator.requests.filter(({ path }) => path === 'machines/')).toHaveLength(1);
  expect(project.read(file)).toContain('gatewayIp: 10.10.0.254 # the core switch');
  expect(JSON.stringify(project.files())).not.toMatch(/bmc-secret|rotated/);
  await expectSettled();

  const before = project.files();
  expect((await project.succeed(['pull'])).stdout).toBe('Nothing to pull.\n');
  expect(project.files()).toEqual(before);
});

test('with saved secrets and everything managed, drift finds all 36 and pull updates the secret too', async () => {
  project = await emptyProject('campus-3.7');
  await project.succeed(['adopt', '--save-secrets', '--manage', 'interfaces,storage,os']);
  const { simulator } = project.sandbox;
  replayEdits(simulator, 'drift-campus');

  const drift = await project.run(['drift', '--json']);
  expect(brief(drift.json.findings)).toEqual([...FINDINGS].sort());
  expect(drift.json.findings.filter(({ cause }: any) => cause !== 'maas')).toEqual([]);
  expect(drift.stdout).not.toMatch(/bmc-secret|rotated/);

  // Beyond the recording: changes that leave state stale for other objects, or add and take away resources.
  edit(simulator, 'PUT', 'domains/1/', { name: 'site.example' });
  edit(simulator, 'PUT', 'fabrics/1/vlans/20/', { vid: 21 });
  edit(simulator, 'PUT', 'nodes/4r7kb6/interfaces/16/', { tags: 'uplink' });
  edit(simulator, 'POST', 'machines/nbaabd/?op=release');
  edit(simulator, 'DELETE', 'machines/cahthb/');
  edit(simulator, 'DELETE', 'machines/gnhn97/');
  simulator.hardware.enlist({ mac: '52:54:00:0b:27:b1', hostname: 'enlisted-again' });
  edit(simulator, 'DELETE', 'ipranges/3/');
  edit(simulator, 'DELETE', 'tags/worker/');
  const { json } = await project.succeed(['pull', '--json']);
  expect(json).toMatchObject({
    remaining: [],
    pending: [],
    files: expect.arrayContaining(['maas.secrets.json']),
  });
  expect(json.forgotten).toEqual(
    expect.arrayContaining(['maas_instance.cp-3', 'maas_instance.worker-1', 'maas_machine.default["held"]']),
  );
  expect(JSON.parse(project.read('maas.secrets.json')).power_pass_gpsbcw).toBe('rotated');
  await expectSettled();
});
