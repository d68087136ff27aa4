import fc from 'fast-check';
import { parse } from 'yaml';
import { maastfInventory } from '../../lib/cli/inventory';
import { ansibleInventory } from '../../lib/handoff/ansible/inventory';
import { Estate } from '../../lib/model/estate';
import { emptyProject, runCli } from '../support';
import { appFiles, AWKWARD_INVENTORY, closeProjects, JINJA, JINJA_HEADER, projectWith } from './fixtures';

afterEach(closeProjects);

const awkward = () => projectWith({ 'inventory/site.yaml': AWKWARD_INVENTORY });

/** Reads the YAML as Ansible's parser would, into the dynamic form. */
function asDynamic(text: string) {
  const unsafe = { tag: '!unsafe', resolve: (value: string) => ({ __ansible_unsafe: value }) };
  const { hosts, children } = parse(text, { version: '1.1', customTags: [unsafe] }).all;
  const groups = Object.entries<any>(children).map(([name, group]) => [
    name,
    { hosts: Object.keys(group.hosts) },
  ]);
  return {
    all: { hosts: Object.keys(hosts), children: Object.keys(children) },
    ...Object.fromEntries(groups),
    _meta: { hostvars: hosts },
  };
}

test('the lab gives its groups and host variables, offline', async () => {
  const { json } = await runCli('examples/lab', ['export', 'ansible', '--json']);
  const everyone = { hosts: ['fast-heron', 'fast-skunk', 'set-hog'] };
  expect(json).toMatchObject({
    group_cluster: everyone,
    pool_default: everyone,
    zone_default: everyone,
    role_control_plane: { hosts: ['set-hog'] },
    role_worker: { hosts: ['fast-heron', 'fast-skunk'] },
  });
  expect(json._meta.hostvars['set-hog']).toEqual({
    ansible_host: '10.0.0.2',
    maas_hostname: 'set-hog',
    maas_fqdn: 'set-hog.maas',
    maas_ip: '10.0.0.2',
    maas_system_id: 'nbc6cx',
    maas_group: 'cluster',
    maas_role: 'control-plane',
    maas_pool: 'default',
    maas_zone: 'default',
    maas_tags: [],
  });
});

test('both forms say the same, mark what could be Jinja, and hold nothing about power', async () => {
  const project = awkward();
  const env = { TF_VAR_bmc_password: 'hunter2' };
  const { stdout } = await project.succeed(['export', 'ansible'], { env });
  const { json } = await project.succeed(['export', 'ansible', '--json'], { env });
  expect(asDynamic(stdout)).toEqual(json);
  expect(json._meta.hostvars).toMatchObject({
    'all.maas': { maas_description: { __ansible_unsafe: JINJA }, maas_mac: '52:54:00:12:34:56' },
    '007': { maas_description: { __ansible_unsafe: JINJA_HEADER }, ansible_host: '007.maas' },
    no: { maas_role: { __ansible_unsafe: '{{ 6 * 7 }}' } },
  });
  expect(stdout).not.toMatch(/hunter2|bmc|10\.0\.9\.9/);
});

test('groups whose names would be the same stay apart, and neither keeps the plain name', async () => {
  const { json, stderr } = await awkward().succeed(['export', 'ansible', '--json']);
  const tags = json.all.children.filter((name: string) => name.startsWith('tag_'));
  expect(tags.map((name: string) => json[name].hosts).sort()).toEqual([['all.maas'], ['no']]);
  for (const name of tags) expect(stderr).toContain(`is called ${name},`);
  expect(json.tag_gpu_a).toBeUndefined();
  expect(json.zone_Zürich_1).toEqual({ hosts: ['no'] });
});

test('any roles give as many groups, under names that Ansible accepts', () => {
  const role = fc.string({ unit: fc.constantFrom(...'a_- .é{1'), minLength: 1, maxLength: 3 });
  const property = fc.property(fc.uniqueArray(role, { maxLength: 30 }), (roles) => {
    const machines = roles.map((role, at) => ({
      kind: 'machine' as const,
      key: `m${at}`,
      attrs: { hostname: `m${at}`, group: 'g', role },
    }));
    const groups = [...ansibleInventory(new Estate(machines)).groups].filter(([name]) =>
      name.startsWith('role_'),
    );
    expect(groups.map(([, hosts]) => hosts.length)).toEqual(roles.map(() => 1));
    for (const [name] of groups) expect(name).toMatch(/^[a-zé\d_]+$/);
  });
  fc.assert(property, { seed: 8 });
});

test('an app gives its machines with what was recorded, and tells of one without a hostname', async () => {
  const { json, stderr } = await projectWith({
    ...appFiles(`
      const stack = new maas.MaasStack(app, 'site');
      const hostname = new cdktf.TerraformVariable(stack, 'name', {}).stringValue;
      new maas.MachineGroup(stack, 'db', { machines: { 'db-1': { id: 'abc123' }, late: { id: 'abc124', hostname } } });
      maas.Machine.fromHostname(stack, 'theirs', 'theirs');`),
    'maas.recorded.yaml': 'machines: { db: { db-1: { mac: 52:54:00:00:00:01 } } }',
  }).succeed(['export', 'ansible', '--json']);
  expect(json.all.hosts).toEqual(['db-1']);
  expect(json._meta.hostvars['db-1']).toMatchObject({ maas_mac: '52:54:00:00:00:01', maas_group: 'db' });
  expect(stderr).toContain('machine late is left out');
});

test('--live takes facts from MAAS and groups from the project, and only reads', async () => {
  const project = await emptyProject('campus');
  try {
    const { simulator } = project.sandbox;
    const run = async (...flags: string[]) =>
      (await project.succeed(['export', 'ansible', '--json', ...flags])).json;
    const unowned = await run('--live');
    const machines = simulator.call<any[]>('GET', 'machines/').body;
    expect(unowned.all.hosts).toEqual(machines.map(({ hostname }) => hostname).sort());
    expect(unowned.all.children).not.toContainEqual(expect.stringMatching(/^group_/));

    await project.succeed(['discover']);
    const offline = await run();
    expect(await run('--live')).toEqual(offline);

    const { system_id, hostname } = machines.find(({ status_name }) => status_name === 'Ready');
    expect(simulator.call('PUT', `machines/${system_id}/`, { hostname: 'renamed' }).status).toBe(200);
    const live = await runCli(
      project.dir,
      ['--host', 'renamed'],
      { env: { ...project.sandbox.env, MAASTF_LIVE: '1' } },
      maastfInventory,
    );
    expect(live.json).toMatchObject({
      maas_system_id: system_id,
      maas_group: offline._meta.hostvars[hostname].maas_group,
    });
    expect(await run()).toEqual(offline);
    expect(simulator.writes()).toEqual([]);
  } finally {
    await project.close();
  }
});

describe('maastf-inventory', () => {
  const run = (dir: string, ...args: string[]) =>
    runCli('/', args, { env: { MAASTF_PROJECT: dir } }, maastfInventory);

  test('answers --list and --host, with nothing on standard error', async () => {
    const project = awkward();
    const { json } = await project.succeed(['export', 'ansible', '--json']);
    const list = await run(project.dir, '--list');
    expect([list.json, list.stderr]).toEqual([json, '']);
    expect((await run(project.dir, '--host', 'no')).json).toEqual(json._meta.hostvars.no);
    expect((await run(project.dir, '--host', 'constructor')).json).toEqual({});
  });

  test('fails, rather than list nobody, when the inventory is wrong', async () => {
    const { dir } = projectWith({ 'inventory/a.yaml': 'machines: { g: { m: { mac: nope } } }' });
    expect(await run(dir, '--list')).toEqual({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining('inventory/a.yaml:1: machine m: mac nope is not a MAC address'),
    });
    expect(await run(dir, '--list', '--host', 'm')).toMatchObject({ exitCode: 1, stdout: '' });
  });
});
