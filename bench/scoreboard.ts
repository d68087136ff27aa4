import { loadavg } from 'node:os';

export type Bound = { readonly atMost: number } | { readonly atLeast: number };

const rounded = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : Number(value < 100) });

/** Prints figures as they come, and remembers the targets that were missed. */
export class Scoreboard {
  readonly missed: string[] = [];

  constructor(private readonly print: (line: string) => void) {}

  heading(text: string): void {
    this.print(`\n${text}`);
  }

  /** Wall time means little without knowing what else the machine was doing. */
  seconds(name: string, value: number): void {
    this.figure(name, value, `s   (load average ${loadavg()[0].toFixed(1)})`);
  }

  figure(name: string, value: number, unit: string, bound?: Bound): void {
    let verdict = '';
    if (bound) {
      const met = 'atMost' in bound ? value <= bound.atMost : value >= bound.atLeast;
      const target = 'atMost' in bound ? `at most ${bound.atMost}` : `at least ${bound.atLeast}`;
      verdict = `${met ? 'met' : 'MISSED'}: ${target}`;
      if (!met) this.missed.push(name);
    }
    this.print(`  ${name.padEnd(66)}${rounded(value).padStart(8)} ${unit.padEnd(4)}${verdict}`.trimEnd());
  }
}
