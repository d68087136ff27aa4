import { Testing, TerraformStack, TerraformVariable } from 'cdktf';
import { Backend, EstateStack, MaasStack, type MaasStackProps } from '../../lib';
import { TestProject } from '../support';

const jsonOf = (stack: TerraformStack) => JSON.parse(Testing.synth(stack, true));
const terraformOf = (props: MaasStackProps) => jsonOf(new MaasStack(Testing.app(), 'dc1', props)).terraform;

let project: TestProject;
beforeEach(() => (project = new TestProject()));
afterEach(() => project.close());

test.each([
  ['local', Backend.local(), { path: '../../../terraform.dc1.tfstate' }],
  [
    's3',
    Backend.s3({ bucket: 'b', prefix: 'infra' }),
    { bucket: 'b', key: 'infra/dc1.tfstate', use_lockfile: true },
  ],
  ['pg', Backend.postgres(), { schema_name: 'terraform_dc1' }],
  ['consul', Backend.consul(), { path: 'terraform/dc1.tfstate' }],
  ['http', Backend.http({ url: 'https://h/${x}' }), { address: 'https://h/$${x}/dc1' }],
  [
    'http',
    Backend.gitlab({ project: '7' }),
    { address: 'https://gitlab.com/api/v4/projects/7/terraform/state/dc1' },
  ],
  ['kubernetes', Backend.kubernetes({ namespace: 'n' }), { secret_suffix: 'dc1-state', namespace: 'n' }],
])('a stack gets one %s backend, named after it', (type, backend, settings) => {
  expect(terraformOf({ backend }).backend).toEqual({ [type]: expect.objectContaining(settings) });
});

test('a password or a token in a backend is refused', () => {
  const { stringValue } = new TerraformVariable(new TerraformStack(Testing.app(), 'a'), 'bucket', {});
  expect(() => Backend.postgres({ url: 'postgres://u:hush@db' })).toThrow('backend.url holds credentials');
  expect(() => Backend.s3({ bucket: stringValue })).toThrow('give it plain values');
});

// These names are stored in every encrypted state.
test('encryption is one setting, enforced, with a passphrase that no plan stores', () => {
  const { terraform, variable } = jsonOf(new MaasStack(Testing.app(), 'dc1', { encryptState: true }));
  expect(variable.maas_state_passphrase).toMatchObject({ sensitive: true, ephemeral: true });
  expect(terraform.encryption).toEqual({
    key_provider: { pbkdf2: { maas: { passphrase: '${var.maas_state_passphrase}' } } },
    method: { aes_gcm: { maas: { keys: '${key_provider.pbkdf2.maas}' } } },
    state: { method: 'method.aes_gcm.maas', enforced: true },
    plan: { method: 'method.aes_gcm.maas', enforced: true },
  });
  expect(terraformOf({}).encryption).toBeUndefined();
});

test("the inventory's settings hold unless a prop says otherwise", () => {
  project.write({ 'inventory/project.yaml': 'project: { backend: consul, encryptState: true }' });
  const build = (props = {}) =>
    jsonOf(new EstateStack(Testing.app(), 'dc1', { projectDir: project.dir, ...props })).terraform;
  expect(build()).toMatchObject({ backend: { consul: {} }, encryption: {} });
  const overruled = build({ backend: Backend.postgres(), encryptState: false });
  expect([Object.keys(overruled.backend), overruled.encryption]).toEqual([['pg'], undefined]);
});

test('a split inventory gives stacks that follow the base, and forget what lives in another', () => {
  project.write({
    'inventory/all.yaml': `
project: { splitBy: pool, backend: consul }
pools: { gpu: {} }
machines:
  big: { a: { id: aaaaaa, pool: gpu, status: Deployed, manage: [os] } }
  small: { b: { id: bbbbbb } }`,
  });
  const props = { projectDir: project.dir };
  expect(() => new EstateStack(Testing.app(), 'dc1', props)).toThrow('make them with EstateStack.split');

  const stacks = EstateStack.split(Testing.app(), 'dc1', props);
  const configs = stacks.map(jsonOf);
  expect(stacks.map(({ dependencies }) => dependencies.map(String))).toEqual([[], ['dc1'], ['dc1']]);
  expect(configs.map(({ terraform }) => terraform.backend.consul.path)).toEqual([
    'terraform/dc1.tfstate',
    'terraform/dc1-pool-default.tfstate',
    'terraform/dc1-pool-gpu.tfstate',
  ]);
  expect(configs.map(({ removed }) => removed.map(({ from }: any) => from))).toEqual([
    ['maas_instance.a', 'maas_machine.big', 'maas_machine.small'],
    ['maas_instance.a', 'maas_machine.big'],
    ['maas_machine.small'],
  ]);
  expect(configs[0].removed[0].lifecycle).toEqual({ destroy: false });
  // By name and with no data source, so that it plans before the base has made the pool.
  expect([configs[2].locals.maas_machines_big.a.pool, configs[2].data]).toEqual(['gpu', undefined]);
});
