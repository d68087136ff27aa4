import { copyLab, startSandbox } from '../../../sandbox';
import { TestProject, type LiveProject } from '../../support';
import { behindOurBack, brief, get } from './support';

let project: LiveProject;
afterEach(() => project.close());

test('a hand-written app is imported, edited, renamed and forgotten like an inventory', async () => {
  const sandbox = await startSandbox({ estate: 'lab-3.7' });
  project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
  behindOurBack(project, 'PUT', 'machines/nbc6cx/', { description: 'Typed into MAAS' });
  await project.succeed(['adopt']);

  project.edit('main.ts', "'set-hog': {", "head: { hostname: 'set-hog', locked: true,");
  project.edit('main.ts', "'fast-skunk': {", "'fast-skunk': { hostname: 'worker-1',");
  project.edit('main.ts', /^ +'fast-heron'.*\n/m, '');
  expect((await project.run(['forget', 'fast-skunk', '--yes'])).stderr).toContain(
    'take it out of the code first',
  );
  await project.succeed(['forget', 'fast-heron', '--yes']);

  const { json } = await project.succeed(['apply', '--yes', '--json']);
  expect(brief(json)).toEqual([
    'maas_machine.cluster["fast-skunk"] update safe renamed',
    'maas_machine.cluster["head"] api-update safe',
    'maas_machine.cluster["head"] move safe',
  ]);
  expect(get(project, 'machines/')).toMatchObject([
    { hostname: 'set-hog', locked: true, description: 'Typed into MAAS' },
    { hostname: 'worker-1' },
    { hostname: 'fast-heron' },
  ]);
  expect(project.read('maas.recorded.yaml')).toMatch(/^ +head:/m);
  expect(project.read('maas.recorded.yaml')).not.toMatch(/^ +(set-hog|fast-heron):/m);
  expect(sandbox.simulator.hardwareActions).toEqual([]);
  expect((await project.plainPlan('lab')).exitCode).toBe(0);
});
