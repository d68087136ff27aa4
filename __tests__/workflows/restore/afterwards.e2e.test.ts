import { freshFrom, type Simulator } from '../../../sandbox/simulator';
import { adoptedProject, type LiveProject } from '../../support';
import { machineCalled, ownFiles } from './support';

jest.setTimeout(400_000);

// The tests follow one another on a campus that is restored once.
let project: LiveProject;
let maas: Simulator;
let layout: unknown;

const findings = async () => (await project.run(['drift', '--json'])).json.findings as any[];

function layoutOf(hostname: string) {
  const volume = ({ name, size, filesystem }: any) => [
    name,
    size,
    filesystem?.fstype,
    filesystem?.mount_point,
  ];
  return machineCalled(maas, hostname)
    .blockdevice_set.map((disk: any) => [...volume(disk), disk.tags, disk.partitions.map(volume)])
    .sort();
}

beforeAll(async () => {
  project = await adoptedProject('campus-3.7', ['--save-secrets']);
  maas = project.sandbox.simulator;
  layout = layoutOf('ceph-1');
  maas.reset(freshFrom(maas.snapshot()));
});
afterAll(() => project.close());

test('what MAAS refuses is listed, and the next run makes only that', async () => {
  maas.hardware.bootIndexesRead = false;
  const first = await project.run(['restore', '--yes', '--json', '--retry-for', '0']);
  expect(first).toMatchObject({ exitCode: 2, json: { outcome: 'restored', pending: [] } });
  const left = first.json.left.map(({ kind, key }: any) => ({ kind, key }));
  expect(left).toContainEqual({ kind: 'bootSelection', key: expect.stringContaining('jammy') });
  expect(await findings()).toContainEqual(
    expect.objectContaining({
      ...left[0],
      cause: 'restore',
      remedy: expect.stringContaining('restore again'),
    }),
  );

  maas.hardware.bootIndexesRead = true;
  maas.call('PUT', 'zones/rack-a/', { description: 'Edited since' });
  maas.clearLog();
  const second = await project.run(['restore', '--yes', '--json']);
  expect(second.json).toMatchObject({ scope: 'leftovers', steps: left, left: [], setAside: [] });
  expect(second.json.pending).toMatchObject([{ address: 'maas_zone.rack-a' }]);
  expect(maas.writes().map(({ path }) => path)).toEqual(
    left.map(() => expect.stringContaining('selections')),
  );
  maas.call('PUT', 'zones/rack-a/', { description: 'Room 2, rack-a' });
  expect(
    (await findings()).filter(({ kind, cause }) => kind === 'bootSelection' || cause !== 'restore'),
  ).toEqual([]);
  expect((await project.succeed(['restore', '--yes'])).stdout).toContain('restored already');
});

test('drift says how to get the rest back, and only a pull that names it gives it up', async () => {
  const { stdout } = await project.run(['drift']);
  expect(stdout).toMatch(/Not back since the restore[^]*raid[^\n]*: maastf apply lays it out/);
  expect(stdout).not.toContain("Take MAAS's side");

  const before = ownFiles(project);
  await project.run(['pull', '--yes', '--all']);
  expect(ownFiles(project)).toEqual(before);
  await project.run(['pull', '--yes', 'machine.held']);
  expect((await findings()).filter(({ key }) => key.startsWith('held'))).toEqual([]);
});

test('a later change to something that had not come back is a change in MAAS', async () => {
  const status = async () =>
    (await findings()).find((one) => one.key === 'worker-2' && one.attribute === 'status');
  expect(await status()).toMatchObject({ declared: 'Ready', live: 'New', cause: 'restore' });
  const path = `machines/${machineCalled(maas, 'worker-2').system_id}/`;
  maas.call('POST', `${path}?op=commission`);
  maas.call('GET', path);
  maas.call('POST', 'machines/?op=allocate', { name: 'worker-2' });
  expect(await status()).toMatchObject({ live: 'Allocated', cause: 'maas' });
  maas.call('POST', `${path}?op=release`);
});

test('a host gets its partitions, RAID and LVM back before it is next installed', async () => {
  const path = `machines/${machineCalled(maas, 'ceph-1').system_id}/`;
  for (const operation of ['release', 'commission']) {
    maas.call('POST', `${path}?op=${operation}`);
    maas.call('GET', path);
  }
  await project.run(['pull', '--yes']);
  const file = Object.keys(project.files('inventory')).find((one) => /^ +ceph-1:$/m.test(project.read(one)))!;
  project.edit(file, /^( +)ceph-1:\n/m, '$1ceph-1:\n$1  deploy: { series: noble }\n');
  maas.clearLog();

  expect((await project.succeed(['apply', '--yes', '--allow', '*'])).stdout).toContain('before the restore');
  const places = (text: string) =>
    maas.writes().flatMap(({ path }, index) => (path.includes(text) ? index : []));
  expect(Math.max(...places('raids/'))).toBeLessThan(places('op=deploy')[0]);
  expect(machineCalled(maas, 'ceph-1').status_name).toBe('Deployed');
  expect(layoutOf('ceph-1')).toEqual(layout);
  expect((await findings()).filter(({ key }) => key.startsWith('ceph-1/'))).toEqual([]);
});
