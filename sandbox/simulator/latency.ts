/** How long one API worker of a real MAAS took for such a request, on two cores. */
export function costInMs(path: string, body: unknown): number {
  if (typeof body !== 'object' || body === null) return 20;
  const { length } = Object.keys(body);
  if (/^(machines\/\?.*op=power_parameters|subnets\/.*op=ip_addresses)/.test(path))
    return Math.max(20, 2 * length);
  if (Array.isArray(body) && /^(machines\/(\?|$)|tags\/.*op=machines)/.test(path)) return 190 + 30 * length;
  if (Array.isArray(body) && path.startsWith('ipaddresses/')) return Math.max(20, 25 * length);
  return path.startsWith('machines/') && 'system_id' in body ? 190 : 20;
}

/** A region's API workers. Each serves one request at a time, and a request goes to the first that is free. */
export class Workers {
  private readonly freeAt: number[];

  constructor(count: number) {
    this.freeAt = new Array<number>(count).fill(0);
  }

  /** Gives the time at which a request that has just arrived will be answered. */
  serve(arrival: number, cost: number): number {
    const worker = this.freeAt.indexOf(Math.min(...this.freeAt));
    return (this.freeAt[worker] = Math.max(this.freeAt[worker], arrival) + cost);
  }
}
