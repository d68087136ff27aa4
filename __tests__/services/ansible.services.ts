import { join } from 'node:path';
import { installCondaPackage } from '../../sandbox';
import { bundle } from '../../sandbox/bundle';
import { writeLauncher } from '../../sandbox/tools';
import { AWKWARD_INVENTORY, JINJA, JINJA_HEADER } from '../handoff/fixtures';
import { emptyProject, TestProject, type LiveProject } from '../support';

let campus: LiveProject;
let prefix: string;
let script: string;

beforeAll(async () => {
  [campus, prefix] = await Promise.all([emptyProject('campus'), installCondaPackage('ansible-core=2.20.3')]);
  const program = await bundle({
    name: 'maastf-inventory',
    entry: 'lib/cli/inventory.ts',
    sources: ['lib', 'imports'],
    external: ['cdktf', 'constructs'],
  });
  script = join(campus.sandbox.dir, 'bin', 'maastf-inventory');
  await writeLauncher(script, [process.execPath, program]);
});
afterAll(() => campus?.close());

/** Runs one of Ansible's programs, which must have nothing to warn of. None connects to a host. */
async function ansible({ dir }: TestProject, program: string, args: string[], env = {}) {
  const { exitCode, stdout, stderr } = await campus.sandbox.run(join(prefix, 'bin', program), args, {
    cwd: dir,
    env: { LC_ALL: 'C.UTF-8', ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true', ...env },
  });
  expect({ exitCode, stderr, stdout }).toMatchObject({ exitCode: 0, stderr: '' });
  return stdout;
}

async function listBothForms(project: TestProject) {
  project.write({ 'hosts.yaml': (await project.succeed(['export', 'ansible'])).stdout });
  const list = async (source: string) =>
    JSON.parse(await ansible(project, 'ansible-inventory', ['-i', source, '--list']));
  const [fromFile, fromScript] = await Promise.all([list('hosts.yaml'), list(script)]);
  expect(fromScript).toEqual(fromFile);
  return fromFile;
}

test('ansible-inventory reads the same hosts and groups of campus from both forms, with no warning', async () => {
  await campus.succeed(['discover']);
  const listed = await listBothForms(campus);
  const machines = campus.sandbox.simulator.call<any[]>('GET', 'machines/').body;
  expect(Object.keys(listed._meta.hostvars)).toEqual(machines.map(({ hostname }) => hostname).sort());
  for (const { hostname, system_id, fqdn, boot_interface, pool, zone } of machines) {
    expect(listed._meta.hostvars[hostname]).toMatchObject({
      maas_system_id: system_id,
      maas_fqdn: fqdn,
      maas_mac: boot_interface.mac_address,
    });
    for (const group of [`pool_${pool.name}`, `zone_${zone.name}`]) {
      expect(listed[group.replaceAll('-', '_')].hosts).toContain(hostname);
    }
  }
  const live = await ansible(campus, 'ansible-inventory', ['-i', script, '--list'], { MAASTF_LIVE: 'true' });
  expect(JSON.parse(live)).toEqual(listed);
  expect(campus.sandbox.simulator.writes()).toEqual([]);
});

test('awkward names give no warning, and text is never evaluated', async () => {
  const project = new TestProject(campus.sandbox).write({ 'inventory/site.yaml': AWKWARD_INVENTORY });
  const listed = await listBothForms(project);
  expect(Object.keys(listed._meta.hostvars)).toEqual(['007', 'all.maas', 'no', 'web']);

  // `debug` runs on the controller alone.
  const templated = async (source: string) => {
    const text = '{{ maas_description | default(maas_role) }}';
    const args = [
      'all',
      '-i',
      source,
      '-c',
      'local',
      '-m',
      'debug',
      '-a',
      JSON.stringify({ msg: `=${text}` }),
    ];
    const replies = (await ansible(project, 'ansible', args)).matchAll(/^(\S+) \| SUCCESS => (\{.*?^\})/gms);
    return Object.fromEntries([...replies].map(([, host, reply]) => [host, JSON.parse(reply).msg.slice(1)]));
  };
  const asTyped = { '007': JINJA_HEADER, 'all.maas': JINJA, no: '{{ 6 * 7 }}', web: '2001-01-01' };
  expect(await templated('hosts.yaml')).toEqual(asTyped);
  expect(await templated(script)).toEqual(asTyped);

  // Without the marks, both forms would be evaluated.
  const evaluated = { ...asTyped, '007': '42', 'all.maas': '42 x', no: '42' };
  const { stdout } = await project.succeed(['export', 'ansible', '--json']);
  project.write({
    'unmarked.yaml': project.read('hosts.yaml').replaceAll('!unsafe ', ''),
    'unmarked.json': JSON.stringify(JSON.parse(stdout, (_, value) => value.__ansible_unsafe ?? value)),
  });
  await writeLauncher(join(project.dir, 'unmarked'), ['/bin/sh', '-c', 'cat unmarked.json']);
  expect(await templated('unmarked.yaml')).toEqual(evaluated);
  expect(await templated('unmarked')).toEqual(evaluated);
});
