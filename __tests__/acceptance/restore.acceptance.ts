import { buildEstate } from '../laws/estate';
import { unlisted } from '../laws/losses';
import { rawDifferences, rawReplies, type RawDifference } from '../laws/raw-replies';
import type { Maas, Site } from '../laws/site';
import type { MaasApi } from '../support/maas-api';
import { disposableMaas, realSite } from './real-maas';

let site: Site;
let spare: Maas;
afterAll(async () => {
  await spare?.close();
  await site?.close();
});

/** A running host with two disks, and an address on a bond, which a restore can give only while it is marked broken. */
async function addWiredHost(api: MaasApi) {
  const subnet = (await api.get('subnets/')).find(({ name }: any) => name === 'law-hosts');
  const { system_id: id, interface_set: nics } = await api.post('machines/', {
    hostname: 'law-wired',
    architecture: 'amd64/generic',
    mac_addresses: ['02:00:00:00:03:01', '02:00:00:00:03:02'],
    power_type: 'manual',
    deployed: true,
  });
  for (const name of ['sda', 'sdb'])
    await api.post(`nodes/${id}/blockdevices/`, {
      name,
      id_path: `/dev/${name}`,
      size: 480103981056,
      block_size: 512,
    });
  await api.post(`machines/${id}/?op=mark_broken`);
  for (const nic of nics) await api.put(nic.resource_uri, { vlan: subnet.vlan.id });
  const bond = await api.post(`nodes/${id}/interfaces/?op=create_bond`, {
    name: 'bond0',
    parents: nics.map((nic: any) => nic.id),
    vlan: subnet.vlan.id,
  });
  await api.post(`${bond.resource_uri}?op=link_subnet`, { mode: 'STATIC', subnet: subnet.id });
  await api.post(`machines/${id}/?op=mark_fixed`);
  await api.put(`machines/${id}/`, { osystem: 'ubuntu', distro_series: 'noble' });
}

const versionOf = async (api: MaasApi) => (await api.get('version/')).version as string;

// It needs a second MAAS.
(process.env.MAAS_SPARE_API_URL ? test : test.skip)(
  'an estate is restored into the MAAS of MAAS_SPARE_API_URL, and differs only by what --check listed',
  async () => {
    site = await realSite();
    spare = await disposableMaas(process.env, 'MAAS_SPARE');
    const { project, maas } = site;
    const { url, key } = spare.api;
    const env = { MAAS_API_URL: url, MAAS_API_KEY: key, TF_VAR_maas_api_url: url, TF_VAR_maas_api_key: key };
    const installations = rawDifferences(await rawReplies(maas.api), await rawReplies(spare.api));

    await buildEstate(maas.api, maas.can.has('deploys'));
    await addWiredHost(maas.api);
    await project.succeed(['adopt', '--save-secrets']);
    const check = (await project.succeed(['restore', '--check', '--json'])).json;
    const report = (await project.succeed(['restore', '--yes', '--json'], { env })).json;
    expect(report).toMatchObject({ outcome: 'restored', left: [], refused: [], pending: [] });

    const after = await rawReplies(spare.api);
    const isSameVersion = (await versionOf(maas.api)) === (await versionOf(spare.api));
    const isOfInstallation = ({ path }: RawDifference) => installations.some((one) => one.path === path);
    const isNewField = ({ before, after: value }: RawDifference) =>
      !isSameVersion && before === undefined && !value;
    // The hosts without disks get one on MAAS 3.4, which the restore's own plan says.
    const placeholders = report.mapped
      .filter(({ kind }: any) => kind === 'disk')
      .map((one: any) => one.key.split('/')[0]);
    const isPlaceholder = ({ path }: RawDifference) =>
      placeholders.includes(path.split('|')[1]) && /\|(storage|boot_disk|\w*blockdevice_set)\b/.test(path);
    const differences = unlisted(check, rawDifferences(await rawReplies(maas.api), after));
    expect(
      differences.filter((one) => !isOfInstallation(one) && !isNewField(one) && !isPlaceholder(one)),
    ).toEqual([]);

    const running = (await spare.api.get('machines/')).filter((one: any) => one.status_name === 'Deployed');
    expect(running.map((one: any) => one.ephemeral_deploy)).toEqual([false, false, false]);
    if ((await versionOf(spare.api)).startsWith('3.4'))
      expect(running.filter((one: any) => one.physicalblockdevice_set.length === 0)).toEqual([]);

    await project.succeed(['plan'], { env });
    const { findings } = (await project.run(['drift', '--json'], { env })).json;
    const isInstalled = ({ type }: any) => type === 'unmanaged' && !isSameVersion;
    expect(findings.filter((one: any) => one.cause !== 'restore' && !isInstalled(one))).toEqual([]);
  },
);
