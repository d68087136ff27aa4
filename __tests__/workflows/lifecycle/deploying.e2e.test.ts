import { join } from 'node:path';
import type { LiveProject } from '../../support';
import { brief, change, get } from '../apply/support';
import { actions, fleet, host } from './support';

let project: LiveProject;
afterEach(() => project?.close());

const plan = async () => (await project.run(['plan', '--json'])).json;
const APPLY = ['apply', '--yes', '--allow', '*'];

test('plain OpenTofu installs no host that has a layout; apply names one that does not fit, and goes on', async () => {
  project = await fleet(0, 2);
  const { simulator } = project.sandbox;
  simulator.hardware.report('node-2', { disks: [{ name: 'nvme0n1', size: 2e12 }] });
  project.write({
    'inventory/layouts.yaml': `layouts:
  big:
    disks:
      data: { match: { minSizeGB: 1000 }, partitions: [{ fsType: xfs, mountPoint: / }] }
`,
  });
  for (const key of ['node-1', 'node-2'])
    change(project, ['machine', key, { layout: 'big', deploy: { series: 'noble' } }]);
  expect(await project.plainPlan()).toMatchObject({ exitCode: 2 });
  const cwd = join(project.dir, 'cdktf.out', 'stacks', 'maas');
  const plain = await project.sandbox.run('tofu', ['apply', '-auto-approve', '-no-color'], { cwd });
  expect(plain).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('before it has its layout') });
  expect(simulator.writes()).toEqual([]);

  expect((await project.run([...APPLY, '--target', 'machine.node-1'])).stderr).toContain(
    'does not fit layout big',
  );
  expect(simulator.writes()).toEqual([]);

  const { exitCode, stderr } = await project.run(APPLY);
  expect(stderr).toMatch(
    /node-1.*does not fit layout big: no disk is left for data \(minSizeGB 1000\); it has sda \(512 GB ssd\)/,
  );
  expect(exitCode).toBe(1);
  expect(actions(project, 'deploy')).toEqual(['node-2']);
  expect(host(project, 'node-2').boot_disk.name).toBe('nvme0n1');
  expect(simulator.writes().filter(({ path }) => path.includes(host(project, 'node-1').system_id))).toEqual(
    [],
  );
});

test('a count is spread over zones, keeps its hosts when it grows, and is destructive when it shrinks', async () => {
  project = await fleet(0, 5);
  await project.succeed(['adopt']);
  const ask = (count: number) =>
    project.write({
      'inventory/deployments.yaml': `deployments:\n  web: { minCores: 4, count: ${count}, spreadBy: zone }\n`,
    });
  ask(6);
  expect((await project.run(['plan'])).stdout).toContain(
    'it needs 6 more of its 6 hosts, and 5 of the Ready machines fit',
  );
  ask(2);
  const messages = (await plan()).changes.flatMap(({ reasons }: any) =>
    reasons.map(({ message }: any) => message),
  );
  expect(messages).toEqual([
    expect.stringContaining('boots node-1'),
    expect.stringContaining('boots node-2'),
  ]);
  await project.succeed(APPLY);
  ask(4);
  await project.succeed(APPLY);
  expect(actions(project, 'deploy').sort()).toEqual(['node-1', 'node-2', 'node-3', 'node-4']);
  expect(project.read('maas.recorded.yaml')).toContain(host(project, 'node-4').system_id);
  expect(await plan()).toMatchObject({ result: 'unchanged' });
  expect((await project.run(['drift', '--json'])).json.findings).toEqual([]);
  ask(3);
  expect(brief(await plan())).toEqual(['maas_instance.web_4 delete destructive releases']);
});

test("a host's ip lands on its static link, and its bond and RAID outlast deploy: ~", async () => {
  project = await fleet(0);
  project.write({
    'inventory/new.yaml': `
fabrics: { dc: { vlans: { 14: {} } } }
subnets: { app: { cidr: 10.88.88.0/24, vlan: dc/14 } }
machines:
  new:
    one:
      mac: 52:54:00:88:00:01
      ip: 10.88.88.111
      deploy: { series: noble }
      interfaces:
        eth0: { mac: 52:54:00:88:00:01, vlan: dc/0 }
        eth1: { mac: 52:54:00:88:00:02, vlan: dc/0 }
        bond0: { type: bond, parents: [eth0, eth1], vlan: dc/0 }
        bond0.14: { type: vlan, parents: [bond0], vlan: dc/14, links: { app: { mode: static } } }
      disks:
        sdb: { sizeGB: 100, idPath: /dev/sdb }
        sdc: { sizeGB: 100, idPath: /dev/sdc }
      raids:
        md0: { level: 1, members: [sdb, sdc], fsType: ext4, mountPoint: /srv }
`,
  });
  expect((await project.succeed(APPLY)).stdout).toContain('it gets 10.88.88.111, the ip of its host');
  const { system_id: id, interface_set: nics } = host(project, 'one');
  const holders = nics.filter(({ links }: any) => links.some((link: any) => link.ip_address));
  expect(holders).toMatchObject([{ name: 'bond0.14', links: [{ ip_address: '10.88.88.111' }] }]);

  const layout = () =>
    ['interfaces', 'blockdevices', 'raids'].map((part) => get(project, `nodes/${id}/${part}/`));
  const before = layout();
  change(project, ['machine', 'one', { deploy: undefined }]);
  await project.succeed(['apply', '--yes', '--allow', 'maas_instance.one']);
  expect(host(project, 'one').status_name).toBe('Ready');
  change(project, ['machine', 'one', { deploy: { series: 'noble' } }]);
  await project.succeed(APPLY);
  expect(host(project, 'one').status_name).toBe('Deployed');
  expect(layout()).toEqual(before);
});
