import { printable, style, type Line } from './text';

/** Rows under a header, in columns as wide as their widest cell. An empty cell is a dash, so `awk` can count. */
export function tableLines(header: readonly string[], rows: readonly (readonly string[])[]): Line[] {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(cell) || '-'));
  const widths = header.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at].length), 0));
  const [first, ...rest] = cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]))
      .join('  ')
      .trimEnd(),
  );
  return [style.bold(first), ...rest];
}
