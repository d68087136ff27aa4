/** All that a MAAS answers, flattened into paths and values. Nothing here comes from `lib/`. */
import type { MaasApi } from '../support/maas-api';

const LISTS =
  `fabrics/ subnets/ ipranges/ spaces/ static-routes/ domains/ dnsresources/ zones/ resourcepools/ tags/
  users/ machines/ devices/ rackcontrollers/ regioncontrollers/ pods/ package-repositories/ scripts/?include_script=1
  boot-sources/ dhcp-snippets/ reservedips/ account/prefs/sshkeys/ account/prefs/sslkeys/ license-keys/`.split(
    /\s+/,
  );
const GROUPS = {
  raids: 'raids',
  volume_groups: 'volume-groups',
  bcaches: 'bcaches',
  cache_sets: 'bcache-cache-sets',
};

const IDS_AND_TIMES = /^(id|resource_uri|system_id|\w+_id|created|updated)$/;
/** Fields that hold a copy of an object which is listed elsewhere. Only its name counts there. */
const COPIES =
  /^(vlan|relay_vlan|subnet|source|destination|domain|zone|pool|pod|host|node|user|owner|boot_interface|boot_disk|subnets|devices|spare_devices|blockdevice_set)$/;

const nameOf = (one: any): string =>
  String(
    one.cidr ??
      one.hostname ??
      one.username ??
      (one.vid === undefined ? undefined : `${one.fabric ?? ''}.${one.vid}`) ??
      one.name ??
      one.fqdn ??
      one.ip ??
      one.start_ip ??
      one.url ??
      one.release ??
      one.key ??
      one.distro_series ??
      (one.rrtype && `${one.rrtype} ${one.rrdata}`) ??
      (one.mode && (one.subnet?.cidr ?? one.mode)) ??
      (one.destination && `${one.source.cidr} to ${one.destination.cidr}`) ??
      one.path ??
      one.mount_point ??
      one.system_id ??
      '',
  );

async function read(api: MaasApi) {
  // An older MAAS lacks some paths.
  const list = (path: string) =>
    api.get(path).catch((error) => (/: 404 /.test(error.message) ? [] : Promise.reject(error)));
  const all: Record<string, any> = {};
  for (const path of LISTS) all[/([\w-]+)\/(\?.*)?$/.exec(path)![1]] = await list(path);
  // MAAS makes this user for itself when it first needs it.
  all.users = all.users.filter(({ username }: any) => username !== 'maas-init-node');
  all.scripts = all.scripts.filter((script: any) => !script.default);
  for (const script of all.scripts)
    script.content = script.history.toSorted((a: any, b: any) => b.id - a.id)[0].data;
  all.ipaddresses = (await list('ipaddresses/?all=true')).filter(
    ({ ip, alloc_type }: any) => ip && alloc_type === 4,
  );
  for (const address of all.ipaddresses)
    address.interface_set = address.interface_set?.map((nic: any) => nic.mac_address);
  for (const source of all['boot-sources'])
    source.selections = await list(`boot-sources/${source.id}/selections/`);
  for (const space of all.spaces) space.vlans = space.vlans.map(nameOf);
  const power = await api.get('machines/?op=power_parameters');
  for (const machine of all.machines) {
    machine.power_parameters = power[machine.system_id];
    for (const [field, path] of Object.entries(GROUPS))
      if (machine[field]?.length) machine[field] = await list(`nodes/${machine.system_id}/${path}/`);
  }
  const refusal = await api.get('maas/?op=get_config&name=none').catch(String);
  all.settings = {};
  for (const name of /valid settings are: ([\w, ]+)/.exec(refusal)![1].split(', '))
    all.settings[name] = await api.get(`maas/?op=get_config&name=${name}`);
  return all;
}

/** By a path such as `machines|cp-1|interface_set|eno1|mac_address`. Empty values are left out. */
export async function rawReplies(api: MaasApi): Promise<Map<string, unknown>> {
  const all = await read(api);
  // Names that differ from one MAAS to the next, with what stands for them.
  const nodes = [...all.machines, ...all.devices, ...all.rackcontrollers, ...all.regioncontrollers];
  const stable = new Map<string, string>(nodes.map((node) => [node.system_id, node.hostname]));
  const flat = new Map<string, unknown>();
  const visit = (path: string, value: any, isCopy: boolean): void => {
    if (value === null || value === undefined || value === '') return;
    if (Array.isArray(value)) {
      const seen = new Map<string, number>();
      if (value.every((item) => typeof item !== 'object'))
        return visit(path, value.toSorted().join(' '), false);
      for (const item of value.toSorted((a, b) => a.id - b.id)) {
        const name = nameOf(item);
        seen.set(name, (seen.get(name) ?? 0) + 1);
        visit(`${path}|${name}${seen.get(name) === 1 ? '' : `#${seen.get(name)}`}`, item, isCopy);
      }
    } else if (typeof value !== 'object') flat.set(path, stable.get(value) ?? value);
    else if (isCopy) visit(path, nameOf(value), false);
    else {
      for (const [field, inner] of Object.entries(value))
        if (!IDS_AND_TIMES.test(field)) visit(`${path}|${field}`, inner, COPIES.test(field));
    }
  };
  for (const [collection, value] of Object.entries(all)) visit(collection, value, false);
  return flat;
}

export interface RawDifference {
  path: string;
  before: unknown;
  after: unknown;
}

export function rawDifferences(before: Map<string, unknown>, after: Map<string, unknown>): RawDifference[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }));
}
