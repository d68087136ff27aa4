import { setTimeout as sleep } from 'node:timers/promises';
import type { MaasClient, RawMachine } from '../../maas/index';
import { UserError } from '../../model/problem';
import type { Run } from '../execute';
import type { MakeReadyOperation } from '../operations';
import { type Session, type Listener } from '../session';
import { beforeWritingMaas } from './api';

/** Listing a machine is slow for MAAS, so the pause between requests grows. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 15_000];
const WAIT_LIMIT_MS = 60 * 60_000;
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
  // A failure to read a status must not end the work.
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

/** Whether a machine leaves this status by itself. */
export const isBusy = (status: unknown): boolean =>
  ['Commissioning', 'Testing', 'Deploying', 'Releasing', 'Disk erasing'].includes(String(status));

/** Waits, for an hour at most, until none of the machines is busy. It gives them as they are then. */
export async function waitForHosts(
  { client, options }: Session,
  systemIds: readonly string[],
): Promise<readonly RawMachine[]> {
  const deadline = Date.now() + WAIT_LIMIT_MS;
  let last: readonly RawMachine[] = [];
  const filters = systemIds.map((id) => `id=${id}`);
  await poll(client, filters, options, (machines) => {
    last = machines;
    return Date.now() > deadline || !machines.some(({ status_name: status }) => isBusy(status));
  });
  return last;
}

export async function makeReady(run: Run, { hosts }: MakeReadyOperation): Promise<void> {
  const { session } = run;
  beforeWritingMaas(run);
  for (const { id, by } of hosts) {
    // The BMC was set up when the host enlisted, or is as the code says.
    await session.client.send(
      'POST',
      `machines/${id}/?op=${by}`,
      by === 'commission' ? { skip_bmc_config: true } : {},
    );
  }
  const machines = await waitForHosts(
    session,
    hosts.map(({ id }) => id),
  );
  const problems = machines
    .filter(({ status_name: status }) => status !== 'Ready')
    .map(({ hostname, status_name: status }) => ({
      message: `${hostname} is ${status}, not Ready`,
      remedy: 'see its log in MAAS, put that right, and run the same command again',
    }));
  if (problems.length > 0) throw new UserError(problems);
}
