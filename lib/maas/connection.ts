import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { connectionVariable, UNNAMED_MAAS, type MaasSettings } from '../model/maas-name';
import { UserError, type Problem } from '../model/problem';

/** Where a MAAS is, and who we are to it. */
export interface Connection {
  /** Ends in `/MAAS`. */
  readonly url: string;
  readonly apiKey: string;
  /** A PEM file that stands in for the system's roots, as it does for the provider. */
  readonly caCertPath?: string;
  /** How many requests a bulk read has under way at once. */
  readonly parallelism?: number;
}

/** Which MAAS of an app to connect to. A relative `caCertPath` is from the working directory. */
export interface MaasChoice extends MaasSettings {
  /** The app's other MAAS. */
  readonly others?: readonly MaasSettings[];
}

type Environment = Readonly<Record<string, string | undefined>>;

const EXAMPLE_URL = 'http://maas.example.com:5240/MAAS';
export const WHERE_KEYS_ARE = 'run `sudo maas apikey --username NAME` on a region controller';

interface Given {
  readonly source: string;
  readonly text: string;
}

function firstSet(env: Environment, ...names: string[]): Given | undefined {
  const source = names.find((name) => env[name]?.trim());
  return source === undefined ? undefined : { source, text: env[source]?.trim() ?? '' };
}

/** The value of a connection's variable, under its name in capitals or as OpenTofu takes it. */
function fromEnvironment(env: Environment, variable: string): Given | undefined {
  return firstSet(env, variable.toUpperCase(), `TF_VAR_${variable}`);
}

function checkUrl({ source, text }: Given): string | Problem {
  // The text is not quoted: it may be the key, set under the wrong name.
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    return { message: `${source} is not an http or https URL`, remedy: `write one such as ${EXAMPLE_URL}` };
  }
  const url = new URL(text);
  const path = url.pathname.replace(/\/+$/, '');
  const meant = `${url.origin}${path.replace(/\/(maas|api\/2\.0)(\/.*)?$/i, '')}/MAAS`;
  const refuse = (fault: string): Problem => ({ message: `${source} ${fault}`, remedy: `write ${meant}` });
  if (url.username || url.password) return refuse('holds a user or a password');
  if (/\/api\/2\.0(\/|$)/.test(path)) return refuse('includes /api/2.0, which is added to it');
  if (!path.endsWith('/MAAS') || url.search || url.hash) return refuse('does not end in /MAAS');
  return url.origin + path;
}

const urlInCode = (url: string | undefined): Given | undefined =>
  url === undefined ? undefined : { source: 'apiUrl', text: url };

function readUrl(env: Environment, { name, url, others = [] }: MaasChoice): string | Problem {
  const variable = connectionVariable(name, 'url');
  const inCode = urlInCode(url);
  const given = fromEnvironment(env, variable) ?? inCode;
  if (!given) {
    const remedy = `set it to one such as ${EXAMPLE_URL}`;
    return { message: `${variable.toUpperCase()} is not set`, remedy };
  }
  const checked = checkUrl(given);
  const owner = others.find((other) => {
    const theirs = urlInCode(other.url) ?? fromEnvironment(env, connectionVariable(other.name, 'url'));
    return theirs !== undefined && checkUrl(theirs) === checked;
  });
  if (owner) {
    return {
      message: `${given.source} is ${String(checked)}, which is also the URL of MAAS ${owner.name ?? UNNAMED_MAAS}`,
      remedy: 'give each MAAS its own URL, and the stacks of one MAAS the same maasName',
    };
  }
  // MAAS_API_URL and its key may have been set with any of the app's MAAS in mind.
  if (typeof checked === 'object' || name !== undefined || others.length === 0 || !inCode) return checked;
  if (checked === checkUrl(inCode) || typeof checkUrl(inCode) === 'object') return checked;
  return {
    message: `${given.source} is ${checked}, and the stacks without a maasName have the apiUrl ${url}`,
    remedy: `unset it, and set MAAS_API_KEY to the key of ${url}`,
  };
}

function readKey(env: Environment, { name }: MaasChoice): string | Problem {
  const variable = connectionVariable(name, 'key');
  let given = fromEnvironment(env, variable);
  const fileName = name === undefined ? '.maas-api-key' : `.maas-${name}-api-key`;
  if (!given) {
    const file = join(env.HOME ?? homedir(), fileName);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      return {
        message: name === undefined ? 'there is no API key' : `there is no API key for MAAS ${name}`,
        remedy: `set ${variable.toUpperCase()}, or save it in ~/${fileName}; to get one, ${WHERE_KEYS_ARE}`,
      };
    }
    if (process.platform !== 'win32' && stats.mode & 0o077) {
      return { message: `other users have access to ${file}`, remedy: `run chmod 600 ${file}` };
    }
    given = { source: file, text: readFileSync(file, 'utf8').trim() };
  }
  // The provider would print a malformed key whole, so it must never get one.
  if (/^[!-9;-~]+(:[!-9;-~]+){2}$/.test(given.text) && !/["']/.test(given.text)) return given.text;
  return {
    message: `the API key in ${given.source} is malformed`,
    remedy: `it has three parts joined by colons, and no quotes; to see it, ${WHERE_KEYS_ARE}`,
  };
}

function readCaCertPath(env: Environment, { name, caCertPath }: MaasChoice): string | Problem | undefined {
  const inCode = caCertPath === undefined ? undefined : { source: 'caCertPath', text: caCertPath };
  const given = fromEnvironment(env, connectionVariable(name, 'cacert')) ?? inCode;
  if (!given) return undefined;
  // OpenTofu runs in another folder.
  const path = resolve(given.text);
  try {
    accessSync(path, constants.R_OK);
    if (statSync(path).isFile()) return path;
  } catch {
    // Reported below.
  }
  return {
    message: `${given.source} names no file that can be read`,
    remedy: "give the path of your CA's PEM file",
  };
}

const MOST_PARALLELISM = 32;

function readParallelism(env: Environment): number | Problem | undefined {
  const given = firstSet(env, 'MAASTF_PARALLELISM');
  if (!given) return undefined;
  if (/^[1-9]\d*$/.test(given.text) && Number(given.text) <= MOST_PARALLELISM) return Number(given.text);
  return {
    message: `${given.source} is not a whole number from 1 to ${MOST_PARALLELISM}`,
    remedy: 'set it to the number of requests that MAAS may be sent at once, or unset it',
  };
}

/**
 * Reads the connection from the environment, `~/.maas-api-key` and the code's settings, and reports all that is wrong
 * with it. A MAAS with a name has variables and a file of its own, and never falls back on another's.
 */
export function connectionFrom(env: Environment, maas: MaasChoice = {}): Connection {
  const [url, apiKey, caCertPath] = [readUrl(env, maas), readKey(env, maas), readCaCertPath(env, maas)];
  const parallelism = readParallelism(env);
  if (
    typeof url === 'object' ||
    typeof apiKey === 'object' ||
    typeof caCertPath === 'object' ||
    typeof parallelism === 'object'
  ) {
    throw new UserError([url, apiKey, caCertPath, parallelism].filter((part) => typeof part === 'object'));
  }
  return {
    url,
    apiKey,
    ...(caCertPath !== undefined && { caCertPath }),
    ...(parallelism && { parallelism }),
  };
}
