import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyLab, startSandbox } from '../../sandbox';
import { loadEstate } from '../../sandbox/simulator';
import { edit } from '../maas/support';
import { adoptedProject, emptyProject, TestProject, type LiveProject } from '../support';

const FORMAT_1 = join(__dirname, '..', 'fixtures', 'format-1');

let project: LiveProject;
afterEach(() => project.close());

const byHand = (method: string, path: string, form?: object) =>
  edit(project.sandbox.simulator, method, path, form);
const setSetting = (name: string, value: string) => byHand('POST', 'maas/?op=set_config', { name, value });
const findings = async (): Promise<string[]> =>
  (await project.run(['drift', '--json'])).json.findings.map(
    ({ kind, key, attribute, type }: any) => `${kind} ${key} ${attribute ?? type}`,
  );
const inventoryText = () => Object.values(project.files('inventory')).join('\n');

/** The first release's campus, beside a MAAS that has much which that release could not record. */
async function oldCampus() {
  project = await emptyProject('campus');
  cpSync(join(FORMAT_1, 'campus'), project.dir, { recursive: true });
  setSetting('remote_syslog', '10.0.0.9:514');
  setSetting('vcenter_password', 'hunter-2');
  byHand('POST', 'ipaddresses/?op=reserve', { ip: '10.10.2.9' });
  byHand('POST', 'machines/87n866/?op=set_workload_annotations', { team: 'db' });
  byHand('POST', 'dnsresources/', { fqdn: 'later.campus.example' });
}

describe('a project of the first release', () => {
  test('has no drift and no plan for what it could not record, until pull has filled that in', async () => {
    await oldCampus();
    expect((await project.succeed(['drift'])).stdout).toMatch(/No drift.*\n.*has yet to record \d+ values/);
    expect((await project.succeed(['plan', '--json'])).json).toMatchObject({ changes: [], notes: [] });

    const before = project.files('inventory');
    expect((await project.succeed(['pull', '--dry-run'])).stdout).toContain('To fill in');
    expect(project.files('inventory')).toEqual(before);
    const { stdout } = await project.succeed(['pull']);
    expect(stdout).toMatch(/Filled in: \d+ values that the project did not record before/);
    expect(stdout).toContain('The plan is empty');
    for (const text of [
      '10.0.0.9:514',
      '10.10.2.9',
      'team: db',
      'bcache0',
      'sizeBytes',
      'owner: admin',
      'later',
    ])
      expect(inventoryText()).toContain(text);
    expect(inventoryText()).not.toContain('hunter-2');
    expect((await project.succeed(['drift'])).stdout).not.toContain('yet to record');
    expect((await project.succeed(['pull', '--json'])).json).toMatchObject({ files: [], filledIn: [] });

    setSetting('dns_trusted_acl', '10.0.0.0/8');
    byHand('POST', 'machines/87n866/?op=set_workload_annotations', { team: '' });
    expect(await findings()).toEqual(['setting dns_trusted_acl value', 'machine cp-2 annotations']);
    expect(project.sandbox.simulator.writes()).toEqual([]);
  });

  test('still shows the drift that it could see, and what its code says about the new things', async () => {
    await oldCampus();
    setSetting('network_discovery', 'disabled');
    project.write({ 'inventory/more.yaml': 'settings:\n  remote_syslog: 10.0.0.8:514\n' });
    expect(await findings()).toEqual(['setting remote_syslog value', 'setting network_discovery value']);
  });

  test('is filled in by discover too, even one that is limited to a pool', async () => {
    await oldCampus();
    const { filledIn } = (await project.succeed(['discover', '--pool', 'ceph', '--json'])).json;
    expect(filledIn).toContainEqual({ kind: 'machine', key: 'cp-2', attribute: 'annotations' });
    expect(filledIn).toContainEqual({ kind: 'setting', key: 'remote_syslog', attribute: null });
    expect(JSON.parse(project.read('maas.coverage.json')).level).toBe(2);
    expect(await findings()).toEqual([]);
  });

  test('has no drift for a second subnet of one name, which it left out with all that needs it', async () => {
    await oldCampus();
    const { id } = byHand('POST', 'subnets/', { name: 'pxe', cidr: '10.77.0.0/24' });
    byHand('POST', 'ipranges/', { type: 'reserved', start_ip: '10.77.0.5', end_ip: '10.77.0.9' });
    byHand('POST', 'static-routes/', { source: id, destination: 1, gateway_ip: '10.77.0.1' });
    expect(await findings()).toEqual([]);
    await project.succeed(['discover']);
    expect(inventoryText()).toMatch(/10\.77\.0\.5[^]*10\.77\.0\.1/);
    expect(await findings()).toEqual([]);
  });

  test('that is an app gets the rest into its source and its recorded file', async () => {
    const sandbox = await startSandbox({ estate: 'lab' });
    project = new TestProject(sandbox, await copyLab(sandbox.dir)) as LiveProject;
    cpSync(join(FORMAT_1, 'lab'), project.dir, { recursive: true });
    setSetting('remote_syslog', '10.0.0.9:514');
    expect(await findings()).toEqual([]);
    expect((await project.succeed(['pull'])).stdout).toContain('Filled in');
    expect(project.read('main.ts')).toContain('10.0.0.9:514');
    expect(project.read('maas.recorded.yaml')).toContain('owner: admin');
    setSetting('remote_syslog', '10.0.0.8:514');
    expect(await findings()).toEqual(['setting remote_syslog value']);
  });
});

test('a field of a newer MAAS is named once, is noted in the project, and stops nothing', async () => {
  const estate: any = structuredClone(loadEstate('campus'));
  for (const machine of estate['machines/']) machine.rack_unit = 7;
  project = await emptyProject(estate);
  const { stdout } = await project.succeed(['discover']);
  expect(stdout.match(/rack_unit/g)).toEqual(['rack_unit']);
  expect(JSON.parse(project.read('maas.coverage.json')).unknownFields).toEqual(['machine.rack_unit']);
  expect(await findings()).toEqual([]);

  project.write({ 'maas.coverage.json': '<<<<<<<' });
  expect((await project.run(['drift'])).stderr).toMatch(/maas.coverage.json.*delete it/s);
  rmSync(join(project.dir, 'maas.coverage.json'));
  expect(await findings()).toEqual([]);
});

test('a machine that access rules hide is named, and is not taken for deleted', async () => {
  project = await emptyProject('campus');
  await project.succeed(['discover']);
  const { simulator } = project.sandbox;
  const shown = byHand('GET', 'machines/').filter(({ hostname }: any) => hostname !== 'cp-3');
  simulator.intercept(({ path }) => (path === 'machines/' ? { status: 200, body: shown } : undefined));
  expect((await project.succeed(['drift'])).stdout).toContain('Access rules hide 1 machine');
  expect((await project.succeed(['discover'])).stdout).toMatch(/RBAC[^]*ek8em6/);
});

test('odd is adopted whole, and apply sets what only the API can', async () => {
  project = await emptyProject('odd');
  const { refused, pending, discovery } = (await project.succeed(['adopt', '--json'])).json;
  expect({ refused, pending }).toEqual({ refused: [], pending: [] });
  expect(discovery.recorded).toContainEqual({
    kind: 'dnsRecord',
    key: 'odd.example/@',
    reason: expect.stringContaining('without their @'),
  });
  expect(await findings()).toEqual([]);

  project.edit('inventory/devices.yaml', /(mac: \S+\s+ips: \[ )10\.0\.0\.140/, '$110.0.0.141');
  project.edit('inventory/settings.yaml', 'noauto', 'manual');
  project.edit('inventory/settings.yaml', '10.0.0.9:514', '10.0.0.8:514');
  project.edit('inventory/machines/default.yaml', 'team: db', 'team: web');
  project.edit('inventory/network.yaml', /10\.0\.0\.202:.*/, '10.0.0.203: {}');
  const { changes } = (await project.run(['plan', '--json'])).json;
  await project.succeed(['apply', '--yes', ...changes.flatMap(({ address }: any) => ['--allow', address])]);

  expect(byHand('GET', 'devices/adhg8r/').ip_addresses).toEqual(['10.0.0.141', '10.0.0.139']);
  expect(byHand('GET', 'scripts/90-reset-raid').tags).toEqual(['manual', 'storage']);
  expect(byHand('GET', 'maas/?op=get_config&name=remote_syslog')).toBe('10.0.0.8:514');
  expect(byHand('GET', 'machines/dhd9qh/').workload_annotations).toEqual({ team: 'web' });
  expect(byHand('GET', 'ipaddresses/').map(({ ip }: any) => ip)).toEqual(['10.0.0.201', '10.0.0.203']);
  expect(await findings()).toEqual([]);
});

test('the address that a DNS record gives up stays reserved, and apply records that', async () => {
  project = await adoptedProject();
  project.edit('inventory/dns.yaml', '10.10.0.6', '10.10.0.16');
  const { changes } = (await project.run(['plan', '--json'])).json;
  await project.succeed(['apply', '--yes', ...changes.flatMap(({ address }: any) => ['--allow', address])]);
  expect(project.read('inventory/network.yaml')).toMatch(/userReservedIps:\s+(\{ )?10\.10\.0\.6:/);
  expect(await findings()).toEqual([]);
});
