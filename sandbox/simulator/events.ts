// A machine's log. MAAS writes to it for a request and for a change of status, and not for an edit.
import { badRequest } from './errors';
import type { Call, Routes } from './routing';
import type { Json, Node } from './types';

const REQUESTS: Readonly<Record<string, string | undefined>> = {
  commission: 'User starting node commissioning',
  deploy: 'User starting deployment',
  release: 'User releasing node',
  mark_broken: 'User marking node broken',
  mark_fixed: 'User marking node fixed',
  rescue_mode: 'User starting rescue mode',
  exit_rescue_mode: 'User stopping rescue mode',
  power_on: 'User powering up node',
  power_off: 'User powering down node',
  lock: 'User locking node',
  unlock: 'User unlocking node',
};

const LEVELS = ['AUDIT', 'DEBUG', 'INFO', 'WARNING', 'ERROR', 'CRITICAL'];
const MOST_EVENTS = 1000;

const logs = new WeakMap<Node, (Json & { id: number })[]>();
let lastId = 0;

export function logEvent(node: Node, type: string, description: string, username = 'unknown'): void {
  const created = new Date().toUTCString().replace(/ (\d{4} \S+) GMT$/, '. $1');
  const { system_id, hostname } = node.fields;
  const event = {
    username,
    node: system_id,
    hostname,
    id: ++lastId,
    level: 'DEBUG',
    created,
    type,
    description,
  };
  logs.set(node, [...(logs.get(node) ?? []), event]);
}

/** Carries out a user's request on a machine. A refused one leaves no event. */
export function logged(node: Node, { query, form, user }: Call, act: () => void): void {
  const type = REQUESTS[query.text('op') ?? form.text('op') ?? ''];
  const before = logs.get(node) ?? [];
  if (type)
    logEvent(
      node,
      type,
      [`(${user.username})`, form.text('comment')].filter(Boolean).join(' - '),
      user.username,
    );
  try {
    act();
  } catch (error) {
    logs.set(node, before);
    throw error;
  }
}

export const eventRoutes: Routes = {
  'GET events/ query': ({ store, query }) => {
    const [level, limit, ids] = [
      query.text('level') ?? 'INFO',
      Number(query.text('limit') ?? 100),
      query.all('id'),
    ];
    if (!LEVELS.includes(level)) throw badRequest(`Unrecognised log level: ${level}`);
    if (limit > MOST_EVENTS)
      throw badRequest(`Requested number of events ${limit} is greater than limit: ${MOST_EVENTS}`);
    // Only events of the level DEBUG are simulated.
    const nodes = level === 'DEBUG' ? store.allNodes() : [];
    const events = nodes
      .filter(({ fields }) => ids.length === 0 || ids.includes(fields.system_id))
      .flatMap((node) => logs.get(node) ?? [])
      .sort((a, b) => b.id - a.id)
      .slice(0, Math.max(1, limit));
    return { count: events.length, events };
  },
  // No rack listens on a wire here.
  'GET discovery/': () => [],
};
