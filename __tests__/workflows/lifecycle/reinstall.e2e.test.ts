import type { LiveProject } from '../../support';
import { behindOurBack, change, get } from '../apply/support';
import { actions, blocks, fleet, host, killedAtEveryWrite } from './support';

let project: LiveProject;
afterEach(() => project?.close());

const ROLL = ['reinstall', '--group', 'a,b', '--series', 'noble', '--yes'];
const drift = async () => (await project.run(['drift', '--json'])).json.findings;

test('a roll over 20 hosts has at most three down, in one zone, stops at a failed --after and goes on', async () => {
  project = await fleet(20, 1);
  const { simulator } = project.sandbox;
  const addresses = () => get(project, 'machines/').map((one: any) => [one.hostname, one.ip_addresses]);
  const before = addresses();
  const downs: any[][] = [];
  simulator.intercept(() => {
    downs.push(
      get(project, 'machines/').filter(
        (one: any) => one.status_name !== 'Deployed' && one.hostname !== 'node-21',
      ),
    );
  });
  const args = [
    ...ROLL,
    '--batch',
    '3',
    '--before',
    'echo "- $MAAS_HOSTNAME $MAAS_IP" >> log',
    '--after',
    'test $MAAS_HOSTNAME != node-9 -o -e well && echo "+ $MAAS_FQDN $MAAS_ZONE" >> log',
  ];

  const stopped = await project.run(args);
  expect(stopped).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('--after command for node-9 ended with 1'),
  });
  expect(stopped.stdout).toContain('node-21 is Ready, and is left alone.');
  expect(actions(project, 'release')).toEqual([1, 3, 5, 7, 9, 11].map((n) => `node-${n}`));
  expect(project.read('log').split('\n').slice(2, 4)).toEqual([
    `- node-5 ${before[4][1][0]}`,
    '+ node-1.maas a',
  ]);

  await project.write({ well: '' }).succeed(args);
  expect(actions(project, 'deploy').sort()).toEqual(
    Array.from({ length: 20 }, (_, n) => `node-${n + 1}`).sort(),
  );
  expect(project.read('log').match(/^\+/gm)).toHaveLength(20);
  expect(Math.max(...downs.map(({ length }) => length))).toBe(3);
  expect(downs.filter((down) => new Set(down.map(({ zone }) => zone.name)).size > 1)).toEqual([]);
  expect(addresses()).toEqual(before);
  expect(await drift()).toEqual([]);
});

test('killed at any write and run again, it installs no host twice', async () => {
  project = await fleet(3);
  const before = ['node-1', 'node-2', 'node-3'].map((name) => host(project, name).ip_addresses);
  // For each host: the release, the two writes that keep its address, and the deployment.
  expect(await killedAtEveryWrite(project, [...ROLL, '--batch', '2'])).toBe(3 * 4 + 1);
  expect(actions(project, 'release').sort()).toEqual(['node-1', 'node-2', 'node-3']);
  expect(actions(project, 'deploy').sort()).toEqual(['node-1', 'node-2', 'node-3']);
  expect(get(project, 'machines/').map((one: any) => [one.distro_series, one.ip_addresses])).toEqual(
    before.map((ips) => ['noble', ips]),
  );
  expect(await drift()).toEqual([]);
});

test('a lock, the image, the BMC and the layout are checked before the first release', async () => {
  project = await fleet(3, 1);
  const { simulator } = project.sandbox;
  behindOurBack(project, 'POST', `machines/${host(project, 'node-2').system_id}/?op=lock`);
  project.write({
    'inventory/layouts.yaml':
      'layouts:\n  fast:\n    interfaces:\n      up: { match: { minSpeedMbps: 25000 }, links: { lan: } }\n',
  });
  change(project, ['machine', 'node-3', { layout: 'fast' }]);
  const refusals = async (...args: string[]) => {
    const { exitCode, json } = await project.run(['reinstall', '--yes', '--json', ...args]);
    expect(exitCode).toBe(3);
    return blocks(json);
  };
  expect(await refusals('node-1', 'node-2', 'node-3', 'node-4')).toEqual([
    'node-2 locked',
    'node-3 misfit',
    'node-4 wrong-status',
  ]);
  expect(await refusals('node-1', '--series', 'plucky')).toEqual(['node-1 no-image']);
  simulator.hardware.racksConnected = false;
  expect(await refusals('--hostname', '*-1')).toEqual(['node-1 no-power']);
  simulator.hardware.racksConnected = true;
  expect((await project.run(['reinstall', 'node-1'], { typed: 'no\n' })).stdout).toContain(
    'it loses ubuntu/jammy',
  );
  expect((await project.run(['reinstall', '--yes'])).stderr).toContain('no hosts are chosen');
  for (const command of ['release', 'decommission'])
    expect(blocks((await project.run([command, 'node-2', '--yes', '--json'])).json)).toEqual([
      'node-2 locked',
    ]);
  for (const command of ['reinstall', 'release', 'decommission'])
    await project.succeed([command, 'node-1', '--dry-run']);
  expect(simulator.writes()).toEqual([]);
});

test("a failed installation stops the roll with MAAS's last event, and is tried again", async () => {
  project = await fleet(2);
  const { simulator } = project.sandbox;
  let isDeploying = false;
  simulator.intercept(({ path }) => {
    if (isDeploying) simulator.hardware.fail('node-1');
    isDeploying = path.endsWith('op=deploy');
  });
  const { stderr } = await project.run(ROLL);
  expect(stderr).toMatch(
    /node-1 is Failed deployment, not Deployed\. MAAS's last event for it: ".*Failed deployment/,
  );
  expect(actions(project, 'release')).toEqual(['node-1']);
  simulator.intercept(() => undefined);
  await project.succeed(ROLL);
  expect(actions(project, 'deploy')).toEqual(['node-1', 'node-1', 'node-2']);
});

test('killed at any write, a decommissioning erases a running and a spare host once each', async () => {
  project = await fleet(2, 1);
  await killedAtEveryWrite(project, ['decommission', 'node-1', 'node-3', '--yes']);
  expect(actions(project, 'erase')).toEqual(['node-1', 'node-3']);
  expect(get(project, 'machines/').map(({ hostname }: any) => hostname)).toEqual(['node-2']);
  expect(await drift()).toEqual([]);
});
