// Who made a change, where MAAS's events say so. Its API gives events only for machines that still exist.
import pLimit from 'p-limit';
import type { Drift } from '../engine/drift';
import type { Finding } from '../engine/findings';
import { withSession } from '../engine/session';
import type { MaasClient } from '../maas';
import { nameOf } from '../model/entry';
import type { Estate } from '../model/estate';

export interface RawEvent {
  readonly username: string;
  /** Such as `Sat, 26 Dec. 2026 08:56:48`. */
  readonly created: string;
  readonly type: string;
  readonly description: string;
}

export interface Blame {
  /** `null` where MAAS names nobody. */
  readonly who: string | null;
  /** By MAAS's clock, which gives no time zone. */
  readonly when: string;
  readonly event: string;
}

const TRANSITION = 'Node changed status';
/** The requests that change a status: all but those about locks and power. */
const STATUS_REQUEST = /^User (?!(un)?locking|powering)/;
/** The most that MAAS gives at once. */
const EVENTS_READ = 1000;
const PARALLEL_READS = 4;

/** MAAS keeps audit events, which its web pages write, apart from the others. */
const LEVELS = new Map(Object.entries({ status: 'DEBUG', locked: 'DEBUG', zone: 'AUDIT', pool: 'AUDIT' }));

function blameOf({ username, created, type, description }: RawEvent): Blame {
  const time = new Date(`${created.replace('.', '')} UTC`);
  return {
    who: username === 'unknown' ? null : username,
    when: Number.isNaN(time.getTime()) ? created : time.toISOString().slice(0, 19),
    // A request's description holds the user's own comment, which may hold anything.
    event: type.startsWith('User ') ? type : description,
  };
}

/** The request that took the machine out of the expected status, and those since. */
function statusEvents(events: readonly RawEvent[], expected: unknown, live: unknown): RawEvent[] {
  const history = events.filter(({ type }) => type === TRANSITION || STATUS_REQUEST.test(type));
  const latest = history.find(({ type }) => type === TRANSITION);
  const left = history.findIndex(
    ({ type, description }) => type === TRANSITION && description.startsWith(`From '${expected}' `),
  );
  if (left < 0 || !latest?.description.includes(` to '${live}'`)) return [];
  const before: RawEvent | undefined = history[left + 1];
  const requests = history.slice(0, left).filter(({ type }) => type !== TRANSITION);
  return [before && before.type !== TRANSITION ? before : history[left], ...requests.reverse()];
}

/** The events that explain an attribute, oldest first, from a list that is newest first. None, unless they end at MAAS's value. */
export function explainingEvents(
  attribute: string,
  expected: unknown,
  live: unknown,
  events: readonly RawEvent[],
): Blame[] {
  if (attribute === 'status') return statusEvents(events, expected, live).map(blameOf);
  if (attribute === 'locked') {
    const latest = events.find(({ type }) => /^User (un)?locking node$/.test(type));
    return latest && latest.type.includes('unlocking') !== live ? [blameOf(latest)] : [];
  }
  const start = `Set the ${attribute === 'pool' ? 'resource pool' : 'zone'} to '`;
  const latest = events.find(({ description }) => description.startsWith(start));
  return latest?.description.startsWith(`${start}${live}' on `) ? [blameOf(latest)] : [];
}

/** It asks only about the machines whose findings an event could explain. */
function askFor(client: MaasClient, findings: readonly Finding[], live: Estate): Promise<Blame[][]> {
  const limit = pLimit(PARALLEL_READS);
  const replies = new Map<string, Promise<{ events: RawEvent[] }>>();
  const blameOne = async (finding: Finding): Promise<Blame[]> => {
    const { kind, key, attribute, cause } = finding;
    const id = kind === 'machine' || kind === 'vm' ? live.get(kind, key)?.id : undefined;
    const level = LEVELS.get(attribute ?? '');
    if (!id || !attribute || !level || cause === 'code') return [];
    const path = `events/?op=query&id=${encodeURIComponent(id)}&level=${level}&limit=${EVENTS_READ}`;
    const reply = replies.get(path) ?? limit(() => client.get<{ events: RawEvent[] }>(path));
    replies.set(path, reply);
    const place =
      attribute === 'zone' || attribute === 'pool'
        ? live.resolve(attribute, String(finding.live))
        : undefined;
    return explainingEvents(
      attribute,
      finding.declared,
      place ? nameOf(place) : finding.live,
      (await reply).events,
    );
  };
  return Promise.all(findings.map(blameOne));
}

/** The events that explain each finding. An empty list means that MAAS has none. */
export async function blame(drifts: readonly Drift[]): Promise<Map<Finding, Blame[]>> {
  const blames = new Map<Finding, Blame[]>();
  for (const { findings, comparison } of drifts) {
    const found = await withSession(comparison.project, { access: 'read' }, ({ client }) =>
      askFor(client, findings, comparison.live),
    );
    findings.forEach((finding, at) => blames.set(finding, found[at]));
  }
  return blames;
}
