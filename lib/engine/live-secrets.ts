import type { LiveEstate } from '../maas';
import { Estate } from '../model/estate';
import { isSecretRef } from '../model/secret';

/** The value that MAAS holds for each secret variable that `expected` names. `live` must be aligned with it. */
export function liveSecrets(
  expected: Estate,
  live: Pick<LiveEstate, 'estate' | 'secrets'>,
): Map<string, string> {
  const values = new Map<string, string>();
  const pair = (ours: unknown, theirs: unknown): void => {
    if (isSecretRef(ours)) {
      const value = isSecretRef(theirs) ? live.secrets.get(theirs.variable) : undefined;
      if (value !== undefined && !values.has(ours.variable)) values.set(ours.variable, value);
    } else if (ours && theirs && typeof ours === 'object') {
      for (const [name, part] of Object.entries(ours)) pair(part, (theirs as Record<string, unknown>)[name]);
    }
  };
  for (const { kind, key, attrs } of expected.entries()) pair(attrs, live.estate.get(kind, key)?.attrs);
  return values;
}
