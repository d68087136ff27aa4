import { setTimeout as sleep } from 'node:timers/promises';
import type { MaasClient, RawMachine } from '../../maas';
import { UserError } from '../../model/problem';

export interface Listener {
  /** Passing news, for a spinner. */
  readonly onProgress?: (message: string) => void;
  /** A machine's status, each time that it changes during a long wait. */
  readonly onStatus?: (hostname: string, status: string) => void;
  readonly signal?: AbortSignal;
}

/** Listing a machine is dear for MAAS, so a long wait asks ever less often. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 15_000];
const COMMISSIONING_LIMIT_MS = 60 * 60_000;
/** Keeps a query within what proxies take. */
const PER_REQUEST = 50;

/** Asks MAAS about machines until `isDone`, and tells of each change of status. */
async function poll(
  client: MaasClient,
  filters: readonly string[],
  { onStatus, signal }: Listener,
  isDone: (machines: readonly RawMachine[]) => boolean,
): Promise<void> {
  const seen = new Map<string, string>();
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const machines: RawMachine[] = [];
    for (let start = 0; start < filters.length; start += PER_REQUEST) {
      machines.push(
        ...(await client.get<RawMachine[]>(
          `machines/?${filters.slice(start, start + PER_REQUEST).join('&')}`,
        )),
      );
    }
    for (const { hostname, status_name: status } of machines) {
      if (seen.get(hostname) !== status) onStatus?.(hostname, status);
      seen.set(hostname, status);
    }
    if (isDone(machines)) return;
    await sleep(pause, undefined, { signal });
  }
}

/** Tells of these machines' statuses for as long as `work` takes. */
export async function watching<T>(
  client: MaasClient,
  hostnames: readonly string[],
  listener: Listener,
  work: Promise<T>,
): Promise<T> {
  if (hostnames.length === 0) return work;
  const stop = new AbortController();
  const filters = hostnames.map((hostname) => `hostname=${encodeURIComponent(hostname)}`);
  // News is a courtesy: failing to get it must not end the work.
  const polling = poll(client, filters, { ...listener, signal: stop.signal }, () => false).catch(
    () => undefined,
  );
  try {
    return await work;
  } finally {
    stop.abort();
    await polling;
  }
}

/** Commissions machines, and waits until all are Ready. Their BMCs were set up when they enlisted. */
export async function commission(
  client: MaasClient,
  systemIds: readonly string[],
  listener: Listener,
): Promise<void> {
  if (systemIds.length === 0) return;
  for (const id of systemIds)
    await client.send('POST', `machines/${id}/?op=commission`, { skip_bmc_config: true });
  const deadline = Date.now() + COMMISSIONING_LIMIT_MS;
  await poll(
    client,
    systemIds.map((id) => `id=${id}`),
    listener,
    (machines) => {
      const isBusy = machines.some(
        ({ status_name: status }) => status === 'Commissioning' || status === 'Testing',
      );
      if (isBusy && Date.now() < deadline) return false;
      const problems = machines
        .filter(({ status_name: status }) => status !== 'Ready')
        .map(({ hostname, status_name: status }) => ({
          message: `${hostname} is ${status}, not Ready`,
          remedy: 'see its commissioning log in MAAS, and apply again once it is Ready',
        }));
      if (problems.length > 0) throw new UserError(problems);
      return true;
    },
  );
}
