import { bar, swatch, type Fill, type Share } from './bars';
import { html, type Html } from './html';
import { STANDINGS, totalOf, type Coverage, type Picture, type Standing } from './picture';
import { kindText } from './remarks';
import { sentence, STANDING_MEANINGS } from './words';

const LEFT_OUT_SHOWN = 20;

const FILLS: Readonly<Record<Standing, Fill>> = { managed: 'solid', recorded: 'hatched', unknown: 'empty' };

export function sharesOf(coverage: Coverage): Share[] {
  return STANDINGS.map((label) => ({ label, amount: BigInt(coverage[label]), fill: FILLS[label] }));
}

/** How much of each kind of object the project holds. */
export function coverageSection(picture: Picture): Html {
  const coverage = picture.coverage();
  const rows = [...coverage, ['all', totalOf(coverage)] as const].map(([kind, counts]) => {
    const figures = STANDINGS.map((standing) => {
      const amount = counts[standing];
      return html`<td class="figure ${amount === 0 && 'aside'}">${amount.toLocaleString('en')}</td>`;
    });
    return html`<tr>
      <th scope="row">${kindText(kind)}</th>
      <td>${bar(sharesOf(counts))}</td>
      ${figures}
    </tr>`;
  });
  const meanings = STANDINGS.map(
    (standing) =>
      html`<li>${swatch(FILLS[standing])}<b>${sentence(standing)}.</b> ${STANDING_MEANINGS[standing]}</li>`,
  );
  const { leftOut } = picture.comparison.facts;
  // The reasons are left to `discover`: they quote the values that were refused.
  const names = leftOut.slice(0, LEFT_OUT_SHOWN).map(({ kind, name }) => `${kindText(kind)} ${name}`);
  const rest = leftOut.length - names.length;
  const unheld = html`<p class="lead">
    Not counted, being MAAS's own or beyond what a project can hold:
    ${names.join('; ')}${rest > 0 && ` and ${rest} more`}.
  </p>`;
  return html`<section id="coverage" aria-labelledby="coverage-title">
    <h2 id="coverage-title" tabindex="-1">Coverage</h2>
    <div class="lead">
      <ul class="legend">
        ${meanings}
      </ul>
    </div>
    <table aria-labelledby="coverage-title">
      <thead>
        <tr>
          <th scope="col">Kind</th>
          <th scope="col">Share</th>
          ${STANDINGS.map((standing) => html`<th scope="col" class="figure">${sentence(standing)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
    ${leftOut.length > 0 && unheld}
  </section>`;
}
