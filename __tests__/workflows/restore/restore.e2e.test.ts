import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyLab, startSandbox } from '../../../sandbox';
import { startGitLab } from '../../../sandbox/services';
import { freshFrom, type Simulator } from '../../../sandbox/simulator';
import { configure } from '../../services/story';
import { adoptedProject, emptyProject, TestProject, type LiveProject } from '../../support';
import { killAt, machineCalled, ownFiles, unreported } from './support';

jest.setTimeout(400_000);

let project: LiveProject;
let maas: Simulator;

afterEach(async () => {
  await project.close();
  expect(maas.unknownRoutes).toEqual([]);
});

function use(opened: LiveProject) {
  project = opened;
  maas = opened.sandbox.simulator;
}

function reinstall() {
  maas.reset(freshFrom(maas.snapshot()));
  maas.clearLog();
}

/** The plans are empty, no host was touched, and drift holds no surprise. Gives what was lost. */
async function expectRestored(report: any, stack = 'maas', unmanaged: object[] = []) {
  expect(report).toMatchObject({ outcome: 'restored', refused: [], pending: [] });
  expect(maas.hardwareActions).toEqual([]);
  const plain = await project.plainPlan(stack);
  expect(plain.all).toContain('No changes.');
  await project.succeed(['plan']);
  const { findings } = (await project.run(['drift', '--json'])).json;
  expect(unreported(findings, report.lost)).toMatchObject(unmanaged);
  expect(findings.filter(({ cause }: any) => cause !== 'restore')).toMatchObject(unmanaged);
  expect(findings.filter(({ kind, type }: any) => kind === 'disk' && type === 'missing')).toEqual([]);
  expect(report.unmanaged).toEqual(unmanaged);
  return [
    ...new Set(report.lost.map(({ kind, attribute }: any) => [kind, attribute].join(' ').trim())),
  ].sort();
}

test('the lab, a hand-written app, comes back without its state, although the restore is killed while a host is marked broken', async () => {
  const sandbox = await startSandbox({ estate: 'lab' });
  use(new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject);
  await project.succeed(['adopt']);
  const [code, recorded] = [project.read('main.ts'), join(project.dir, 'maas.recorded.yaml')];
  rmSync(join(project.dir, 'terraform.lab.tfstate'));
  reinstall();

  renameSync(recorded, `${recorded}.away`);
  expect(await project.run(['restore', '--yes'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('maas.recorded.yaml: this file is missing'),
  });
  expect(maas.writes()).toEqual([]);
  renameSync(`${recorded}.away`, recorded);

  killAt(maas, ({ path }) => path.endsWith('mark_broken'));
  expect(await project.run(['restore', '--yes'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('run maastf restore again'),
  });
  maas.intercept(undefined);
  for (const command of ['pull', 'apply']) {
    expect((await project.run([command, '--yes'])).stderr).toContain(
      'a restore into this MAAS has not finished',
    );
  }
  const report = (await project.succeed(['restore', '--yes', '--json'])).json;
  expect(await expectRestored(report, 'lab')).toEqual([
    'disk partitions',
    'disk tags',
    'machine owner',
    'user password',
  ]);
  expect(project.read('main.ts')).toBe(code);
  const { system_id: id, ip_addresses } = machineCalled(maas, 'set-hog');
  expect(ip_addresses).toEqual(['10.0.0.2']);
  expect(id).not.toBe('nbc6cx');
  expect(project.read('terraform.lab.tfstate')).toContain(id);

  // The last write comes after the import, so a kill there leaves the same as no kill.
  maas.clearLog();
  expect((await project.succeed(['restore', '--yes'])).stdout).toContain('restored already');
  expect(maas.writes()).toEqual([]);
});

test('state on a remote backend is set aside too', async () => {
  use(await adoptedProject('lab'));
  const gitlab = await startGitLab();
  try {
    Object.assign(project.sandbox.env, gitlab.env);
    configure(project, { backend: gitlab.backend });
    await project.succeed(['state', 'migrate', '--yes']);
    reinstall();
    const { setAside, pending } = (await project.succeed(['restore', '--yes', '--json'])).json;
    expect(pending).toEqual([]);
    expect(project.read(`.maastf/history/maas/${setAside[0].snapshot}.json`)).toContain('nbc6cx');
    const stored = [...gitlab.states.get('maas')!.versions.values()].at(-1);
    expect(stored).toContain(machineCalled(maas, 'set-hog').system_id);
    expect(stored).not.toContain('nbc6cx');
  } finally {
    await gitlab.close();
  }
});

test('campus comes back with everything managed, and its old state is kept', async () => {
  use(await adoptedProject('campus-3.7', ['--manage', 'interfaces,storage,os', '--save-secrets']));
  const file = Object.keys(project.files('inventory')).find((path) => project.read(path).includes('7n87kf'))!;
  project.edit(file, 'id: 7n87kf', 'id: 7n87kf # the first control plane node');
  const oldState = JSON.parse(project.read('terraform.maas.tfstate'));
  reinstall();

  // Stopped when ids and state are new already, and only the tag is left to delete.
  maas.intercept(({ method }) => (method === 'DELETE' ? 'drop' : undefined));
  const first = await project.run(['restore', '--yes']);
  expect(first.stderr).toContain('DELETE tags/maastf-restore/');
  maas.intercept(undefined);
  const done = maas.writes().length;
  const report = (await project.succeed(['restore', '--yes', '--json'])).json;
  expect(
    maas
      .writes()
      .slice(done)
      .map(({ path }) => path),
  ).toEqual(['tags/maastf-restore/']);

  expect(await expectRestored(report)).toEqual([
    'bcache',
    'disk partitions',
    'disk tags',
    'machine owner',
    'machine status',
    'raid',
    'tag machines',
    'user password',
    'vm',
    'vmHost',
    'volumeGroup',
  ]);
  expect(project.read(file)).toContain(
    `id: ${machineCalled(maas, 'cp-1').system_id} # the first control plane node`,
  );
  const inventory = Object.values(project.files('inventory')).join('\n');
  for (const kept of [
    'wwn-0x5002a39eb8b1',
    'qemu+ssh://virsh@10.10.1.51/system',
    'vm-1:',
    'status: Allocated',
  ]) {
    expect(inventory).toContain(kept);
  }
  const history = Object.values(project.files('.maastf/history/maas')).map((text) => JSON.parse(text).state);
  expect(history).toContainEqual(oldState);
  const secrets: string[] = Object.values(JSON.parse(project.read('maas.secrets.json')));
  const said = [
    inventory,
    first.stdout,
    JSON.stringify(report),
    project.read('terraform.maas.tfstate'),
  ].join();
  expect(secrets.filter((secret) => said.includes(secret))).toEqual([]);

  const restored = ownFiles(project);
  expect((await project.run(['pull', '--yes', '--json'])).json.pulled).toEqual([]);
  expect(ownFiles(project)).toEqual(restored);
});

test('a hand-written inventory comes back where the rack has another name and the fabrics other numbers', async () => {
  use(await emptyProject('empty'));
  project.write({
    'inventory/site.yaml': `
racks:
  old-rack: {}
subnets:
  pxe:
    cidr: 10.0.0.0/24
    ranges:
      dhcp: { type: dynamic, start: 10.0.0.100, end: 10.0.0.200 }
fabrics:
  fabric-0:
    existing: true
    vlans:
      0:
        existing: true
        dhcp: { primaryRack: old-rack }
settings:
  upstream_dns: 9.9.9.9
groups:
  web:
    deploy: { series: noble }
`,
    'inventory/web.csv': 'hostname,mac,ip\nweb-1,52:54:00:00:00:01,10.0.0.11\n',
  });
  // The new rack found another network first, which so became fabric-0.
  const fabric = maas.call<any>('POST', 'fabrics/').body;
  maas.call('POST', 'subnets/', { cidr: '10.0.0.0/24', fabric: String(fabric.id) });
  maas.hardware.registerRack({ hostname: 'new-rack', address: '10.0.0.1/24' });

  const report = (await project.succeed(['restore', '--yes', '--json'])).json;
  const madeByMaas = [
    { kind: 'user', key: 'admin' },
    { kind: 'bootSource', key: 'images.maas.io' },
  ];
  expect(await expectRestored(report, 'maas', madeByMaas)).toEqual(['machine owner', 'machine status']);
  expect(report.mapped.map(({ from, to }: any) => [from, to])).toEqual([
    ['old-rack', 'new-rack'],
    ['fabric-0', 'fabric-1'],
  ]);
  expect(report.imported).toEqual(
    expect.arrayContaining([
      'maas_instance.web-1',
      'maas_configuration.upstream_dns',
      expect.stringMatching(/^maas_vlan_dhcp/),
    ]),
  );
  expect(machineCalled(maas, 'web-1')).toMatchObject({
    status_name: 'Deployed',
    ip_addresses: ['10.0.0.11'],
    boot_interface: { vlan: { fabric: 'fabric-1', dhcp_on: true } },
  });
  expect(existsSync(join(project.dir, 'maas.applied.json'))).toBe(true);
});

test("a machine that was deleted from a CSV stays deleted, and another MAAS's resources stay in state", async () => {
  use(await emptyProject('empty'));
  const rows = [
    'hostname,mac,power.type',
    'web-1,52:54:00:00:00:01,manual',
    'web-2,52:54:00:00:00:02,manual',
  ];
  project.write({ 'inventory/web.csv': rows.join('\n') });
  maas.hardware.registerRack({ hostname: 'rack', address: '10.0.0.1/24' });
  await project.succeed(['apply', '--yes', '--allow', '*']);
  project.write({ 'inventory/web.csv': rows.slice(0, 2).join('\n') });
  await project.succeed(['apply', '--yes', '--allow', 'maas_machine.web["web-2"]']);
  expect(project.read('maas.recorded.yaml')).not.toContain('web-2');

  const state = JSON.parse(project.read('terraform.maas.tfstate'));
  const elsewhere = {
    mode: 'managed',
    type: 'maas_zone',
    name: 'elsewhere',
    provider: `${state.resources[0].provider}.other`,
    instances: [{ schema_version: 0, attributes: { id: '7', name: 'elsewhere' } }],
  };
  project.write({
    'terraform.maas.tfstate': JSON.stringify({ ...state, resources: [...state.resources, elsewhere] }),
  });
  reinstall();
  // State has been set aside by then, and no plan has yet missed the other provider's block.
  maas.intercept(({ method, path }) => (method === 'POST' && path === 'machines/' ? 'drop' : undefined));
  const { json } = await project.succeed(['restore', '--dry-run', '--json']);
  expect(json.steps.filter(({ kind }: any) => kind === 'machine')).toMatchObject([{ key: 'web-1' }]);
  await project.run(['restore', '--yes']);
  expect(JSON.parse(project.read('terraform.maas.tfstate')).resources).toMatchObject([elsewhere]);
});
