import { setTimeout as sleep } from 'node:timers/promises';
import type { MaasClient, RawMachine } from '../../maas/index';
import { UserError, type Problem } from '../../model/problem';
import { some } from '../../model/some';
import type { Run } from '../execute';
import type { MakeReadyOperation } from '../operations';
import { type Session, type Listener } from '../session';
import { beforeWritingMaas } from './api';

/** Listing a machine is slow for MAAS, so the pause between requests grows. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 15_000];
const WAIT_LIMIT_MS = 60 * 60_000;
/** Keeps a query within what proxies take. */
const PER_REQUEST = 50;

/** How often a log is told of a host whose status has not changed. */
const REMINDER_MS = 5 * 60_000;

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

/** MAAS's last event for a host, as the end of a sentence. It is empty where there is none, or it cannot be read. */
async function lastEvent(client: MaasClient, { system_id: id }: RawMachine): Promise<string> {
  // A failure's reason is an ERROR, which a DEBUG event about the change of status follows.
  for (const level of ['INFO', 'DEBUG']) {
    const [event] = await client
      .get<{ events: { type: string; description: string }[] }>(
        `events/?op=query&id=${id}&level=${level}&limit=1`,
      )
      .then(
        ({ events }) => events,
        () => [],
      );
    if (event)
      return `. MAAS's last event for it: "${[event.type, event.description].filter(Boolean).join(': ')}"`;
  }
  return '';
}

/** Throws for the machines that have none of these statuses. */
export async function refuseUnless(
  { client }: Session,
  machines: readonly RawMachine[],
  statuses: readonly string[],
): Promise<void> {
  const problems: Problem[] = [];
  for (const machine of machines.filter(({ status_name: status }) => !statuses.includes(status))) {
    problems.push({
      message: `${machine.hostname} is ${machine.status_name}, not ${statuses[0]}${await lastEvent(client, machine)}`,
      remedy: 'see its log in MAAS, put that right, and run the same command again',
    });
  }
  if (problems.length > 0) throw new UserError(problems);
}

async function listMachines(client: MaasClient, filters: readonly string[]): Promise<RawMachine[]> {
  const machines: RawMachine[] = [];
  for (let start = 0; start < filters.length; start += PER_REQUEST) {
    machines.push(
      ...(await client.get<RawMachine[]>(`machines/?${filters.slice(start, start + PER_REQUEST).join('&')}`)),
    );
  }
  return machines;
}

/** Asks MAAS about machines until `isDone`, and tells of each change of status with the time so far. */
async function poll(
  client: MaasClient,
  filters: readonly string[],
  { onStatus, onProgress, signal }: Listener,
  isDone: (machines: readonly RawMachine[]) => boolean,
): Promise<void> {
  const began = Date.now();
  const told = new Map<string, { readonly status: string; readonly at: number }>();
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const machines = await listMachines(client, filters);
    const now = Date.now();
    const time = duration(now - began);
    for (const { hostname, status_name: status } of machines) {
      const last = told.get(hostname);
      if (last?.status === status && !(isBusy(status) && now - last.at >= REMINDER_MS)) continue;
      // A short wait that finds its host at rest has nothing to tell.
      if (last || isBusy(status)) onStatus?.(hostname, last ? `${status} after ${time}` : status);
      told.set(hostname, { status, at: now });
    }
    if (isDone(machines)) return;
    const busy = machines.filter(({ status_name: status }) => isBusy(status));
    if (busy.length > 0)
      onProgress?.(`${some(busy.map((one) => `${one.hostname} ${one.status_name}`))}, ${time}`);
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
  } catch (error) {
    const quoteEvents = async (machines: readonly RawMachine[]): Promise<void> => {
      for (const machine of machines.filter(({ status_name: status }) => /failed/i.test(status)))
        listener.onNotice?.(
          `${machine.hostname} is ${machine.status_name}${await lastEvent(client, machine)}`,
        );
    };
    await listMachines(client, filters).then(quoteEvents, () => undefined);
    throw error;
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
  await refuseUnless(session, machines, ['Ready']);
}
