import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { unescape } from 'node:querystring';
import { ADAPTERS, LISTS } from './adapters';
import { censorFor } from './censor';
import type { MaasClient } from './client';
import type { MaasSnapshot, RawMachine } from './replies';
import { Routes } from './routes';

export interface GatewayOptions {
  /**
   * Names of tags that seem to have no machines. The provider imports a tag's members, never refreshes them,
   * and untags all others at the next update; with none it untags nothing. An `exclusive` tag needs the truth.
   */
  readonly blankTags?: Iterable<string>;
  /** Gives every machine, if the snapshot is narrowed and the provider lists them all. @default - one request */
  readonly readAllMachines?: () => Promise<readonly RawMachine[]>;
}

/** A loopback stand-in for MAAS, through which the provider can only read. */
export interface Gateway {
  readonly url: string;
  readonly apiKey: string;
  /** `METHOD path` of each write that the provider tried. */
  readonly refused: readonly string[];
  close(): Promise<void>;
}

interface Answer {
  readonly status: number;
  readonly body: Buffer;
}

const API = '/MAAS/api/2.0/';

const plain = (status: number, text: string): Answer => ({ status, body: Buffer.from(text) });

/** A list is written item by item: that of 20,000 machines is longer than a string can be. */
function jsonOf(reply: unknown): Buffer {
  if (!Array.isArray(reply)) return Buffer.from(JSON.stringify(reply));
  const items = reply.map((item, index) => `${index > 0 ? ',' : ''}${JSON.stringify(item)}`);
  return Buffer.concat(['[', ...items, ']'].map((text) => Buffer.from(text)));
}

function isSignedWith(secret: string, request: IncomingMessage): boolean {
  const signature = /oauth_signature="([^"]*)"/.exec(request.headers.authorization ?? '')?.[1];
  const [given, expected] = [Buffer.from(unescape(signature ?? '')), Buffer.from(`&${secret}`)];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function routesOf(snapshot: MaasSnapshot, blankTags: ReadonlySet<string>): Routes {
  const routes = new Routes(blankTags).set('version/', snapshot.version);
  for (const [name, { path }] of Object.entries(LISTS))
    routes.collection(path.split('?')[0], Reflect.get(snapshot, name) as object[]);
  for (const adapter of Object.values(ADAPTERS)) adapter.serve?.(snapshot, routes);
  return routes;
}

/**
 * Serves the bulk read to callers that hold the key that it returns, until it is closed. It asks MAAS for what the
 * read lacks, such as the machines outside a narrowed one.
 */
export async function startGateway(
  snapshot: MaasSnapshot,
  client: MaasClient,
  options: GatewayOptions = {},
): Promise<Gateway> {
  const key = [9, 9, 24].map((size) => randomBytes(size).toString('hex'));
  const routes = routesOf(snapshot, new Set(options.blankTags));
  // Each reply is serialised, or fetched, only once: providers before 2.7 list all machines for every read.
  const answers = new Map<string, Promise<Answer>>();
  const refused: string[] = [];

  const produce = async (route: string, path: string): Promise<Answer> => {
    const censor = censorFor(route);
    const json = (reply: unknown): Answer => ({ status: 200, body: jsonOf(censor ? censor(reply) : reply) });
    if (routes.has(route)) return json(routes.get(route));
    // The provider tries a hostname as a system id first.
    if (!snapshot.narrowedTo && /^machines\/[^/]+\/$/.test(route))
      return plain(404, 'No Machine matches the given query.');
    try {
      if (route === 'machines/' && options.readAllMachines) return json(await options.readAllMachines());
      if (censor) return json(await client.get(path));
      const reply = await client.getRaw(path);
      // A 401's body repeats part of the real key.
      if (reply.status === 401) return plain(401, 'MAAS refused the API key.');
      if (reply.status >= 500) answers.delete(route);
      return reply;
    } catch (error) {
      answers.delete(route);
      return plain((error as { status?: number }).status ?? 502, (error as Error).message);
    }
  };

  const answer = async (request: IncomingMessage): Promise<Answer> => {
    const target = `http://gateway${request.url}`;
    const url = URL.canParse(target) ? new URL(target) : undefined;
    if (!isSignedWith(key[2], request)) return plain(401, "This gateway serves only its own run's key.");
    if (!url?.pathname.startsWith(API)) return plain(404, 'Not Found');
    const path = url.pathname.slice(API.length) + url.search;
    if (request.method !== 'GET') {
      refused.push(`${request.method} ${path}`);
      return plain(403, `maastf refused ${request.method} ${path}: this step never writes to MAAS.`);
    }
    url.searchParams.sort();
    const route = unescape(url.pathname.slice(API.length)) + url.search;
    const known = answers.get(route) ?? produce(route, path);
    answers.set(route, known);
    return known;
  };

  const server = createServer((request, response) => {
    request.resume();
    void answer(request)
      .catch(() => plain(500, 'The gateway could not answer.'))
      .then(({ status, body }) => {
        const type = status === 200 ? 'application/json' : 'text/plain';
        response.writeHead(status, { 'content-type': type, 'content-length': body.length }).end(body);
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/MAAS`,
    apiKey: key.join(':'),
    refused,
    close: async () => {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
