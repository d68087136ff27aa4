import { copyLab, startSandbox } from '../../../sandbox';
import { applyProject } from '../../../lib/workflows/apply';
import { openProject } from '../../../lib/project/project';
import { emptyProject, TestProject, type LiveProject } from '../../support';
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

  const { json } = await project.succeed(['apply', '--yes', '--json', '--allow', 'fast-skunk']);
  expect(brief(json)).toEqual([
    'maas_machine.cluster["fast-skunk"] update disruptive renamed',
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

test('forget --removed leaves in state what the app adds by hand', async () => {
  const sandbox = await startSandbox({ estate: 'lab-3.7' });
  project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
  project.edit(
    'main.ts',
    'return stack;',
    "stack.addOverride('resource.maas_zone.own.name', 'own');\nreturn stack;",
  );
  const resources = ['own', 'dropped'].map((name, id) => ({
    mode: 'managed',
    type: 'maas_zone',
    name,
    instances: [{ attributes: { id: String(id), name } }],
  }));
  project.write({ 'terraform.lab.tfstate': JSON.stringify({ resources }) });
  const { stderr } = await project.run(['forget', '--removed']);
  expect(stderr.match(/Leaves state: .*/g)).toEqual(['Leaves state: maas_zone.dropped']);
});

test('what is written to the recorded file during an apply is kept', async () => {
  project = await emptyProject('lab-3.7');
  project.write({ 'inventory/site.yaml': 'zones:\n  east: {}\n' });
  const meanwhile = { 'maas.recorded.yaml': 'version: 1\npools:\n  theirs: { id: 9 }\n' };
  const confirm = async () => void project.write(meanwhile);
  expect((await applyProject(openProject(project.dir, project.sandbox.env), { confirm })).result).toBe(
    'applied',
  );
  expect(project.read('maas.recorded.yaml')).toContain('theirs');
});
