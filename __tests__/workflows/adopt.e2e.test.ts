import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadRecorded } from '../../lib/inventory';
import { copyLab } from '../../sandbox';
import { loadEstate } from '../../sandbox/simulator';
import { emptyProject, TestProject, type LiveProject } from '../support';

let project: LiveProject;

afterEach(async () => {
  const { simulator } = project.sandbox;
  await project.close();
  expect(simulator.writes()).toEqual([]);
  expect(simulator.unknownRoutes).toEqual([]);
});

const state = (stack = 'maas') => JSON.parse(project.read(`terraform.${stack}.tfstate`));
const instances = (type: string, stack?: string): any[] =>
  state(stack).resources.flatMap((one: any) =>
    one.type === type && one.mode === 'managed' ? one.instances : [],
  );

async function expectPlainPlanEmpty(stack?: string) {
  expect(await project.plainPlan(stack)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No changes.'),
  });
}

describe.each(['campus-3.4', 'campus-3.7'])('%s', (estate) => {
  const power = Object.values<any>(loadEstate(estate)['machines/?op=power_parameters'] as object);
  const passwords = power.flatMap(({ power_pass }) => power_pass || []);

  function expectNoPassword(output: string) {
    expect(passwords.length).toBeGreaterThan(5);
    const everything = output + Object.values(project.files()).join('\n');
    const spellings = passwords.flatMap((text) => [text, JSON.stringify(JSON.stringify(text)).slice(3, -3)]);
    expect(spellings.filter((text) => everything.includes(text))).toEqual([]);
  }

  test('is adopted in one command, after which a plain plan is empty', async () => {
    project = await emptyProject(estate);
    const { stdout } = await project.succeed(['adopt']);
    expect(stdout.trim().split('\n').at(-1)).toMatch(/^No changes\./);
    expect(
      project.sandbox.simulator.requests
        .filter(({ path }) => /^machines\//.test(path))
        .map(({ path }) => path)
        .sort(),
    ).toEqual(['machines/', 'machines/?op=power_parameters']);
    expect(instances('maas_machine').map(({ index_key }) => index_key)).toEqual(
      expect.arrayContaining(['just-racked', 'no-power', 'rescued', 'cp-1']),
    );
    expect(instances('maas_machine')).toHaveLength(13);
    expect(instances('maas_tag').map(({ attributes }) => attributes.machines ?? [])).toEqual([[], [], []]);
    expect(instances('maas_block_device')).toEqual([]);
    await expectPlainPlanEmpty();
    expectNoPassword(stdout);
    expect((await project.succeed(['drift', '--json'])).json.findings).toEqual([]);
  });

  test('is adopted with interfaces, storage and OS', async () => {
    project = await emptyProject(estate);
    const { json, stdout } = await project.succeed(['adopt', '--manage', 'interfaces,storage,os', '--json']);
    expect(json).toMatchObject({ refused: [], pending: [] });
    expect(json.imported).toEqual(
      expect.arrayContaining([
        'maas_instance.cp-1',
        'maas_block_device.ceph-1_sda',
        'maas_volume_group.ceph-1_vg0',
        'maas_network_interface_physical.cp-1_eno1',
        expect.stringMatching(/^maas_network_interface_bond\./),
      ]),
    );
    expect(instances('maas_instance')).toHaveLength(6);
    await expectPlainPlanEmpty();
    expectNoPassword(stdout);
  });
});

test('what would not come in clean is named and left out, and the rest go ahead', async () => {
  project = await emptyProject('campus');
  const { simulator } = project.sandbox;
  await project.succeed(['discover', '--only', 'fabric,subnet,zone,pool,user,machine', '--manage', 'os']);
  // Machines are in the zone, and ranges in the subnet.
  simulator.call('PUT', 'zones/rack-a/', { description: 'moved upstairs' });
  simulator.call('PUT', 'subnets/2/', { gateway_ip: '10.88.88.60' });
  simulator.call('DELETE', 'machines/ek8em6/');
  project.edit('inventory/organisation.yaml', /(admin:\s+\{? ?id: admin,?)\s+existing: true,?/, '$1');

  const { json } = await project.succeed(['adopt', '--json']);
  const refused = Object.fromEntries(json.refused.map((one: any) => [`${one.kind} ${one.key}`, one]));
  expect(refused).toEqual({
    'zone rack-a': expect.objectContaining({ attributes: ['description'], recorded: true }),
    'subnet tenant': expect.objectContaining({ attributes: ['gatewayIp'], recorded: true }),
    'machine cp-3': expect.objectContaining({ reason: 'it is not in MAAS', recorded: true }),
    'deployment cp-3': expect.objectContaining({ reason: 'it is not in MAAS', recorded: true }),
    'user admin': expect.objectContaining({
      reason: expect.stringContaining('logged in user'),
      recorded: true,
    }),
  });
  expect(json.pending).toEqual([]);
  expect(json.imported).toEqual(
    expect.arrayContaining(['maas_subnet_ip_range.tenant_dhcp', 'maas_machine.k8s["cp-1"]']),
  );
  expect(instances('maas_zone').map(({ attributes }) => attributes.name)).toEqual(['rack-b']);
  await expectPlainPlanEmpty();
});

test('a hand-written inventory gains ids, and its creates and updates are left for apply', async () => {
  project = await emptyProject('lab');
  const { body: machines } = project.sandbox.simulator.call<any[]>('GET', 'machines/');
  const row = (name: string) =>
    `${name},${machines.find((one) => one.hostname === name).boot_interface.mac_address}\n`;
  const namesake = 'fast-heron,52:54:00:00:00:99\n';
  project.write({
    'inventory/rack.csv': `hostname,mac\n${row('set-hog')}`,
    'inventory/net.yaml':
      'subnets:\n  lab:\n    cidr: 10.0.0.0/24 # the lab\n    name: 10.0.0.0/24\n    gatewayIp: 10.0.0.1\n',
  });
  expect((await project.succeed(['adopt', '--json'])).json.imported).toEqual([
    'maas_machine.rack["set-hog"]',
    'maas_subnet.lab',
  ]);
  expect(project.read('inventory/rack.csv')).toContain('nbc6cx');
  expect(project.read('inventory/net.yaml')).toMatch(/id: 3\n/);
  expect(loadRecorded(join(project.dir, 'maas.recorded.yaml')).children('interface', 'set-hog')).not.toEqual(
    [],
  );

  // The range to import sits in a subnet with an edit, and the machine in a group with a new one.
  project.write({
    'inventory/rack-2.csv': `hostname,mac,group\n${(row('fast-skunk') + namesake).replaceAll('\n', ',rack\n')}`,
    'inventory/users.yaml': 'users:\n  ops: { email: ops@example.com, password: { variable: unset } }\n',
  });
  project.edit(
    'inventory/net.yaml',
    /gatewayIp: 10.0.0.1\n/,
    `gatewayIp: 10.0.0.254\n    ranges:\n      dhcp: { type: dynamic, start: 10.0.0.10, end: 10.0.0.100, comment: "Added via 'Provide DHCP...' in Web UI." }\n`,
  );
  const { exitCode, stdout } = await project.run(['adopt']);
  expect(stdout).toContain('Imported 2 resources.');
  expect(stdout.split('Left for maastf apply: 3 changes.\n')[1]).toBe(
    '  create  maas_machine.rack["fast-heron"]\n  update  maas_subnet.lab\n  create  maas_user.ops\n',
  );
  expect(exitCode).toBe(2);
  expect(instances('maas_machine').map(({ index_key }) => index_key)).toEqual(['fast-skunk', 'set-hog']);
  expect(project.read('inventory/rack-2.csv')).not.toContain('q6m3px');
  expect(project.read('inventory/net.yaml')).toContain('# the lab');
});

test('an object that state holds under another key is not imported twice', async () => {
  project = await emptyProject('lab');
  project.write({ 'inventory/a.yaml': 'machines:\n  rack:\n    old: { id: nbc6cx, hostname: set-hog }\n' });
  await project.succeed(['adopt']);
  project.edit('inventory/a.yaml', 'old:', 'new:');
  const { exitCode, json } = await project.run(['adopt', '--json']);
  expect(json.refused).toMatchObject([
    { key: 'new', reason: expect.stringContaining('movedFrom'), recorded: false },
  ]);
  expect(exitCode).toBe(2);
  expect(instances('maas_machine').map(({ index_key }) => index_key)).toEqual(['old']);
});

test('against the wrong MAAS, nothing is imported and the inventory is not touched', async () => {
  project = await emptyProject('campus');
  await project.succeed(['discover']);
  const before = project.files('inventory');
  project.sandbox.simulator.reset(loadEstate('empty'));
  expect(await project.run(['adopt'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/MAAS lacks \d+ of.*MAAS_API_URL/),
  });
  expect(project.files('inventory')).toEqual(before);
  expect(existsSync(join(project.dir, 'terraform.maas.tfstate'))).toBe(false);
});

describe('the lab, a hand-written app', () => {
  beforeEach(async () => {
    const { sandbox, dir } = await emptyProject('lab');
    rmSync(dir, { recursive: true });
    project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
  });

  test('is adopted, with the whole estate recorded under its keys', async () => {
    const { json } = await project.succeed(['adopt', '--json']);
    expect(json).toMatchObject({
      refused: [],
      pending: [],
      files: ['.gitignore', 'maas.recorded.yaml', 'maas.coverage.json'],
    });
    expect(json.imported).toHaveLength(5);
    expect(state('lab').outputs.set_hog_ip.value).toBe('10.0.0.2');
    expect(existsSync(join(project.dir, 'inventory'))).toBe(false);

    const recorded = loadRecorded(join(project.dir, 'maas.recorded.yaml'));
    expect(recorded.get('machine', 'set-hog')).toMatchObject({
      id: 'nbc6cx',
      attrs: {
        group: 'cluster',
        status: 'Deployed',
        mac: expect.any(String),
        os: expect.stringContaining('ubuntu/'),
      },
    });
    expect(recorded.all('subnet')).toHaveLength(3);
    expect(recorded.get('subnet', 'cluster')?.id).toBe('3');
    expect(recorded.all('link').map(({ attrs }) => attrs.subnet)).toEqual(['cluster', 'cluster', 'cluster']);
    expect(recorded.all('dhcp')).toHaveLength(1);
    expect((await project.succeed(['drift', '--json'])).json.findings).toEqual([]);
    await expectPlainPlanEmpty('lab');
  });

  test('has a subnet that differs left out, while the range in it comes in', async () => {
    project.sandbox.simulator.call('PUT', 'subnets/3/', { gateway_ip: '10.0.0.254' });
    const { exitCode, stdout } = await project.run(['adopt']);
    expect(stdout).toContain('Left out: subnet cluster: OpenTofu would change its gatewayIp in MAAS.');
    expect(exitCode).toBe(2);
    expect(instances('maas_subnet', 'lab')).toEqual([]);
    expect(instances('maas_subnet_ip_range', 'lab')).toHaveLength(1);
    expect((await project.plainPlan('lab')).stdout).toContain(
      'Plan: 1 to import, 0 to add, 1 to change, 0 to destroy.',
    );
  });
});
