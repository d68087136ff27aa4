/** How long a real MAAS took for such a request, measured with one API worker on two cores. */
export function costInMs(path: string, body: unknown): number {
  if (typeof body !== 'object' || body === null) return 20;
  if (/^machines\/\?.*op=power_parameters/.test(path)) return 2 * Object.keys(body).length;
  if (Array.isArray(body) && /^(machines\/(\?|$)|tags\/.*op=machines)/.test(path))
    return 190 + 30 * body.length;
  return path.startsWith('machines/') && 'system_id' in body ? 190 : 20;
}
