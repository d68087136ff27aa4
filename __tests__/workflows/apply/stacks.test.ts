import { emptyProject, type LiveProject } from '../../support';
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
