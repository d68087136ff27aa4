import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadEstate, startSimulator, type Simulator } from '../../sandbox/simulator';
import { edit, owned } from '../maas/support';
import { TestProject } from '../support';

// None of this runs OpenTofu: drift needs no plan, and a project without state has nothing to import.
let simulator: Simulator;
let project: TestProject;
let env: Record<string, string>;

const run = (...args: string[]) => project.run(args, { env });
const findings = async () =>
  (await run('drift', '--json')).json.findings.map(({ type, kind, key, attribute, cause }: any) =>
    [type, kind, key, attribute, `(${cause})`].filter(Boolean).join(' '),
  );
const fileWith = (text: string) =>
  Object.entries(project.files('inventory')).find(([, all]) => all.includes(text))![0];
const change = (from: string, to: string) => project.edit(fileWith(from), from, to);
const addZone = () => project.write({ 'inventory/mine.yaml': 'zones:\n  rack-z: {}\n' });

async function start(...discover: string[]) {
  simulator = owned(await startSimulator({ estate: loadEstate('campus-3.7') }));
  env = { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey };
  project = owned(new TestProject());
  if (discover.length > 0) await project.succeed(discover, { env });
}

afterEach(() => expect(simulator.writes()).toEqual([]));

describe('drift', () => {
  test('tells a released machine, one in rescue mode and a deleted one apart, each in one finding', async () => {
    await start('discover');
    edit(simulator, 'POST', 'machines/nbaabd/?op=release');
    edit(simulator, 'DELETE', 'machines/ek8em6/');
    const estate: any = simulator.snapshot();
    Object.assign(
      estate['machines/'].find(({ hostname }: any) => hostname === 'cp-2'),
      { status: 16, status_name: 'Rescue mode' },
    );
    simulator.reset(estate);
    expect((await run('drift', '--json')).json).toEqual({
      findings: [
        {
          type: 'rescue',
          kind: 'machine',
          key: 'cp-2',
          attribute: 'status',
          declared: 'Deployed',
          live: 'Rescue mode',
          cause: 'maas',
        },
        {
          type: 'missing',
          kind: 'machine',
          key: 'cp-3',
          attribute: null,
          declared: 'cp-3',
          live: null,
          cause: 'maas',
        },
        {
          type: 'released',
          kind: 'machine',
          key: 'worker-1',
          attribute: 'status',
          declared: 'Deployed',
          live: expect.any(String),
          cause: 'maas',
        },
      ],
    });
    expect((await run('drift')).stdout).toMatch(
      /cp-2: in rescue mode.*\n.*cp-3: deleted\n.*worker-1: released/,
    );
  });

  test('says which side moved, and admits it when it cannot', async () => {
    await start('discover');
    change('10.30.0.11', '10.30.0.111');
    change('Room 2, rack-a', 'Ours');
    edit(simulator, 'PUT', 'zones/rack-a/', { description: 'Theirs' });
    edit(simulator, 'PUT', 'zones/rack-b/', { description: 'Theirs' });
    project.edit(fileWith('partner.example'), /^ {2}partner\.example:.*\n( {4}.*\n)*/m, '');
    addZone();
    expect(await findings()).toEqual([
      'changed zone rack-a description (both)',
      'changed zone rack-b description (maas)',
      'missing zone rack-z (code)',
      'unmanaged domain partner.example (code)',
      'changed machine cp-1 power.address (code)',
    ]);
    rmSync(join(project.dir, 'maas.applied.json'));
    expect((await findings()).filter((one: string) => !one.endsWith('(unknown)'))).toEqual([
      'missing zone rack-z (code)',
    ]);
  });

  test('takes the cause from state, which holds what the provider never refreshes', async () => {
    await start();
    const held = (name: string, id: string, attributes: object) => ({
      mode: 'managed',
      type: 'maas_subnet',
      name,
      instances: [{ attributes: { id, ...attributes } }],
    });
    const resources = [
      held('a', '4', {
        name: 'old',
        rdns_mode: 0,
        allow_dns: true,
        allow_proxy: false,
        fabric: '1',
        vlan: '40',
      }),
      held('dropped', '5', {}),
    ];
    project.write({
      'terraform.maas.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'x', resources }),
      'inventory/main.yaml': `
        project: { scope: { kinds: [subnet] }, ignore: [{ kind: subnet, key: 'net-*' }, { key: pxe }, { key: tenant }] }
        fabrics: { core: { lookup: true, vlans: { 40: { lookup: true } } } }
        subnets: { a: { cidr: 10.21.0.0/24, name: new, rdnsMode: 1, allowProxy: false, vlan: core/40 } }`,
    });
    expect(await findings()).toEqual([
      'changed subnet a cidr (unknown)',
      'changed subnet a name (both)',
      'changed subnet a vlan (maas)',
      'changed subnet a allowDns (maas)',
      'changed subnet a rdnsMode (code)',
      'unmanaged subnet bmc (code)',
    ]);
    expect((await run('drift')).stdout).toContain('The ignore list hid 4 findings.');
  });

  test('a password from the environment is a change in the code, and one from the file is not', async () => {
    await start('discover', '--save-secrets');
    env.TF_VAR_power_pass_7n87kf = 'hunter2';
    edit(simulator, 'PUT', 'machines/87n866/', { power_parameters_power_pass: 'hunter3' });
    expect(await findings()).toEqual([
      'changed machine cp-1 power.password (code)',
      'changed machine cp-2 power.password (maas)',
    ]);
    for (const format of ['text', 'json', 'markdown']) {
      expect(await run('drift', '--format', format)).toMatchObject({
        exitCode: 2,
        stdout: expect.not.stringMatching(/hunter|bmc-secret/),
      });
    }
    expect((await run('pull', '--all', '--json')).json.staleVariables).toEqual(['power_pass_7n87kf']);
  });

  test("sees a setting leave its default, and keeps MAAS's text as text", async () => {
    await start('discover');
    edit(simulator, 'POST', 'maas/?op=set_config', { name: 'enable_disk_erasing_on_release', value: 'true' });
    edit(simulator, 'PUT', 'zones/rack-a/', { description: 'a|b\n<img> @all \u001b[2J' });
    expect((await run('drift', '--format', 'markdown')).stdout.split('\n').slice(-3)).toEqual([
      '| zone | rack-a | description | Room 2, rack-a | a\\|b\\\\n\\<img\\> @<!-- -->all \\\\u001b\\[2J |',
      '| setting | enable\\_disk\\_erasing\\_on\\_release | value | false | true |',
      '',
    ]);
    expect((await run('drift')).stdout).not.toContain('\u001b');
    await run('pull');
    expect(await findings()).toEqual([]);
  });

  test.each(['drop', 'truncate', { status: 503, headers: { 'retry-after': '0' } }] as const)(
    'and pull change nothing when MAAS keeps failing with %j',
    async (fault) => {
      await start('discover', '--hostname', 'cp-2');
      edit(simulator, 'PUT', 'machines/87n866/', { description: 'Edited' });
      await run('synth');
      const before = project.files('inventory');
      simulator.intercept(({ path }) => (/^machines\/(\?id=|$)/.test(path) ? fault : undefined));
      for (const result of await Promise.all([run('drift'), run('pull')])) {
        expect(result).toEqual({
          exitCode: 1,
          stdout: '',
          stderr: expect.stringMatching(/^error: .*GET machines\/.*\n$/),
        });
      }
      expect(project.files('inventory')).toEqual(before);
      const seen = new Set();
      simulator.intercept(({ path }) =>
        seen.has(path) || !path.startsWith('machines/') ? undefined : seen.add(path) && fault,
      );
      expect(await findings()).toEqual(['changed machine cp-2 description (maas)']);
    },
  );
});

describe('pull', () => {
  test('keeps edits to the code unless told otherwise, and --dry-run changes nothing', async () => {
    await start('discover');
    change('10.30.0.11', '10.30.0.111');
    addZone();
    edit(simulator, 'PUT', 'zones/rack-b/', { description: 'Theirs' });
    const before = project.files('inventory');
    expect(await run('pull', '--dry-run')).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('Would take 1 finding.'),
    });
    expect(project.files('inventory')).toEqual(before);

    expect((await run('pull')).stdout).toContain('Your edits to the code were kept.');
    expect(await findings()).toEqual([
      'missing zone rack-z (code)',
      'changed machine cp-1 power.address (code)',
    ]);
    await run('pull', 'machine.cp-1');
    expect(await findings()).toEqual(['missing zone rack-z (code)']);
    await run('pull', '--all');
    expect(await findings()).toEqual([]);
  });

  test('takes chosen keys, with what they need and no more', async () => {
    await start('discover');
    edit(simulator, 'POST', 'resourcepools/', { name: 'gpu' });
    edit(simulator, 'POST', 'zones/', { name: 'other' });
    edit(simulator, 'PUT', 'machines/87n866/', { pool: 'gpu' });
    edit(simulator, 'PUT', 'machines/ek8em6/', { description: 'Not chosen' });
    edit(simulator, 'DELETE', 'tags/worker/');
    expect(await run('pull', 'cp2')).toMatchObject({
      exitCode: 1,
      stderr: 'error: nothing has the key cp2; did you mean cp-2?\n',
    });
    expect(await run('pull', 'cp-2', 'tag.worker')).toMatchObject({ exitCode: 0 });
    expect(await findings()).toEqual([
      'unmanaged zone other (maas)',
      'changed machine cp-3 description (maas)',
    ]);
  });

  test('looks up what lies outside the scope, and leaves ignored drift alone', async () => {
    await start('discover', '--hostname', 'cp-*');
    edit(simulator, 'PUT', 'machines/87n866/', { pool: 'ceph', description: 'Ignored' });
    project.edit(fileWith('project:'), 'project:\n', 'project:\n  ignore: [{ attribute: description }]\n');
    expect(await findings()).toEqual(['changed machine cp-2 pool (maas)']);
    expect(await run('pull')).toMatchObject({ exitCode: 0 });
    expect(await findings()).toEqual([]);
    const text = Object.values(project.files('inventory')).join('');
    expect(text).toMatch(/ceph:[^]{0,40}lookup: true/);
    expect(text).not.toContain('description: Ignored');
  });

  test('changes nothing if the result would not be valid', async () => {
    await start('discover');
    project.write({
      'inventory/mine.yaml': 'machines: { new: { fresh: { mac: 52:54:00:00:00:01, tags: [worker] } } }\n',
    });
    edit(simulator, 'DELETE', 'tags/worker/');
    const before = project.files('inventory');
    expect(await run('pull')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/mine\.yaml:1: machine fresh: tags worker is not a known tag/),
    });
    expect(project.files('inventory')).toEqual(before);
  });

  test('does not erase the project for a MAAS that was reinstalled', async () => {
    await start('discover', '--hostname', 'cp-*');
    simulator.reset(loadEstate('empty'));
    const before = project.files('inventory');
    expect(await run('pull')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("lacks 3 of the project's 3 machines"),
    });
    expect(project.files('inventory')).toEqual(before);
  });

  test('lets go of released deployments, and of what both the code and MAAS have dropped', async () => {
    await start();
    const provider = 'provider["registry.opentofu.org/canonical/maas"]';
    const held = (type: string, name: string, id: string, alias = '') => ({
      mode: 'managed',
      type,
      name,
      provider: provider + alias,
      instances: [{ attributes: { id } }],
    });
    const resources = [
      held('maas_instance', 'any', '6qk48p'),
      held('maas_instance', 'running', '7n87kf'),
      held('maas_instance', 'dropped-but-running', '87n866'),
      held('maas_zone', 'gone', '77'),
      held('maas_zone', 'elsewhere', '78', '.other'),
    ];
    project.write({
      'terraform.maas.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'x', resources }),
      'inventory/main.yaml': `
        project: { scope: { hostnames: [none] } }
        deployments: { any: { minCores: 1 }, running: { minCores: 1 }, planned: { minCores: 1 } }`,
    });
    expect(await findings()).toEqual([
      'released deployment any status (maas)',
      'missing deployment planned (code)',
    ]);
    expect((await run('pull', '--dry-run', '--json')).json.forgotten).toEqual([
      'maas_instance.any',
      'maas_zone.gone',
    ]);
  });

  test('keeps what a restore lost, until MAAS has it again', async () => {
    await start();
    const pools = '{ ceph: { lost: true }, gone: { lost: true } }';
    project.write({
      'inventory/main.yaml': `project: { scope: { kinds: [dhcpSnippet] }, ignore: [{ key: lease }] }\npools: ${pools}\n`,
    });
    expect(await findings()).toEqual([
      expect.stringContaining('missing pool gone'),
      'changed pool ceph id (maas)',
    ]);
    await run('pull', '--all');
    expect(project.read('inventory/main.yaml')).toContain('{ ceph: { id: 2 }, gone: { lost: true } }');
  });

  test('edits a CSV row, and records what has no column', async () => {
    await start();
    project.write({
      'inventory/main.yaml':
        'project: { scope: { hostnames: [bad-dimm] } }\nzones: { rack-a: { lookup: true } }\n',
      'inventory/spares.csv': 'hostname,mac,id,zone\nbad-dimm,52:54:00:60:0b:01,nw87hx,default\n',
    });
    edit(simulator, 'PUT', 'machines/nw87hx/', { zone: 'rack-a', description: 'RMA' });
    expect(await run('pull')).toMatchObject({ exitCode: 0 });
    expect(project.read('inventory/spares.csv')).toBe(
      'hostname,mac,id,zone\nbad-dimm,52:54:00:60:0b:01,nw87hx,rack-a\n',
    );
    expect(project.read('maas.recorded.yaml')).toContain('RMA');
    expect(await findings()).toEqual([]);
  });
});
