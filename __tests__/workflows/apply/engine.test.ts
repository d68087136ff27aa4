import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { editInventory } from '../../../lib/inventory';
import type { KindName } from '../../../lib/model/kind';
import { openProject } from '../../../lib/project/project';
import { applyProject } from '../../../lib/workflows/apply';
import { adoptedProject, emptyProject, type LiveProject } from '../../support';
import { behindOurBack, brief, change, get } from './support';

let project: LiveProject;
afterEach(() => project.close());

const findings = async () => (await project.run(['drift', '--json'])).json.findings;
const plan = async (...flags: string[]) => (await project.run(['plan', '--json', ...flags])).json;
const machine = (hostname: string) => get(project, `machines/?hostname=${hostname}`)[0];
const allowing = (...names: string[]) => names.flatMap((name) => ['--allow', name]);

function remove(...objects: [KindName, string][]) {
  const editor = editInventory(project.dir);
  for (const [kind, key] of objects) editor.remove(kind, key);
  editor.save();
}

/** Has the first write that fits fail, or be made and lose its reply. */
function failOnce(fits: (request: any) => boolean, how: 'refused' | 'lost' = 'refused') {
  const { simulator } = project.sandbox;
  simulator.intercept((request) => {
    if (request.method === 'GET' || !fits(request)) return undefined;
    simulator.intercept(undefined);
    return how === 'lost' ? 'drop-after' : { status: 500, body: 'Out of order' };
  });
}

async function expectConverged() {
  expect(await findings()).toEqual([]);
  expect(await plan()).toEqual({ result: 'unchanged', changes: [], notes: [] });
}

test('what is taken out of the code is deleted under the guard, and what is added converges', async () => {
  project = await adoptedProject();
  const [snippet] = get(project, 'dhcp-snippets/');
  const reservation = behindOurBack(project, 'POST', 'reservedips/', {
    ip: '10.10.0.78',
    mac_address: '52:54:00:00:00:09',
    subnet: '1',
  });
  await project.succeed(['pull']);
  remove(
    ['dhcpSnippet', snippet.name],
    ['reservedIp', `pxe/${reservation.ip}`],
    ['dhcp', 'core/14'],
    ['setting', 'upstream_dns'],
  );
  project.edit('inventory/dns.yaml', /^( +)api: /m, '$1new: { type: A, data: 10.10.0.77 }\n$1api: ');
  // A pull must not make apply forget the removals.
  await project.succeed(['pull']);

  const refused = await project.run(['apply', '--yes', '--json']);
  const deletes = refused.json.changes.filter(({ action }: any) => action === 'delete');
  expect(deletes.map(({ address, via, allowed }: any) => [address, via, allowed]).sort()).toEqual([
    ['dhcp.core/14', 'api', false],
    [`dhcpSnippet.${snippet.name}`, 'api', false],
    [`reservedIp.pxe/${reservation.ip}`, 'api', false],
    ['setting.upstream_dns', 'api', false],
  ]);
  expect(project.sandbox.simulator.writes()).toEqual([]);

  await project.succeed(['apply', '--yes', ...allowing(...deletes.map(({ address }: any) => address))]);
  expect(get(project, 'dhcp-snippets/').map(({ id }: any) => id)).not.toContain(snippet.id);
  expect(get(project, 'reservedips/').map(({ id }: any) => id)).not.toContain(reservation.id);
  expect(get(project, 'fabrics/1/vlans/14/').relay_vlan).toBeNull();
  expect(get(project, 'maas/?op=get_config&name=upstream_dns') ?? '').toBe('');
  expect(
    get(project, 'dnsresources/').find(({ fqdn }: any) => fqdn.startsWith('new.')).address_ttl,
  ).toBeNull();
  await expectConverged();
  expect((await project.plainPlan()).exitCode).toBe(0);
});

test('a forgotten object is not deleted, whether it left the code before or by the forget', async () => {
  project = await adoptedProject();
  const [snippet] = get(project, 'dhcp-snippets/');
  remove(['dhcp', 'core/14']);
  await project.succeed(['forget', `dhcpSnippet.${snippet.name}`, '--yes']);
  expect((await project.succeed(['forget', '--removed', '--yes', '--json'])).json.objects).toEqual([
    { kind: 'dhcp', key: 'core/14' },
  ]);
  const { changes, notes } = await plan();
  expect(changes).toEqual([]);
  expect(notes.map(({ kind, message }: any) => `${kind}: ${message}`)).toEqual([
    'dhcp: only MAAS has it',
    'dhcpSnippet: only MAAS has it',
  ]);
});

test("other people's edits are noted, survive apply after apply, and go only with --push", async () => {
  project = await adoptedProject();
  behindOurBack(project, 'PUT', 'machines/87n866/', { pool: 'ceph' });
  behindOurBack(project, 'PUT', 'subnets/5/', { allow_proxy: 'false', allow_dns: 'false', name: 'by-hand' });
  behindOurBack(project, 'PUT', 'zones/rack-a/', { description: 'By hand' });
  behindOurBack(project, 'DELETE', 'ipranges/3/');
  const before = await findings();
  const bmc = get(project, 'subnets/5/');

  for (const [zone, rdnsMode] of [
    ['rack-a', 1],
    ['default', 2],
  ] as const) {
    change(
      project,
      ['machine', 'cp-2', { zone }],
      ['machine', 'cp-3', { zone }],
      ['subnet', 'bmc', { rdnsMode }],
    );
    const { json } = await project.succeed(['apply', '--yes', '--json', ...allowing('subnet.bmc')]);
    expect(json.notes).toHaveLength(before.length);
    expect(machine('cp-2')).toMatchObject({ pool: { name: 'ceph' }, zone: { name: zone } });
    expect(get(project, 'subnets/5/')).toEqual({ ...bmc, rdns_mode: rdnsMode });
    expect(get(project, 'zones/rack-a/').description).toBe('By hand');
    expect(await findings()).toEqual(before);
  }

  expect((await project.run(['apply', '--yes', '--push', 'ceph'])).stderr).toMatch(
    /pool\.ceph, subnet\.ceph/,
  );
  await project.succeed([
    'apply',
    '--yes',
    '--push',
    'maas_machine.k8s[cp-2]',
    '--push',
    'zone.rack-a',
    '--rebuild',
    'ipRange.tenant/reserved',
  ]);
  expect(machine('cp-2').pool.name).toBe('k8s');
  expect(new Set((await findings()).map(({ key }: any) => key))).toEqual(new Set(['bmc']));
});

test('a lost reply and a failed put-back are made good by the same command, and never pulled', async () => {
  project = await adoptedProject();
  project.write({ 'inventory/more.yaml': 'pools:\n  new: { description: Ours }\n' });
  failOnce(({ path }) => path.startsWith('resourcepools/'), 'lost');
  expect((await project.run(['apply', '--yes'])).exitCode).toBe(1);
  expect(brief((await project.succeed(['apply', '--yes', '--json'])).json)).toEqual([
    'maas_resource_pool.new import safe taken-in',
  ]);
  expect(project.read('inventory/more.yaml')).toMatch(/id: \d+/);

  change(project, ['subnet', 'bmc', { name: 'oob' }]);
  project.sandbox.simulator.intercept(({ method, form }) =>
    method === 'PUT' && form.managed === 'false' && !form.cidr
      ? { status: 500, body: 'Out of order' }
      : undefined,
  );
  expect((await project.run(['apply', '--yes'])).exitCode).toBe(1);
  project.sandbox.simulator.intercept(undefined);
  expect(get(project, 'subnets/5/').managed).toBe(true);
  expect((await project.succeed(['pull', '--all', '--json'])).json.pulled).toEqual([]);
  await project.succeed(['apply', '--yes']);
  expect(get(project, 'subnets/5/')).toMatchObject({ name: 'oob', managed: false, active_discovery: true });
  await expectConverged();
});

test('an object that was in MAAS before any run of ours is not taken in by applying twice', async () => {
  project = await emptyProject('lab-3.7');
  behindOurBack(project, 'POST', 'resourcepools/', { name: 'theirs', description: 'Theirs' });
  project.write({ 'inventory/site.yaml': 'pools:\n  theirs: { description: Ours }\n' });
  for (let run = 0; run < 2; run++) expect((await project.run(['apply', '--yes'])).exitCode).not.toBe(0);
  expect(get(project, 'resourcepools/').find(({ name }: any) => name === 'theirs').description).toBe(
    'Theirs',
  );
});

test('an edit made while apply runs stays an edit of the code, and a change elsewhere does not stop it', async () => {
  project = await adoptedProject();
  project.write({ 'inventory/more.yaml': 'zones:\n  rack-c: {}\n' });
  change(project, ['machine', 'cp-3', { description: 'First\nline' }]);
  await applyProject(openProject(project.dir, project.sandbox.env), {
    async confirm() {
      change(project, ['machine', 'cp-3', { description: 'Corrected' }]);
      behindOurBack(project, 'PUT', 'machines/87n866/', { pool: 'ceph' });
    },
  });
  expect(machine('cp-3').description).toBe('First\nline');
  expect(machine('cp-2').pool.name).toBe('ceph');
  expect(await findings()).toMatchObject([
    { key: 'cp-2', attribute: 'pool', cause: 'maas' },
    { key: 'cp-3', declared: 'Corrected', cause: 'code' },
  ]);
});

test('all that apply made or chose has an id, so a clone without state plans only imports', async () => {
  project = await emptyProject('empty-3.7');
  await project.succeed(['discover']);
  project.write({
    'inventory/site.yaml': `
subnets:
  lan: { cidr: 10.0.0.0/24 }
settings:
  kernel_opts: quiet
machines:
  rack:
    spare: { mac: 52:54:00:00:00:09 }
    db:
      mac: 52:54:00:00:00:01
      deploy: { series: noble }
      interfaces:
        eno1: { mac: 52:54:00:00:00:01, vlan: fabric-0/0 }
        eno2: { mac: 52:54:00:00:00:02, vlan: fabric-0/0 }
        bond0:
          type: bond
          parents: [eno1, eno2]
          vlan: fabric-0/0
          links:
            lan: { mode: static, ip: 10.0.0.11 }
      disks:
        sdb: { sizeGB: 100, idPath: /dev/sdb, partitions: [{ sizeGB: 50 }] }
        sdc: { sizeGB: 100, idPath: /dev/sdc, partitions: [{ sizeGB: 50 }] }
      raids:
        md0: { level: 1, members: [sdb-part1, sdc-part1], fsType: xfs, mountPoint: /srv }
`,
  });
  const flags = allowing('maas_machine.rack', 'setting.kernel_opts', 'maas_instance.any');
  await project.succeed(['apply', '--yes', ...flags]);
  project.write({ 'inventory/any.yaml': 'deployments:\n  any: { minCores: 1, series: noble }\n' });
  failOnce(({ path }) => path.endsWith('op=deploy'), 'lost');
  expect((await project.run(['apply', '--yes', ...flags])).exitCode).toBe(1);
  await project.succeed(['apply', '--yes', ...flags]);
  expect(project.sandbox.simulator.writes().filter(({ path }) => path.endsWith('op=deploy'))).toHaveLength(2);
  expect(project.read('inventory/any.yaml')).toContain(`id: ${machine('spare').system_id}`);
  await expectConverged();
  expect((await project.plainPlan()).exitCode).toBe(0);

  rmSync(join(project.dir, 'terraform.maas.tfstate'));
  project.sandbox.simulator.clearLog();
  expect(await findings()).toEqual([]);
  const { stdout, stderr } = await project.run(['apply', '--yes']);
  expect(stderr).toMatch(/^No state was found\.[^\n]*\n$/);
  expect(stdout).toMatch(
    /^Plan for MAAS [^\n]+\n\nsafe +13 resources to import into state, as MAAS has them\.\n/,
  );
  expect(project.sandbox.simulator.writes()).toEqual([]);
  await expectConverged();
});
