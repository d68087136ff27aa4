import { join } from 'node:path';
import { Testing } from 'cdktf';
import { everything, site } from '../../examples/everything/main';
import { network } from '../../examples/network/main';
import { EstateStack } from '../../lib';
import { lab } from '../../main';
import { startSandbox, type Sandbox, type SandboxOptions } from '../../sandbox';
import schema from '../../sandbox/recordings/provider-schema.json';
import { freshFrom, loadEstate } from '../../sandbox/simulator';
import { synth, tofuFor } from './synth';

let sandbox: Sandbox | undefined;
const start = async (options: SandboxOptions) => (sandbox = await startSandbox(options));
afterEach(async () => {
  await sandbox?.close();
  sandbox = undefined;
});

test.each([
  ['lab', lab],
  ['network', network],
])('%s is the same as constructs and as an inventory', (name, make) => {
  const projectDir = join(__dirname, '../../examples', name);
  const { output: _output, ...fromCode } = synth(make(Testing.app()));
  expect(synth(new EstateStack(Testing.app(), name, { projectDir }))).toEqual(fromCode);
});

test('the network applies to an empty MAAS, plans clean and destroys', async () => {
  const { simulator } = await start({ estate: 'empty' });
  const tofu = await tofuFor(sandbox!, network);
  expect(await tofu.succeed('apply', '-auto-approve')).toContain('6 added');
  expect(simulator.call('GET', 'subnets/').body).toMatchObject([
    { cidr: '10.88.88.0/24', space: 'tf-space', vlan: { vid: 14, fabric: 'tf-fabric' } },
  ]);
  expect(await tofu.succeed('plan', '-detailed-exitcode')).toContain('No changes');
  expect(await tofu.succeed('destroy', '-auto-approve')).toContain('6 destroyed');
  expect(simulator.call('GET', 'subnets/').body).toEqual([]);
});

test('every resource type of the provider is reachable from a construct', () => {
  const [{ resource_schemas }] = Object.values(schema.provider_schemas);
  const config = synth(everything(Testing.app()));
  expect(Object.keys(config.resource).sort()).toEqual(Object.keys(resource_schemas).sort());
  expect(Object.keys(config.resource)).toHaveLength(35);
  expect(config.terraform.required_providers.maas.version).toBe('~> 2.6');
});

test('DHCP waits for the dynamic range of a subnet that is only looked up', () => {
  const { pxe_dhcp, tenant_dhcp } = synth(site(Testing.app())).resource.maas_vlan_dhcp;
  expect(pxe_dhcp.depends_on).toContain('maas_subnet_ip_range.pxe_leases');
  expect(tenant_dhcp.depends_on).toEqual(['maas_subnet_ip_range.tenant_leases', 'maas_vlan_dhcp.pxe_dhcp']);
});

test('every construct validates, applies to a new MAAS and then plans clean', async () => {
  const { simulator } = await start({ estate: freshFrom(loadEstate('campus')) });
  const env = { TF_VAR_bmc_password: 'pa$${x}"ss', TF_VAR_deploy_password: 'b', TF_VAR_virsh_password: 'c' };
  const tofu = await tofuFor(sandbox!, everything, env);
  expect(await tofu.succeed('validate')).toContain('The configuration is valid.');
  await tofu.succeed('apply', '-auto-approve');
  expect(await tofu.succeed('plan', '-detailed-exitcode')).toContain('No changes');

  const [worker] = simulator.call<any[]>('GET', 'machines/?hostname=worker-1').body;
  expect(worker).toMatchObject({
    status_name: 'Deployed',
    fqdn: 'worker-1.site.example',
    tag_names: ['worker'],
  });
  expect(worker.ip_addresses.sort()).toEqual(['10.10.1.11', '10.88.88.101']);
  const power = simulator.call('GET', `machines/${worker.system_id}/?op=power_parameters`).body;
  expect(power).toMatchObject({ power_pass: env.TF_VAR_bmc_password });
});

test('what 2.5 has types for is valid on 2.5', async () => {
  const config = synth(site(Testing.app()));
  expect(Object.keys(config.resource)).toHaveLength(29);
  expect(config.terraform.required_providers.maas.version).toBe('~> 2.5');
  const tofu = await tofuFor(await start({ estate: 'empty', schema: '2.5' }), site);
  expect(await tofu.succeed('validate')).toContain('The configuration is valid.');
});
