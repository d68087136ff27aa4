/** Builds the estate that the laws start from, through MAAS's API alone, and takes it away again. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { KindName } from '../../lib/model/kind';
import type { MaasApi } from '../support/maas-api';
import { addressAt, HOST_FABRIC, HOST_SUBNETS, IPV4_NETWORKS } from './addresses';
import type { Values } from './code';
import { ARCHIVE } from './help/services';
import { hasReservedIps, readObjects, type MaasObjects } from './replies';

/** Ready hosts and a Deployed one whose NICs and disks the laws have OpenTofu manage. */
export const BENCHES = ['law-bench-1', 'law-bench-2', 'law-bench-3', 'law-running-2'];
const READY = ['law-bench-1', 'law-bench-2', 'law-bench-3', 'law-spare-1', 'law-spare-2'];
const RUNNING = ['law-running-1', 'law-running-2'];

/** Takes a machine that is Commissioning to Ready, with no host behind it. */
export async function skipCommissioning(api: MaasApi, systemId: string) {
  await api.post(`machines/${systemId}/?op=mark_broken`);
  await api.post(`machines/${systemId}/?op=mark_fixed`);
}

async function untilReady(api: MaasApi, systemId: string) {
  for (let polls = 0; polls < 3000; polls++) {
    if ((await api.get(`machines/${systemId}/`)).status_name === 'Ready') return;
    await sleep(polls < 5 ? 0 : 200);
  }
  throw new Error(`Machine ${systemId} did not finish commissioning.`);
}

async function buildNetwork(api: MaasApi) {
  const space = await api.post('spaces/', { name: 'law-space' });
  const fabric = await api.post('fabrics/', { name: HOST_FABRIC });
  const vlans: Values = { 0: fabric.vlans[0] };
  for (const vid of [14, 20, 30])
    vlans[vid] = await api.post(`fabrics/${fabric.id}/vlans/`, { vid, name: `law-${vid}`, space: space.id });
  const subnet = (name: string, cidr: string, vid: number, more = {}) =>
    api.post('subnets/', { name, cidr, vlan: vlans[vid].id, gateway_ip: addressAt(cidr, 1), ...more });
  const subnets: Values = {};
  for (const [name, { cidr, vid }] of Object.entries(HOST_SUBNETS))
    subnets[name] = await subnet(name, cidr, vid);
  const pxe = await subnet('law-pxe', IPV4_NETWORKS[0], 0, { dns_servers: '203.0.113.253' });
  const bmc = await subnet('law-bmc', IPV4_NETWORKS[1], 30, {
    managed: false,
    description: 'Owned by ${facilities}',
  });
  await subnet('law-six', '2001:db8:14::/64', 20);
  const range = (type: string, { id, cidr }: Values, place: number) =>
    api.post('ipranges/', {
      type,
      subnet: id,
      start_ip: addressAt(cidr, place),
      end_ip: addressAt(cidr, place + 3),
      comment: 'Salle "réseau"',
    });
  await range('dynamic', pxe, 4);
  await range('reserved', bmc, 8);
  await api.post('static-routes/', {
    source: pxe.id,
    destination: bmc.id,
    gateway_ip: pxe.gateway_ip,
    metric: 10,
  });
  if (await hasReservedIps(api))
    await api.post('reservedips/', {
      ip: addressAt(pxe.cidr, 16),
      mac_address: '02:00:00:00:01:01',
      subnet: pxe.id,
    });
  // MAAS 3.4 takes a snippet only while a rack is connected to check it.
  await api
    .post('dhcp-snippets/', { name: 'law-lease', value: 'default-lease-time 7200;', subnet: pxe.id })
    .catch((error) => {
      if (!error.message.includes('no available rack controller')) throw error;
    });

  // No rack has a NIC on this fabric, so none really serves it.
  const [rack] = await api.get('rackcontrollers/');
  if (rack) {
    await api.put(`fabrics/${fabric.id}/vlans/0/`, { dhcp_on: true, primary_rack: rack.system_id });
    await api.put(`fabrics/${fabric.id}/vlans/20/`, { relay_vlan: vlans[0].id });
  }

  await api.post('domains/', { name: 'law.example', ttl: 300, authoritative: true });
  await api.post('dnsresources/', {
    fqdn: 'api.law.example',
    ip_addresses: addressAt(pxe.cidr, 17),
    address_ttl: 60,
  });
  await api.post('dnsresourcerecords/', { fqdn: 'www.law.example', rrtype: 'CNAME', rrdata: 'api' });
  return { vlan: vlans[0].id, subnet: subnets['law-hosts'].id };
}

async function buildServices(api: MaasApi) {
  for (const name of ['law-a', 'law-b']) {
    await api.post('zones/', { name, description: 'Room 2' });
    await api.post('resourcepools/', { name, description: '' });
    await api.post('tags/', { name, comment: 'Made by hand' });
  }
  await api.post('users/', {
    username: 'law-user',
    email: 'law@example.com',
    password: 'law-first-password',
    is_superuser: 0,
  });
  await api.post('package-repositories/', {
    name: 'law-packages',
    url: 'http://law.invalid/apt',
    arches: 'amd64',
    distributions: 'stable',
  });
  await api.put(await archiveUri(api), { disabled_pockets: 'backports' });
  await api.post('boot-sources/', { url: 'http://law.invalid/images/', keyring_filename: '/etc/law.gpg' });
  await api.post('maas/?op=set_config', { name: 'kernel_opts', value: 'console=ttyS0' });
  await api.post('devices/', { hostname: 'law-pdu', mac_addresses: '02:00:00:00:02:01' });
}

const archiveUri = async (api: MaasApi) =>
  (await api.get('package-repositories/')).find(({ name }: Values) => name === ARCHIVE).resource_uri;

/** Every machine has manual power, so MAAS dials nothing. */
export async function buildEstate(api: MaasApi, commissions: boolean) {
  const { vlan, subnet } = await buildNetwork(api);
  await buildServices(api);
  const ids: Values = {};
  for (const [index, hostname] of [...READY, ...RUNNING].entries()) {
    const { system_id, interface_set } = await api.post('machines/', {
      hostname,
      architecture: 'amd64/generic',
      mac_addresses: `02:00:00:00:00:0${index + 1}`,
      power_type: 'manual',
      zone: 'law-a',
      ...(RUNNING.includes(hostname)
        ? {
            deployed: true,
            osystem: 'ubuntu',
            distro_series: 'noble',
            ...(hostname === 'law-running-2' && { cpu_count: 8, memory: 16384 }),
          }
        : { commission: false }),
    });
    ids[hostname] = system_id;
    if (RUNNING.includes(hostname)) continue;
    const nic = `nodes/${system_id}/interfaces/${interface_set[0].id}/`;
    await api.put(nic, { vlan });
    await api.post(`machines/${system_id}/?op=commission`);
    if (commissions) await untilReady(api, system_id);
    else await skipCommissioning(api, system_id);
    await api.post(`${nic}?op=link_subnet`, { mode: 'AUTO', subnet, force: true });
    if (!commissions)
      await api.post(`nodes/${system_id}/blockdevices/`, {
        name: 'sda',
        id_path: '/dev/sda',
        size: 100e9,
        block_size: 512,
      });
  }
  await api.post('tags/law-a/?op=update_nodes', { add: [ids['law-bench-1'], ids['law-running-1']] });
}

/** Each kind comes before those that it can depend on. The others go with their owners. */
const DELETED_IN_ORDER: KindName[] = [
  'dhcpSnippet',
  'vm',
  'vmHost',
  'machine',
  'device',
  'dnsRecord',
  'dhcp',
  'domain',
  'reservedIp',
  'staticRoute',
  'ipRange',
  'subnet',
  'vlan',
  'fabric',
  'space',
  'tag',
  'zone',
  'pool',
  'user',
  'sshKeys',
  'repository',
  'script',
  'bootSource',
];

/** Deletes whatever MAAS did not have at first, and puts back the values that the laws may have changed. */
export async function removeEstate(api: MaasApi, first: MaasObjects) {
  const now = await readObjects(api);
  for (const [key, { kind, name, uri, fields }] of first) {
    if (JSON.stringify(fields) === JSON.stringify(now.get(key)?.fields)) continue;
    if (kind === 'setting') await api.post('maas/?op=set_config', { name, value: fields.value });
    if (kind === 'domain' && fields.isDefault) await api.post(`${uri}?op=set_default`);
    if (kind === 'repository') {
      await api.put(uri!, {
        disabled_pockets: fields.disabledPockets.join(),
        disabled_components: fields.disabledComponents.join(),
      });
    }
  }
  for (const kind of DELETED_IN_ORDER) {
    // Deleting one record of a name can delete the others, so MAAS is asked again.
    if (kind === 'dnsRecord') {
      const isOld = ({ id, resource_records }: Values) =>
        first.has(`dnsRecord A${id}`) ||
        resource_records.some((record: Values) => first.has(`dnsRecord ${record.id}`));
      for (const name of await api.get('dnsresources/'))
        if (!isOld(name)) await api.call('DELETE', name.resource_uri);
      continue;
    }
    for (const [key, held] of now) {
      if (held.kind !== kind || first.has(key) || (kind === 'vlan' && held.fields.vid === 0)) continue;
      if (held.fields.locked) await api.post(`${held.uri}?op=unlock`);
      if (kind === 'dhcp')
        await api.put(held.uri!, { dhcp_on: false, primary_rack: '', secondary_rack: '', relay_vlan: '' });
      // A device goes with the machine that it is in.
      else if (kind !== 'device' || !held.fields.machine) await api.call('DELETE', held.uri!);
    }
  }
}
