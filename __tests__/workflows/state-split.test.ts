import { instancesOf } from '../../lib/tofu';
import { configure, inWorkspace } from '../services/story';
import { emptyProject, type LiveProject } from '../support';

let project: LiveProject;
afterAll(() => project.close());

const heldBy = (stack: string) => [
  ...instancesOf(JSON.parse(project.read(`terraform.${stack}.tfstate`))).keys(),
];

test('splitting an adopted estate, and moving a machine between pools, hands state over and destroys nothing', async () => {
  project = await emptyProject('campus-3.7');
  const { simulator } = project.sandbox;
  project.write({
    'inventory/all.yaml': `
pools:
  ceph: { id: 2 }
machines:
  storage:
    ceph-1: { id: arbd4y, pool: ceph, status: Deployed, manage: [os] }
  spare:
    held: { id: cahthb }
    bad-dimm: { id: nw87hx }
`,
  });
  await project.succeed(['apply', '--yes']);
  simulator.clearLog();

  configure(project, { splitBy: 'pool' });
  const unguarded = inWorkspace(project, (workspace) => workspace.plan({ provider: simulator }));
  await expect(unguarded).rejects.toThrow(/belongs to stack maas-pool-ceph.*3 more.*maastf state migrate/);
  expect((await project.plainPlan('maas')).all).toMatch(/0 to destroy, 4 to forget/);
  expect((await project.succeed(['state', 'migrate', '--yes'])).stdout).toContain(
    'maas: hand 2 resources over to stack maas-pool-ceph',
  );
  expect(['maas', 'maas-pool-ceph', 'maas-pool-default'].map(heldBy)).toEqual([
    ['maas_resource_pool.ceph'],
    ['maas_instance.ceph-1', 'maas_machine.storage["ceph-1"]'],
    ['maas_machine.spare["bad-dimm"]', 'maas_machine.spare["held"]'],
  ]);
  expect(simulator.writes()).toEqual([]);

  // Renamed as it moves, into a pool that is new.
  project.edit('inventory/all.yaml', 'held: { id: cahthb', 'gpu-1: { id: cahthb, hostname: held, pool: gpu');
  project.edit('inventory/all.yaml', 'pools:', 'pools:\n  gpu: {}');
  expect(await project.plainPlan('maas-pool-default')).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining('prevent_destroy'),
  });
  await project.succeed(['apply', '--yes']);
  expect(simulator.writes().map(({ method, path }) => `${method} ${path}`)).toEqual([
    'POST resourcepools/?op=',
    'PUT machines/cahthb/',
  ]);
  expect(simulator.hardwareActions).toEqual([]);
  expect(['maas-pool-default', 'maas-pool-gpu'].map(heldBy)).toEqual([
    ['maas_machine.spare["bad-dimm"]'],
    ['maas_machine.spare["gpu-1"]'],
  ]);
  expect((await project.run(['state', 'diff', '1'])).stderr).toContain(
    'pass --stack with one of maas, maas-pool-default',
  );
});
