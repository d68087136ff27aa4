import { adoptedProject, emptyProject, type LiveProject } from '../../support';
import { behindOurBack, brief, change, get } from './support';

let project: LiveProject;
afterEach(() => project.close());

const machine = (hostname: string) => get(project, `machines/?hostname=${hostname}`)[0];

test('adopted hosts come back under their name and address, whether or not they have enlisted again', async () => {
  project = await adoptedProject();
  const { simulator } = project.sandbox;
  behindOurBack(project, 'DELETE', 'machines/87n866/');
  behindOurBack(project, 'DELETE', 'machines/ek8em6/');
  behindOurBack(project, 'DELETE', 'ipranges/3/');
  simulator.hardware.enlist({ mac: '52:54:00:c3:dc:d4' });
  const rebuild = ['cp-2', 'cp-3', 'maas_subnet_ip_range.tenant_reserved'].flatMap((name) => [
    '--rebuild',
    name,
  ]);
  const env = { TF_VAR_power_pass_87n866: 'pa$${x}', TF_VAR_power_pass_ek8em6: 'other' };

  expect((await project.run(['plan', ...rebuild], { env })).stdout).toContain(
    'Give it deploy: { series: jammy }',
  );
  change(
    project,
    ['machine', 'cp-2', { deploy: { series: 'noble' } }],
    ['machine', 'cp-3', { deploy: { series: 'noble' } }],
  );
  expect((await project.run(['plan', ...rebuild])).stderr).toContain('set TF_VAR_power_pass_87n866');
  expect(simulator.writes()).toEqual([]);

  await project.succeed(['apply', '--yes', ...rebuild], { env });
  for (const [name, last, password] of [
    ['cp-2', 2, 'pa$${x}'],
    ['cp-3', 3, 'other'],
  ] as const) {
    expect(machine(name)).toMatchObject({
      status_name: 'Deployed',
      fqdn: `${name}.campus.example`,
      ip_addresses: [`10.10.1.${last}`],
      tag_names: ['control-plane'],
    });
    const power = get(project, `machines/${machine(name).system_id}/?op=power_parameters`);
    expect(power).toMatchObject({ power_address: `10.30.0.1${last}`, power_pass: password });
    expect(project.read('terraform.maas.tfstate')).not.toContain(password);
  }
  expect(simulator.hardwareActions.filter(({ wasRunning }) => wasRunning)).toEqual([]);
  expect((await project.run(['plan', '--json'], { env })).json).toEqual({
    result: 'unchanged',
    changes: [],
    notes: [],
  });
});

test('a failed deployment keeps the ids of what was made, and the same command finishes the job', async () => {
  project = await emptyProject('empty-3.7');
  const { hardware } = project.sandbox.simulator;
  await project.succeed(['discover']);
  project.write({
    'inventory/site.yaml': `
subnets:
  lan: { cidr: 10.0.0.0/24, managed: false }
machines:
  rack:
    db:
      mac: 52:54:00:00:00:01
      deploy: { series: noble }
      locked: true
      interfaces:
        eno1:
          mac: 52:54:00:00:00:01
          vlan: fabric-0/0
          links:
            lan: { mode: static, ip: 10.0.0.11 }
      disks:
        sdb:
          sizeGB: 100
          idPath: /dev/sdb
          partitions: [{ sizeGB: 50, fsType: xfs, mountPoint: /srv }]
`,
  });
  hardware.installerTemplates = false;
  expect(await project.run(['apply', '--yes', '--allow', 'maas_machine.rack'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Failed to render preseed'),
  });
  expect(project.read('inventory/site.yaml')).toContain(`id: ${machine('db').system_id}`);

  hardware.installerTemplates = true;
  const { json } = await project.succeed(['apply', '--yes', '--allow', 'maas_machine.rack', '--json']);
  expect(brief(json)).toEqual([
    'maas_instance.db create disruptive deploys',
    'maas_machine.rack["db"] api-update safe',
    'maas_machine.rack["db"] api-update safe releases-unfinished',
  ]);
  expect(machine('db')).toMatchObject({ status_name: 'Deployed', locked: true, ip_addresses: ['10.0.0.11'] });
  expect(get(project, 'subnets/')[0].managed).toBe(false);
  expect((await project.run(['plan', '--json'])).json).toEqual({
    result: 'unchanged',
    changes: [],
    notes: [],
  });
});

test('a repository whose URL is a secret comes back with that URL, or not at all', async () => {
  const url = 'http://me:hunter2@mirror.invalid/apt';
  project = await emptyProject('empty-3.7');
  const { id } = behindOurBack(project, 'POST', 'package-repositories/', { name: 'private', url });
  await project.succeed(['adopt']);
  // The first release gave such a repository a resource.
  project.edit('inventory/settings.yaml', 'existing: true, url', 'url');
  await project.succeed(['apply', '--yes']);
  behindOurBack(project, 'DELETE', `package-repositories/${id}/`);
  const command = ['apply', '--yes', '--rebuild', 'repository.private'];

  const refused = await project.run(command);
  expect(refused.exitCode).toBe(3);
  expect(project.sandbox.simulator.writes()).toEqual([]);

  const [variable] = /TF_VAR_\w+/.exec(refused.stdout)!;
  const { stdout } = await project.succeed(command, { env: { [variable]: url } });
  expect(get(project, 'package-repositories/').at(-1)).toMatchObject({ name: 'private', url });
  expect(stdout).not.toContain('hunter2');
});
