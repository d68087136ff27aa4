import { applyProject } from '../../../lib/workflows/apply';
import { openProject } from '../../../lib/project/project';
import { adoptedProject, type LiveProject } from '../../support';
import { behindOurBack, brief, change, get, keptFiles } from './support';

let project: LiveProject;
beforeEach(async () => void (project = await adoptedProject()));
afterEach(() => project.close());

const powerOf = (id: string) => get(project, `machines/${id}/?op=power_parameters`);

test('ordinary edits just work, and what was changed in MAAS meanwhile survives them', async () => {
  const { simulator } = project.sandbox;
  behindOurBack(project, 'PUT', 'machines/87n866/', {
    power_parameters_power_pass: 'rotated',
    power_parameters_power_address: '10.30.0.112',
  });
  behindOurBack(project, 'POST', 'tags/worker/?op=update_nodes', { add: ['arbd4y', 'ek8em6'] });
  change(
    project,
    ['machine', 'cp-2', { pool: 'ceph' }],
    ['machine', 'held', { pool: 'ceph' }],
    ['machine', 'just-racked', { pool: 'ceph' }],
    ['machine', 'no-power', { pool: 'ceph' }],
    ['machine', 'cp-1', { locked: false, zone: 'rack-b' }],
    ['machine', 'cp-3', { tags: [], locked: true }],
    ['machine', 'ceph-1', { pool: undefined, zone: 'rack-b' }],
    ['subnet', 'bmc', { name: 'oob' }],
    ['pool', 'k8s', { description: undefined }],
    ['tag', 'worker', { comment: 'Edited' }],
    ['setting', 'upstream_dns', { value: '1.1.1.1' }],
  );
  project.edit('inventory/machines/ceph.yaml', '10.30.0.31', '10.30.0.131');
  project.write({ 'inventory/more.yaml': 'zones:\n  rack-c: {}\n' });
  const env = { TF_VAR_power_pass_87n866: 'bmc-secret-12' };

  const before = keptFiles(project);
  // The running hosts feel a new BMC address and a new upstream DNS server.
  const allow = ['--allow', 'ceph-1', '--allow', 'upstream_dns'];
  const plan = await project.run(['plan', '--json', ...allow], { env });
  expect(brief(plan.json)).toEqual([
    'maas_machine.ceph["ceph-1"] api-update disruptive felt-by-hosts',
    'maas_machine.ceph["ceph-1"] update safe',
    'maas_machine.default["held"] update safe',
    'maas_machine.default["just-racked"] update safe',
    'maas_machine.default["no-power"] update safe',
    'maas_machine.k8s["cp-1"] api-update safe',
    'maas_machine.k8s["cp-1"] update safe',
    'maas_machine.k8s["cp-2"] update safe',
    'maas_machine.k8s["cp-3"] api-update safe',
    'maas_resource_pool.k8s api-update safe',
    'maas_resource_pool.k8s update safe',
    'maas_subnet.bmc update safe subnet-flags subnet-flags',
    'maas_tag.worker update safe',
    'maas_zone.rack-c create safe',
    'setting.upstream_dns api-update disruptive felt-by-hosts',
  ]);
  expect(plan.exitCode).toBe(2);
  expect(plan.json.notes.map(({ key, attribute }: any) => `${key} ${attribute}`).sort()).toEqual([
    'ceph-1 tags',
    'cp-2 power.address',
    'cp-2 power.password',
    'cp-3 tags',
  ]);
  expect(simulator.writes()).toEqual([]);
  expect(keptFiles(project)).toEqual(before);

  const applied = await project.succeed(['apply', '--yes', ...allow], { env });
  expect(powerOf('87n866')).toMatchObject({ power_pass: 'rotated', power_address: '10.30.0.112' });
  expect(powerOf('arbd4y')).toMatchObject({ power_pass: 'bmc-secret-31', power_address: '10.30.0.131' });
  const machines = Object.fromEntries(get(project, 'machines/').map((one: any) => [one.hostname, one]));
  expect(machines).toMatchObject({
    'cp-1': { locked: false, zone: { name: 'rack-b' } },
    'cp-2': { pool: { name: 'ceph' } },
    'cp-3': { locked: true, tag_names: ['worker'] },
    'ceph-1': {
      pool: { name: 'default' },
      zone: { name: 'rack-b' },
      power_type: 'ipmi',
      tag_names: ['worker'],
    },
    held: { pool: { name: 'ceph' } },
    'just-racked': { pool: { name: 'ceph' }, status_name: 'New', power_type: 'ipmi' },
    'no-power': { pool: { name: 'ceph' }, status_name: 'New', power_type: '' },
  });
  expect(get(project, 'subnets/5/')).toMatchObject({ name: 'oob', managed: false, active_discovery: true });
  expect(get(project, 'maas/?op=get_config&name=upstream_dns')).toBe('1.1.1.1');
  expect(simulator.hardwareActions).toEqual([]);
  expect(project.read('inventory/more.yaml')).toMatch(/id: \d+/);
  const everything = [plan.stdout, applied.stdout, applied.stderr, ...Object.values(project.files())];
  expect(everything.join()).not.toMatch(/bmc-secret|"rotated/);

  expect((await project.run(['plan'], { env })).stdout).toContain('No changes.');
  expect((await project.plainPlan()).exitCode).toBe(0);
});

test('one refused change stops all, and only its exact address lets a destructive one through', async () => {
  const { simulator } = project.sandbox;
  project.edit('inventory/dns.yaml', /^ +api: .*\n/m, '');
  change(project, ['machine', 'cp-2', { pool: 'ceph' }], ['machine', 'cp-3', { description: 'By the door' }]);
  const before = keptFiles(project);
  const address = (await project.run(['plan', '--json'])).json.changes.find(
    (one: any) => !one.allowed,
  ).address;

  const refused = await project.run(['apply', '--yes', '--allow', '*']);
  expect(refused.stdout).toContain('and with it its TXT records');
  expect(refused.stdout).toContain(`--allow ${address}`);
  expect(refused.exitCode).toBe(3);
  expect(simulator.writes()).toEqual([]);
  expect(keptFiles(project)).toEqual(before);

  const meanwhile = applyProject(openProject(project.dir, project.sandbox.env), {
    allow: [address],
    confirm: async () =>
      behindOurBack(project, 'PUT', 'machines/87n866/', { power_parameters_power_pass: 'new' }),
  });
  await expect(meanwhile).rejects.toThrow('machine cp-2 changed since the plan was judged');
  expect(simulator.writes()).toEqual([]);
  expect(keptFiles(project)).toEqual(before);
});

test('a change of state between the verdict and the yes stops the apply', async () => {
  change(project, ['machine', 'cp-3', { description: 'By the door' }]);
  const meanwhile = applyProject(openProject(project.dir, project.sandbox.env), {
    confirm: async () => void (await project.succeed(['forget', 'pdu-a', '--yes'])),
  });
  await expect(meanwhile).rejects.toThrow('the state of maas changed since the plan was judged');
  expect(project.sandbox.simulator.writes()).toEqual([]);
});

test('a renamed and regrouped host, and a renamed subnet with its ranges, only move', async () => {
  project.edit(
    'inventory/machines/ceph.yaml',
    '  ceph:\n    ceph-1:\n',
    '  storage:\n    osd-1:\n      hostname: ceph-1\n',
  );
  project.edit('inventory/network.yaml', '  net-2001-db8-14-64:', '  v6:');
  for (const file of Object.keys(project.files('inventory/machines'))) {
    project.write({ [file]: project.read(file).replaceAll('net-2001-db8-14-64', 'v6') });
  }
  const { json } = await project.succeed(['apply', '--yes', '--json']);
  expect(brief(json)).toEqual([
    'maas_machine.storage["osd-1"] move safe',
    'maas_subnet.v6 move safe',
    'maas_subnet_ip_range.v6_reserved move safe',
  ]);
  expect(project.sandbox.simulator.writes()).toEqual([]);
  expect((await project.plainPlan()).exitCode).toBe(0);
});
