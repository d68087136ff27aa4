import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, HttpBackend, Testing } from 'cdktf';
import * as maas from '../../lib';
import { POWER_DRIVERS } from '../../lib/model/power';
import { startSandbox } from '../../sandbox';
import { synth, synthOf, tofuFor } from './synth';

const MAC = '52:54:00:00:00:01';
const password = maas.Secret.fromVariable('bmc');

describe('machines', () => {
  test("a new machine's password is a sensitive variable, and an adopted one needs none", () => {
    const power = maas.Power.ipmi({ address: '10.30.0.1', password });
    const created = synthOf(
      (stack) => new maas.MachineGroup(stack, 'g', { machines: { a: { mac: MAC, power } } }),
    );
    expect(created.variable.bmc).toEqual({ type: 'string', sensitive: true });
    expect(created.locals.maas_machines_g.a.power_parameters).toEqual({
      power_address: '10.30.0.1',
      power_pass: '${var.bmc}',
    });
    const adopted = synthOf(
      (stack) => new maas.MachineGroup(stack, 'g', { machines: { a: { id: 'x', power } } }),
    );
    expect(Object.keys(adopted.variable)).toEqual(['maas_api_key', 'maas_api_url']);
    expect(adopted.locals.maas_machines_g.a).toMatchObject({ mac: '', power_parameters: {} });
  });

  test.each([...POWER_DRIVERS])('a machine with %s power can be adopted', (type, { inProvider }) => {
    const config = synthOf(
      (stack) =>
        new maas.MachineGroup(stack, 'g', { power: maas.Power.of(type), machines: { a: { id: 'x' } } }),
    );
    expect(config.locals.maas_machines_g.a.power_type).toBe(inProvider === false ? 'manual' : type);
  });

  test("a machine's own options win over its group's", () => {
    const config = synthOf(
      (stack) =>
        new maas.MachineGroup(stack, 'g', {
          architecture: 'aarch64',
          machines: { a: { id: 'x' }, b: { id: 'y', architecture: 'x86_64' } },
        }),
    );
    expect(config.locals.maas_machines_g).toMatchObject({
      a: { architecture: 'arm64/generic' },
      b: { architecture: 'amd64/generic' },
    });
  });

  test('a deployment is tied to its machine or its constraints, and never redeploys on an edit', () => {
    const { resource } = synthOf((stack) => {
      new maas.MachineGroup(stack, 'g', { machines: { a: { mac: MAC, deploy: { series: 'noble' } } } });
      new maas.Deployment(stack, 'any', { pool: new maas.ResourcePool(stack, 'p'), minCores: 8 });
    });
    expect(resource.maas_instance.a.allocate_params).toEqual({ system_id: '${maas_machine.g["a"].id}' });
    expect(resource.maas_instance.any.allocate_params).toEqual({
      pool: '${maas_resource_pool.p.name}',
      min_cpu_count: 8,
    });
    expect(resource.maas_instance.a.lifecycle.ignore_changes).toEqual([
      'allocate_params',
      'deploy_params',
      'network_interfaces',
    ]);
  });
});

describe('lookups', () => {
  test('go through data sources, and are never managed', () => {
    const config = synthOf((stack) => {
      const vlan = maas.Vlan.fromVid(stack, 'v', maas.Fabric.fromName(stack, 'f', 'core'), 14);
      new maas.Subnet(stack, 's', { cidr: '10.0.0.0/24', vlan });
      new maas.Deployment(stack, 'd', { machine: maas.Machine.fromHostname(stack, 'm', 'spare') });
    });
    expect(Object.keys(config.resource)).toEqual(['maas_instance', 'maas_subnet']);
    expect(config.resource.maas_subnet.s).toMatchObject({
      fabric: '${data.maas_fabric.f.id}',
      vlan: '${data.maas_vlan.v.vlan}',
    });
    // data.maas_machine would put the BMC password into state.
    expect(Object.keys(config.data)).toEqual(['maas_fabric', 'maas_machines', 'maas_vlan']);
  });

  test("another stack's object is looked up, without reading that stack's state", () => {
    const app = Testing.app();
    const base = new maas.MaasStack(app, 'base');
    const vlan = new maas.Vlan(base, 'v', { fabric: new maas.Fabric(base, 'core'), vid: 14 });
    const user = new maas.MaasStack(app, 'user');
    new maas.Subnet(user, 's', { cidr: '10.0.0.0/24', vlan });
    expect(synth(user).data).toEqual({
      maas_fabric: { core: { name: 'core' } },
      maas_vlan: { core_14: { fabric: '${data.maas_fabric.core.id}', vlan: '14' } },
    });
    expect(user.dependsOn(base)).toBe(true);
  });

  test('existing objects are recorded, with no resource', () => {
    const stack = new maas.MaasStack(Testing.app(), 's');
    new maas.Configuration(stack, 'upstream_dns', { value: '9.9.9.9', existing: true });
    expect(synth(stack).resource).toBeUndefined();
    expect(stack._record().entries).toMatchObject([{ kind: 'setting', key: 'upstream_dns', existing: true }]);
  });
});

describe('the escape hatch', () => {
  test('adds to the lifecycle that keeps machines safe, and cannot drop it by accident', () => {
    const { resource } = synthOf((stack) => {
      const group = new maas.MachineGroup(stack, 'g', {
        ignoreChanges: ['minKernel'],
        machines: { a: { id: 'x' } },
      });
      group.resource.lifecycle = { ignoreChanges: ['zone'] };
      group.resource.addOverride('skip_bmc_config', true);
    });
    expect(resource.maas_machine.g.skip_bmc_config).toBe(true);
    expect(resource.maas_machine.g.lifecycle).toEqual({
      prevent_destroy: true,
      ignore_changes: ['min_hwe_kernel', 'power_parameters', 'power_type', 'pxe_mac_address', 'zone'],
    });
  });

  test("takes a backend of the caller's own", () => {
    const { terraform } = synthOf(
      (stack) => new HttpBackend(stack, { address: 'https://state.example.com' }),
    );
    expect(Object.keys(terraform.backend)).toEqual(['http']);
  });
});

describe('files in the project', () => {
  let projectDir: string;
  beforeEach(() => (projectDir = mkdtempSync(join(tmpdir(), 'maas-stack-'))));
  afterEach(() => rmSync(projectDir, { recursive: true }));
  const read = (path: string) => readFileSync(join(projectDir, path), 'utf8');
  const run = (outdir = 'cdktf.out') => {
    const app = new App({ outdir: join(projectDir, outdir) });
    new maas.MachineGroup(new maas.MaasStack(app, 's', { projectDir }), 'g', {
      machines: { a: { id: 'old' } },
    });
    app.synth();
    return JSON.parse(read(`${outdir}/stacks/s/cdk.tf.json`));
  };

  test('synth records what was declared, and the address of each object', () => {
    run();
    expect(JSON.parse(read('cdktf.out/stacks/s/maas.estate.json'))).toMatchObject({
      entries: [{ kind: 'machine', key: 'a', id: 'old' }],
      resources: [{ address: 'maas_machine.g["a"]', kind: 'machine', key: 'a', importId: 'old' }],
    });
  });

  test('a recorded id wins over the one in the code', () => {
    writeFileSync(
      join(projectDir, 'maas.recorded.yaml'),
      'version: 1\nmachines:\n  g:\n    a: { id: new }\n',
    );
    expect(run().import).toEqual([{ to: 'maas_machine.g["a"]', id: 'new' }]);
  });

  test('state is beside cdktf.json wherever the output goes', () => {
    run();
    expect(run('cdktf.out/deeper').terraform.backend.local.path).toBe('../../../../terraform.s.tfstate');
  });

  test('the lock file outlives the output folder, and the newer one wins', () => {
    const working = 'cdktf.out/stacks/s/.terraform.lock.hcl';
    run();
    writeFileSync(join(projectDir, working), 'from init');
    run();
    rmSync(join(projectDir, 'cdktf.out'), { recursive: true });
    run();
    expect(read(working)).toBe('from init');
    utimesSync(join(projectDir, working), 0, 0);
    writeFileSync(join(projectDir, 'terraform.s.lock.hcl'), 'from git');
    run();
    expect(read(working)).toBe('from git');
  });
});

test('a tag with one managed member leaves the other tagged, and an adopted user needs no password', async () => {
  const sandbox = await startSandbox({ estate: 'campus' });
  const campus = (comment?: string) => (app: App) => {
    const stack = new maas.MaasStack(app, 's');
    const tags = [new maas.Tag(stack, 'worker', { id: 'worker', comment })];
    new maas.MachineGroup(stack, 'g', { machines: { 'worker-1': { id: 'nbaabd', tags } } });
    new maas.User(stack, 'deploy', { id: 'deploy', email: 'deploy@example.com' });
    return stack;
  };
  try {
    const tofu = await tofuFor(sandbox, campus());
    expect(await tofu.succeed('apply', '-auto-approve')).toContain(
      '3 imported, 0 added, 0 changed, 0 destroyed',
    );
    tofu.use(campus('Runs pods'));
    expect(await tofu.succeed('apply', '-auto-approve')).toContain('0 added, 1 changed, 0 destroyed');
    const members = sandbox.simulator.call<any[]>('GET', 'tags/worker/?op=machines').body;
    expect(members.map(({ hostname }) => hostname).sort()).toEqual(['worker-1', 'worker-2']);
  } finally {
    await sandbox.close();
  }
});
