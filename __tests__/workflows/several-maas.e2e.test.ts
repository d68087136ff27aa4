import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyLab, startSandbox, type Sandbox } from '../../sandbox';
import { startSimulator, type Simulator } from '../../sandbox/simulator';
import { TestProject } from '../support';
import { twinOf } from '../support/twin';

let sandbox: Sandbox;
let prod: Simulator;
let staging: Simulator;
let project: TestProject;
let env: Record<string, string>;

/** Both stacks have the same keys. `prod` has no `maasName`, as in an app that gained its second MAAS later. */
const app = (comments: { prod: string; staging: string }) => `
import { App } from 'cdktf';
import { MaasStack, MachineGroup, Power, Zone } from './lib';
const app = new App();
const site = (stack: MaasStack, description: string) => {
  new Zone(stack, 'east', { description });
  new MachineGroup(stack, 'cluster', { power: Power.manual(), machines: { 'set-hog': { id: stack.node.id === 'prod' ? 'nbc6cx' : 'xc6cbn' } } });
};
site(new MaasStack(app, 'prod', { apiUrl: '${prod.url}' }), '${comments.prod}');
site(new MaasStack(app, 'staging', { maasName: 'staging', apiUrl: '${staging.url}', caCertPath: 'ca.pem' }), '${comments.staging}');
app.synth();
`;
const run = (line: string, more = {}) => project.run(line.split(' '), { env: { ...env, ...more } });
const zone = (maas: Simulator) => maas.call<any>('GET', 'zones/east/').body.description;

beforeAll(async () => {
  sandbox = await startSandbox({ estate: 'lab' });
  prod = sandbox.simulator;
  project = new TestProject(sandbox, await copyLab(sandbox.dir));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem -subj /CN=maas -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', request.split(' '), { cwd: project.dir, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'ca.pem'].map((name) => readFileSync(join(project.dir, name)));
  staging = await startSimulator({ estate: twinOf('lab'), tls: { key, cert } });
  env = { MAAS_STAGING_API_KEY: staging.apiKey };
  for (const [maas, id] of [
    [prod, 'sby3w7'],
    [staging, '7w3ybs'],
  ] as const) {
    maas.call('POST', 'package-repositories/', {
      name: 'own',
      url: `https://user:password-of-${id}@mirror.example/`,
    });
  }
  project.write({ 'main.ts': app({ prod: 'as adopted', staging: 'as adopted' }) });
});

afterAll(async () => {
  await staging.close();
  await project.close();
});

// Each simulator has a key of its own, and answers 401 to the other's.
afterEach(() => {
  expect([...prod.requests, ...staging.requests].filter(({ status }) => status === 401)).toEqual([]);
  [prod, staging].forEach((maas) => maas.clearLog());
});

test("without its own key, no MAAS is asked, and none gets the other's", async () => {
  expect(await run('drift', { MAAS_STAGING_API_KEY: undefined })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('there is no API key for MAAS staging; set MAAS_STAGING_API_KEY'),
  });
  expect([...prod.requests, ...staging.requests]).toEqual([]);
});

test('each MAAS is adopted into a record of its own', async () => {
  const { json, stderr } = await run('adopt --save-secrets --json');
  expect([stderr, json.pending]).toMatchObject(['', [{ stack: 'prod' }, { stack: 'staging' }]]);
  expect([...prod.writes(), ...staging.writes()]).toEqual([]);
  for (const [prefix, own, other] of [
    ['maas', 'sby3w7', '7w3ybs'],
    ['maas.staging', '7w3ybs', 'sby3w7'],
  ]) {
    for (const file of ['recorded.yaml', 'applied.json', 'secrets.json']) {
      expect(project.read(`${prefix}.${file}`)).toContain(own);
      expect(project.read(`${prefix}.${file}`)).not.toContain(other);
    }
    expect(project.read('.gitignore').split('\n')).toContain(`${prefix}.secrets.json`);
  }
  const [ours, theirs] = ['maas', 'maas.staging'].map((prefix) =>
    Object.keys(JSON.parse(project.read(`${prefix}.secrets.json`))),
  );
  expect(theirs).toEqual(ours.map((name) => `staging_${name}`));
});

test('one apply takes each stack to its own MAAS, and says which that is', async () => {
  project.write({ 'main.ts': app({ prod: 'for prod', staging: 'for staging' }) });
  const { exitCode, stdout, stderr } = await run('apply --yes');
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(stdout.split('\n').slice(0, 2)).toEqual([
    expect.stringMatching(new RegExp(`^Plan for MAAS .*at ${prod.url} .*: stack prod$`)),
    expect.stringMatching(new RegExp(`^Plan for MAAS .*at ${staging.url} .*: stack staging$`)),
  ]);
  expect([zone(prod), zone(staging)]).toEqual(['for prod', 'for staging']);
  expect([prod.writes().length, staging.writes().length]).toEqual([1, 1]);
});

test('one drift covers both, and --stack keeps a command to one', async () => {
  prod.call('PUT', 'machines/sby3w7/', { description: 'typed into prod' });
  staging.call('PUT', 'machines/7w3ybs/', { description: 'typed into staging' });
  expect((await run('drift --json')).json.findings).toMatchObject([
    { maas: 'default', stack: 'prod', key: 'fast-skunk', live: 'typed into prod' },
    { maas: 'staging', stack: 'staging', key: 'fast-skunk', live: 'typed into staging' },
  ]);
  prod.clearLog();
  expect(
    (await run('pull --stack staging --json', { MAAS_API_KEY: undefined, TF_VAR_maas_api_key: undefined }))
      .json,
  ).toMatchObject({
    files: ['maas.staging.recorded.yaml'],
    remaining: [],
  });
  expect(prod.requests).toEqual([]);
});

test('pull leaves source alone that declares objects of the other MAAS too', async () => {
  const source = project.read('main.ts');
  staging.call('PUT', 'machines/xc6cbn/', { hostname: 'renamed-in-staging' });
  await run('pull --stack staging');
  expect(project.read('main.ts')).toBe(source);
  expect(project.read('maas.recorded.yaml')).not.toContain('renamed-in-staging');
  staging.call('PUT', 'machines/xc6cbn/', { hostname: 'set-hog' });
});

test('a name needs --stack, since both MAAS may have it', async () => {
  expect((await run('apply --yes --allow set-hog')).stderr).toContain(
    'pass --stack with one of prod, staging',
  );
  expect([...prod.requests, ...staging.requests]).toEqual([]);
});

test("plain tofu plan goes to the stack's own MAAS, whatever the other's variables say", async () => {
  const options = {
    cwd: join(project.dir, 'cdktf.out', 'stacks', 'staging'),
    env: { TF_VAR_maas_staging_api_key: staging.apiKey },
  };
  await sandbox.run('tofu', ['init'], options);
  expect(await sandbox.run('tofu', ['plan', '-detailed-exitcode'], options)).toMatchObject({ exitCode: 0 });
  expect(staging.requests).not.toEqual([]);
  expect(prod.requests).toEqual([]);
});
