import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { NOT_SIMULATED, serve } from './api';
import { deepCopy } from './deep-copy';
import { Refusal } from './errors';
import { toEstate } from './estates';
import type { FormValues } from './form';
import { Hardware } from './hardware';
import { costInMs, Workers } from './latency';
import { loadStore } from './load';
import { Authenticator, newApiKey } from './oauth';
import { API, PlainText } from './routing';
import type { Store } from './store';
import type { EstateFile, HardwareAction, User } from './types';
import { type Answer, encode, readForm } from './wire';

export interface SimulatorRequest {
  method: string;
  /** Under `api/2.0/`, with the query. A path outside the API is given whole. */
  path: string;
  /** A repeated field is a list. */
  form: Record<string, string | string[]>;
}

export interface LoggedRequest extends SimulatorRequest {
  /** 0 for a request that was dropped unserved. */
  status: number;
  /** The body of a refusal, as sent. */
  error?: string;
}

/** `drop` cuts the connection before serving, `drop-after` after it, and `truncate` half-way through the reply. */
export type Fault = 'drop' | 'drop-after' | 'truncate' | Answer;
export type Interceptor = (request: SimulatorRequest) => Fault | void | Promise<Fault | void>;

export interface SimulatorOptions {
  estate: EstateFile;
  /** Serve each request as slowly as a real MAAS. */
  latency?: boolean;
  /** With `latency`: how many requests are served at once. @default 1 */
  workers?: number;
  onRequest?: (request: LoggedRequest) => void;
  tls?: { key: string | Buffer; cert: string | Buffer };
  /** Replaces MAAS's 5 or 10 in Retry-After, so that a client's retries do not take minutes. */
  retryAfterSeconds?: number;
}

/** Who holds `userApiKey` in an estate that has only admins. */
const GUEST: User = { username: 'guest', email: 'guest@example.com', is_local: true, is_superuser: false };

const detached = <T>(value: T): T => (value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T));

/** A MAAS API 2.0 server on loopback. */
export class Simulator {
  readonly apiKey = newApiKey();
  /** The key of a user who is no admin, and whose lists of nodes are silently partial. */
  readonly userApiKey = newApiKey();
  readonly requests: LoggedRequest[] = [];
  /** `METHOD path` of each request that MAAS may know but the simulator does not. */
  readonly unknownRoutes: string[] = [];
  readonly hardware = new Hardware(() => this.store);
  readonly hardwareActions: HardwareAction[] = this.hardware.actions;

  private readonly authenticator = new Authenticator([this.apiKey, this.userApiKey]);
  private store: Store;
  private interceptor?: Interceptor;
  private workers?: Workers;
  private origin = '';

  constructor(
    private readonly server: http.Server,
    private readonly options: SimulatorOptions,
  ) {
    this.store = loadStore(options.estate, this.hardware);
    if (options.latency) this.setLatency(options.workers ?? 1);
    server.on('listening', () => {
      this.origin = `${options.tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    server.on('request', (request, response) => {
      this.handle(request, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else
          response
            .writeHead(500)
            .end(`The MAAS simulator failed: ${error instanceof Error ? error.stack : String(error)}`);
      });
    });
  }

  /** Ends in `/MAAS`. */
  get url(): string {
    return `${this.origin}/MAAS`;
  }

  writes(): LoggedRequest[] {
    return this.requests.filter(({ method }) => method !== 'GET');
  }

  /** Forgets requests and hardware actions. Unknown routes stay, so that one check at the end sees all. */
  clearLog(): void {
    this.requests.length = 0;
    this.hardwareActions.length = 0;
  }

  /** A request by an admin behind the client's back. It is not logged, though its hardware actions are. */
  call<Body = unknown>(method: string, path: string, form?: FormValues): { status: number; body: Body } {
    const { status, body } = this.answer(method, path, () =>
      serve(this.store, this.store.admin, method, path, form),
    );
    return { status, body: (body instanceof PlainText ? body.text : detached(body)) as Body };
  }

  /** Replaces all that MAAS holds. The URL, the keys, the log and the hardware's settings stay. */
  reset(estate: EstateFile): void {
    this.store = loadStore(estate, this.hardware);
  }

  /** Returns a function that brings back all that MAAS holds now, even what no reply shows, such as the next id. */
  save(): () => void {
    if (this.store.pending.size > 0)
      throw new Error('The simulator cannot be saved while a machine is busy.');
    const copyOf = (store: Store): Store => deepCopy(store, new Map([[this.hardware, this.hardware]]));
    const saved = copyOf(this.store);
    return () => void (this.store = copyOf(saved));
  }

  snapshot(): EstateFile {
    return detached(toEstate(this.store));
  }

  /** From now on, serves as slowly as a real MAAS with this many workers. Without any, at once. */
  setLatency(workers: number | undefined): void {
    this.workers = workers === undefined ? undefined : new Workers(workers);
  }

  /** Shows each request to `interceptor` before it is served. */
  intercept(interceptor: Interceptor | undefined): void {
    this.interceptor = interceptor;
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private answer(method: string, path: string, produce: () => unknown): Answer {
    try {
      const body = produce();
      return { status: body === undefined ? 204 : 200, body };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === NOT_SIMULATED) this.unknownRoutes.push(`${method} ${path}`);
      const wait = error.headers['retry-after'] && this.options.retryAfterSeconds?.toString();
      return {
        status: error.status,
        body: error.body,
        headers: { ...error.headers, ...(wait && { 'retry-after': wait }) },
      };
    }
  }

  private caller(message: http.IncomingMessage): User {
    const { store } = this;
    if (message.url === `${API}version/`) return GUEST;
    const key = this.authenticator.authenticate(message.headers.authorization);
    return key === this.apiKey ? store.admin : (store.users.find((user) => !user.is_superuser) ?? GUEST);
  }

  private async respond(
    message: http.IncomingMessage,
    request: SimulatorRequest,
    unreadable?: unknown,
  ): Promise<Answer> {
    const { method, path, form } = request;
    const started = performance.now();
    const answer = this.answer(method, path, () => {
      if (!message.url?.startsWith(API)) throw new Refusal(404, `No such page: ${path}`);
      const user = this.caller(message);
      if (unreadable) throw unreadable;
      return serve(this.store, user, method, path, form);
    });
    const { status, body } = answer;
    // A setting may be a bare string, which a success sends as JSON.
    if (status === 200 && typeof body === 'string') {
      Object.assign(answer, {
        body: JSON.stringify(body),
        headers: { 'content-type': 'application/json; charset=utf-8' },
      });
    }
    if (body instanceof PlainText) answer.body = body.text;
    if (this.workers) {
      const due = this.workers.serve(started, costInMs(path, body));
      await sleep(Math.max(0, due - performance.now()), undefined, { ref: false });
    }
    return answer;
  }

  private async handle(message: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { method = '', url = '' } = message;
    let unreadable: unknown;
    const form = await readForm(message).catch((error: unknown) => {
      unreadable = error;
      return {};
    });
    const request = { method, path: url.startsWith(API) ? url.slice(API.length) : url, form };
    const fault = await this.interceptor?.(request);
    const answer =
      fault === 'drop'
        ? { status: 0 }
        : typeof fault === 'object'
          ? fault
          : await this.respond(message, request, unreadable);

    const { headers, bytes } = encode(answer);
    const logged = {
      ...request,
      status: answer.status,
      ...(answer.status >= 400 && { error: bytes.toString() }),
    };
    this.requests.push(logged);
    this.options.onRequest?.(logged);

    if (fault === 'drop' || fault === 'drop-after') response.destroy();
    else if (fault === 'truncate' && bytes.length > 1) {
      response
        .writeHead(answer.status, headers)
        .write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    } else if (fault === 'truncate') response.destroy();
    else response.writeHead(answer.status, headers).end(bytes);
  }
}

/** Serves an estate on a free port of 127.0.0.1. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  // A list filtered by many ids has a long URL. Idle connections stay, lest one close under a busy client.
  const limits = { maxHeaderSize: 1 << 20, keepAliveTimeout: 0 };
  const server = options.tls ? https.createServer({ ...limits, ...options.tls }) : http.createServer(limits);
  const simulator = new Simulator(server, options);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return simulator;
}
