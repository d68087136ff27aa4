import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { LOOPBACK, type StateServer } from './service';

interface StoredState {
  /** The text of each version, by serial. */
  readonly versions: Map<number, string>;
  lock?: { readonly ID: string };
}

export interface GitLab extends StateServer {
  /** By name. */
  readonly states: ReadonlyMap<string, StoredState>;
}

type Reply = [status: number, body?: string];

const ROUTE =
  /^\/api\/v4\/projects\/infra%2Fmaas\/terraform\/state\/([^/]+)(?:\/(lock|versions)(?:\/(\d+))?)?$/;

function answer(
  state: StoredState,
  action: string,
  serial: number,
  lockId: string | undefined,
  body: string,
): Reply {
  const { versions, lock } = state;
  const conflict: Reply = [409, JSON.stringify(lock)];
  switch (action) {
    case 'GET state':
      return versions.size > 0 ? [200, versions.get(Math.max(...versions.keys()))] : [lock ? 204 : 404];
    case 'GET versions':
      return versions.has(serial) ? [200, versions.get(serial)] : [404];
    case 'POST state': {
      const sent = JSON.parse(body) as { serial: number };
      if (lock && lock.ID !== lockId) return conflict;
      if (versions.has(sent.serial)) return [422, '{"message":"Version has already been taken"}'];
      versions.set(sent.serial, body);
      return [200];
    }
    case 'POST lock':
      if (lock) return conflict;
      state.lock = JSON.parse(body) as StoredState['lock'];
      return [200];
    case 'DELETE lock': {
      const id = body === '' ? undefined : (JSON.parse(body) as { ID?: string }).ID;
      if (id && lock && lock.ID !== id) return conflict;
      state.lock = undefined;
      return [200];
    }
    default:
      return [405];
  }
}

/** A double of GitLab's state API, made from its documentation, for the project `infra/maas`. */
export async function startGitLab(): Promise<GitLab> {
  const states = new Map<string, StoredState>();
  const env = { TF_HTTP_USERNAME: 'ops', TF_HTTP_PASSWORD: randomUUID() };
  const login = `Basic ${btoa(`${env.TF_HTTP_USERNAME}:${env.TF_HTTP_PASSWORD}`)}`;

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', `http://${LOOPBACK}`);
    const [, name, part = 'state', serial] = ROUTE.exec(pathname) ?? [];
    // A client that is killed breaks off its request.
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return void response.destroy();
    if (request.headers.authorization !== login) return void response.writeHead(401).end();
    if (name === undefined) return void response.writeHead(404).end();
    const state = states.get(name) ?? { versions: new Map<number, string>() };
    states.set(name, state);
    const [status, reply] = answer(
      state,
      `${request.method} ${part}`,
      Number(serial),
      searchParams.get('ID') ?? undefined,
      body,
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(reply);
  });
  await once(server.listen(0, LOOPBACK), 'listening');

  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  return { backend: { type: 'gitlab', url, project: 'infra/maas' }, env, states, close };
}
