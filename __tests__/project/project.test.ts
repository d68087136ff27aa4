import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findProjectDir } from '../../lib/project/find';
import { openProject } from '../../lib/project/project';
import { emptyProject, runCli, TestProject } from '../support';

let project: TestProject;
const env = { PATH: process.env.PATH };

beforeEach(() => {
  project = new TestProject();
});

afterEach(() => project.close());

/** An app that writes one stack's record, as a MaasStack does. */
function writeApp(entries: object[], config = {}) {
  const record = {
    stack: 'one',
    recordedFile: 'maas.recorded.yaml',
    settings: {},
    entries,
    resources: [],
    paths: {},
  };
  project.write({
    'cdktf.json': JSON.stringify({ app: 'node app.js', ...config }),
    'app.js': `const fs = require('fs'), out = process.env.CDKTF_OUTDIR;
      fs.mkdirSync(out + '/stacks/one', { recursive: true });
      fs.writeFileSync(out + '/stacks/one/maas.estate.json', ${JSON.stringify(JSON.stringify(record))});
      fs.writeFileSync(out + '/manifest.json', '{"stacks": {"one": {}, "other": {}}}');
      fs.writeFileSync('context.json', process.env.CDKTF_CONTEXT_JSON);`,
  });
}

test('check and synth work on an inventory with no program on PATH and no connection', async () => {
  project.write({ 'inventory/a.yaml': 'zones:\n  a: { id: 2 }\n  b: {}\n' });
  expect((await project.succeed(['check'])).stdout).toBe('No problems in 2 objects.\n');
  const { json } = await project.succeed(['synth', '--json'], { env: { CDKTF_OUTDIR: 'out' } });
  expect(json).toEqual({ stacks: [{ name: 'maas', dir: 'out/stacks/maas', resources: 2 }] });
  expect(JSON.parse(project.read('out/stacks/maas/cdk.tf.json')).import).toEqual([
    { to: 'maas_zone.a', id: 'a' },
  ]);
});

test('check reports every mistake with its place, and exits 1', async () => {
  project.write({
    'inventory/a.yaml': 'subnets:\n  a:\n    cidr: 10.0.0.0/33\n  b:\n    cidr: 10.1.0.0/24\n    gatway: x\n',
  });
  const { exitCode, json, stderr } = await project.run(['check', '--json']);
  expect(exitCode).toBe(1);
  expect(json.errors).toMatchObject(
    [3, 6].map((line) => ({ file: 'inventory/a.yaml', line, remedy: expect.any(String) })),
  );
  expect(stderr).toContain('inventory/a.yaml:6: subnet b');
});

test("an app runs with cdktf.json's context and output, and stacks of other kinds are passed over", async () => {
  writeApp([], { context: { site: 'lab' }, output: 'built' });
  expect((await project.succeed(['synth', '--json'], { env })).json.stacks).toMatchObject([
    { dir: 'built/stacks/one' },
  ]);
  expect(project.read('context.json')).toBe('{"site":"lab"}');
});

test.each([
  [{}, /no inventory\/.*maastf adopt/],
  [{ 'cdktf.json': '{ "app": ' }, /^error: cdktf\.json: /],
  [{ 'cdktf.json': '{}' }, /^error: cdktf\.json: app: /],
  [{ 'cdktf.json': '{ "app": "true" }' }, /wrote nothing.*app\.synth\(\)/],
  [
    { 'cdktf.json': '{ "app": "node a.js" }', 'a.js': 'throw new Error("one\\ntwo")' },
    /^error: the app failed:\n {2}Error: one\n {2}two; run `node a\.js` to see more\n$/,
  ],
])('a folder with %j is refused with the cause', async (files, message) => {
  expect(await project.write(files).run(['synth'], { env })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(message),
  });
});

test('facts go into a CSV row where it can hold them, and else into the recorded file', async () => {
  project.write({ 'inventory/rack.csv': 'hostname,mac\na,52:54:00:00:00:01\n' });
  const opened = openProject(project.dir, env);
  const set = (attribute: string, value: unknown) =>
    ({ op: 'set', kind: 'machine', key: 'a', attribute, value }) as const;
  const nic = { kind: 'interface', key: 'a/eno1', parent: 'a', id: '7', attrs: { name: 'eno1' } } as const;
  const { files } = await opened.record([
    set('id', 'abc123'),
    set('status', 'Ready'),
    { op: 'add', entry: nic },
  ]);
  expect(files).toEqual(['inventory/rack.csv', 'maas.recorded.yaml']);
  expect(project.read('inventory/rack.csv')).toMatch(/abc123/);
  const { declared, expected } = await opened.load();
  expect(declared.get('machine', 'a')?.attrs.status).toBeUndefined();
  expect(expected.get('machine', 'a')).toMatchObject({ id: 'abc123', attrs: { status: 'Ready' } });
  expect(expected.get('interface', 'a/eno1')).toMatchObject({ id: '7', existing: true });

  await opened.record([{ op: 'remove', kind: 'machine', key: 'a' }]);
  expect((await opened.load()).expected.entries()).toEqual([]);
});

test("an app's own attributes overrule what is recorded, but its ids do not", async () => {
  writeApp([{ kind: 'zone', key: 'a', id: '1', attrs: { name: 'a', description: 'code' } }]);
  const opened = openProject(join(project.dir, '.'), env);
  const changes = [
    { op: 'set', kind: 'zone', key: 'a', attribute: 'id', value: '9' },
    { op: 'set', kind: 'zone', key: 'a', attribute: 'description', value: 'maas' },
  ] as const;
  expect(await opened.record(changes)).toEqual({ files: ['maas.recorded.yaml'], overruled: [changes[1]] });
  expect((await opened.load()).expected.get('zone', 'a')).toMatchObject({
    id: '9',
    attrs: { description: 'code' },
  });
});

describe("Ansible's inventory", () => {
  const INI = '[web]\nweb-1\n';
  test.each<Record<string, string>>([
    { 'inventory/hosts.ini': INI },
    { inventory: INI },
    { 'inventory/production': INI, 'inventory/README.md': '' },
    { 'inventory/hosts.yml': '---\nall:\n  hosts:\n    web-1:\n' },
    { 'inventory/site.yaml': 'web:\n  hosts:\n    web-1:\n' },
    { 'inventory/prod/hosts': 'web-1', 'inventory/prod/group_vars/all.yml': 'zones:\n  a: {}\n' },
    { 'inventory/aws_ec2.yml': 'plugin: amazon.aws.aws_ec2\n' },
  ])('%j is not written to, with an app or without', async (files) => {
    expect(openProject(project.write(files).dir, env).type).toBe('empty');
    writeApp([{ kind: 'zone', key: 'a', attrs: { name: 'a' } }]);
    const entry = { kind: 'pool', key: 'b', attrs: { name: 'b' } } as const;
    const recorded = await openProject(project.dir, env).record([{ op: 'add', entry }]);
    expect(recorded.files).toEqual(['maas.recorded.yaml']);
    expect(project.files()).toMatchObject(files);
  });

  test.each<Record<string, string>>([
    { 'inventory/hosts.ini': INI, 'inventory/a.yaml': 'machnes: {}' },
    { 'inventory/a.yaml': 'pools:\n  hosts: {}\n' },
  ])('%j is ours', (files) => {
    project.write(files);
    expect(openProject(project.dir, env).type).toBe('inventory');
  });
});

test("discover refuses Ansible's folder, fills an empty one, and finds the project from inside it", async () => {
  const live = await emptyProject('lab-3.7');
  try {
    const run = (cwd: string) => runCli(join(live.dir, cwd), ['discover'], { env: live.sandbox.env });
    live.write({ 'ansible/inventory/hosts.ini': '[web]\n' });
    expect(await run('ansible')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Ansible's") });
    expect(Object.keys(live.files())).toEqual(['ansible/inventory/hosts.ini']);

    mkdirSync(join(live.dir, 'inventory'));
    expect(await run('.')).toMatchObject({ exitCode: 0, stderr: '' });
    const files = Object.keys(live.files());
    expect(await run('inventory')).toMatchObject({
      exitCode: 0,
      stderr: `Using the project in ${live.dir}.\n`,
    });
    expect(Object.keys(live.files())).toEqual(files);
  } finally {
    await live.close();
  }
});

test.each([
  ['inventory/machines', ['inventory/machines/a.csv'], '.'],
  ['a/b', ['cdktf.json', 'a/b/x'], '.'],
  ['a/b', ['cdktf.json', 'a/cdktf.json', 'a/b/x'], 'a'],
  ['a', ['cdktf.json', 'a/inventory/hosts.ini'], '.'],
  ['a', ['cdktf.json', 'a/inventory/.gitkeep'], 'a'],
  ['a/b', ['cdktf.json', 'a/.git', 'a/b/x'], 'a/b'],
  ['inventory', ['cdktf.json', 'inventory/.git'], '.'],
  ['a', ['inventory/cdktf.json', 'inventory/inventory/a.csv', 'a/x'], 'a'],
])('from %s, among %j, the project is %s', (start, files, expected) => {
  project.write(Object.fromEntries(files.map((file) => [file, ''])));
  expect(findProjectDir(join(project.dir, start))).toBe(join(project.dir, expected));
});
