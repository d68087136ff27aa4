// What each command asks MAAS about machines, from the simulator's request log.
import { fleet } from '../../sandbox/simulator';
import { emptyProject, TestProject, type LiveProject } from '../support';
import { behindOurBack, brief, change, get } from '../workflows/apply/support';

const SIZE = 32;
let project: LiveProject;
let ids: Record<string, string>;
beforeAll(async () => {
  project = await emptyProject(fleet(SIZE));
  await project.succeed(['adopt']);
  ids = Object.fromEntries(get(project, 'machines/').map((one: any) => [one.hostname, one.system_id]));
});
afterAll(() => project.close());

const pathOf = (hostname: string) => `machines/${ids[hostname]}/`;

/** Runs a command, and counts how often MAAS sent each machine. */
async function reading(args: string[], { where = project as TestProject, meanwhile = () => {} } = {}) {
  const { simulator } = project.sandbox;
  const times: Record<string, number> = {};
  let reads = 0;
  simulator.clearLog();
  simulator.intercept(({ method, path }) => {
    // Each read begins by asking who is calling. `apply` makes its second one after the question.
    if (path === 'users/?op=whoami' && method === 'GET' && simulator.writes().length === 0 && ++reads === 2)
      meanwhile();
    if (method !== 'GET' || !path.startsWith('machines/') || path.includes('op=')) return;
    for (const { hostname } of [get(project, path)].flat())
      if (hostname) times[hostname] = (times[hostname] ?? 0) + 1;
  });
  const result = await where.run(args).finally(() => simulator.intercept(undefined));
  const listsAllPower = simulator.requests.some(({ path }) => path === 'machines/?op=power_parameters');
  return { result, times, read: Object.keys(times).sort(), listsAllPower };
}

const readAgain = (times: Record<string, number>) =>
  Object.keys(times)
    .filter((name) => times[name] > 1)
    .sort();
const drift = async () =>
  (await project.run(['drift', '--json'])).json.findings.map(
    ({ key, attribute, cause }: any) => `${key} ${attribute} ${cause}`,
  );

test('apply lists each machine once, and reads again only those that it changes', async () => {
  project.write({ 'inventory/new.yaml': 'zones:\n  east: {}\n' });
  change(
    project,
    ['machine', 'node-00001', { zone: 'east' }],
    ['machine', 'node-00002', { description: 'Two' }],
    ['subnet', 'pxe', { dnsServers: ['10.16.0.53'] }],
  );
  const { result, times, read } = await reading(['apply', '--yes', '--allow', 'subnet.pxe']);
  expect([result.exitCode, read.length, readAgain(times)]).toEqual([0, SIZE, ['node-00001', 'node-00002']]);
  expect(await drift()).toEqual([]);
});

test('apply still sees a machine that joins, while it asks, the zone that it deletes', async () => {
  project.write({ 'inventory/spare.yaml': 'zones:\n  spare: {}\n' });
  await project.succeed(['apply', '--yes', '--target', 'spare']);
  project.write({ 'inventory/spare.yaml': '' });
  const move = (zone: string) => void behindOurBack(project, 'PUT', pathOf('node-00004'), { zone });
  const { result, times } = await reading(['apply', '--yes'], { meanwhile: () => move('spare') });
  expect(result.stderr).toContain('MAAS changed since the plan was judged');
  expect([project.sandbox.simulator.writes(), readAgain(times)]).toEqual([[], ['node-00004']]);

  const targeted = await reading(['plan', '--json', '--target', 'spare']);
  expect([targeted.read, brief(targeted.result.json)]).toEqual([
    ['node-00004'],
    [expect.stringContaining('delete destructive in-use')],
  ]);
  move('room-a');
  await project.succeed(['apply', '--yes', '--target', 'spare']);
  expect(get(project, 'zones/').map(({ name }: any) => name)).not.toContain('spare');
});

test.each([
  ['the provider', { zone: 'east' }],
  ['the API', { description: 'Five' }],
])('apply --target through %s reads one machine, and leaves what is known of the others', async (_, edit) => {
  change(project, ['machine', 'node-00005', edit], ['machine', 'node-00009', { zone: 'east' }]);
  behindOurBack(project, 'PUT', pathOf('node-00013'), { description: 'By hand' });
  const { result, read, listsAllPower } = await reading(['apply', '--yes', '--target', 'node-00005']);
  expect([result.exitCode, read, listsAllPower]).toEqual([0, ['node-00005'], false]);
  expect(result.stdout).toContain('Narrowed to node-00005');
  expect(await drift()).toEqual(['node-00009 zone code', 'node-00013 description maas']);
});

test('pull KEY reads one machine, and says so', async () => {
  behindOurBack(project, 'PUT', pathOf('node-00013'), { zone: 'east' });
  const { result, read, listsAllPower } = await reading(['pull', 'node-00013']);
  expect([result.exitCode, read, listsAllPower]).toEqual([0, ['node-00013'], false]);
  expect(result.stdout).toMatch(/The plan is empty for what was pulled\.\nNarrowed to node-00013\./);
  expect(await drift()).toEqual(['node-00009 zone code']);
});

test('a target is refused a hostname or a BMC that a machine outside the project has', async () => {
  const stranger = { architecture: 'amd64/generic', commission: false, power_type: 'ipmi' };
  const [, { system_id }] = [
    behindOurBack(project, 'POST', 'machines/', {
      ...stranger,
      hostname: 'taken',
      mac_addresses: '02:00:00:00:00:01',
      power_parameters_power_address: '10.32.9.1',
    }),
    behindOurBack(project, 'POST', 'machines/', {
      ...stranger,
      hostname: 'on-bmc',
      mac_addresses: '02:00:00:00:00:02',
      power_parameters_power_address: '10.32.9.2',
    }),
  ];
  const before = project.files('inventory');
  change(project, ['machine', 'node-00006', { hostname: 'taken' }]);
  const file = Object.keys(before).find((path) => /10\.32\.1\.6\b/.test(before[path]))!;
  project.edit(file, /10\.32\.1\.6\b/, '10.32.9.2');
  const { result, read } = await reading(['plan', '--json', '--target', 'node-00006']);
  project.write(before);
  expect(read).toEqual(['node-00006', 'on-bmc', 'taken']);
  expect(brief(result.json).join()).toMatch(/blocked.*bmc-taken/);
  expect(brief(result.json).join()).toMatch(/blocked.*exists/);

  const pulled = await reading(['pull', 'on-bmc', '--json']);
  expect([pulled.read, pulled.result.json.imported]).toEqual([
    ['on-bmc'],
    ['maas_machine.default["on-bmc"]'],
  ]);
  expect(project.files('inventory')['inventory/machines/default.yaml']).toContain(system_id);
});

test('a target is refused a hostname that a running machine has in other capitals', async () => {
  const before = project.files('inventory');
  behindOurBack(project, 'PUT', pathOf('node-00007'), { hostname: 'Gateway' });
  change(project, ['machine', 'node-00006', { hostname: 'gateway' }]);
  const { result, read } = await reading(['plan', '--json', '--target', 'node-00006']);
  behindOurBack(project, 'PUT', pathOf('node-00007'), { hostname: 'node-00007' });
  project.write(before);
  expect([read, brief(result.json)]).toEqual([
    ['Gateway', 'node-00006'],
    [expect.stringMatching(/blocked.*exists/)],
  ]);
});

test.each([
  [['release', 'node-00020'], ['node-00020']],
  [['reinstall', 'node-00021'], ['node-00021']],
  [['decommission', 'node-00022'], ['node-00022']],
])('%j reads only its host', async (args, hosts) => {
  const { result, read, listsAllPower } = await reading([...args, '--yes']);
  expect([result.stderr.includes('error'), result.exitCode, read, listsAllPower]).toEqual([
    false,
    0,
    hosts,
    false,
  ]);
  expect(await drift()).toEqual(['node-00009 zone code', 'taken null maas']);
});

test("a project with a scope reads its own machines and its pool's newcomers", async () => {
  const where = new TestProject(project.sandbox);
  const first = await reading(['discover', '--pool', 'database'], { where });
  expect([first.result.exitCode, first.read.length]).toEqual([0, SIZE / 4]);
  behindOurBack(project, 'PUT', pathOf('node-00003'), { pool: 'batch' });
  behindOurBack(project, 'PUT', pathOf('node-00008'), { pool: 'database' });
  const { result, times, read, listsAllPower } = await reading(['drift', '--json'], { where });
  expect(result.json.findings.map(({ type, key }: any) => `${type} ${key}`)).toEqual([
    'changed node-00003',
    'unmanaged node-00008',
  ]);
  expect([read.length, readAgain(times), listsAllPower]).toEqual([SIZE / 4 + 1, [], false]);
});
