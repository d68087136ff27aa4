/** Plain requests to a MAAS, simulated or real. Nothing here comes from `lib/`, so it can judge `lib/`. */
import { randomUUID } from 'node:crypto';
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';

export interface Reply {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

export class MaasApi {
  constructor(
    /** Ends in `/MAAS`. */
    readonly url: string,
    readonly key: string,
    private readonly ca?: Buffer,
  ) {}

  /** Sends a request as it is. `path` is from the server's root, or from the API's. */
  async send(method: string, path: string, headers: http.OutgoingHttpHeaders, body: Buffer): Promise<Reply> {
    const url = new URL(path, `${this.url}/api/2.0/`);
    const options = {
      method,
      headers: { ...headers, 'content-length': body.length },
      agent: false,
      ca: this.ca,
    };
    const reply = await new Promise<http.IncomingMessage>((resolve, reject) =>
      (url.protocol === 'https:' ? https : http).request(url, options, resolve).on('error', reject).end(body),
    );
    return { status: reply.statusCode!, headers: reply.headers, body: await buffer(reply) };
  }

  /** Returns the parsed reply, and fails on a refusal. A list in `form` repeats its field. */
  async call(method: string, path: string, form: Record<string, unknown> = {}): Promise<any> {
    const fields = Object.entries(form).flatMap(([name, value]) =>
      [value ?? ''].flat().map((item): [string, string] => [name, String(item)]),
    );
    const headers = {
      authorization: signature(this.key),
      'content-type': 'application/x-www-form-urlencoded',
    };
    const reply = await this.send(method, path, headers, Buffer.from(String(new URLSearchParams(fields))));
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.body}`);
    const isJson = reply.body.length > 0 && reply.headers['content-type']?.includes('json');
    return isJson ? JSON.parse(String(reply.body)) : String(reply.body);
  }

  get = (path: string) => this.call('GET', path);
  post = (path: string, form?: Record<string, unknown>) => this.call('POST', path, form);
  put = (path: string, form: Record<string, unknown>) => this.call('PUT', path, form);
}

/** The `Authorization` header for an API key. */
export function signature(key: string, overrides = {}) {
  const [consumer_key, token, secret] = key.split(':');
  const fields = {
    version: '1.0',
    signature_method: 'PLAINTEXT',
    consumer_key,
    token,
    signature: `&${secret}`,
    nonce: randomUUID(),
    timestamp: Math.floor(Date.now() / 1000),
    ...overrides,
  };
  const pairs = Object.entries(fields).map(([name, value]) => `oauth_${name}="${encodeURIComponent(value)}"`);
  return `OAuth ${pairs.join(', ')}`;
}
