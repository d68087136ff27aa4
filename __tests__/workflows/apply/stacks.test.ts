import { copyLab, startSandbox } from '../../../sandbox';
import { emptyProject, TestProject, type LiveProject } from '../../support';
import { brief, change, get } from './support';

let project: LiveProject;
afterEach(() => project.close());

test('a machine whose new pool puts it in another stack is handed over, not deleted', async () => {
  project = await emptyProject('lab-3.7');
  await project.succeed(['discover']);
  project.write({ 'inventory/project.yaml': 'project:\n  splitBy: pool\n' });
  await project.succeed(['adopt']);
  project.write({ 'inventory/pools.yaml': 'pools:\n  k8s: {}\n' });
  change(project, ['machine', 'set-hog', { pool: 'k8s' }]);

  const { json } = await project.succeed(['apply', '--yes', '--json']);
  expect(brief(json).map((line) => line.replace(/\.\w+\[/, '['))).toEqual([
    'maas_machine["set-hog"] forget safe handed-over',
    'maas_machine["set-hog"] update safe',
    'maas_resource_pool.k8s create safe',
  ]);
  expect(get(project, 'machines/nbc6cx/')).toMatchObject({ status_name: 'Deployed', pool: { name: 'k8s' } });
  expect((await project.run(['plan', '--json'])).json).toEqual({
    result: 'unchanged',
    changes: [],
    notes: [],
  });
});

test('an app whose stacks name different URLs is refused before any request', async () => {
  const sandbox = await startSandbox({ estate: 'lab-3.7' });
  project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
  const stacks = ['prod', 'staging'].map(
    (name) => `new MaasStack(stack.node.root as any, '${name}', { apiUrl: 'http://${name}.invalid/MAAS' });`,
  );
  project.edit('main.ts', 'return stack;', `${stacks.join('\n')}\nreturn stack;`);
  for (const command of ['apply --yes', 'drift', 'adopt']) {
    expect(await project.run(command.split(' '))).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('prod names http://prod.invalid/MAAS, staging names'),
    });
  }
  expect(sandbox.simulator.requests).toEqual([]);
});
