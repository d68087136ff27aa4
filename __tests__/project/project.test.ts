import { join } from 'node:path';
import { openProject } from '../../lib/project/project';
import { TestProject } from '../support';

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
