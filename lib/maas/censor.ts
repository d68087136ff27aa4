import { isSecretParameter } from '../model/power';
import { holdsUrlSecret } from '../model/url-secrets';
import type { RawParameters } from './replies';

function pick(parameters: unknown, keep: (name: string, value: unknown) => boolean): RawParameters {
  return Object.fromEntries(Object.entries(parameters ?? {}).filter(([name, value]) => keep(name, value)));
}

/** A machine's power parameters, less those that must not reach state. */
export function withoutSecrets(parameters: unknown): RawParameters {
  return pick(parameters, (name, value) => !isSecretParameter(name) && !holdsUrlSecret(String(value)));
}

/** What makes the reply to a path safe for state, if it can hold secrets. */
export function censorFor(path: string): ((reply: unknown) => unknown) | undefined {
  const [route, query] = path.split('?');
  const operations = new URLSearchParams(query).getAll('op');
  // MAAS takes a certificate only together with its key, so the two leave together.
  if (operations.includes('parameters'))
    return (reply) => pick(reply, (name) => !isSecretParameter(name) && name !== 'certificate');
  if (!operations.includes('power_parameters')) return undefined;
  if (route.split('/').filter(Boolean).length > 1) return withoutSecrets;
  return (reply) =>
    Object.fromEntries(Object.entries(reply ?? {}).map(([id, one]) => [id, withoutSecrets(one)]));
}
