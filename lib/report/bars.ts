import { html, type Html } from './html';

/** Each has a texture of its own, so that a bar reads without colour. */
export type Fill = 'solid' | 'hatched' | 'dotted' | 'shade' | 'empty';

export interface Share {
  readonly label: string;
  readonly amount: bigint;
  readonly fill: Fill;
}

/** In percent. A share that is not nothing stays visible, even beside an IPv6 /64. */
const LEAST_WIDTH = 1;

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** A count of addresses: exact while it is short enough to read. */
export function amountText(amount: bigint): string {
  if (amount < 10n ** 10n) return amount.toLocaleString('en');
  const [digits, power] = Number(amount).toExponential(1).split('e+');
  return `${digits} × 10${[...power].map((digit) => SUPERSCRIPTS[Number(digit)]).join('')}`;
}

/** Says 0% and 100% only where that is exact. */
export function percentText(part: bigint, whole: bigint): string {
  if (part === 0n) return '0%';
  if (part === whole) return '100%';
  if (part * 100n < whole) return '<1%';
  return part * 100n > whole * 99n ? '>99%' : `${(part * 200n + whole) / (whole * 2n)}%`;
}

/** Percentages that add up to 100, unless all amounts are nothing. */
export function widthsOf(amounts: readonly bigint[]): number[] {
  const total = Number(amounts.reduce((sum, amount) => sum + amount, 0n));
  const widths = amounts.map((amount) =>
    amount ? Math.max(LEAST_WIDTH, (Number(amount) / total) * 100) : 0,
  );
  const drawn = widths.reduce((sum, width) => sum + width, 0);
  return widths.map((width) => width && (width / drawn) * 100);
}

/** SVG, because it prints without backgrounds and needs no inline style. The caller gives the figures as text. */
export function bar(shares: readonly Share[]): Html {
  const widths = widthsOf(shares.map(({ amount }) => amount));
  const parts = shares.map(({ fill }, index) => {
    const x = widths.slice(0, index).reduce((sum, width) => sum + width, 0);
    const [start, width] = [x, widths[index]].map((percent) => `${percent.toFixed(2)}%`);
    return widths[index] > 0 && html`<rect class="${fill}" x="${start}" width="${width}" height="100%" />`;
  });
  return html`<svg class="bar" aria-hidden="true">${parts}</svg>`;
}

export function swatch(fill: Fill): Html {
  return html`<svg class="swatch" aria-hidden="true"><rect class="${fill}" width="12" height="12" /></svg>`;
}

export function legend(shares: readonly Share[]): Html {
  const items = shares.map(
    ({ label, amount, fill }) => html`<li>${swatch(fill)}<b>${amountText(amount)}</b> ${label}</li>`,
  );
  return html`<ul class="legend">
    ${items}
  </ul>`;
}

/** The textures that the styles refer to. */
export const TEXTURES = html`<svg class="textures" aria-hidden="true">
  <pattern id="hatched" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <rect class="tint" width="4" height="4" />
    <rect class="solid" width="1.5" height="4" />
  </pattern>
  <pattern id="dotted" width="4" height="4" patternUnits="userSpaceOnUse">
    <rect class="shade" width="4" height="4" />
    <circle class="dot" cx="2" cy="2" r="1" />
  </pattern>
</svg>`;
