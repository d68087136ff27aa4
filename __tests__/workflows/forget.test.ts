import { adoptedProject, type LiveProject } from '../support';
import { brief, keptFiles } from './apply/support';

let project: LiveProject;
beforeEach(async () => void (project = await adoptedProject()));
afterEach(() => project.close());

test('a host that left the inventory is refused until it is forgotten, and stays in MAAS', async () => {
  const { simulator } = project.sandbox;
  project.write({ 'inventory/machines/ceph.yaml': '' });
  project.edit('inventory/machines/k8s.yaml', /^ {4}cp-2:\n( {6}.*\n)+/m, '');
  const refused = await project.run(['apply', '--yes', '--allow', 'maas_machine.*', '--json']);
  expect(brief(refused.json)).toEqual([
    'maas_machine.ceph["ceph-1"] delete destructive machine-deleted',
    'maas_machine.k8s["cp-2"] delete destructive machine-deleted',
  ]);
  expect(refused.json.changes[0]).toMatchObject({
    kind: 'machine',
    key: 'ceph-1',
    machine: { status: 'Deployed' },
  });
  expect(refused.exitCode).toBe(3);
  expect(simulator.writes()).toEqual([]);

  simulator.clearLog();
  expect(
    (
      await project.succeed(['forget', 'cp-2', 'subnet.net-10-40-0-0-31', 'held', '--yes', '--json'])
    ).json.addresses.sort(),
  ).toEqual(['maas_machine.default["held"]', 'maas_machine.k8s["cp-2"]', 'maas_subnet.net-10-40-0-0-31']);
  expect((await project.succeed(['forget', '--removed', '--yes', '--json'])).json.addresses).toEqual([
    'maas_machine.ceph["ceph-1"]',
  ]);
  expect(simulator.requests).toEqual([]);
  expect(project.read('inventory/machines/default.yaml')).not.toContain('held:');
  expect(brief((await project.run(['plan', '--json'])).json)).toEqual([]);
});

test.each([
  [['ceph', '--yes'], /could mean several objects.*pool\.ceph, subnet\.ceph/],
  [['cp-22', '--yes'], /neither the code nor state has cp-22; did you mean cp-2/],
  [['pool.ceph', '--yes'], /ceph\.yaml:\d+: machine ceph-1: it refers to pool ceph/],
  [['held'], /pass --yes/],
  [['--yes'], /nothing is named/],
])('forget %j changes nothing', async (args, message) => {
  const before = keptFiles(project);
  expect(await project.run(['forget', ...args])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(message),
  });
  expect(keptFiles(project)).toEqual(before);
});
