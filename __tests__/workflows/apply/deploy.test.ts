import { emptyProject, type LiveProject } from '../../support';
import { behindOurBack, brief, get } from './support';

const CLOUD_INIT = '#cloud-config\nruncmd:\n  - echo ${HOME} %{x}\n';

let project: LiveProject;
afterEach(() => project.close());

const hosts = () =>
  get(project, 'machines/')
    .map((one: any) => `${one.hostname} ${one.status_name} ${one.ip_addresses}`)
    .sort();
const idOf = (hostname: string) => get(project, `machines/?hostname=${hostname}`)[0].system_id;
const DEPLOYED = ['node-1 Deployed 10.0.0.11', 'node-2 Deployed 10.0.0.12', 'node-3 Deployed 10.0.0.13'];

test('three rows of a CSV become Deployed hosts, and those that are lost are rebuilt only when asked', async () => {
  project = await emptyProject('empty-3.7');
  const { simulator } = project.sandbox;
  project.write({
    'cloud-init.yaml': CLOUD_INIT,
    'inventory/site.yaml': [
      'subnets:\n  lan: { cidr: 10.0.0.0/24, gatewayIp: 10.0.0.1 }',
      'tags:\n  fast: { kernelOpts: mitigations=off }',
      'groups:\n  rack:\n    deploy: { series: noble, userDataFile: cloud-init.yaml }\n',
    ].join('\n'),
    'inventory/rack.csv': [
      'hostname,mac,ip,tags',
      'node-1,52:54:00:00:00:01,10.0.0.11,fast',
      'node-2,52:54:00:00:00:02,10.0.0.12,',
      'node-3,52:54:00:00:00:03,10.0.0.13,\n',
    ].join('\n'),
  });
  const power = { type: 'ipmi', parameters: { power_address: '10.9.0.3', power_pass: 'found-by-the-host' } };
  const enlisted = simulator.hardware.enlist({ mac: '52:54:00:00:00:03', power });

  const refused = await project.run(['apply', '--yes']);
  expect(refused.stdout).toMatch(/add:\n {2}--allow maas_machine.rack\n$/);
  expect(refused.exitCode).toBe(3);
  expect(simulator.writes()).toEqual([]);

  await project.succeed(['apply', '--yes', '--allow', 'maas_machine.rack']);
  expect(hosts()).toEqual(DEPLOYED);
  expect(idOf('node-3')).toBe(enlisted);
  expect(get(project, `machines/${enlisted}/?op=power_parameters`).power_pass).toBe('found-by-the-host');
  const paths = simulator.writes().map(({ path }) => path);
  const deploys = simulator.writes().filter(({ path }) => path.endsWith('op=deploy'));
  expect(deploys.map(({ form }) => atob(String(form.user_data)))).toEqual(Array(3).fill(CLOUD_INIT));
  expect(paths.slice(0, paths.indexOf(deploys[0].path))).toContain('tags/fast/?op=update_nodes');
  expect((await project.plainPlan()).exitCode).toBe(0);
  expect((await project.succeed(['plan', '--json'])).json.changes).toEqual([]);

  behindOurBack(project, 'POST', `machines/${idOf('node-2')}/?op=release`);
  simulator.clearLog();
  const quiet = await project.succeed(['apply', '--yes']);
  expect(quiet.stdout).toContain('machine node-2: it was released in MAAS');
  behindOurBack(project, 'DELETE', `machines/${idOf('node-1')}/`);
  const lost = await project.run(['apply', '--yes', '--allow', '*', '--json']);
  expect(brief(lost.json)).toEqual(['maas_machine.rack["node-1"] unknown blocked lost']);
  const running = await project.run([
    'apply',
    '--yes',
    '--rebuild',
    'node-1',
    '--rebuild',
    'node-3',
    '--json',
  ]);
  expect(brief(running.json)).toEqual(['maas_machine.rack["node-3"] unknown blocked not-lost']);
  expect(simulator.writes()).toEqual([]);

  await project.succeed(['apply', '--yes', '--rebuild', 'node-1', '--rebuild', 'node-2']);
  expect(hosts()).toEqual(DEPLOYED);
  expect(get(project, `machines/${idOf('node-1')}/`).tag_names).toEqual(['fast']);
  expect(simulator.hardwareActions.filter(({ hostname }) => hostname === 'node-3')).toEqual([]);
  expect((await project.succeed(['plan', '--json'])).json).toMatchObject({
    changes: [],
    notes: ['user', 'bootSource'].map((kind) => ({ kind, message: 'only MAAS has it' })),
  });

  project.edit('inventory/rack.csv', 'node-2', 'web-1');
  simulator.clearLog();
  const renamed = await project.succeed(['apply', '--yes', '--json', '--allow', 'web-1']);
  expect(brief(renamed.json)).toEqual([
    'maas_instance.web-1 move safe',
    'maas_machine.rack["web-1"] update disruptive renamed',
  ]);
  expect(simulator.hardwareActions).toEqual([]);
  const { findings } = (await project.run(['drift', '--json'])).json;
  expect(
    findings
      .filter(({ key }: any) => key !== 'node-3')
      .filter(({ kind }: any) => /machine|interface|link|disk/.test(kind)),
  ).toEqual([]);
});
