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

/** Reads a URL-encoded or multipart body. A file counts as a field with its text. */
export async function readForm(request: IncomingMessage): Promise<Record<string, string | string[]>> {
  const body = await buffer(request);
  if (body.length === 0) return {};
  const type = request.headers['content-type'] ?? '';
  const form = await new Response(body, { headers: { 'content-type': type } }).formData().catch(() => {
    throw badRequest(`Cannot read a body of type "${type}"; send a URL-encoded or multipart form.`);
  });
  const pairs = [...form].map(async ([key, value]): Promise<[string, string]> => [
    key,
    typeof value === 'string' ? value : await value.text(),
  ]);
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
