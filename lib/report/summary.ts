import type { Finding } from '../engine/findings';
import { bar, legend, percentText } from './bars';
import { sharesOf } from './coverage';
import { html, type Content, type Html } from './html';
import { totalOf, type Picture, type Topic } from './picture';
import { badge, kindText, partOf, worstFirst } from './remarks';
import { CAUSES, count, eventOf, LEVEL_MEANINGS, LEVELS, ratingOf } from './words';

const WORST_SHOWN = 5;
const LONGEST_CAUSE = 600;

function card(title: string, headline: Content, body: Content): Html {
  return html`<div class="card">
    <h2>${title}</h2>
    <p class="headline">${headline}</p>
    ${body}
  </div>`;
}

/** A link to the tables, narrowed to the rows that have drift or a verdict. */
const toChanges = (text: string): Html => html`<a href="#changed=1&at=results">${text}</a>`;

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
  return card('Drift', findings.length > 0 ? toChanges(count(findings.length, 'finding')) : 'No drift', [
    findings.length > 0
      ? [tally(causes), html`<small>A finding is one difference between the code and MAAS.</small>`]
      : html`<p>MAAS is as the code says.</p>`,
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
    (level) =>
      [
        html`<span>${badge(level)} <span class="aside">${LEVEL_MEANINGS[level]}</span></span>`,
        verdicts.filter((one) => ratingOf(one) === level).length,
      ] as const,
  );
  const outcome = `The guard, which rates each change before it is applied, ${plan.result === 'refused' ? 'refuses this plan' : 'lets this plan through'}.`;
  return card('Plan', toChanges(count(verdicts.length, 'change')), [
    tally(levels),
    html`<small>${outcome}</small>`,
  ]);
}

function coverageCard(picture: Picture): Html {
  const total = totalOf(picture.coverage());
  const all = total.managed + total.recorded + total.unknown;
  if (all === 0) return card('Coverage', 'Nothing yet', html`<p>MAAS is as it was installed.</p>`);
  const shares = sharesOf(total);
  return card(
    'Coverage',
    html`<a href="#coverage">${percentText(BigInt(all - total.unknown), BigInt(all))} in code</a>`,
    [
      bar(shares),
      legend(shares),
      html`<small
        >Of ${count(all, 'object')} in MAAS. OpenTofu holds the managed ones; the recorded ones are only
        watched for drift.</small
      >`,
    ],
  );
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

function worstCard(
  title: string,
  total: number,
  items: readonly (readonly [Html, Topic, Content])[],
): Content {
  const lines = items.map(
    ([mark, { kind, key, anchor }, text]) =>
      html`<li>
        ${mark}
        <p><a href="#${anchor}">${kind && kindText(kind)} ${key}</a> ${text}</p>
      </li>`,
  );
  const rest = total - items.length;
  return (
    total > 0 &&
    html`<div class="card risks">
      <h2>${title}</h2>
      <ul class="remarks">
        ${lines}
      </ul>
      ${rest > 0 && html`<small>And ${toChanges(`${rest.toLocaleString('en')} more`)}, on their objects below.</small>`}
    </div>`
  );
}

/** The worst verdicts, each leading to its object. */
function risks(picture: Picture): Content {
  const risky = worstFirst(picture.verdicts).filter((verdict) => ratingOf(verdict) !== 'safe');
  const items = risky.slice(0, WORST_SHOWN).map((verdict) => {
    const reason = verdict.reasons.find(({ blocks, rating }) =>
      verdict.blocked ? blocks : rating === verdict.rating,
    );
    return [
      badge(ratingOf(verdict)),
      picture.topicOfVerdict(verdict),
      reason && picture.mask(reason.message),
    ] as const;
  });
  return worstCard('Look at these before applying', risky.length, items);
}

/** A host that no longer runs comes first, then what is gone, then what both sides changed. */
function gravity({ type, cause }: Finding): number {
  const signs = [
    type === 'released' || type === 'rescue',
    type === 'missing',
    cause === 'both',
    type === 'changed',
  ];
  return signs.includes(true) ? signs.length - signs.indexOf(true) : 0;
}

/** The worst of what happened in MAAS, each leading to its object. Edits to the code are the plan's matter. */
function worstDrift(picture: Picture): Content {
  const findings = picture.survey.drift.findings
    .filter(({ cause }) => cause !== 'code')
    .sort((a, b) => gravity(b) - gravity(a));
  const items = findings.slice(0, WORST_SHOWN).map((finding) => {
    const topic = picture.topicOfFinding(finding);
    return [
      badge('drift'),
      topic,
      [partOf(topic, finding), eventOf(finding) ?? `${finding.attribute} differs`],
    ] as const;
  });
  return worstCard('The worst drift', findings.length, items);
}

export function summary(picture: Picture): Html {
  return html`<section class="summary" aria-label="Summary">
    ${driftCard(picture)}${planCard(picture)}${coverageCard(picture)}${gapNotes(picture)}
    <div class="worst">${risks(picture)}${worstDrift(picture)}</div>
  </section>`;
}
