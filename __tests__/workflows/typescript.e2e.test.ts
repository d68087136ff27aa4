import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from '../../sandbox';
import { changedLines } from '../support/changed-lines';
import { edit, replayEdits } from '../maas/support';
import { adoptedProject, emptyProject, TestProject, type LiveProject } from '../support';

const TYPESCRIPT = ['--language', 'typescript'];
const STATE = 'terraform.maas.tfstate';

let project: LiveProject;
afterEach(async () => {
  const writes = project.sandbox.simulator.writes();
  await project.close();
  expect(writes).toEqual([]);
});

const addressesIn = (from: TestProject): string[] =>
  JSON.parse(from.read(STATE))
    .resources.flatMap(({ mode, type, name, instances }: any) =>
      mode === 'managed' ? instances.map(({ index_key }: any) => [type, name, index_key].join(' ')) : [],
    )
    .sort();

async function addressesByYaml(estate: string) {
  const other = await adoptedProject(estate);
  const addresses = addressesIn(other);
  await other.close();
  return addresses;
}

const run = (command: string, args: string[], folder = '.') =>
  project.sandbox.run(command, args, { cwd: join(project.dir, folder), env: { TF_CLI_ARGS: '-no-color' } });

/** With no `maastf` in the way. */
async function expectPlainPlanIsEmpty() {
  expect(await run('cdktf', ['synth'])).toMatchObject({ exitCode: 0 });
  expect(await run('tofu', ['init'], 'cdktf.out/stacks/maas')).toMatchObject({ exitCode: 0 });
  expect(await run('tofu', ['plan', '-detailed-exitcode'], 'cdktf.out/stacks/maas')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No changes.'),
  });
}

async function expectOwnTestPasses() {
  expect(await run('jest', ['--ci'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/Snapshots: +2 passed/),
  });
}

test('campus becomes an app in one command, and pull takes the 36 hand edits into it', async () => {
  project = await emptyProject('campus-3.7');
  await installPackages(project.sandbox.dir, { jest: true });
  expect((await project.succeed(['adopt', ...TYPESCRIPT, '--save-secrets'])).stdout).toContain('No changes.');
  expect(existsSync(join(project.dir, 'inventory'))).toBe(false);
  expect(project.read('.gitignore').split('\n')).toEqual(
    expect.arrayContaining(['node_modules', '*.tfstate']),
  );
  expect(addressesIn(project)).toEqual(await addressesByYaml('campus-3.7'));
  await expectOwnTestPasses();
  await expectPlainPlanIsEmpty();

  project.edit('lib/network.ts', "gatewayIp: '10.10.0.1',", "gatewayIp: '10.10.0.1', // the core switch");
  const before = project.files('lib');
  replayEdits(project.sandbox.simulator, 'drift-campus');
  const { json } = await project.succeed(['pull', '--json']);
  expect(json).toMatchObject({ remaining: [], pending: [], codeEdits: [], leftOut: [] });
  expect(json.pulled).toHaveLength(36);
  const after = Object.entries(project.files('lib'));
  const diff = after.flatMap(([file, text]) =>
    changedLines(before[file], text).map((line) => `${file} ${line}`),
  );
  expect(diff.join('\n')).toMatchSnapshot();
  expect(JSON.stringify([after, project.read('maas.recorded.yaml')])).not.toMatch(/bmc-secret|rotated/);
  expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });
  expect(await project.plainPlan()).toMatchObject({ exitCode: 0 });
});

test('odd is written without its packages, and adopted by the same command once they are installed', async () => {
  project = await emptyProject('odd');
  project.write({ 'package.json': '{\n\t"name": "site",\n\t"scripts": { "test": "jest --silent" }\n}\n' });
  expect(await project.run(['adopt', ...TYPESCRIPT])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/cdktf-maas, cdktf, constructs, tsx.*npm install/s),
  });
  expect(project.read('package.json')).toContain('\n\t"name": "site"');
  expect(JSON.parse(project.read('package.json'))).toMatchObject({
    scripts: { test: 'jest --silent' },
    dependencies: { 'cdktf-maas': expect.stringMatching(/^file:/), cdktf: expect.any(String) },
  });

  project.edit('lib/stack.ts', 'export const app', '// Ours now.\nexport const app');
  await installPackages(project.dir, { jest: true });
  expect((await project.succeed(['adopt', ...TYPESCRIPT])).stdout).toContain('No changes.');
  expect(project.read('lib/stack.ts')).toContain('// Ours now.');
  expect(addressesIn(project)).toEqual(await addressesByYaml('odd'));
  await expectOwnTestPasses();
  await expectPlainPlanIsEmpty();
});

test('an inventory is converted with its state untouched, and its unapplied edits still pending', async () => {
  project = await adoptedProject('campus-3.7');
  project.edit('inventory/organisation.yaml', 'Room 2, rack-a', 'Room 3');
  const [state, inventory] = [project.read(STATE), project.files('inventory')];

  project.write({ 'main.ts': '// mine\n', 'lib/dns.ts': '// mine\n' });
  const before = project.files();
  const refused = await project.run(['adopt', ...TYPESCRIPT]);
  expect(refused).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/main\.ts.*lib\/dns\.ts.*move it away/s),
  });
  expect(project.files()).toEqual(before);
  for (const file of ['main.ts', 'lib/dns.ts']) rmSync(join(project.dir, file));

  // Until the app can run, the inventory stays in force.
  expect((await project.succeed(['discover', ...TYPESCRIPT])).stdout).toContain('npm install');
  expect(project.files('inventory')).toEqual(inventory);
  expect(JSON.parse(project.read('cdktf.json')).app).toBe('maastf synth');

  await installPackages(project.dir);
  expect((await project.succeed(['discover', ...TYPESCRIPT])).stdout).toContain('inventory.converted/');
  expect(Object.values(project.files('inventory.converted'))).toEqual(Object.values(inventory));
  expect(project.read(STATE)).toBe(state);
  const { findings } = (await project.run(['drift', '--json'])).json;
  expect(findings).toMatchObject([{ kind: 'zone', key: 'rack-a', attribute: 'description', cause: 'code' }]);
  expect((await project.plainPlan()).stdout).toContain('Plan: 0 to add, 1 to change, 0 to destroy.');
});

test('a scope is kept in the app, and a later discover widens it there', async () => {
  project = await emptyProject('campus-3.7');
  await installPackages(project.dir);
  await project.succeed(['discover', ...TYPESCRIPT, '--pool', 'k8s']);
  expect(project.read('lib/stack.ts')).toContain("{ scope: { pools: ['k8s'] } }");
  expect(Object.keys(project.files('lib/machines'))).toEqual(['lib/machines/k8s.ts']);

  const { json } = await project.succeed(['discover', '--pool', 'ceph', '--json']);
  expect(json.files).toEqual(expect.arrayContaining(['lib/machines/ceph.ts', 'lib/index.ts']));
  expect(project.read('lib/stack.ts')).toContain("{ scope: { pools: ['ceph', 'k8s'] } }");
  expect(project.read('lib/machines/ceph.ts')).toContain("'ceph-1': { id: 'arbd4y'");
  expect(existsSync(join(project.dir, 'inventory'))).toBe(false);
  expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });
});

test('pull names the file, line and value of what is computed, and puts back an edit that it cannot prove', async () => {
  project = await emptyProject('campus-3.7');
  await installPackages(project.dir);
  await project.succeed(['discover', ...TYPESCRIPT, '--only', 'zone']);
  project.edit('lib/organisation.ts', "'Room 2, rack-a'", "['Room 2', 'rack-a'].join(', ')");
  for (const zone of ['rack-a', 'rack-b'])
    edit(project.sandbox.simulator, 'PUT', `zones/${zone}/`, { description: 'Room 9' });
  const computed = await project.run(['pull']);
  expect(computed.exitCode).toBe(2);
  expect(computed.stdout).toContain(
    'lib/organisation.ts:4: zone rack-a: set description: "Room 9" (its value is computed)',
  );
  expect(project.read('lib/organisation.ts')).toContain("'rack-b', { id: '3', description: 'Room 9' }");

  // This program reads its own source, so that no edit to it has only the effect that was meant.
  const echo =
    "new Zone(stack, 'echo', { existing: true, description: `${readFileSync(__filename).length}` });\n";
  project.write({
    'lib/organisation.ts': `import { readFileSync } from 'node:fs';\n${project.read('lib/organisation.ts')}${echo}`,
  });
  edit(project.sandbox.simulator, 'PUT', 'zones/rack-b/', { description: 'Room 10' });
  const before = project.files('lib');
  const { exitCode, json } = await project.run(['pull', 'rack-b', '--json']);
  expect(exitCode).toBe(2);
  expect(project.files('lib')).toEqual(before);
  expect(json.codeEdits).toEqual([
    {
      kind: 'zone',
      key: 'rack-b',
      path: 'maas/rack-b',
      attribute: 'description',
      value: 'Room 10',
      file: 'lib/organisation.ts',
      line: 6,
      reason: 'the edited app gave zone echo another description than was meant, so the files were put back',
    },
  ]);
});
