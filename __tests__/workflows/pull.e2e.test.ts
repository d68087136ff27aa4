import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import execa from 'execa';
import { copyLab } from '../../sandbox';
import { edit } from '../maas/support';
import { changedLines } from '../support/changed-lines';
import { emptyProject, TestProject, type LiveProject } from '../support';

let project: LiveProject;

afterEach(async () => {
  await project.close();
  expect(project.sandbox.simulator.writes()).toEqual([]);
});

const addressesInState = (stack = 'maas'): string[] =>
  JSON.parse(project.read(`terraform.${stack}.tfstate`)).resources.flatMap(({ type, name, instances }: any) =>
    instances.map(({ index_key }: any) => [type, name, index_key].filter(Boolean).join('.')),
  );

test('a hand-written app has no drift once adopted, and pull edits it', async () => {
  const { sandbox } = await emptyProject('lab');
  project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
  await project.succeed(['adopt']);
  expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });

  edit(sandbox.simulator, 'PUT', 'subnets/3/', { name: 'cluster', allow_proxy: false });
  edit(sandbox.simulator, 'PUT', 'machines/nbc6cx/', { description: 'Only recorded' });
  edit(sandbox.simulator, 'POST', 'zones/', { name: 'new' });
  edit(sandbox.simulator, 'PUT', 'machines/sby3w7/', { zone: 'new' });
  edit(sandbox.simulator, 'DELETE', 'machines/q6m3px/');
  const before = project.read('main.ts');
  const { json } = await project.succeed(['pull', '--json']);
  expect(json).toMatchObject({ remaining: [], pending: [], codeEdits: [] });
  expect(changedLines(before, project.read('main.ts'))).toMatchSnapshot();
  expect(project.read('maas.recorded.yaml')).toContain('Only recorded');
  expect(addressesInState('lab')).toEqual(expect.arrayContaining(['maas_zone.new']));
  expect(addressesInState('lab')).toHaveLength(5);
});

test('a pull of one key leaves the rest, and one that is cut short is finished by the next', async () => {
  project = await emptyProject('lab');
  const { simulator, env, dir } = project.sandbox;
  await project.succeed(['adopt', '--manage', 'os']);
  edit(simulator, 'PUT', 'subnets/3/', { name: 'cluster' });
  edit(simulator, 'DELETE', 'machines/q6m3px/');
  edit(simulator, 'POST', 'machines/sby3w7/?op=release');

  // The deleted machine fails every plan, but not the import of another object.
  const one = await project.succeed(['pull', 'net-10-0-0-0-24', '--json']);
  expect(one.json).toMatchObject({ imported: ['maas_subnet.net-10-0-0-0-24'], pending: null });
  expect(one.json.remaining.map(({ type, key }: any) => `${type} ${key}`)).toEqual([
    'missing fast-heron',
    'released fast-skunk',
  ]);

  edit(simulator, 'PUT', 'subnets/3/', { allow_dns: false });
  const binary = join(dir, 'interrupting-tofu');
  // Ctrl-C reaches the whole process group, as from a terminal.
  new TestProject(undefined, dir).write({
    'interrupting-tofu':
      '#!/bin/sh\ncase "$*" in $STOP_AFTER) trap : INT; tofu "$@"; kill -INT 0; exit 1 ;; esac\nexec tofu "$@"\n',
  });
  chmodSync(binary, 0o755);
  for (const STOP_AFTER of ['state push *', 'plan *']) {
    const options = {
      cwd: project.dir,
      env: { ...env, TERRAFORM_BINARY_NAME: binary, STOP_AFTER },
      extendEnv: false,
    };
    expect(await execa('maastf', ['pull'], { ...options, detached: true, reject: false })).toMatchObject({
      exitCode: 130,
    });
    await project.succeed(['check']);
    expect(readdirSync(project.dir).filter((name) => /lock\.info|^errored/.test(name))).toEqual([]);
    // Nothing is left in state for a plan to destroy.
    expect(addressesInState().filter((address) => /fast-heron|instance.fast-skunk/.test(address))).toEqual(
      [],
    );
  }
  expect((await project.succeed(['pull', '--json'])).json).toMatchObject({ remaining: [], pending: [] });
  expect(await project.plainPlan()).toMatchObject({ exitCode: 0 });
  expect(simulator.hardwareActions).toHaveLength(1);
});
