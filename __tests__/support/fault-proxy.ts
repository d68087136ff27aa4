/** A loopback proxy in front of any MAAS. It logs writes, and lets a test make one go wrong. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { MaasApi, Reply } from './maas-api';

export interface Write {
  method: string;
  /** Under `api/2.0/`, with the query. */
  path: string;
  form: [string, string][];
  /** What MAAS answered, if the write reached it. */
  status?: number;
}

/**
 * - `fail`: MAAS never sees the write, and the client gets a 500.
 * - `timeout` and `drop`: MAAS makes the write, and the client gets a 504 or a cut connection.
 * - a function: MAAS makes the write, the function runs, and the connection is cut.
 */
export type Fault = 'fail' | 'timeout' | 'drop' | (() => void);

async function formOf({ headers }: IncomingMessage, body: Buffer): Promise<Write['form']> {
  if (body.length === 0) return [];
  if (headers['content-type']?.includes('json')) return [['', String(body)]];
  const data = await new Response(body, { headers: { 'content-type': headers['content-type']! } }).formData();
  return Promise.all(
    [...data].map(async ([name, value]): Promise<[string, string]> => [
      name,
      typeof value === 'string' ? value : await value.text(),
    ]),
  );
}

export class FaultProxy {
  readonly writes: Write[] = [];
  /** Chooses the fault for a write, if any. */
  faultFor?: (write: Write) => Fault | undefined;
  /** Runs after MAAS has accepted a write, before the client hears of it. */
  afterWrite?: (write: Write, reply: Reply) => Promise<void>;

  private readonly serving = new Set<Promise<unknown>>();
  private readonly server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const served = this.serve(request, response)
      .catch((error) => response.writeHead(502).end(`The test's proxy failed: ${error}`))
      .finally(() => this.serving.delete(served));
    this.serving.add(served);
  });

  private constructor(private readonly maas: MaasApi) {}

  static async start(maas: MaasApi) {
    const proxy = new FaultProxy(maas);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${new URL(this.maas.url).pathname}`;
  }

  /** Waits for requests that are under way, such as those of a process that was killed. */
  async settle() {
    while (this.serving.size > 0) await Promise.all(this.serving);
  }

  async close() {
    await this.settle();
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const { method = '', url = '' } = request;
    const {
      host: _host,
      connection: _connection,
      'transfer-encoding': _chunked,
      ...headers
    } = request.headers;
    const body = await buffer(request);
    const write: Write | undefined =
      method === 'GET'
        ? undefined
        : { method, path: url.split('/api/2.0/')[1], form: await formOf(request, body) };
    if (write) this.writes.push(write);
    const fault = write && this.faultFor?.(write);
    if (fault === 'fail') return response.writeHead(500).end('Injected failure');

    const reply = await this.maas.send(method, url, headers, body);
    if (write) write.status = reply.status;
    if (write && reply.status < 300) await this.afterWrite?.(write, reply);
    if (fault === 'timeout') return response.writeHead(504).end('Injected timeout');
    if (typeof fault === 'function') fault();
    if (fault) return response.destroy();
    const { connection: _closed, 'transfer-encoding': _encoding, ...replied } = reply.headers;
    response.writeHead(reply.status, replied).end(reply.body);
  }
}
