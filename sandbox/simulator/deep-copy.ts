/** Like `structuredClone`, but instances keep their classes. `copies` maps what is copied already, or is to be shared. */
export function deepCopy<T>(value: T, copies = new Map<unknown, unknown>()): T {
  if (typeof value !== 'object' || value === null || Buffer.isBuffer(value)) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const noted = <C>(copy: C): C => (copies.set(value, copy), copy);
  if (value instanceof Map) {
    const map = noted(new Map());
    for (const [key, item] of value) map.set(deepCopy(key, copies), deepCopy(item, copies));
    return map as T;
  }
  if (value instanceof Set) {
    const set = noted(new Set());
    for (const item of value) set.add(deepCopy(item, copies));
    return set as T;
  }
  const copy = noted(Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value)));
  for (const [key, item] of Object.entries(value)) copy[key] = deepCopy(item, copies);
  return copy;
}
