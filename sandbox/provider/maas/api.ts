import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isZero, UNKNOWN, type Values } from '../engine/values';
import { send, type Call, type Connection } from './transport';

/** A list repeats its field; undefined is not sent. A buffer goes as a file. */
export type Form = Record<string, unknown>;

/** The fields that are not empty, false or zero. The real provider leaves the rest out of most forms. */
export function nonZero(form: Form): Form {
  return Object.fromEntries(Object.entries(form).filter(([, value]) => !isZero(value)));
}

/** Puts words before the message of a failure. */
export function explain(context: string): (error: Error) => never {
  return (error) => {
    throw new Error(`${context}: ${error.message}`);
  };
}

function encode(form: Form): string {
  const fields = new URLSearchParams();
  for (const name of Object.keys(form).sort()) {
    for (const value of [form[name] ?? []].flat()) fields.append(name, String(value));
  }
  return fields.toString();
}

function body(form: Form): Call['body'] {
  const file = Object.entries(form).find(([, value]) => Buffer.isBuffer(value));
  if (!file) return { type: 'application/x-www-form-urlencoded', content: Buffer.from(encode(form)) };
  const boundary = randomUUID();
  const head =
    `--${boundary}\r\nContent-Disposition: form-data; name="${file[0]}"; filename="${file[0]}"\r\n` +
    'Content-Type: application/octet-stream\r\n\r\n';
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    content: Buffer.concat([Buffer.from(head), file[1] as Buffer, Buffer.from(`\r\n--${boundary}--\r\n`)]),
  };
}

/** What can happen to one run of the provider. */
export interface Signals {
  /** OpenTofu was interrupted: waits fail, and requests go on. */
  readonly interrupted?: AbortSignal;
  /** The provider was killed: it sends nothing more. */
  readonly ended?: AbortSignal;
}

/** MAAS API 2.0. Paths are relative to its root. */
export class Api {
  version = '';

  private constructor(
    private readonly root: URL,
    private readonly connection: Connection,
    readonly installationMethod: string,
    readonly interrupted?: AbortSignal,
  ) {}

  /** Connects with the settings of a provider block. */
  static async connect(
    settings: Values,
    env: NodeJS.ProcessEnv,
    { interrupted, ended }: Signals = {},
  ): Promise<Api> {
    const setting = (name: string, fallback = ''): string =>
      settings[name] === UNKNOWN ? '' : String(settings[name] ?? fallback);
    const key = setting('api_key', env.MAAS_API_KEY);
    const url = setting('api_url', env.MAAS_API_URL);
    if (!key) throw new Error('MAAS API key cannot be empty');
    if (!url) throw new Error('MAAS API URL cannot be empty');

    let api: Api;
    try {
      const authority = setting('tls_ca_cert_path', env.MAAS_API_CACERT);
      const tls = {
        ca: authority ? readFileSync(resolve(env.PWD ?? '', authority)) : undefined,
        rejectUnauthorized: settings.tls_insecure_skip_verify !== true,
      };
      if (key.split(':').length !== 3) {
        const shape = '<consumer secret>:<token key>:<token secret>';
        throw new Error(`invalid API key ${JSON.stringify(key)}; expected "${shape}"`);
      }
      api = new Api(
        new URL(`${url.replace(/\/$/, '')}/api/${setting('api_version', '2.0')}/`),
        { key: key.split(':'), tls, ended },
        setting('installation_method', env.MAAS_INSTALLATION_METHOD || 'snap'),
        interrupted,
      );
    } catch (error) {
      const cause = `Unable to create authenticated MAAS client: ${(error as Error).message}`;
      throw new Error('Unable to create MAAS client', { cause });
    }
    const { version } = await api.get<{ version: string }>('version/').catch((error: Error) => {
      const cause = `Unable to get MAAS version using the provided configuration: ${error.message}`;
      throw new Error('Unable to get MAAS version', { cause });
    });
    api.version = version;
    return api;
  }

  requireVersion(major: number, minor: number): void {
    const [, a, b, patch, prerelease] = /^(\d+)\.(\d+)(?:\.(\d+))?([~-])?/.exec(this.version) ?? [];
    const order = Number(a) - major || Number(b) - minor || Number(patch ?? 0) || (prerelease ? -1 : 0);
    if (order < 0) {
      throw new Error(
        `MAAS version \`${this.version}\`, does not satisfy constraint \`>=${major}.${minor}.0\``,
      );
    }
  }

  /** The body of a GET, unparsed. */
  text(path: string, query: Form = {}): Promise<string> {
    return this.call('GET', path, query);
  }

  async get<T>(path: string, query: Form = {}): Promise<T> {
    return JSON.parse(await this.text(path, query));
  }

  /** A POST whose reply matters. An empty `op` creates. */
  async post<T = { id: number }>(path: string, op: string, form: Form = {}): Promise<T> {
    return JSON.parse(await this.call('POST', path, { op }, form));
  }

  /** A POST whose reply need not be JSON. */
  async run(path: string, op: string, form: Form = {}): Promise<void> {
    await this.call('POST', path, { op }, form);
  }

  async put<T>(path: string, form: Form): Promise<T> {
    return JSON.parse(await this.call('PUT', path, {}, form));
  }

  async delete(path: string): Promise<void> {
    await this.call('DELETE', path, {});
  }

  private call(method: string, path: string, query: Form, form?: Form): Promise<string> {
    const url = new URL(this.root);
    url.pathname += path.replaceAll('%', '%25');
    url.search = encode(query);
    return send({ method, url, body: form && body(form) }, this.connection);
  }
}
