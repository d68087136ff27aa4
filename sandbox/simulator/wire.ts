import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { badRequest } from './errors';
import { collect } from './form';

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

/** The field under which an uploaded keyring arrives, in base64. */
export const KEYRING_FILE = 'keyring_data@';

/** Reads a URL-encoded, multipart or JSON body. Any file but a keyring counts as a field with its text. */
export async function readForm(request: IncomingMessage): Promise<Record<string, string | string[]>> {
  const body = await buffer(request);
  if (body.length === 0) return {};
  const type = request.headers['content-type'] ?? '';
  if (type === 'application/json') return JSON.parse(body.toString()) as Record<string, string | string[]>;
  const form = await new Response(body, { headers: { 'content-type': type } }).formData().catch(() => {
    throw badRequest(`Cannot read a body of type "${type}"; send a URL-encoded or multipart form.`);
  });
  const pairs = [...form].map(async ([key, value]): Promise<[string, string]> => {
    if (typeof value === 'string') return [key, value];
    const bytes = Buffer.from(await value.arrayBuffer());
    return key === 'keyring_data' ? [KEYRING_FILE, bytes.toString('base64')] : [key, bytes.toString()];
  });
  return collect(await Promise.all(pairs));
}

/** JSON with Python's spacing. The provider quotes a refusal's body in its own errors, byte for byte. */
export function pythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${pythonJson(item)}`)
    .join(', ')}}`;
}

export function encode({ status, headers, body }: Answer): {
  headers: Record<string, string>;
  bytes: Buffer;
} {
  const isText = typeof body === 'string' || body === undefined;
  const bytes = Buffer.from(isText ? (body ?? '') : status >= 400 ? pythonJson(body) : JSON.stringify(body));
  const type = `${isText ? 'text/plain' : 'application/json'}; charset=utf-8`;
  return {
    bytes,
    headers: {
      'content-type': type,
      ...(status !== 204 && { 'content-length': String(bytes.length) }),
      ...headers,
    },
  };
}
