import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { UserError } from '../model/problem';
import type { Fetcher } from './adapter';
import { ADAPTERS, LISTS } from './adapters';
import type { MaasClient } from './client';
import { MaasError, unless } from './errors';
import { gapsIn } from './read';
import type { MaasSnapshot, RawUser } from './replies';
import { readSettingNames } from './settings';

export interface SnapshotOptions {
  /**
   * Settings to read besides those that MAAS lists. A function is called once MAAS is busy listing its machines,
   * so slow work that it does, such as loading an inventory, costs no time.
   */
  readonly settings?: readonly string[] | (() => Promise<readonly string[]>);
  readonly onProgress?: (message: string) => void;
  /** Is given the controllers' system ids before the machines are listed, and throws to stop there. */
  readonly checkControllers?: (systemIds: readonly string[]) => void;
  /** What the names of the secrets' variables begin with. */
  readonly variablePrefix?: string;
}

/** A region has about four workers, and other people use it too. */
const PARALLEL_READS = 4;
const ATTEMPTS = 3;
const GAPS_SHOWN = 5;

const CONTROLLER_PATHS = ['rackcontrollers/', 'regioncontrollers/'];

async function readList(
  client: MaasClient,
  { path, optional }: { path: string; optional?: boolean },
): Promise<unknown[]> {
  const reply = await unless(optional ? [404, 410] : [], client.get(path));
  if (reply === undefined) return [];
  if (Array.isArray(reply)) return reply as unknown[];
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

async function readOnce(
  client: MaasClient,
  wanted: () => Promise<readonly string[]>,
  { onProgress, checkControllers, variablePrefix }: SnapshotOptions,
): Promise<MaasSnapshot> {
  const caller = await readAdmin(client);
  const controllers = await Promise.all(CONTROLLER_PATHS.map((path) => readList(client, { path })));
  const controllerIds = [
    ...new Set(controllers.flat().map((raw) => (raw as { system_id: string }).system_id)),
  ].sort();
  checkControllers?.(controllerIds);
  onProgress?.('Listing machines');
  // Lets the connection come free, so that the listing, which is by far the slowest, goes out on it at once.
  await nextTurn();
  const listing = readList(client, LISTS.machines);
  // A failure is thrown below; the second callback keeps it from counting as unhandled before then.
  listing.then(
    ({ length }) => onProgress?.(`Read ${length} machines`),
    () => undefined,
  );
  await nextTurn();
  const settings = [...new Set((await Promise.all([readSettingNames(client), wanted()])).flat())];

  const limit = pLimit(PARALLEL_READS);
  const get = <T>(path: string): Promise<T> => limit(() => client.get<T>(path));
  const begun = new Map(CONTROLLER_PATHS.map((path, index) => [path, Promise.resolve(controllers[index])]));
  begun.set(LISTS.machines.path, listing);
  const lists = new Map(
    Object.entries(LISTS).map(([name, list]) => [
      name,
      begun.get(list.path) ?? limit(() => readList(client, list)),
    ]),
  );
  const fetcher: Fetcher = {
    settings,
    get,
    list: <N extends keyof MaasSnapshot>(name: N) => lists.get(name) as unknown as Promise<MaasSnapshot[N]>,
    async each<T>(names: readonly string[], path: (name: string) => string, absent = 404) {
      const replies = await Promise.all(
        names.map((name) => unless([absent], get<T>(path(encodeURIComponent(name))))),
      );
      return new Map<string, T>(
        names.flatMap((name, index) => (replies[index] === undefined ? [] : [[name, replies[index]]])),
      );
    },
  };
  try {
    const parts = await Promise.all([
      ...[...lists].map(async ([name, rows]) => ({ [name]: await rows })),
      ...Object.values(ADAPTERS).map(async (adapter) => adapter.fetch?.(fetcher)),
      get('version/').then((version) => ({ version })),
    ]);
    return Object.assign({ caller, controllerIds, variablePrefix }, ...parts) as MaasSnapshot;
  } finally {
    limit.clearQueue();
  }
}

/**
 * Reads all of MAAS. Machines are listed once; only those with RAID, LVM or bcache cost a request of their own.
 * The requests share no transaction, so an edit between two of them can leave one reply referring to what
 * another lacks. All is then read again.
 */
export async function readSnapshot(client: MaasClient, options: SnapshotOptions = {}): Promise<MaasSnapshot> {
  const { settings = [], onProgress } = options;
  let names: readonly string[] | undefined;
  const wanted = async (): Promise<readonly string[]> =>
    (names ??= typeof settings === 'function' ? await settings() : settings);
  for (let attempt = 1; ; attempt++) {
    const snapshot = await readOnce(client, wanted, options);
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
