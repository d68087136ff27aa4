import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { UserError } from '../model/problem';
import type { MaasClient } from './client';
import { MaasError } from './errors';
import type {
  Lists,
  RawMachine,
  RawParameters,
  RawRaid,
  RawSelection,
  RawUser,
  RawVolumeGroup,
} from './replies';
import { ALWAYS_READ } from './settings';

/** The replies of one bulk read, as MAAS gave them. It holds passwords: never print or save it. */
export interface MaasSnapshot extends Lists {
  readonly version: { readonly version: string };
  readonly caller: RawUser;
  readonly machines: readonly RawMachine[];
  /** By system id. */
  readonly power: Readonly<Record<string, RawParameters | undefined>>;
  readonly raids: ReadonlyMap<string, readonly RawRaid[]>;
  readonly volumeGroups: ReadonlyMap<string, readonly RawVolumeGroup[]>;
  /** By the id of the VM host. */
  readonly vmHostParameters: ReadonlyMap<string, RawParameters>;
  /** By the id of the boot source. */
  readonly selections: ReadonlyMap<string, readonly RawSelection[]>;
  /** By name. A name that this MAAS does not know is absent. */
  readonly settings: ReadonlyMap<string, unknown>;
}

export interface SnapshotOptions {
  /**
   * Settings to read besides the usual ones. A function is called once MAAS is busy listing its machines,
   * so slow work that it does, such as loading an inventory, costs no time.
   */
  readonly settings?: readonly string[] | (() => Promise<readonly string[]>);
  readonly onProgress?: (message: string) => void;
}

const pathOf = (kind: KindName): string => KINDS[kind].path ?? '';

export const LIST_PATHS: Readonly<Record<keyof Lists, string>> = {
  zones: pathOf('zone'),
  pools: pathOf('pool'),
  tags: pathOf('tag'),
  users: pathOf('user'),
  sshKeys: pathOf('sshKeys'),
  racks: pathOf('rack'),
  spaces: pathOf('space'),
  fabrics: pathOf('fabric'),
  subnets: pathOf('subnet'),
  ranges: pathOf('ipRange'),
  routes: pathOf('staticRoute'),
  reservedIps: pathOf('reservedIp'),
  snippets: pathOf('dhcpSnippet'),
  domains: pathOf('domain'),
  dnsResources: 'dnsresources/',
  dnsRecords: 'dnsresourcerecords/',
  repositories: pathOf('repository'),
  scripts: `${pathOf('script')}?include_script=1`,
  bootSources: pathOf('bootSource'),
  devices: pathOf('device'),
  vmHosts: pathOf('vmHost'),
};

/** Reserved IPs came with MAAS 3.6, and snippets and VM hosts are on their way out. */
const NOT_IN_EVERY_VERSION: readonly string[] = ['reservedIps', 'snippets', 'vmHosts'];

/** A region has about four workers, and other people use it too. */
const PARALLEL_READS = 4;

async function unless<T>(statuses: readonly number[], reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof MaasError && statuses.includes(error.status ?? 0)) return undefined;
    throw error;
  }
}

async function list<T>(client: MaasClient, path: string): Promise<T[]> {
  const reply = await client.get(path);
  if (Array.isArray(reply)) return reply as T[];
  throw new MaasError(`the reply to GET ${path} is not a list`, 'check that MAAS_API_URL leads to MAAS');
}

async function readAdmin(client: MaasClient): Promise<RawUser> {
  const caller = await client.get<RawUser | null>('users/?op=whoami');
  if (caller?.is_superuser) return caller;
  throw new UserError({
    message: `the API key belongs to ${caller?.username ?? 'nobody'}, who is no administrator, so MAAS would leave machines out without saying so`,
    remedy: "use an administrator's key",
  });
}

/** Reads all of MAAS. Machines are listed once; only those with RAID or LVM cost a request of their own. */
export async function readSnapshot(client: MaasClient, options: SnapshotOptions = {}): Promise<MaasSnapshot> {
  const { settings: wanted = [], onProgress } = options;
  const caller = await readAdmin(client);
  onProgress?.('Listing machines');
  // Lets the connection come free, so that the listing goes out on it at once.
  await nextTurn();
  const listing = list<RawMachine>(client, 'machines/');
  // Its failure is met below; this keeps it from counting as unhandled before then.
  listing.catch(() => undefined);
  await nextTurn();
  const extraSettings = typeof wanted === 'function' ? await wanted() : wanted;

  const limit = pLimit(PARALLEL_READS);
  const get = <T>(path: string): Promise<T> => limit(() => client.get<T>(path));
  /** One read for each name. What went away since it was listed is left out. */
  const each = async <T>(
    names: readonly string[],
    path: (name: string) => string,
    absent = 404,
  ): Promise<Map<string, T>> => {
    const replies = await Promise.all(
      names.map((name) => unless([absent], get<T>(path(encodeURIComponent(name))))),
    );
    return new Map(
      names.flatMap((name, index) => (replies[index] === undefined ? [] : [[name, replies[index]]])),
    );
  };

  const readLists = async (): Promise<
    Pick<MaasSnapshot, keyof Lists | 'vmHostParameters' | 'selections'>
  > => {
    const replies = Object.entries(LIST_PATHS).map(async ([name, path]) => {
      const absent = NOT_IN_EVERY_VERSION.includes(name) ? [404, 410] : [];
      return [
        name,
        (await unless(
          absent,
          limit(() => list(client, path)),
        )) ?? [],
      ];
    });
    const lists = Object.fromEntries(await Promise.all(replies)) as Lists;
    const ids = (objects: readonly { id: number }[]): string[] => objects.map(({ id }) => String(id));
    const [vmHostParameters, selections] = await Promise.all([
      each<RawParameters>(ids(lists.vmHosts), (id) => `pods/${id}/?op=parameters`),
      each<RawSelection[]>(ids(lists.bootSources), (id) => `boot-sources/${id}/selections/`),
    ]);
    return { ...lists, vmHostParameters, selections };
  };

  const readMachines = async (): Promise<Pick<MaasSnapshot, 'machines' | 'raids' | 'volumeGroups'>> => {
    const machines = await listing;
    onProgress?.(`Read ${machines.length} machines`);
    const having = (field: 'raids' | 'volume_groups'): string[] =>
      machines.filter((machine) => machine[field]?.length).map((machine) => machine.system_id);
    const [raids, volumeGroups] = await Promise.all([
      each<RawRaid[]>(having('raids'), (id) => `nodes/${id}/raids/`),
      each<RawVolumeGroup[]>(having('volume_groups'), (id) => `nodes/${id}/volume-groups/`),
    ]);
    return { machines, raids, volumeGroups };
  };

  const settingNames = [...new Set([...ALWAYS_READ, ...extraSettings])];
  try {
    const [machines, power, version, lists, settings] = await Promise.all([
      readMachines(),
      get<MaasSnapshot['power']>('machines/?op=power_parameters'),
      get<MaasSnapshot['version']>('version/'),
      readLists(),
      each(settingNames, (name) => `maas/?op=get_config&name=${name}`, 400),
    ]);
    return { caller, version, power, settings, ...lists, ...machines };
  } finally {
    limit.clearQueue();
  }
}
