import { totalmem } from 'node:os';
import { UserError } from '../model/problem';
import { withoutUrlSecrets } from '../model/url-secrets';
import type { Environment } from './runner';

/** Settings that add arguments, log secrets, or move OpenTofu's files from where we expect them. */
const SURPRISES = /^(TF_LOG|TF_CLI_ARGS|TF_DATA_DIR$|TF_TEMP_LOG_PATH$|TF_WORKSPACE$)/;
const SECRET_NAMES = /KEY$|SECRET|TOKEN$|PASSWORD$|PASSPHRASE$|_AUTH$/i;
/** Masking anything shorter would shred the message, and show what the secret is. */
const SHORTEST_SECRET = 4;

/** A plan makes much short-lived garbage. Collecting it less often is faster, within half of the memory. */
const GARBAGE_COLLECTION = {
  GOGC: '400',
  GOMEMLIMIT: String(Math.floor(Math.min(process.constrainedMemory() || Infinity, totalmem()) / 2)),
};

export const MASK = '(sensitive)';

export function binaryOf(env: Environment): string {
  return env.TERRAFORM_BINARY_NAME || 'tofu';
}

/** The user's environment as OpenTofu gets it. A `TF_VAR_` that is set wins over `variables`. */
export function controlled(env: Environment, variables: ReadonlyMap<string, string>): Environment {
  if (env.TF_WORKSPACE && env.TF_WORKSPACE !== 'default') {
    throw new UserError({
      message: `TF_WORKSPACE is ${env.TF_WORKSPACE}, and maastf keeps one state for each stack`,
      remedy: 'unset it, and give each estate a stack name of its own',
    });
  }
  return {
    ...GARBAGE_COLLECTION,
    ...Object.fromEntries([...variables].map(([name, value]) => [`TF_VAR_${name}`, value])),
    ...Object.fromEntries(
      Object.entries(env).filter(([name, value]) => value !== undefined && !SURPRISES.test(name)),
    ),
    TF_IN_AUTOMATION: '1',
    TF_INPUT: '0',
    CHECKPOINT_DISABLE: '1',
  };
}

/** Returns a function that masks the secrets of this environment, and those of the named variables. */
export function scrubber(env: Environment, sensitiveVariables: readonly string[]): (text: string) => string {
  const named = new Set(sensitiveVariables.map((name) => `TF_VAR_${name}`));
  const values = Object.entries(env).flatMap(([name, value = '']) => {
    // A MAAS key is sent, and may be echoed, as its three parts.
    if (/maas_(\w+_)?api_key$/i.test(name))
      return [value, ...value.split(':').filter((part) => part.length > 7)];
    return named.has(name) || SECRET_NAMES.test(name) ? [value] : [];
  });
  const spellings = values
    .filter((value) => value.length >= SHORTEST_SECRET)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
    .sort((a, b) => b.length - a.length);
  return (text) =>
    withoutUrlSecrets(
      spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text),
      MASK,
    );
}
