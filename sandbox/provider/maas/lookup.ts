/** Finds objects by whatever a user may call them, with the real provider's requests and complaints. */
import type { Api } from './api';
import type { Disk, Machine, Named, Nic, Node, Subnet, Vlan, VmHost } from './replies';

export function fail(message: string): never {
  throw new Error(message);
}

export function integer(text: string): number {
  if (!/^[+-]?\d+$/.test(text)) fail(`strconv.Atoi: parsing ${JSON.stringify(text)}: invalid syntax`);
  return Number(text);
}

/** The two halves of an import id, whose `shape` shows the separator. */
export function splitId(id: string, shape: string): [string, string] {
  const [first, second, ...rest] = id.split(shape.includes(':') ? ':' : '/');
  if (!first || !second || rest.length > 0) {
    fail(`unexpected format of ID (${JSON.stringify(id)}), expected ${shape}`);
  }
  return [first, second];
}

/** The first object of a whole listing that has the identifier in one of these fields. */
export async function find<T>(
  api: Api,
  path: string,
  identifier: string,
  fields: (keyof T)[],
): Promise<T | undefined> {
  const all = await api.get<T[]>(path);
  return all.find((item) => fields.some((field) => String(item[field] ?? '') === identifier));
}

export type Lookup<T> = (api: Api, identifier: string) => Promise<T>;

export function lookup<T>(noun: string, path: string, ...fields: (keyof T)[]): Lookup<T> {
  return async (api, identifier) =>
    (await find(api, path, identifier, fields)) ?? fail(`${noun} (${identifier}) was not found`);
}

export const getFabric = lookup<Named>('fabric', 'fabrics/', 'id', 'name');
export const getSubnet = lookup<Subnet>('subnet', 'subnets/', 'id', 'cidr');
export const getDevice = lookup<Node>('device', 'devices/', 'system_id', 'hostname');

/** A VID and a database id are tried together, so one VLAN's id can find another VLAN. */
export function getVlan(api: Api, fabricId: number, identifier: string): Promise<Vlan> {
  return lookup<Vlan>('vlan', `fabrics/${fabricId}/vlans/`, 'vid', 'id')(api, identifier);
}

export async function getVmHost(api: Api, identifier: string): Promise<VmHost> {
  const host = await find<VmHost>(api, 'pods/', identifier, ['id', 'name']);
  return host ?? fail(`VM host (${identifier}) not found`);
}

export function machinePath(systemId: string): string {
  return systemId ? `machines/${systemId}/` : 'machines/';
}

export async function getMachine(api: Api, identifier: string): Promise<Machine> {
  const direct = await api.get<Machine>(machinePath(identifier)).catch(() => undefined);
  if (direct?.system_id) return direct;
  const found = (await api.get<Machine[]>('machines/')).find(
    ({ system_id, hostname, fqdn, boot_interface }) =>
      [system_id, hostname, fqdn, boot_interface?.mac_address ?? ''].includes(identifier),
  );
  return found ?? fail(`machine (${identifier}) not found`);
}

export async function getNic(api: Api, systemId: string, identifier: string): Promise<Nic> {
  const nic = await find<Nic>(api, `nodes/${systemId}/interfaces/`, identifier, [
    'mac_address',
    'name',
    'id',
  ]);
  return nic ?? fail(`network interface (${identifier}) was not found on machine (${systemId})`);
}

export function findDisk(api: Api, systemId: string, identifier: string): Promise<Disk | undefined> {
  return find<Disk>(api, `nodes/${systemId}/blockdevices/`, identifier, ['id', 'name', 'id_path', 'path']);
}

export async function getDisk(api: Api, systemId: string, identifier: string): Promise<Disk> {
  const disk = await findDisk(api, systemId, identifier);
  return disk ?? fail(`block device (${identifier}) was not found on machine (${systemId})`);
}
