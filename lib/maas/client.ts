import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, FormData, request } from 'undici';
import { isSecretParameter } from '../model/power';
import { holdsUrlSecret } from '../model/url-secrets';
import { connectionFrom, type Connection } from './connection';
import { isDropped, MaasError, replyError, transportError, type Attempt, type Reply } from './errors';

type FormValue = string | number | boolean | Blob;

/** A list is sent as a repeated field, a `Blob` as a file, and `undefined` not at all. */
export type Form = Readonly<Record<string, FormValue | readonly FormValue[] | undefined>>;
export type WriteMethod = 'POST' | 'PUT' | 'DELETE';

export interface ClientOptions {
  /** Refuses every write before it is sent. */
  readonly readOnly?: boolean;
  /** How long MAAS may stay silent. */
  readonly timeoutMs?: number;
  /** The first wait before a retry, where MAAS names none. It doubles each time. */
  readonly backoffMs?: number;
}

const ATTEMPTS = 4;
const LONGEST_WAIT_MS = 60_000;
// MAAS says nothing until a reply is whole, and some lists cannot be asked for in pages.
const TIMEOUT_MS = 30 * 60_000;

function retryAfterMs({ headers }: Reply): number | undefined {
  const text = String(headers['retry-after'] ?? '');
  const wait = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

interface Content {
  readonly body?: string | FormData;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A multipart form turns each line break into CR LF, so only a form with a file is sent as one. */
function encode(form: Form): Content {
  const fields = Object.entries(form).flatMap(([name, values]) =>
    [values ?? []].flat().map((item) => [name, item instanceof Blob ? item : String(item)] as const),
  );
  if (fields.length === 0) return {};
  if (fields.every(([, item]) => typeof item === 'string')) {
    const body = new URLSearchParams(fields as [string, string][]).toString();
    return { body, headers: { 'content-type': 'application/x-www-form-urlencoded' } };
  }
  const body = new FormData();
  for (const [name, item] of fields) {
    if (typeof item === 'string' && /[\r\n]/.test(item))
      throw new Error(`${name} has a line break, and cannot be sent with a file`);
    body.append(name, item);
  }
  return { body };
}

function secretsIn(form: Form): string[] {
  return Object.entries(form).flatMap(([name, value]) =>
    typeof value === 'string' &&
    value !== '' &&
    (isSecretParameter(name.replace(/^power_parameters_/, '')) || holdsUrlSecret(value))
      ? [value]
      : [],
  );
}

/** MAAS's API 2.0. Paths are those under `api/2.0/`, with their query. */
export class MaasClient {
  private readonly agent: Agent;
  private readonly closed = new AbortController();

  constructor(
    readonly connection: Connection,
    private readonly options: ClientOptions = {},
  ) {
    const { caCertPath } = connection;
    const timeout = options.timeoutMs ?? TIMEOUT_MS;
    this.agent = new Agent({
      headersTimeout: timeout,
      bodyTimeout: timeout,
      connect: { ...(caCertPath !== undefined && { ca: readFileSync(caCertPath) }) },
    });
  }

  async get<T = unknown>(path: string, timeoutMs = TIMEOUT_MS): Promise<T> {
    const allowed = Math.min(timeoutMs, this.options.timeoutMs ?? TIMEOUT_MS);
    const attempt = { ...this.attempt('GET', path), timeoutMs: allowed };
    const reply = await this.exchange(attempt);
    if (reply.status !== 200) throw replyError(attempt, reply);
    try {
      return JSON.parse(reply.body.toString()) as T;
    } catch {
      // The parser's own message quotes the reply, which may hold passwords.
      throw new MaasError(
        `the reply to GET ${path} is not whole JSON`,
        'check that MAAS_API_URL leads to MAAS, and that no proxy cuts replies short',
      );
    }
  }

  /** Like `get`, and throws unless the reply is a list. */
  async list<T = unknown>(path: string, timeoutMs?: number): Promise<T[]> {
    const reply = await this.get(path, timeoutMs);
    if (Array.isArray(reply)) return reply as T[];
    throw new MaasError(`the reply to GET ${path} is not a list`, 'check that MAAS_API_URL leads to MAAS');
  }

  /** A GET's reply as it came, whatever its status. */
  getRaw(path: string): Promise<Reply> {
    return this.exchange(this.attempt('GET', path));
  }

  /** The text with which MAAS turns a request down. It throws if MAAS fails instead. */
  async getRefusal(path: string): Promise<string> {
    const attempt = this.attempt('GET', path);
    const reply = await this.exchange(attempt);
    if (reply.status >= 500) throw replyError(attempt, reply);
    return reply.body.toString();
  }

  /** Makes a write, and returns the reply: parsed if it is JSON, else its text. */
  async send<T = unknown>(method: WriteMethod, path: string, form: Form = {}): Promise<T> {
    return this.write(method, path, form, encode(form));
  }

  /** Like `send`, as JSON, which can hold an empty list as a form cannot. Only some of MAAS's paths take it. */
  async sendJson<T = unknown>(method: WriteMethod, path: string, form: Form): Promise<T> {
    return this.write(method, path, form, {
      body: JSON.stringify(form),
      headers: { 'content-type': 'application/json' },
    });
  }

  private async write<T>(method: WriteMethod, path: string, form: Form, content: Content): Promise<T> {
    if (this.options.readOnly) throw new Error(`${method} ${path} was not sent: this client only reads`);
    const attempt = this.attempt(method, path, form);
    const reply = await this.exchange(attempt, content);
    if (reply.status >= 300) throw replyError(attempt, reply);
    const text = reply.body.toString();
    try {
      return JSON.parse(text) as T;
    } catch {
      return text as T;
    }
  }

  /** Ends every request, also those that are still waiting. */
  async close(): Promise<void> {
    this.closed.abort();
    await this.agent.destroy();
  }

  private attempt(method: string, path: string, form: Form = {}): Attempt {
    const { url, apiKey } = this.connection;
    return { url, method, path, secrets: [...secretsIn(form), ...apiKey.split(':')] };
  }

  private authorization(): string {
    const [consumer, token, secret] = this.connection.apiKey.split(':');
    const fields = {
      version: '1.0',
      signature_method: 'PLAINTEXT',
      consumer_key: consumer,
      token,
      signature: `&${secret}`,
      nonce: randomUUID(),
      timestamp: Math.floor(Date.now() / 1000),
    };
    const pairs = Object.entries(fields).map(
      ([name, value]) => `oauth_${name}="${encodeURIComponent(value)}"`,
    );
    return `OAuth ${pairs.join(', ')}`;
  }

  private async once({ url, method, path, timeoutMs }: Attempt, content: Content): Promise<Reply> {
    const { statusCode, headers, body } = await request(`${url}/api/2.0/${path}`, {
      dispatcher: this.agent,
      method: method as WriteMethod,
      headers: { authorization: this.authorization(), accept: 'application/json', ...content.headers },
      body: content.body,
      headersTimeout: timeoutMs,
      // Left to itself, the library repeats a PUT or DELETE whose connection broke.
      idempotent: method === 'GET',
    });
    return { status: statusCode, headers, body: Buffer.from(await body.arrayBuffer()) };
  }

  /** A write is repeated only when MAAS asks for that, which means that it made no change. */
  private async exchange(attempt: Attempt, content: Content = {}): Promise<Reply> {
    const reads = attempt.method === 'GET';
    for (let count = 1; ; count++) {
      let wait = (this.options.backoffMs ?? 250) * 2 ** (count - 1);
      try {
        const reply = await this.once(attempt, content);
        const asked = [409, 429, 503].includes(reply.status) ? retryAfterMs(reply) : undefined;
        const passing = asked !== undefined || (reads && [429, 502, 503].includes(reply.status));
        wait = asked ?? wait;
        if (!passing || count === ATTEMPTS || wait > LONGEST_WAIT_MS) return reply;
      } catch (error) {
        if (!reads || !isDropped(error) || count === ATTEMPTS) throw transportError(attempt, error);
      }
      await sleep(wait, undefined, { signal: this.closed.signal });
    }
  }
}

/** Runs `work` with a client for the MAAS that the environment names, and closes it. */
export async function withClient<T>(
  env: NodeJS.ProcessEnv,
  readOnly: boolean,
  work: (client: MaasClient) => Promise<T>,
): Promise<T> {
  const client = new MaasClient(connectionFrom(env), { readOnly });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}
