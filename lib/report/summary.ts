import { bar, legend, percentText } from './bars';
import { sharesOf } from './coverage';
import { html, type Content, type Html } from './html';
import { totalOf, type Picture } from './picture';
import { badge, kindText, worstFirst } from './remarks';
import { CAUSES, count, LEVELS, ratingOf } from './words';

const RISKS_SHOWN = 5;
const LONGEST_CAUSE = 600;

function card(title: string, headline: Content, body: Content): Html {
  return html`<div class="card">
    <h2>${title}</h2>
    <p class="headline">${headline}</p>
    ${body}
  </div>`;
}

function tally(counts: readonly (readonly [Content, number])[]): Html {
  const items = counts.map(
    ([label, amount]) => amount > 0 && html`<li>${label} <b>${amount.toLocaleString('en')}</b></li>`,
  );
  return html`<ul class="tally">
    ${items}
  </ul>`;
}

function driftCard({ survey }: Picture): Html {
  const { findings, ignored, uncheckedSecrets } = survey.drift;
  const causes = Object.entries(CAUSES).map(
    ([cause, title]) => [title, findings.filter((one) => one.cause === cause).length] as const,
  );
  return card('Drift', findings.length > 0 ? count(findings.length, 'finding') : 'No drift', [
    findings.length > 0 ? tally(causes) : html`<p>MAAS is as the code says.</p>`,
    ignored > 0 && html`<small>The ignore list hid ${count(ignored, 'finding')}.</small>`,
    uncheckedSecrets > 0 &&
      html`<small>Not compared: BMC secrets of ${count(uncheckedSecrets, 'machine')}.</small>`,
  ]);
}

function planCard({ survey: { plan }, verdicts }: Picture): Html {
  if (plan === 'skipped') return card('Plan', 'Not made', html`<p>This report was made with --no-plan.</p>`);
  if (plan === 'failed') return card('Plan', 'Not made', html`<p>It failed: the note below says why.</p>`);
  if (plan.result === 'unchanged') return card('Plan', 'No changes', html`<p>Apply has nothing to do.</p>`);
  const levels = LEVELS.toReversed().map(
    (level) => [badge(level), verdicts.filter((one) => ratingOf(one) === level).length] as const,
  );
  const outcome =
    plan.result === 'refused' ? 'The guard refuses this plan.' : 'The guard lets this plan through.';
  return card('Plan', count(verdicts.length, 'change'), [tally(levels), html`<small>${outcome}</small>`]);
}

function coverageCard(picture: Picture): Html {
  const total = totalOf(picture.coverage());
  const all = total.managed + total.recorded + total.unknown;
  if (all === 0) return card('Coverage', 'Nothing yet', html`<p>MAAS is as it was installed.</p>`);
  const shares = sharesOf(total);
  return card('Coverage', `${percentText(BigInt(all - total.unknown), BigInt(all))} in code`, [
    bar(shares),
    legend(shares),
    html`<small>Of ${count(all, 'object')} in MAAS.</small>`,
  ]);
}

function gapNotes({ survey, mask }: Picture): Content {
  return survey.gaps.map(({ message, cause }) => {
    const text = mask(cause);
    const short = text.length > LONGEST_CAUSE ? `${text.slice(0, LONGEST_CAUSE)}...` : text;
    return html`<div class="notice" role="note">
      <b>${message}</b>
      <p>${short}</p>
    </div>`;
  });
}

/** The worst verdicts, each leading to its object. */
function risks(picture: Picture): Content {
  const risky = worstFirst(picture.verdicts).filter((verdict) => ratingOf(verdict) !== 'safe');
  const items = risky.slice(0, RISKS_SHOWN).map((verdict) => {
    const { kind, key, anchor } = picture.topicOfVerdict(verdict);
    const reason = verdict.reasons.find(({ blocks, rating }) =>
      verdict.blocked ? blocks : rating === verdict.rating,
    );
    return html`<li>
      ${badge(ratingOf(verdict))}
      <p>
        <a href="#${anchor}">${kind && kindText(kind)} ${key}</a>
        ${reason && picture.mask(reason.message)}
      </p>
    </li>`;
  });
  const rest = risky.length - items.length;
  return (
    items.length > 0 &&
    html`<div class="card risks">
      <h2>Look at these before applying</h2>
      <ul class="remarks">
        ${items}
      </ul>
      ${rest > 0 && html`<small>And ${rest.toLocaleString('en')} more, on their objects below.</small>`}
    </div>`
  );
}

export function summary(picture: Picture): Html {
  return html`<section class="summary" aria-label="Summary">
    ${driftCard(picture)}${planCard(picture)}${coverageCard(picture)}${gapNotes(picture)}${risks(picture)}
  </section>`;
}
