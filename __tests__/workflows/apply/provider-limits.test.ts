import { adoptedProject, type LiveProject } from '../../support';
import { brief, change, get } from './support';

let project: LiveProject;
beforeEach(async () => (project = await adoptedProject()));
afterEach(() => project.close());

test('what MAAS or the provider would fail at is blocked before any write', async () => {
  change(project, ['ipRange', 'pxe/reserved', { comment: undefined }], ['tag', 'worker', { name: 'drone' }]);
  const { exitCode, json } = await project.run(['apply', '--yes', '--json']);
  expect(brief(json).filter((line) => line.includes(' blocked '))).toEqual([
    expect.stringMatching(/^maas_subnet_ip_range.pxe_reserved api-update blocked cannot-clear/),
    expect.stringMatching(/^maas_tag.worker replace blocked .*tag-renamed/),
  ]);
  expect(exitCode).toBe(3);
  expect(project.sandbox.simulator.writes()).toEqual([]);
});

test('a value is cleared before the provider can send it again, and a VM host keeps its own tag', async () => {
  change(
    project,
    ['space', 'oob', { name: 'bmc' }],
    ['vlan', 'core/30', { space: undefined, name: 'ipmi' }],
    ['vmHost', 'kvm-1', { tags: ['fast'] }],
  );
  await project.succeed(['apply', '--yes', '--allow', '*']);
  expect(get(project, 'vlans/5006/')).toMatchObject({ name: 'ipmi', space: 'undefined' });
  expect(get(project, 'pods/13/').tags).toEqual(['fast', 'pod-console-logging']);
  expect((await project.plainPlan()).exitCode).toBe(0);
});

test('a subnet that the provider cannot update is edited through the API, and state follows', async () => {
  change(project, ['subnet', 'ceph', { disabledBootArchitectures: ['ipxe', 'pxe'] }]);
  await project.succeed(['apply', '--yes', '--allow', '*']);
  change(
    project,
    ['subnet', 'ceph', { cidr: '10.20.0.0/23', allowDns: true }],
    ['zone', 'rack-a', { description: 'Room 3' }],
  );
  await project.succeed(['apply', '--yes', '--allow', '*']);
  expect(get(project, 'subnets/4/')).toMatchObject({ cidr: '10.20.0.0/23', allow_dns: true });
  expect(get(project, 'subnets/4/').disabled_boot_architectures).toHaveLength(2);
  expect((await project.plainPlan()).exitCode).toBe(0);
});

test('an update that failed is planned again, although the provider stored its values in state', async () => {
  const { simulator } = project.sandbox;
  change(
    project,
    ['dnsRecord', 'campus.example/ingress', { name: 'web' }],
    ['pool', 'k8s', { description: 'Nodes' }],
  );
  simulator.intercept(({ method }) => (method === 'PUT' ? { status: 500, body: 'Out of order' } : undefined));
  expect((await project.run(['apply', '--yes', '--allow', '*'])).exitCode).toBe(1);
  simulator.intercept(undefined);
  await project.succeed(['apply', '--yes', '--allow', '*']);
  expect(get(project, 'dnsresources/2/').fqdn).toBe('web.campus.example');
  expect(get(project, 'resourcepool/1/').description).toBe('Nodes');
});
