/** HTTP as the real provider does it: a connection for each request, OAuth PLAINTEXT, and few retries. */
import { randomUUID } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { pause } from './clock';

export interface Connection {
  /** Consumer key, token and secret. */
  key: string[];
  tls: Pick<https.RequestOptions, 'ca' | 'rejectUnauthorized'>;
  ended?: AbortSignal;
}

export interface Call {
  method: string;
  url: URL;
  body?: { type: string; content: Buffer };
}

const RETRIES = 4;
const REDIRECTS = 10;

function authorization([consumer, token, secret]: string[]): string {
  const pairs = {
    realm: 'MAAS API',
    oauth_consumer_key: consumer,
    oauth_token: token,
    oauth_signature_method: 'PLAINTEXT',
    oauth_signature: `&${secret}`,
    oauth_timestamp: String(Math.floor(Date.now() / 1000)),
    oauth_nonce: randomUUID().replaceAll('-', ''),
    oauth_version: '1.0',
  };
  const quoted = Object.entries(pairs).map(
    ([name, value]) => `${name}="${encodeURIComponent(value).replaceAll('%20', '+')}"`,
  );
  return `OAuth ${quoted.join(', ')}`;
}

function failure({ method, url }: Call, error: NodeJS.ErrnoException): Error {
  const reason =
    error.code === 'ECONNREFUSED' ? `dial tcp ${url.host}: connect: connection refused` : error.message;
  return new Error(`${method[0]}${method.slice(1).toLowerCase()} "${url}": ${reason}`);
}

function exchange(call: Call, tls: Connection['tls'], credentials?: string): Promise<http.IncomingMessage> {
  const { method, url, body } = call;
  const headers = {
    ...(credentials && { Authorization: credentials }),
    ...(body && { 'Content-Type': body.type, 'Content-Length': body.content.length }),
  };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { method, headers, agent: false, ...tls }, resolve)
      .on('error', (error) => reject(failure(call, error)))
      .end(body?.content);
  });
}

/** Follows redirects. All but 307 and 308 turn a write into a GET, and the key stays with its host. */
async function follow(first: Call, { key, tls }: Connection): Promise<http.IncomingMessage> {
  let call = first;
  for (let count = 0; count < REDIRECTS; count++) {
    const credentials = call.url.hostname === first.url.hostname ? authorization(key) : undefined;
    const reply = await exchange(call, tls, credentials);
    const { statusCode = 0, headers } = reply;
    if (!headers.location || ![301, 302, 303, 307, 308].includes(statusCode)) return reply;
    reply.resume();
    const url = new URL(headers.location, call.url);
    call = statusCode >= 307 ? { ...call, url } : { method: 'GET', url };
  }
  throw failure(call, new Error(`stopped after ${REDIRECTS} redirects`));
}

export async function send(call: Call, connection: Connection): Promise<string> {
  for (let retry = 0; ; retry++) {
    connection.ended?.throwIfAborted();
    const reply = await follow(call, connection);
    const body = await text(reply);
    const { statusCode = 0, statusMessage, headers } = reply;
    if (statusCode >= 200 && statusCode < 300) return body;
    const delay = headers['retry-after'] ?? '';
    if (retry === RETRIES || ![409, 503].includes(statusCode) || !/^\d+$/.test(delay)) {
      throw new Error(`ServerError: ${statusCode} ${statusMessage} (${body})`);
    }
    await pause(Number(delay));
  }
}
