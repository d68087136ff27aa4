import { z } from 'zod';
import { parseIp, parseMac, parseNetwork } from './address';
import { chooseFrom } from './problem';

/** Why a value is refused. The message continues a sentence that starts with the attribute's name. */
export class Refusal {
  constructor(
    readonly message: string,
    readonly remedy: string,
  ) {}
}

const READERS = new WeakMap<z.ZodType, (input: unknown) => unknown>();

/** Like `schema.safeParse`, and several times quicker for the sound input of a schema that `value` made. */
export function readWith(schema: z.ZodType, input: unknown): z.ZodSafeParseResult<unknown> {
  const data = input === undefined ? undefined : READERS.get(schema)?.(input);
  return data === undefined || data instanceof Refusal ? schema.safeParse(input) : { success: true, data };
}

/** A schema that reads one value. `json` describes it to editors. */
export function value<T>(json: Record<string, unknown>, read: (input: unknown) => T | Refusal): z.ZodType<T> {
  const schema = z
    .unknown()
    .transform((input, context) => {
      const result = input === undefined ? new Refusal('is missing', 'add it') : read(input);
      if (!(result instanceof Refusal)) return result;
      context.addIssue({ code: 'custom', message: result.message, params: { remedy: result.remedy } });
      return z.NEVER;
    })
    .meta(json);
  READERS.set(schema, read);
  return schema;
}

// Files are read as text throughout, so `007` and `null` are fine where an editor sees a number or nothing.
const TEXT = { type: ['string', 'number', 'boolean', 'null'] };

/** A schema that reads one value from its text, and refuses a list or a map. */
export function scalar<T>(json: Record<string, unknown>, read: (text: string) => T | Refusal): z.ZodType<T> {
  return value(json, (input) =>
    typeof input === 'object' ? new Refusal('is not a single value', 'write one value') : read(String(input)),
  );
}

/** Quotes a user's value for a message, on one short line. */
export function shown(text: string): string {
  const cut = text.length > 80 ? `${text.slice(0, 77)}...` : text;
  return /^[\w.:/@+-]+$/.test(cut) ? cut : JSON.stringify(cut);
}

export const text = scalar(TEXT, (input) => input);

export function matching(pattern: RegExp, what: string, remedy: string): z.ZodType<string> {
  return scalar(TEXT, (input) =>
    pattern.test(input) ? input : new Refusal(`${shown(input)} is not ${what}`, remedy),
  );
}

export const word = matching(/^[^\p{Cc}]+$/u, 'a name', 'write some text on one line');

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return scalar({ type: 'integer', minimum: min, maximum: max }, (input) =>
    /^-?\d+$/.test(input.trim()) && Number(input) >= min && Number(input) <= max
      ? Number(input) || 0
      : new Refusal(`${shown(input)} is not allowed`, `write a whole number ${range}`),
  );
}

export const ratio = scalar({ type: 'number', minimum: 0 }, (input) =>
  /^\d+(\.\d+)?$/.test(input)
    ? Number(input)
    : new Refusal(`${shown(input)} is not a ratio`, 'write one such as 1.5'),
);

export const flag = scalar({ type: 'boolean' }, (input) => {
  if (/^(true|yes|on)$/i.test(input)) return true;
  if (/^(false|no|off)$/i.test(input)) return false;
  return new Refusal(`${shown(input)} is neither true nor false`, 'write true or false');
});

/** One of a few words, in any letter case. */
export function choice<const T extends string>(choices: readonly T[]): z.ZodType<T> {
  const spellings = choices.flatMap((item) => (/^\d+$/.test(item) ? [item, Number(item)] : [item]));
  return scalar(
    { enum: spellings },
    (input) =>
      choices.find((item) => item.toLowerCase() === input.trim().toLowerCase()) ??
      new Refusal(`${shown(input)} is not known`, chooseFrom(input, choices)),
  );
}

export const ip = scalar(
  { type: 'string' },
  (input) =>
    parseIp(input.trim())?.text ??
    new Refusal(
      `${shown(input)} is not an IP address`,
      'write one such as 10.0.0.1 or 2001:db8::1, with no leading zeros',
    ),
);

export const cidr = scalar({ type: 'string' }, (input) => {
  const network = parseNetwork(input.trim());
  if (!network)
    return new Refusal(`${shown(input)} is not a CIDR`, 'write one such as 10.0.0.0/24 or 2001:db8::/64');
  return network.aligned
    ? network.text
    : new Refusal(`${input} has host bits set`, `the network is ${network.text}`);
});

export const mac = scalar(
  TEXT,
  (input) =>
    parseMac(input.trim()) ??
    new Refusal(`${shown(input)} is not a MAC address`, 'write six hex pairs, such as 52:54:00:12:34:56'),
);

const LABEL = '[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?';

export const hostname = matching(
  new RegExp(`^${LABEL}$`, 'i'),
  'a hostname',
  'use up to 63 letters, digits and inner hyphens, and leave the domain out',
);

export const domainName = matching(
  new RegExp(`^(?=.{1,255}$)_?${LABEL}(?:\\._?${LABEL})*$`, 'i'),
  'a domain name',
  'use labels of letters, digits and inner hyphens, joined by dots',
);

const ARCHITECTURE_ALIASES = new Map([
  ['x86_64', 'amd64'],
  ['x86-64', 'amd64'],
  ['x64', 'amd64'],
  ['aarch64', 'arm64'],
  ['ppc64le', 'ppc64el'],
]);
export const ARCHITECTURES = ['amd64', 'arm64', 'armhf', 'i386', 'ppc64el', 's390x'] as const;

export const architecture = scalar({ type: 'string', examples: ARCHITECTURES }, (input) => {
  const [written, variant = 'generic', ...rest] = input.trim().toLowerCase().split('/');
  const name = ARCHITECTURE_ALIASES.get(written) ?? written;
  const known: readonly string[] = [...ARCHITECTURES, 'riscv64'];
  return known.includes(name) && /^[\w.+-]+$/.test(variant) && rest.length === 0
    ? `${name}/${variant}`
    : new Refusal(`${shown(input)} is not an architecture`, chooseFrom(written, known));
});

/** A list; a single value stands for a list of one. */
export function list<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((input) => (Array.isArray(input) ? input : input === '' ? [] : [input]), z.array(item));
}

/** A list whose order means nothing. It is kept sorted, so that equal sets are equal values. */
export function set<T extends string>(item: z.ZodType<T>): z.ZodType<T[]> {
  return list(item).overwrite((items) => [...new Set(items)].sort());
}

/** An object with known fields. A misspelt one is reported, with the one that was meant. */
export function record<S extends z.ZodRawShape>(shape: S): z.ZodObject<S, z.core.$strict> {
  const remedy = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined;
  // The issue's message carries the known names to `problemsOf`, which makes the suggestion.
  return z.strictObject(shape, { error: remedy });
}
