import type { Comparison } from '../engine/compare';
import { isSecretParameter } from '../model/power';
import { HIDDEN, holdsUrlSecret } from '../model/url-secrets';

/** A shorter password is likely a common word, and blanking that word all over a page would give it away. */
const SHORTEST = 8;

/** Every secret that MAAS or the project has shown to this run. */
export function secretsIn({ facts, snapshot }: Comparison): string[] {
  const ofPower = Object.values(snapshot.power).flatMap((parameters) =>
    Object.entries(parameters ?? {}).flatMap(([name, value]) =>
      isSecretParameter(name) ? String(value) : [],
    ),
  );
  return [...facts.secrets.values(), ...(facts.savedSecrets?.values() ?? []), ...ofPower];
}

/** For free text, where people paste passwords. Its cost does not grow with the number of secrets. */
export function masker(secrets: readonly string[]): (text: string) => string {
  const known = new Set(secrets.filter(({ length }) => length >= SHORTEST));
  const lengths = [...new Set([...known].map(({ length }) => length))].sort((a, b) => b - a);
  return (text) => {
    let masked = '';
    for (let at = 0; at < text.length;) {
      const length = lengths.find((one) => at + one <= text.length && known.has(text.slice(at, at + one)));
      masked += length ? HIDDEN : text[at];
      at += length ?? 1;
    }
    return masked.replace(/\S+/g, (word) => (holdsUrlSecret(word) ? HIDDEN : word));
  };
}
