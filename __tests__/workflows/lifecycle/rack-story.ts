/** The example rack from its boxes to its last day, on any MAAS on which a deployment ends by itself. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import type { Site } from '../../laws/site';
import type { MaasApi } from '../../support/maas-api';

export const env = { TF_VAR_bmc_password: 'rack-secret' };

/** Gives a commissioned host what real hardware would have reported: a second NIC, and two small SSDs. */
async function equip(api: MaasApi, id: string, ssds: string[]) {
  let machine;
  while ((machine = await api.get(`machines/${id}/`)).status_name !== 'Ready') await sleep(200);
  const mac_address = machine.interface_set[0].mac_address.replace(':00:20:00:', ':00:20:01:');
  await api.post(`nodes/${id}/interfaces/?op=create_physical`, { name: 'eno2', mac_address });
  for (const name of ssds) {
    const form = { name, size: 240e9, block_size: 512, id_path: `/dev/disk/by-id/${id}-${name}` };
    const disk = await api.post(`nodes/${id}/blockdevices/`, form);
    await api.post(`nodes/${id}/blockdevices/${disk.id}/?op=add_tag`, { tag: 'ssd' });
  }
}

/** Copies the example with its first `rows` hosts. Those in `bare` get no small SSDs. */
export function rackUp({ project, proxy, maas }: Site, rows: number, bare: string[] = []) {
  cpSync(join(__dirname, '../../../examples/web-rack'), project.dir, { recursive: true });
  const lines = project.read('inventory/web.csv').split('\n');
  project.write({ 'inventory/web.csv': `${lines.slice(0, rows + 1).join('\n')}\n` });
  proxy.afterWrite = async ({ path }, { body }) => {
    const machine = path.startsWith('machines/') && body.length > 0 && JSON.parse(String(body));
    if (machine?.status_name === 'Commissioning' && machine.interface_set.length === 1)
      await equip(maas.api, machine.system_id, bare.includes(machine.hostname) ? [] : ['sdb', 'sdc']);
  };
}

export const hostsOf = async (api: MaasApi) =>
  (await api.get('machines/')).sort((a: any, b: any) => a.hostname.localeCompare(b.hostname));

export const deploysOf = ({ proxy }: Site) => proxy.writes.filter(({ path }) => path.endsWith('op=deploy'));

/** MAAS's replies about a host's NICs and disks, less the automatic addresses that a release takes back. */
async function rawLayout(api: MaasApi, id: string) {
  const replies = await Promise.all(
    ['interfaces', 'blockdevices', 'raids'].map((part) => api.get(`nodes/${id}/${part}/`)),
  );
  return JSON.parse(JSON.stringify(replies), (name, value) => {
    if (value?.mode === 'auto') return { ...value, ip_address: undefined };
    // MAAS lists in no fixed order.
    return Array.isArray(value) ? value.sort((a, b) => a.id - b.id || String(a).localeCompare(b)) : value;
  });
}

async function expectConverged({ project }: Site) {
  expect(
    (await project.run(['drift', '--json'], { env })).json.findings.filter(({ key }: any) => /web/.test(key)),
  ).toEqual([]);
  expect((await project.run(['plan', '--json'], { env })).json).toMatchObject({
    result: 'unchanged',
    changes: [],
  });
}

export async function installRack(site: Site, rows: number) {
  const { project, maas } = site;
  rackUp(site, rows);
  const apply = ['apply', '--yes', '--allow', 'maas_machine.web'];
  const first = await project.run(apply, { env });
  // A new MAAS makes a user of its own at its first deployment, and fails one of two that do so at once.
  if (first.stderr.includes('auth_user_email')) await project.succeed(apply, { env });
  else expect(first).toMatchObject({ exitCode: 0 });
  const hosts = await hostsOf(maas.api);
  expect(hosts.map(({ status_name }: any) => status_name)).toEqual(Array(rows).fill('Deployed'));
  for (const {
    hostname,
    interface_set: nics,
    virtualblockdevice_set: [root],
    system_id: id,
  } of hosts) {
    const [bond, tagged] = ['bond0', 'bond0.14'].map((name) => nics.find((nic: any) => nic.name === name));
    expect(bond.parents.sort()).toEqual(['eno2', 'eth0']);
    expect(tagged).toMatchObject({
      vlan: { vid: 14 },
      links: [{ mode: 'static', subnet: { name: 'web-app' } }],
    });
    expect(project.read('inventory/web.csv')).toMatch(
      new RegExp(`^${hostname},.*,${tagged.links[0].ip_address}(,|$)`, 'm'),
    );
    expect(root).toMatchObject({ name: 'md0', filesystem: { mount_point: '/' } });
    expect(await maas.api.get(`nodes/${id}/raids/`)).toMatchObject([{ level: 'raid-1' }]);
    const form = new Map(deploysOf(site).find(({ path }) => path.includes(id))!.form);
    expect(parse(Buffer.from(form.get('user_data')!, 'base64').toString())).toEqual({
      fqdn: `${hostname}.maas`,
      write_files: [{ path: '/etc/rack-unit', content: String(2 * hostname.slice(4) - 1).padStart(2, '0') }],
      runcmd: [`echo "${hostname} runs {{ v1.distro_release }} from \${PWD}" > /etc/motd`],
    });
  }
  await expectConverged(site);
  expect(await project.plainPlan()).toMatchObject({ exitCode: 0 });
  const { changes } = (await site.clone().run(['plan', '--json'], { env })).json;
  const actions = changes
    .filter(({ address }: any) => !address.startsWith('output.'))
    .map(({ action }: any) => action);
  expect(new Set(actions)).toEqual(new Set(['import']));
}

export async function releaseAndDeployAgain(site: Site) {
  const { project, maas } = site;
  const [{ system_id: id }] = await hostsOf(maas.api);
  const before = await rawLayout(maas.api, id);
  await project.succeed(['release', 'web-1', '--erase', '--yes'], { env });
  expect(await maas.api.get(`machines/${id}/`)).toMatchObject({ status_name: 'Ready' });
  await expectConverged(site);
  await project.succeed(['reinstall', 'web-1', '--yes'], { env });
  expect(await maas.api.get(`machines/${id}/`)).toMatchObject({ status_name: 'Deployed' });
  expect(await rawLayout(maas.api, id)).toEqual(before);
  await expectConverged(site);
}

export async function changeLayoutAndRoll(site: Site) {
  const { project, proxy, maas } = site;
  const addresses = async () => (await hostsOf(maas.api)).map((host: any) => host.ip_addresses.sort());
  const before = await addresses();
  project.edit('inventory/web.yaml', 'fsType: ext4', 'fsType: xfs');
  proxy.writes.length = 0;
  await project.succeed(['apply', '--yes'], { env });
  await project.succeed(['reinstall', '--group', 'web', '--dry-run'], { env });
  expect(proxy.writes).toEqual([]);
  expect((await project.run(['drift'], { env })).stdout).toContain(
    'web-1: layout mirrored -> waiting for a reinstall',
  );

  await project.succeed(['reinstall', '--group', 'web', '--series', 'noble', '--batch', '4', '--yes'], {
    env,
  });
  for (const host of await hostsOf(maas.api)) {
    expect(host).toMatchObject({ status_name: 'Deployed', distro_series: 'noble' });
    expect(host.virtualblockdevice_set[0].filesystem.fstype).toBe('xfs');
  }
  expect(await addresses()).toEqual(before);
  expect(project.read('inventory/web.yaml')).toContain('series: noble');
  await expectConverged(site);
}

export async function decommissionFirst(site: Site) {
  const { project, proxy, maas } = site;
  const [first, second] = (await hostsOf(maas.api)).map((host: any) =>
    host.ip_addresses.find((ip: string) => ip.includes('.14.')),
  );
  project.write({
    'inventory/dns.yaml': `domains:
  web.example:
    records:
      one: { type: A/AAAA, data: ${first} }
      alias: { type: CNAME, data: one }
      all: { type: A/AAAA, data: ${first} ${second} }
`,
  });
  await project.succeed(['apply', '--yes'], { env });
  proxy.writes.length = 0;
  await project.succeed(['decommission', 'web-1', '--yes'], { env });
  expect(proxy.writes.find(({ path }) => path.endsWith('op=release'))!.form).toContainEqual([
    'erase',
    'true',
  ]);
  expect((await hostsOf(maas.api)).map(({ hostname }: any) => hostname)).not.toContain('web-1');
  const names = (await maas.api.get('dnsresources/')).map(({ fqdn, ip_addresses }: any) => [
    fqdn,
    ...ip_addresses.map(({ ip }: any) => ip),
  ]);
  expect(names).toEqual([['all.web.example', second]]);
  const kept = Object.entries(project.files()).filter(
    ([path]) => !/^(\.maastf|cdktf\.out)|backup$/.test(path),
  );
  expect(
    kept
      .filter(([, text]) => new RegExp(`web-1\\b|${first.replaceAll('.', '\\.')}\\b`).test(text))
      .map(([path]) => path),
  ).toEqual([]);
  await expectConverged(site);
  expect(await project.plainPlan()).toMatchObject({ exitCode: 0 });
}
