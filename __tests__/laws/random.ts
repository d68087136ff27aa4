import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  bytes() {
    return createHash('sha256').update(`${this.seed} ${this.drawn++}`).digest();
  }

  /** From `least` to `most`, both included. */
  integer(least: number, most: number) {
    return least + (this.bytes().readUInt32BE() % (most - least + 1));
  }

  chance(percent: number) {
    return this.integer(1, 100) <= percent;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? items[this.integer(0, items.length - 1)] : undefined;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.map(() => rest.splice(this.integer(0, rest.length - 1), 1)[0]);
  }

  /** One or two of the items. */
  some<T>(items: readonly T[]): T[] {
    return this.shuffled(items).slice(0, this.integer(1, 2));
  }
}
