/** JSON as the real provider writes it into state. */

/** Compact, with the characters that matter to HTML escaped. */
export function compactJson(value: unknown, replacer?: (key: string, value: unknown) => unknown): string {
  return JSON.stringify(value ?? null, replacer).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function sortedJson(value: unknown): string {
  return compactJson(value, (_key, inner) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** An object with no keys becomes the empty string, which is not JSON: the root of the manual power fault. */
export function flattenJson(value: object): string {
  return Object.keys(value).length === 0 ? '' : sortedJson(value);
}

export function normalJson(text: string): string {
  return text && sortedJson(JSON.parse(text));
}
