import pLimit from 'p-limit';
import type { MaasClient } from '../client';
import { asksTooMuch } from '../errors';

/** A region has four workers unless it was given more. */
const DEFAULT_PARALLELISM = 4;
/** MAAS takes about 3 s for a page of this many machines, whose URL is about 1 kB long. */
const LARGEST_PAGE = 100;
/** A request costs as much as six machines, so a page of this many is not divided for speed. */
export const SMALL_PAGE = 25;
export const PAGE_TIMEOUT_MS = 2 * 60_000;

function divide<T>(items: readonly T[], parts: number): T[][] {
  const edge = (index: number): number => Math.ceil((index * items.length) / parts);
  return Array.from({ length: parts }, (_, index) => items.slice(edge(index), edge(index + 1)));
}

/** The requests of one bulk read. Only a few are under way at once. */
export class RequestQueue {
  private readonly parallelism: number;
  private readonly limit: pLimit.Limit;
  /** It halves whenever a page was too much for MAAS. */
  private pageSize = LARGEST_PAGE;
  private isClosed = false;

  constructor({ connection }: MaasClient) {
    this.parallelism = connection.parallelism ?? DEFAULT_PARALLELISM;
    this.limit = pLimit(this.parallelism);
  }

  run<T>(request: () => Promise<T>): Promise<T> {
    return this.isClosed ? Promise.reject(new Error('The read has ended')) : this.limit(request);
  }

  /** Calls `request` for each page of `values`, side by side. A page that is too much is asked for again in halves. */
  async inPages(
    values: readonly string[],
    request: (page: readonly string[]) => Promise<void>,
  ): Promise<void> {
    const needed = Math.ceil(values.length / this.pageSize);
    // With a multiple of the parallelism, no worker is idle during the last round.
    const even = Math.ceil(needed / this.parallelism) * this.parallelism;
    const count = Math.max(needed, Math.min(even, Math.ceil(values.length / SMALL_PAGE)));
    await Promise.all(
      divide(values, count).map(async (page) => {
        if (!(await this.run(() => this.tryPage(page, request)))) await this.inPages(page, request);
      }),
    );
  }

  /** Drops the requests that have not begun, and begins no more. */
  close(): void {
    this.isClosed = true;
    this.limit.clearQueue();
  }

  private async tryPage(
    page: readonly string[],
    request: (page: readonly string[]) => Promise<void>,
  ): Promise<boolean> {
    if (page.length > this.pageSize) return false;
    try {
      await request(page);
      return true;
    } catch (error) {
      if (page.length === 1 || !asksTooMuch(error)) throw error;
      this.pageSize = Math.min(this.pageSize, Math.ceil(page.length / 2));
      return false;
    }
  }
}
