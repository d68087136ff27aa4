import { statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { loadInventory } from '../../lib/inventory';
import { assignGroups, GROUP_SIZE } from '../../lib/engine/machine-groups';
import { fleet } from '../../sandbox/simulator';
import { emptyProject, TestProject, type LiveProject } from '../support';

describe('groups', () => {
  const machines = (prefix: string, size: number, attrs: object): any[] =>
    Array.from({ length: size }, (_, index) => ({
      kind: 'machine',
      key: `${prefix}${index}`,
      attrs: { ...attrs },
    }));
  const sizes = (placed: any[]) =>
    placed.reduce((all, { attrs }) => ({ ...all, [attrs.group]: (all[attrs.group] ?? 0) + 1 }), {});

  test.each([
    [
      'a small pool is one group',
      [
        [3, { pool: 'a', zone: 'x' }],
        [2, { pool: 'a', zone: 'y' }],
        [1, {}],
      ],
      { a: 5, default: 1 },
    ],
    [
      'without pools, zones divide',
      [
        [3, { zone: 'x' }],
        [2, { zone: 'y' }],
      ],
      { x: 3, y: 2 },
    ],
    [
      'a large pool splits by zone, then by number',
      [
        [150, { pool: 'a', zone: 'x' }],
        [2, { pool: 'a', zone: 'y' }],
      ],
      { 'a-x': 100, 'a-x-2': 50, 'a-y': 2 },
    ],
    [
      'a hundred fit in one',
      [
        [100, { pool: 'a' }],
        [101, { pool: 'b' }],
      ],
      { a: 100, b: 100, 'b-2': 1 },
    ],
  ] as [string, [number, object][], object][])('%s', (_name, batches, expected) => {
    expect(
      sizes(
        assignGroups(
          [],
          batches.flatMap(([size, attrs], index) => machines(`m${index}-`, size, attrs)),
        ),
      ),
    ).toEqual(expected);
  });

  test("a newcomer joins a group of its pool with room, under the user's name for it, unless that deploys", () => {
    const settled = [
      ...machines('a', 99, { group: 'rack-7', pool: 'a' }),
      ...machines('b', 1, { group: 'b', pool: 'b', deploy: {} }),
    ];
    const arriving = [...machines('n', 2, { pool: 'a' }), ...machines('o', 1, { pool: 'b' })];
    expect(assignGroups(settled, arriving).map(({ attrs }) => attrs.group)).toEqual(['rack-7', 'a', 'b-2']);
  });

  test('however machines arrive, no group passes its size or mixes pools', () => {
    const batch = fc.tuple(
      fc.nat(130),
      fc.constantFrom('a', 'a-x', 'a-2', undefined),
      fc.constantFrom('x', 'y', 'a'),
    );
    const holds = (runs: [number, string | undefined, string][][]) => {
      const all: any[] = [];
      for (const [run, batches] of runs.entries()) {
        all.push(
          ...assignGroups(
            all,
            batches.flatMap(([size, pool, zone], index) =>
              machines(`${run}-${index}-`, size, { pool, zone }),
            ),
          ),
        );
      }
      const pairs = new Set(all.map(({ attrs }) => `${attrs.group} ${attrs.pool}`));
      expect(pairs.size).toBe(Object.keys(sizes(all)).length);
      expect(Math.max(0, ...Object.values<number>(sizes(all)))).toBeLessThanOrEqual(GROUP_SIZE);
    };
    fc.assert(fc.property(fc.array(fc.array(batch, { maxLength: 4 }), { maxLength: 4 }), holds), {
      seed: 3,
      numRuns: 50,
    });
  });
});

describe('maastf discover', () => {
  let project: LiveProject;
  const estate = () => loadInventory(project.dir).estate;
  const keys = (items: readonly any[], kind: string) =>
    items.filter((one) => one.kind === kind).map(({ key }) => key);
  const discover = async (...flags: string[]) =>
    (await project.succeed(['discover', '--json', ...flags])).json;
  const expectNoDrift = async () =>
    expect((await project.run(['drift', '--json'])).json).toMatchObject({ findings: [] });
  const enlist = (hostname: string, pool: string, last = '01') =>
    project.sandbox.simulator.call('POST', 'machines/', {
      hostname,
      pool,
      deployed: 'true',
      architecture: 'amd64/generic',
      mac_addresses: `52:54:00:ab:cd:${last}`,
      power_type: 'manual',
    });

  beforeEach(async () => {
    project = await emptyProject('campus');
  });

  afterEach(async () => {
    await project.close();
    expect(project.sandbox.simulator.writes()).toEqual([]);
  });

  test('writes the same bytes every time, by topic, and says what it could not manage', async () => {
    const { recorded, leftOut } = await discover();
    const twin = new TestProject(project.sandbox);
    await twin.succeed(['discover']);
    expect(twin.files()).toEqual(project.files());
    expect(Object.keys(project.files())).toEqual(
      expect.arrayContaining([
        '.gitignore',
        'cdktf.json',
        'inventory/network.yaml',
        'inventory/machines/k8s.yaml',
      ]),
    );
    expect(project.read('inventory/network.yaml')).not.toMatch(/mtu: 1500|allowDns: true/);
    expect(estate().get('zone', 'default')).toBeUndefined();
    expect(recorded).toContainEqual({
      kind: 'dhcp',
      key: 'core/14',
      reason: expect.stringContaining('cannot import'),
    });
    expect(recorded).toContainEqual({
      kind: 'disk',
      key: 'ceph-1/sda',
      reason: expect.stringContaining('--manage storage'),
    });
    expect(recorded).toContainEqual({
      kind: 'bcache',
      key: 'ceph-1/bcache0',
      reason: expect.stringContaining('no resource'),
    });
    expect(leftOut).toContainEqual(expect.objectContaining({ kind: 'user', reason: expect.any(String) }));

    expect((await discover()).files).toEqual([]);
    expect(project.files()).toEqual(twin.files());
  });

  test('leaves a folder that plain cdktf synth works in', async () => {
    await discover();
    const result = await project.sandbox.run('cdktf', ['synth', '--output', 'elsewhere'], {
      cwd: project.dir,
    });
    expect(result).toMatchObject({ exitCode: 0 });
    expect(project.read('elsewhere/stacks/maas/cdk.tf.json')).toContain('7n87kf');
  });

  test('a second run adds what is new, and keeps keys, comments and edits', async () => {
    await discover();
    const file = 'inventory/machines/k8s.yaml';
    project.edit(
      file,
      '    cp-1:\n',
      '    # the first\n    boss:\n      hostname: cp-1\n      role: leader\n',
    );
    project.edit('inventory/network.yaml', 'Owned by facilities', 'Ours now');
    const before = project.read(file);
    enlist('boss', 'k8s');
    project.sandbox.simulator.call('POST', 'zones/', { name: 'rack-c' });

    const { managed } = await discover();
    expect(managed).toEqual([
      { kind: 'zone', key: 'rack-c' },
      { kind: 'machine', key: 'boss-2' },
    ]);
    expect(estate().get('machine', 'boss-2')?.attrs).toMatchObject({ hostname: 'boss', group: 'k8s' });
    const kept = project.read(file).split('\n');
    expect(before.split('\n').filter((line) => !kept.includes(line))).toEqual([]);
    expect((await project.run(['drift', '--json'])).json.findings).toMatchObject([
      { key: 'bmc', declared: 'Ours now', cause: 'code' },
    ]);
  });

  test('a second run leaves out a newcomer that clashes with what is declared, and what is ignored', async () => {
    await discover();
    project.write({
      'inventory/mine.yaml':
        'project:\n  ignore: [{ kind: machine, key: tmp-* }]\ndevices:\n  planned: { macs: ["52:54:00:ab:cd:01"] }\n',
    });
    enlist('clash', 'k8s');
    enlist('tmp-1', 'k8s', '02');
    const { managed, recorded, leftOut } = await discover();
    expect([...managed, ...recorded]).toEqual([]);
    expect(leftOut).toContainEqual(
      expect.objectContaining({ name: 'clash', reason: expect.stringContaining('52:54:00:ab:cd:01') }),
    );
    await project.succeed(['check']);
  });

  test('new machines join the groups of a fleet, and nobody moves', async () => {
    project.sandbox.simulator.reset(fleet(8));
    await discover();
    const places = () =>
      estate()
        .all('machine')
        .map(({ key, attrs }) => `${attrs.group}/${key}`);
    const before = places();
    project.sandbox.simulator.reset(fleet(14));
    expect(keys((await discover()).managed, 'machine')).toHaveLength(6);
    expect(places().slice(0, 8)).toEqual(before);
    expect(new Set(places().map((place) => place.split('/')[0])).size).toBe(4);
  });

  test.each([
    [['--pool', 'ceph'], ['ceph-1']],
    [
      ['--pool', 'k8s', '--zone', 'rack-a'],
      ['cp-1', 'cp-3'],
    ],
    [
      ['--tag', 'gpu'],
      ['worker-1', 'worker-2'],
    ],
    [
      ['--hostname', 'cp-*,held', '--hostname', 'rescued'],
      ['cp-1', 'cp-2', 'cp-3', 'held', 'rescued'],
    ],
  ])('%j adopts %j and looks up the rest', async (flags, machines) => {
    const { managed, lookedUp } = await discover(...flags);
    expect(managed).toEqual(machines.map((key) => ({ kind: 'machine', key })));
    expect(keys(lookedUp, 'subnet')).toContain('pxe');
    await expectNoDrift();
  });

  test('the scope is kept, and a later run widens it and takes lookups over', async () => {
    await discover('--only', 'Subnets');
    expect(estate().get('fabric', 'core')).toMatchObject({ lookup: true });
    expect(estate().get('ipRange', 'pxe/dhcp')?.id).toBe('2');
    expect((await discover()).files).toEqual([]);
    await discover('--only', 'fabric');
    expect(estate().get('vlan', 'core/20')).toEqual(
      expect.objectContaining({ attrs: expect.objectContaining({ mtu: 9000 }) }),
    );
    expect(estate().get('fabric', 'core')?.lookup).toBeUndefined();
    expect(loadInventory(project.dir).settings.scope).toEqual({ kinds: ['fabric', 'subnet'] });
    await expectNoDrift();
  });

  test('--manage on a later run applies to the machines in scope', async () => {
    await discover();
    await discover('--pool', 'ceph', '--manage', 'storage');
    expect(
      estate()
        .all('machine')
        .filter(({ attrs }) => attrs.manage),
    ).toMatchObject([{ key: 'ceph-1', attrs: { manage: ['storage'] } }]);
    expect(loadInventory(project.dir).settings.scope).toBeUndefined();
  });

  test.each([
    [['--pool', 'k9s', '--tag', 'none'], /no pool called k9s; did you mean k8s\?\n.*no tag called none/],
    [['--only', 'subnte', '--manage', 'disks'], /interfaces, storage, os\n.*did you mean subnet\?/],
  ])('%j is refused with every remedy, and nothing is written', async (flags, message) => {
    expect(await project.run(['discover', ...flags])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(message),
    });
    expect(project.files()).toEqual({});
  });

  test("--save-secrets writes a private, git-ignored file, and the user's own files stay", async () => {
    const config = '{ "app": "npx maastf synth" }';
    project.write({ '.gitignore': 'node_modules', 'cdktf.json': config });
    await discover('--save-secrets');
    expect(JSON.parse(project.read('maas.secrets.json'))).toMatchObject({ power_pass_4r7kb6: 'pa$${x}"ss' });
    expect(statSync(join(project.dir, 'maas.secrets.json')).mode & 0o777).toBe(0o600);
    expect(project.read('.gitignore')).toMatch(/^node_modules\nmaas\.secrets\.json\n\*\.tfstate\n/);
    expect(project.read('cdktf.json')).toBe(config);
    const holders = Object.entries(project.files()).filter(([, text]) => text.includes('bmc-secret'));
    expect(holders.map(([path]) => path)).toEqual(['maas.secrets.json']);
  });
});
