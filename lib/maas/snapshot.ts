import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../model/problem';
import type { Fetcher, List } from './adapter';
import { ADAPTERS, LISTS } from './adapters';
import { sortedBy } from './builder';
import type { MaasClient } from './client';
import { MaasError, unless } from './errors';
import { ALL_MACHINES, filterKey, type MachineFilter } from './machines/filter';
import { RequestQueue } from './machines/pages';
import { MachineReader } from './machines/reader';
import { gapsIn } from './read';
import type { MaasSnapshot, RawMachine, RawUser } from './replies';
import { readSettingNames } from './settings';

export interface SnapshotOptions {
  /**
   * Settings to read besides those that MAAS lists. A function is called once MAAS is busy listing its machines,
   * so slow work that it does, such as loading an inventory, costs no time.
   */
  readonly settings?: readonly string[] | (() => Promise<readonly string[]>);
  /** The machines to read. Those that other objects refer to come too. @default - all */
  readonly machines?: readonly MachineFilter[];
  /** An earlier read, which stands for the machines that are not read now. */
  readonly earlier?: MaasSnapshot;
  /** Takes the settings from `earlier` too. Each costs a request. */
  readonly keepsSettings?: boolean;
  /** Gives system ids that a read of all machines asks for, even if the power list lacks them. */
  readonly knownIds?: () => Promise<readonly string[]>;
  readonly onProgress?: (message: string) => void;
  /** Is given the controllers' system ids before the machines are listed, and throws to stop there. */
  readonly checkControllers?: (systemIds: readonly string[]) => void;
  /** What the names of the secrets' variables begin with. */
  readonly variablePrefix?: string;
}

const ATTEMPTS = 3;
const GAPS_SHOWN = 5;
/** Time for requests to leave, before the caller's work keeps this thread busy. */
const SENDING_MS = 10;

async function readAdmin(client: MaasClient): Promise<RawUser> {
  const caller = await client.get<RawUser | null>('users/?op=whoami');
  if (caller?.is_superuser) return caller;
  throw new UserError({
    message: `the API key belongs to ${caller?.username ?? 'nobody'}, who is no administrator, so MAAS would leave machines out without saying so`,
    remedy: "use an administrator's key",
  });
}

/** The machines that devices, VM hosts and DHCP snippets belong to, less those that are known. */
async function referredMachines(
  list: Fetcher['list'],
  known: readonly RawMachine[],
): Promise<MachineFilter[]> {
  const [devices, vmHosts, snippets, racks, regions] = await Promise.all([
    list('devices'),
    list('vmHosts'),
    list('snippets'),
    list('racks'),
    list('regions'),
  ]);
  const nodes = [...known, ...devices, ...racks, ...regions];
  const have = {
    id: new Set(nodes.map(({ system_id }) => system_id)),
    hostname: new Set(nodes.map(({ hostname }) => hostname)),
  };
  const lacking = (by: 'id' | 'hostname', value: string | null | undefined): MachineFilter[] =>
    value && !have[by].has(value) ? [{ by, value }] : [];
  return [
    ...devices.flatMap(({ parent }) => lacking('id', parent)),
    ...vmHosts.flatMap(({ host }) => lacking('id', host?.system_id)),
    ...snippets.flatMap(({ node }) =>
      node?.system_id ? lacking('id', node.system_id) : lacking('hostname', node?.hostname),
    ),
  ];
}

/** A new read, with all that an earlier one has of the machines that were not asked for again. */
function withEarlier(now: MaasSnapshot, earlier: MaasSnapshot, asked: ReadonlySet<string>): MaasSnapshot {
  const kept = <T>(byId: Iterable<[string, T]>): [string, T][] => [...byId].filter(([id]) => !asked.has(id));
  return {
    ...now,
    machines: [...earlier.machines.filter(({ system_id }) => !asked.has(system_id)), ...now.machines],
    power: { ...Object.fromEntries(kept(Object.entries(earlier.power))), ...now.power },
    raids: new Map([...kept(earlier.raids), ...now.raids]),
    volumeGroups: new Map([...kept(earlier.volumeGroups), ...now.volumeGroups]),
    bcaches: new Map([...kept(earlier.bcaches), ...now.bcaches]),
    narrowedTo: earlier.narrowedTo && new Set([...earlier.narrowedTo, ...(now.narrowedTo ?? [])]),
  };
}

async function readOnce(
  client: MaasClient,
  queue: RequestQueue,
  wanted: () => Promise<readonly string[]>,
  options: SnapshotOptions,
): Promise<MaasSnapshot> {
  const { machines: filters = [ALL_MACHINES], earlier, onProgress, variablePrefix } = options;
  const caller = await readAdmin(client);
  const readList = async ({ path, optional }: List): Promise<unknown[]> =>
    (await queue.run(() => unless(optional ? [404, 410] : [], client.list(path)))) ?? [];
  const lists = new Map<string, Promise<unknown>>();
  const list = <N extends keyof MaasSnapshot>(name: N): Promise<MaasSnapshot[N]> => {
    if (!lists.has(name)) lists.set(name, readList(LISTS[name]));
    return lists.get(name) as Promise<MaasSnapshot[N]>;
  };
  const controllers = await Promise.all([list('racks'), list('regions')]);
  const controllerIds = [...new Set(controllers.flat().map(({ system_id }) => system_id))].sort();
  options.checkControllers?.(controllerIds);

  onProgress?.('Listing machines');
  let onRequest = (): void => undefined;
  const isListing = new Promise<void>((resolve) => (onRequest = resolve));
  const reader = new MachineReader(client, queue, list, { onRequest, onProgress });
  const readMachines = async (): Promise<RawMachine[]> => {
    await reader.read(filters);
    onRequest();
    const known = reader.hasReadAll ? await options.knownIds?.() : undefined;
    await reader.read(known?.map((value) => ({ by: 'id', value })) ?? []);
    await reader.read(
      await referredMachines(list, [...reader.machines.values(), ...(earlier?.machines ?? [])]),
    );
    await reader.finish();
    return [...reader.machines.values()];
  };
  lists.set('machines', readMachines());

  const keptSettings = options.keepsSettings ? earlier?.settings : undefined;
  const settings = keptSettings
    ? { listed: Promise.resolve([]), wanted: Promise.resolve([]) }
    : {
        listed: queue.run(() => readSettingNames(client)),
        wanted: isListing.then(() => sleep(SENDING_MS)).then(wanted),
      };
  const fetcher: Fetcher = {
    settings,
    list,
    async each<T>(names: readonly string[], path: (name: string) => string, absent = 404) {
      const replies = await Promise.all(
        names.map((name) => queue.run(() => unless([absent], client.get<T>(path(encodeURIComponent(name)))))),
      );
      return new Map<string, T>(
        names.flatMap((name, index) => (replies[index] === undefined ? [] : [[name, replies[index]]])),
      );
    },
  };
  const parts = await Promise.all([
    ...Object.keys(LISTS).map(async (name) => ({ [name]: await list(name as keyof MaasSnapshot) })),
    ...Object.values(ADAPTERS).map(async (adapter) => adapter.fetch?.(fetcher)),
    queue.run(() => client.get('version/')).then((version) => ({ version })),
    settings.wanted.then(() => keptSettings && { settings: keptSettings }),
  ]);
  const ids = [...reader.asked].map((value): MachineFilter => ({ by: 'id', value }));
  const narrowedTo = reader.hasReadAll ? undefined : new Set([...filters, ...ids].map(filterKey));
  const now = Object.assign(
    { caller, controllerIds, variablePrefix, power: reader.power, narrowedTo },
    ...parts,
  ) as MaasSnapshot;
  const all = earlier && narrowedTo ? withEarlier(now, earlier, reader.asked) : now;
  return { ...all, machines: sortedBy(all.machines, ({ hostname }) => hostname) };
}

/** The same read, which takes no machine over from an earlier one. */
function afresh(options: SnapshotOptions): SnapshotOptions {
  const { earlier, machines = [ALL_MACHINES] } = options;
  if (!earlier) return options;
  const ids = earlier.machines.map(({ system_id: value }): MachineFilter => ({ by: 'id', value }));
  return { ...options, machines: earlier.narrowedTo ? [...machines, ...ids] : undefined };
}

/**
 * Reads MAAS. Each machine is listed once, in pages; only those with RAID, LVM or bcache cost a request of their own.
 * The requests share no transaction, so an edit between two of them can leave one reply referring to what
 * another lacks. All is then read again.
 */
export async function readSnapshot(client: MaasClient, options: SnapshotOptions = {}): Promise<MaasSnapshot> {
  const { settings = [], onProgress } = options;
  let names: readonly string[] | undefined;
  const wanted = async (): Promise<readonly string[]> =>
    (names ??= typeof settings === 'function' ? await settings() : settings);
  for (let attempt = 1; ; attempt++) {
    const queue = new RequestQueue(client);
    const snapshot = await readOnce(client, queue, wanted, attempt === 1 ? options : afresh(options)).finally(
      () => queue.close(),
    );
    const gaps = gapsIn(snapshot);
    if (gaps.length === 0) return snapshot;
    if (attempt === ATTEMPTS) {
      const more = gaps.length > GAPS_SHOWN ? ` and ${gaps.length - GAPS_SHOWN} more` : '';
      throw new MaasError(
        `MAAS's replies disagreed in ${ATTEMPTS} reads: some refer to ${gaps.slice(0, GAPS_SHOWN).join(', ')}${more}, which the others lack`,
        'run the command again when nobody is editing MAAS, and check that no cache or access rule filters its replies',
      );
    }
    onProgress?.('MAAS changed while it was being read; reading it again');
  }
}
