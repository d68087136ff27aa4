import { UserError } from '../model/problem';
import { WHERE_KEYS_ARE } from './connection';

/** A request that MAAS refused, or never answered. */
export class MaasError extends UserError {
  constructor(
    message: string,
    remedy: string,
    /** The HTTP status, if there was a reply. */
    readonly status?: number,
    /** A write was sent and no answer came, so it may or may not have been made. */
    readonly outcomeUnknown = false,
  ) {
    super({ message, remedy });
    this.name = 'MaasError';
  }
}

/** A read that MAAS did not answer in time. */
class ReadTimeout extends MaasError {}

/** Whether a read took too long for us or for a proxy, or its URL was too long. A smaller one may succeed. */
export const asksTooMuch = (error: unknown): boolean =>
  error instanceof ReadTimeout ||
  (error instanceof MaasError && [408, 414, 431, 504].includes(error.status ?? 0));

export interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body: Buffer;
}

export interface Attempt {
  readonly url: string;
  readonly method: string;
  readonly path: string;
  /** Text that MAAS's reply might repeat, and that no message may. */
  readonly secrets: readonly string[];
  /** How long MAAS may stay silent, if that is less than the client allows. */
  readonly timeoutMs?: number;
}

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const BAD_CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_(VERIFY|GET)/;
const TIMED_OUT = /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/;
const MAYBE_MADE = 'the change may or may not have been made, so run `maastf drift` before trying again';

function codeOf(error: unknown): string {
  return String((error as { code?: unknown }).code ?? 'no error code');
}

/** Whether a connection that worked broke, which a second try may cure. */
export function isDropped(error: unknown): boolean {
  return /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH))$/.test(codeOf(error));
}

/** A page's path names up to a hundred machines. */
const shortened = (path: string): string => (path.length > 120 ? `${path.slice(0, 60)}...` : path);

export function transportError({ url, method, ...attempt }: Attempt, error: unknown): MaasError {
  const path = shortened(attempt.path);
  const code = codeOf(error);
  if (NEVER_CONNECTED.test(code)) {
    return new MaasError(`cannot reach MAAS at ${url} (${code})`, 'check MAAS_API_URL, and that MAAS is up');
  }
  if (BAD_CERTIFICATE.test(code)) {
    const remedy = /ALTNAME|EXPIRED/.test(code)
      ? 'use a name that it was issued for, and check that it has not expired'
      : "set MAAS_API_CACERT to your CA's PEM file";
    return new MaasError(`the certificate of ${url} is not trusted (${code})`, remedy);
  }
  if (/^(ERR_SSL_|EPROTO$)/.test(code)) {
    return new MaasError(
      `${url} does not speak TLS (${code})`,
      'MAAS serves http on port 5240 and https on 5443',
    );
  }
  const message = TIMED_OUT.test(code)
    ? `MAAS took too long to answer ${method} ${path}`
    : `the connection to MAAS broke during ${method} ${path} (${code})`;
  const ReadError = TIMED_OUT.test(code) ? ReadTimeout : MaasError;
  return method === 'GET'
    ? new ReadError(message, 'check the network and the region controller, then run the command again')
    : new MaasError(message, MAYBE_MADE, undefined, true);
}

/** MAAS's reason, which may be a map of fields to messages, a list, plain text or a page of HTML. */
function reasonOf(body: Buffer, secrets: readonly string[]): string {
  let text = body.toString('utf8', 0, 20_000).trim();
  if (text.startsWith('<')) return '';
  try {
    const parsed: unknown = JSON.parse(text);
    const label = (field: string): string => (/^(\d+|__all__)$/.test(field) ? '' : `${field}: `);
    text =
      typeof parsed === 'object' && parsed !== null
        ? Object.entries(parsed)
            .map(([field, messages]) => label(field) + [messages].flat().join(' '))
            .join(' ')
        : String(parsed);
  } catch {
    // Plain text.
  }
  for (const secret of secrets) text = text.replaceAll(secret, '(secret)');
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\.$/, '')
    .slice(0, 500);
}

function remedyFor(status: number, path: string, text: string): string {
  if (path.startsWith('dhcp-snippets/') && text.includes("'ScriptSet' object"))
    return "MAAS's API fails on a snippet for a machine that has been commissioned; in MAAS's web UI, make each such snippet global, and match the host by its MAC in the text";
  if (status === 403) return 'use the key of an administrator, and unlock a machine before changing it';
  if (status === 404) return 'check that it still exists, and that MAAS_API_URL leads to MAAS';
  return status >= 500
    ? "check the region controller's log, then run the command again"
    : 'put that right, then run the command again';
}

export function replyError({ url, method, path, secrets }: Attempt, reply: Reply): MaasError {
  const { status, headers, body } = reply;
  if (status === 401) {
    // The body repeats part of the key.
    const remedy = `check this computer's clock, and the key: ${WHERE_KEYS_ARE}`;
    return new MaasError(`MAAS at ${url} refused the API key`, remedy, status);
  }
  if (status >= 300 && status < 400) {
    const location = String(headers.location ?? '');
    const target = URL.canParse(location, url) ? new URL(location, url) : new URL(url);
    const meant = target.origin + target.pathname.replace(/\/api\/2\.0\/.*/, '');
    return new MaasError(
      `${url} redirects to ${meant}, and the provider turns a redirected write into a read`,
      'set MAAS_API_URL to the address that MAAS itself answers on',
      status,
    );
  }
  const reason = reasonOf(body, secrets);
  const message = `MAAS answered ${method} ${shortened(path)} with ${status}${reason && `: ${reason}`}`;
  // A proxy gave up waiting, while MAAS may have gone on.
  const unknown = method !== 'GET' && (status === 502 || status === 504);
  return new MaasError(
    message,
    unknown ? MAYBE_MADE : remedyFor(status, path, String(body)),
    status,
    unknown,
  );
}

/** The reply to a request, or nothing if MAAS answered with one of `statuses`. */
export async function unless<T>(statuses: readonly number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof MaasError && statuses.includes(error.status ?? 0)) return undefined;
    throw error;
  }
}
