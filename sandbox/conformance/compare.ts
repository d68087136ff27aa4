/** Lists every place where a replayed value is not the recorded one, as `path: recorded X, got Y`. */
export function differences(recorded: unknown, actual: unknown, path: string): string[] {
  if (isRecord(recorded) && isRecord(actual)) {
    return [...new Set([...Object.keys(recorded), ...Object.keys(actual)])].flatMap((key) =>
      differences(recorded[key], actual[key], `${path}${/^\w+$/.test(key) ? `.${key}` : `[${key}]`}`),
    );
  }
  if (Array.isArray(recorded) && Array.isArray(actual)) {
    return Array.from({ length: Math.max(recorded.length, actual.length) }).flatMap((_, index) =>
      differences(recorded[index], actual[index], `${path}[${index}]`),
    );
  }
  return recorded === actual ? [] : [`${path}: recorded ${show(recorded)}, got ${show(actual)}`];
}

/** Cuts a reply down to the fields that were recorded. Lists keep their length, so an extra entry shows. */
export function recordedFields(recorded: unknown, actual: unknown): unknown {
  if (isRecord(recorded) && isRecord(actual)) {
    return Object.fromEntries(
      Object.keys(recorded).map((key) => [key, recordedFields(recorded[key], actual[key])]),
    );
  }
  if (Array.isArray(recorded) && Array.isArray(actual)) {
    return actual.map((entry, index) => recordedFields(recorded[index] ?? recorded[0], entry));
  }
  return actual;
}

/** For lists whose order OpenTofu or the provider leaves to chance. */
export function unordered<T>(
  list: readonly T[] | undefined,
  keyOf: (entry: T) => unknown = (entry) => entry,
): T[] | undefined {
  return list?.toSorted((a, b) => JSON.stringify(keyOf(a)).localeCompare(JSON.stringify(keyOf(b))));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function show(value: unknown): string {
  return value === undefined ? 'nothing' : JSON.stringify(value);
}
