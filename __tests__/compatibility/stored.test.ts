import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { copyLab, startSandbox } from '../../sandbox';
import { emptyProject, TestProject } from '../support';

// What maastf stored in each format. These files are never regenerated: a new format gets a new folder.
describe.each(['format-1'])('%s', (format) => {
  const fixtures = join(__dirname, '..', 'fixtures', format);

  test('an inventory, its state and its history open whole', async () => {
    const project = await emptyProject('campus');
    try {
      cpSync(join(fixtures, 'campus'), project.dir, { recursive: true });
      cpSync(join(fixtures, 'campus-history'), join(project.dir, '.maastf', 'history'), { recursive: true });

      expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });
      const plan = await project.plainPlan();
      expect(plan).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('No changes') });

      const [{ snapshots }] = (await project.succeed(['state', 'list', '--json'])).json.stacks;
      expect(snapshots.map(({ resources }: any) => resources)).toEqual([58, 57]);
      expect((await project.succeed(['state', 'diff', '2'])).stdout).toContain('+ maas_zone.rack-b');
      const zone = expect.objectContaining({ type: 'maas_zone', name: 'rack-b' });
      expect(JSON.parse(project.read('terraform.maas.tfstate')).resources).toContainEqual(zone);
      await project.succeed(['state', 'rollback', '2', '--yes']);
      expect(JSON.parse(project.read('terraform.maas.tfstate')).resources).not.toContainEqual(zone);
      expect(project.sandbox.simulator.writes()).toEqual([]);
    } finally {
      await project.close();
    }
  });

  test("an app's recorded facts and state open whole", async () => {
    const sandbox = await startSandbox({ estate: 'lab' });
    const project = new TestProject(sandbox, await copyLab(sandbox.dir));
    try {
      cpSync(join(fixtures, 'lab'), project.dir, { recursive: true });
      expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });
      expect((await project.succeed(['plan'])).stdout).toContain('No changes');
    } finally {
      await project.close();
    }
  });
});
