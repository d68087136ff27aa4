/** What several topics share. */
import type { Data } from '../engine/data';
import type { Resource } from '../engine/definition';
import type { Api, Form } from '../maas/api';
import { waitUntil } from '../maas/clock';
import { fail, getDevice, getMachine, integer, machinePath } from '../maas/lookup';
import type { Machine, Named } from '../maas/replies';

export const GIGABYTE = 1e9;
export const ARCHITECTURES = ['amd64', 'arm64', 'armhf', 'i386', 'ppc64el', 's390x'];

export function gigabytes(bytes: number): number {
  return Math.round(bytes / GIGABYTE);
}

export function byId<T extends { id: number }>(items: T[]): T[] {
  return [...items].sort((a, b) => a.id - b.id);
}

export function without<T>(items: T[], others: T[]): T[] {
  return items.filter((item) => !others.includes(item));
}

/** For an importer that takes the id as it is, and leaves the rest to the read. */
export async function keepId(): Promise<void> {}

/** The four actions of a type that lives at `path` + id. A read refreshes only the attributes named. */
export function collection(
  path: string,
  form: (data: Data, api: Api) => Form | Promise<Form>,
  ...refreshed: string[]
): Required<Pick<Resource, 'create' | 'read' | 'update' | 'delete'>> {
  const own = (data: Data): string => `${path}${integer(data.id)}/`;
  return {
    create: async (data, api) => data.set({ id: (await api.post(path, '', await form(data, api))).id }),
    read: async (data, api) => data.copy(await api.get(own(data)), ...refreshed),
    update: async (data, api) => api.put(own(data), await form(data, api)),
    delete: (data, api) => api.delete(own(data)),
  };
}

/** Sets attributes that MAAS gives as objects and state holds by name. */
export function copyNames<K extends string>(data: Data, reply: Record<K, Named | null>, ...names: K[]): void {
  for (const name of names) data.set({ [name]: reply[name]?.name ?? null });
}

/** The system id of the machine that the `machine` attribute names. */
export async function machineId(data: Data, api: Api): Promise<string> {
  return (await getMachine(api, data.text('machine'))).system_id;
}

/** The same, for a type that takes `device` in place of `machine`. */
export async function nodeId(data: Data, api: Api): Promise<string> {
  if (data.has('machine')) return machineId(data, api);
  if (!data.has('device')) fail('either `machine` or `device` is required');
  return (await getDevice(api, data.text('device'))).system_id;
}

/** The path of a NIC, disk or volume group of that machine. */
export async function partPath(data: Data, api: Api, kind: string): Promise<string> {
  return `nodes/${await machineId(data, api)}/${kind}/${integer(data.id)}/`;
}

const TRANSITIONS = {
  commission: { through: ['Commissioning', 'Testing'], to: 'Ready' },
  deploy: { through: ['Deploying'], to: 'Deployed' },
  release: { through: ['Releasing', 'Disk erasing'], to: 'Ready' },
};

export function waitFor(
  transition: keyof typeof TRANSITIONS,
  api: Api,
  systemId: string,
  timeout: string,
): Promise<void> {
  const { through, to } = TRANSITIONS[transition];
  return waitUntil(
    timeout,
    async () => {
      const { status_name: status } = await api.get<Machine>(machinePath(systemId));
      if (status === to || through.includes(status)) return status === to;
      return fail(`unexpected state '${status}', wanted target '${to}'. last error: %!s(<nil>)`);
    },
    api.interrupted,
  );
}

export function isBase64(text: string): boolean {
  const bare = text.replace(/[\r\n]/g, '');
  return bare.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(bare);
}

/** Text that happens to be valid base64 is taken as already encoded. */
export function userData(text: unknown = ''): string {
  return isBase64(String(text)) ? String(text) : Buffer.from(String(text)).toString('base64');
}
