import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { UserError, type Problem } from '../model/problem';

/** Where a MAAS is, and who we are to it. */
export interface Connection {
  /** Ends in `/MAAS`. */
  readonly url: string;
  readonly apiKey: string;
  /** A PEM file that stands in for the system's roots, as it does for the provider. */
  readonly caCertPath?: string;
}

type Environment = Readonly<Record<string, string | undefined>>;

const EXAMPLE_URL = 'http://maas.example.com:5240/MAAS';
export const WHERE_KEYS_ARE = 'run `sudo maas apikey --username NAME` on a region controller';

function firstSet(env: Environment, ...names: string[]): { source: string; text: string } | undefined {
  const source = names.find((name) => env[name]?.trim());
  return source === undefined ? undefined : { source, text: env[source]?.trim() ?? '' };
}

function readUrl(env: Environment): string | Problem {
  const given = firstSet(env, 'MAAS_API_URL', 'TF_VAR_maas_api_url');
  if (!given) return { message: 'MAAS_API_URL is not set', remedy: `set it to one such as ${EXAMPLE_URL}` };
  const { source, text } = given;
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

function readKey(env: Environment): string | Problem {
  let given = firstSet(env, 'MAAS_API_KEY', 'TF_VAR_maas_api_key');
  if (!given) {
    const file = join(env.HOME ?? homedir(), '.maas-api-key');
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      return {
        message: 'there is no API key',
        remedy: `set MAAS_API_KEY, or save it in ~/.maas-api-key; to get one, ${WHERE_KEYS_ARE}`,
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

function readCaCertPath(env: Environment): string | Problem | undefined {
  const given = firstSet(env, 'MAAS_API_CACERT');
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
    message: 'MAAS_API_CACERT names no file that can be read',
    remedy: "give the path of your CA's PEM file",
  };
}

/** Reads the connection from the environment and `~/.maas-api-key`, and reports all that is wrong with it. */
export function connectionFrom(env: Environment): Connection {
  const [url, apiKey, caCertPath] = [readUrl(env), readKey(env), readCaCertPath(env)];
  if (typeof url === 'object' || typeof apiKey === 'object' || typeof caCertPath === 'object') {
    throw new UserError([url, apiKey, caCertPath].filter((part) => typeof part === 'object'));
  }
  return { url, apiKey, ...(caCertPath !== undefined && { caCertPath }) };
}
