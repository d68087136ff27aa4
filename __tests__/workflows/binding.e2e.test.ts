import { loadEstate } from '../../sandbox/simulator';
import { adoptedProject, type LiveProject } from '../support';
import { twinOf } from '../support/twin';

const [RACK, REGION] = ['dkagsb', 'rmach4'];
let project: LiveProject;
beforeEach(async () => (project = await adoptedProject('lab-3.7')));
afterEach(() => project.close());

const bound = () => JSON.parse(project.read('maas.applied.json')).controllers;
const unbind = () => project.edit('maas.applied.json', /^"controllers".*\n/m, '');
const ONE_LINE = /^error: http\S+ is another MAAS than this project's: .*maastf adopt --rebind\n$/;

test('against another MAAS, every command that asks it stops with one line, before the machines are listed', async () => {
  const { simulator } = project.sandbox;
  expect(bound()).toEqual([RACK, REGION]);
  await project.succeed(['synth']);
  const files = project.files('inventory');
  simulator.reset(twinOf('lab'));
  const lines = [
    'discover',
    'adopt',
    'drift',
    'pull --all',
    'plan',
    'apply --yes',
    'report',
    'export ansible --live',
    'ls --live',
    'whois set-hog --live',
    'ip next 10.0.0.0/24',
  ];
  for (const line of lines) {
    expect({ line, ...(await project.run(line.split(' '))) }).toEqual({
      line,
      exitCode: 1,
      stdout: '',
      stderr: expect.stringMatching(ONE_LINE),
    });
  }
  expect(simulator.requests.filter(({ path }) => path.includes('machines'))).toEqual([]);
  expect(simulator.writes()).toEqual([]);
  expect([project.files('inventory'), bound()]).toEqual([files, [RACK, REGION]]);
  expect((await project.run(['restore', '--dry-run'])).stderr).not.toContain('another MAAS than');
});

test('one controller in common is enough, so they can be replaced in turn', async () => {
  project.sandbox.simulator.reset(twinOf('lab', [REGION]));
  await project.succeed(['pull']);
  expect(bound()).toEqual(['4hcamr', RACK]);
  project.sandbox.simulator.reset(twinOf('lab', [REGION, RACK]));
  expect((await project.run(['drift'])).stderr).toBe('');
});

test('adopt --rebind accepts a MAAS whose controllers were all replaced', async () => {
  project.sandbox.simulator.reset(twinOf('lab', [REGION, RACK]));
  expect((await project.run(['drift'])).stderr).toMatch(ONE_LINE);
  await project.succeed(['adopt', '--rebind']);
  expect(bound()).toEqual(['4hcamr', 'bsgakd']);
  expect((await project.run(['drift'])).stderr).toBe('');
});

test('a MAAS that shares only a cloned region, and has racks and machines of its own, is another', async () => {
  project.sandbox.simulator.reset(loadEstate('campus'));
  expect((await project.run(['plan'])).stderr).toMatch(ONE_LINE);
});

test.each(['adopt', 'pull', 'apply'])(
  'a project of the first release is bound by its next %s, and only to its own MAAS',
  async (command) => {
    unbind();
    project.sandbox.simulator.reset(twinOf('lab'));
    expect((await project.run([command, '--yes'])).stderr).toMatch(ONE_LINE);
    project.sandbox.simulator.reset(loadEstate('lab'));
    await project.succeed(['drift']);
    expect(bound()).toBeUndefined();
    await project.succeed([command, '--yes']);
    expect(bound()).toEqual([RACK, REGION]);
  },
);
