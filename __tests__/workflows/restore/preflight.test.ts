import { cpSync } from 'node:fs';
import { freshFrom, loadEstate, startSimulator, type Simulator } from '../../../sandbox/simulator';
import { TestProject, type CliOptions } from '../../support';
import { ownFiles } from './support';

jest.setTimeout(120_000);

let maas: Simulator;
let project: TestProject;
const discovered = new TestProject();
const fresh = freshFrom(loadEstate('campus'));

const connected = (options: CliOptions = {}) => ({
  ...options,
  env: { MAAS_API_URL: maas.url, MAAS_API_KEY: maas.apiKey, ...options.env },
});

/** Runs a restore that must write neither to MAAS nor to the project. */
async function harmless(flags: string[], options?: CliOptions) {
  const before = ownFiles(project);
  const result = await project.run(['restore', ...flags], connected(options));
  expect(maas.writes()).toEqual([]);
  expect(ownFiles(project)).toEqual(before);
  return result;
}

const register = (hostname: string, mac_addresses: string) =>
  maas.call('POST', 'machines/', {
    hostname,
    mac_addresses,
    commission: 'false',
    architecture: 'amd64/generic',
    power_type: 'manual',
  });

beforeAll(async () => {
  maas = await startSimulator({ estate: loadEstate('campus') });
  await discovered.succeed(['discover', '--save-secrets'], connected());
});
afterAll(() => Promise.all([maas.close(), discovered.close()]));
beforeEach(() => {
  project = new TestProject();
  cpSync(discovered.dir, project.dir, { recursive: true });
  maas.reset(fresh);
  maas.clearLog();
});
afterEach(() => project.close());

test('--check asks no MAAS, and names the losses and the missing secrets', async () => {
  const whole = await harmless(['--check']);
  expect(whole).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('does not replace a backup') });
  expect(whole.stdout).toMatch(/vmHost: .*\n +kvm-1/);

  project.edit('maas.secrets.json', /"power_pass_(nbaabd|7n87kf)"/g, '"other_$1"');
  const { exitCode, json } = await harmless(['--check', '--json'], {
    env: { TF_VAR_power_pass_7n87kf: 'given' },
  });
  expect([exitCode, json.missingSecrets]).toEqual([2, ['power_pass_nbaabd']]);
  expect(json.lost).toContainEqual({
    kind: 'machine',
    key: 'worker-1',
    attribute: 'power',
    reason: 'TF_VAR_power_pass_nbaabd has no value',
  });
  expect(maas.requests).toEqual([]);
});

test('--dry-run says what will be done', async () => {
  const { json } = await harmless(['--dry-run', '--commission', '--json']);
  const keysOf = (action: string) =>
    json.steps.filter((step: any) => step.action === action).map(({ key }: any) => key);
  expect(keysOf('register-running')).toEqual([
    'ceph-1',
    'cp-1',
    'cp-2',
    'cp-3',
    'kvm-1',
    'rescued',
    'worker-1',
  ]);
  expect(keysOf('commission')).toEqual(['held', 'just-racked', 'no-power', 'spare-arm', 'worker-2']);
  expect(json.steps).toContainEqual({
    action: 'update',
    kind: 'subnet',
    key: 'pxe',
    attributes: ['name', 'gatewayIp', 'dnsServers'],
  });
  expect(json.mapped).toEqual([
    { kind: 'link', key: 'worker-1/eno1/pxe', attribute: 'mode', from: 'auto', to: 'static' },
  ]);
});

test.each([
  ['without a terminal', undefined, 'pass --yes'],
  ['when the answer is no', 'no\n', 'nothing was changed'],
])('it prints its plan and stops %s', async (_, typed, message) => {
  const { exitCode, stdout, stderr } = await harmless([], { typed });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/register as Deployed, and leave running: 7 machines[^]*What cannot come back/);
  expect(stderr).toContain(message);
});

test("it refuses a key that is not an administrator's", async () => {
  expect((await harmless(['--yes'], { env: { MAAS_API_KEY: maas.userApiKey } })).stderr).toContain(
    'no administrator',
  );
});

test('it refuses the old MAAS, in which a merge finds nothing to do', async () => {
  maas.reset(loadEstate('campus'));
  expect(await harmless(['--yes'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('this is the MAAS that the project describes'),
  });
  const { json } = await harmless(['--merge', '--dry-run', '--json']);
  expect(json).toMatchObject({ steps: [], mapped: [] });
  expect(json.untouched).toHaveLength(14);
});

test('it refuses other machines, and even a merge refuses a wrong record of one of ours', async () => {
  register('stranger', '52:54:00:00:00:01');
  expect((await harmless(['--yes'])).stderr).toContain(
    'did not register: stranger; check MAAS_API_URL, or pass --merge',
  );
  expect((await harmless(['--merge', '--dry-run'])).exitCode).toBe(0);

  register('enlisted', '52:54:00:2d:d2:b5');
  register('cp-2', '52:54:00:00:00:02');
  const { stderr } = await harmless(['--merge', '--yes']);
  expect(stderr).toMatch(
    /\.yaml:\d+: machine cp-1: its host is taken to be running, but this MAAS has it as enlisted, which is New/,
  );
  expect(stderr).toContain('machine cp-2: another machine is called cp-2');
});

test('it reports missing racks and images together, and an OS can be given up', async () => {
  const images = (fresh['boot-resources/'] as any[]).filter(({ name }) => name !== 'ubuntu/jammy');
  const amd64 = images.filter(({ architecture }) => architecture.startsWith('amd64'));
  maas.reset({ ...fresh, 'boot-resources/': amd64, 'rackcontrollers/': [] });
  const { stderr } = await harmless(['--yes']);
  expect(stderr).toContain('dhcp fabric-0/0: no rack controller on its VLAN has registered');
  expect(stderr).toContain('no image for arm64, and so refuses spare-arm');
  expect(stderr).toMatch(/no image of ubuntu\/jammy for amd64, .* or pass --without-os/);

  maas.reset({
    ...fresh,
    'boot-resources/': images,
    'rackcontrollers/': (fresh['rackcontrollers/'] as any[]).slice(1),
  });
  const { lost } = (await harmless(['--without-os', '--dry-run', '--json'])).json;
  expect(lost.filter(({ attribute }: any) => attribute === 'os')).toHaveLength(7);
  expect(lost.filter(({ kind }: any) => kind === 'rack')).toHaveLength(1);
});

test('it refuses while DHCP is on, as a host that boots while it is marked broken is switched off', async () => {
  maas.call('POST', 'ipranges/', { type: 'dynamic', start_ip: '10.10.3.1', end_ip: '10.10.3.250' });
  const [{ system_id }] = maas.call<any[]>('GET', 'rackcontrollers/').body;
  maas.call('PUT', 'fabrics/0/vlans/0/', { dhcp_on: 'true', primary_rack: system_id });
  expect((await harmless(['--yes'])).stderr).toContain('DHCP is on for VLAN fabric-0/0');
  const { lost } = (await harmless(['--merge', '--dry-run', '--json'])).json;
  expect(lost.filter(({ attribute }: any) => attribute === 'interfaces')).toHaveLength(7);
});

test('--check and the plan say that hosts lose their owner, and how to keep one', async () => {
  const ownerless = (lost: any[]) => lost.filter(({ reason }) => reason.includes('--keep-owner')).length;
  expect((await harmless(['--check'])).stdout).toMatch(/any user may release.*--keep-owner/);
  expect(ownerless((await harmless(['--dry-run', '--json'])).json.lost)).toBe(7);
  const { lost } = (await harmless(['--dry-run', '--json', '--keep-owner'])).json;
  expect(ownerless(lost)).toBe(0);
  expect(lost.filter(({ attribute }: any) => attribute === 'interfaces')).toHaveLength(7);
});

test('subnets that nest are refused before any write by the version that refuses them', async () => {
  project.write({ 'inventory/more.yaml': 'subnets:\n  inner: { id: 77, cidr: 10.30.0.128/25 }\n' });
  expect(await harmless(['--yes'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/subnet \w+: it overlaps 10\.30\.0\..*MAAS 3\.7\S* refuses/),
  });
  maas.reset({ ...fresh, 'version/': { ...(fresh['version/'] as object), version: '3.6.2' } });
  expect((await harmless(['--dry-run'])).exitCode).toBe(0);
  const made = ['10.99.0.0/16', '10.99.1.0/24'].map((cidr) => maas.call('POST', 'subnets/', { cidr }).status);
  expect(made).toEqual([200, 200]);
});

test('what an older MAAS cannot take is in the plan', async () => {
  const printer = "{ ip: 10.99.0.9, mac: '52:54:00:00:00:99' }";
  project.write({
    'inventory/more.yaml': `subnets:\n  office: { cidr: 10.99.0.0/24, reservedIps: { printer: ${printer} } }\n`,
  });
  maas.reset({ ...fresh, 'version/': loadEstate('campus-3.4')['version/'] });
  const { lost, steps } = (await harmless(['--dry-run', '--json'])).json;
  expect(lost).toContainEqual(
    expect.objectContaining({ kind: 'reservedIp', reason: expect.stringContaining('needs MAAS 3.6') }),
  );
  expect(steps.filter(({ kind }: any) => kind === 'reservedIp')).toEqual([]);
});

describe('--rehearse', () => {
  const rehearse = () =>
    project.run(['restore', '--rehearse', '--yes', '--json', '--retry-for', '0'], connected());

  test('restores without power settings and DHCP, and leaves the project as it was', async () => {
    project.write({ 'terraform.maas.tfstate': '{"version":4,"serial":1,"resources":[]}' });
    const before = project.files();
    expect(await rehearse()).toMatchObject({ exitCode: 0, json: { outcome: 'rehearsed', unforeseen: [] } });
    expect(project.files()).toEqual(before);
    const machines = maas.call<any[]>('GET', 'machines/').body;
    expect(machines.map(({ power_type }) => power_type)).toEqual(Array(13).fill('manual'));
    const reaching = /power_parameters|dhcp_on|relay_vlan|"active_discovery":"true/;
    expect(maas.writes().filter(({ form }) => reaching.test(JSON.stringify(form)))).toEqual([]);
    expect(maas.hardwareActions).toEqual([]);
    expect((await project.run(['pull', '--yes'], connected())).exitCode).toBe(1);
  });

  test('reports what was not foreseen', async () => {
    maas.intercept(({ method, path }) =>
      method === 'POST' && path === 'scripts/' ? { status: 400, body: 'No.' } : undefined,
    );
    const { exitCode, json } = await rehearse().finally(() => maas.intercept(undefined));
    expect(exitCode).toBe(2);
    expect(json.unforeseen).toMatchObject([{ kind: 'script', reason: expect.stringContaining('400: No') }]);
  });

  test('refuses a MAAS that is in use', async () => {
    maas.reset(loadEstate('campus'));
    expect((await harmless(['--rehearse', '--yes'])).stderr).toContain('needs a spare, empty MAAS');
    expect((await harmless(['--rehearse', '--merge'])).stderr).toContain('cannot be used with');
  });
});

test('a host that the code may have deployed is taken to be running where there is no state to tell', async () => {
  project.write({ 'inventory/more.yaml': 'deployments:\n  worker: { machine: worker-2, series: noble }\n' });
  const { steps, lost } = (await harmless(['--dry-run', '--commission', '--json'])).json;
  expect(steps.filter(({ key }: any) => key === 'worker-2')).toMatchObject([{ action: 'register-running' }]);
  expect(lost).toContainEqual(
    expect.objectContaining({ key: 'worker-2', reason: expect.stringContaining('no state to tell') }),
  );
});
