import type { Finding } from '../engine/findings';
import type { Verdict } from '../guard';
import { shownValue } from '../model/secrecy';
import { html, type Content, type Html } from './html';
import type { Picture, Subject, Topic } from './picture';
import {
  actionOf,
  CAUSES,
  count,
  eventOf,
  ratingOf,
  sentence,
  severity,
  spellBoth,
  type Level,
} from './words';

/** For one object, of its verdicts and of its findings. */
const MOST_SHOWN = 12;

const KIND_WORDS: Readonly<Record<string, string>> = {
  ip: 'IP',
  dns: 'DNS',
  dhcp: 'DHCP',
  ssh: 'SSH',
  vlan: 'VLAN',
  vm: 'VM',
  raid: 'RAID',
};

/** `dnsRecord` as `DNS record`. */
export function kindText(kind: string): string {
  const words = kind.split(/(?=[A-Z])/).map((word) => word.toLowerCase());
  return sentence(words.map((word) => KIND_WORDS[word] ?? word).join(' '));
}

/** The word says it; the shape and the colour only repeat it. */
export function badge(level: Level | 'drift'): Html {
  return html`<span class="badge ${level}">${sentence(level)}</span>`;
}

/** Names the part of an object that a remark is about. */
export function partOf(topic: Topic, { kind, key }: Partial<Subject>): Content {
  if (kind === undefined || key === undefined || kind === topic.kind) return undefined;
  return `${kindText(kind)} ${key.slice(topic.key.length + 1)}`.trim() + ': ';
}

/** Masks before the values are cut short, which could leave half a password. */
function spellMasked({ mask }: Picture, a: unknown, b: unknown): string[] {
  const masked = (value: unknown): unknown => (typeof value === 'string' ? mask(value) : value);
  return spellBoth(masked(a), masked(b));
}

function findingItem(picture: Picture, topic: Topic, finding: Finding): Html {
  const { type, attribute, cause } = finding;
  const shown = (value: unknown): unknown => shownValue(finding, attribute ?? '', value);
  const [declared, live] = spellMasked(picture, shown(finding.declared), shown(finding.live));
  const event = eventOf(finding);
  const described = type === 'missing' ? declared : live;
  const values =
    attribute === null
      ? !finding.key.endsWith(described) && html`<code>${described}</code>`
      : declared === live
        ? 'differs'
        : html`<code>${live}</code> in MAAS, <code>${declared}</code> in code`;
  return html`<li>
    ${badge('drift')}
    <p>
      ${partOf(topic, finding)}<b>${event ?? attribute ?? undefined}</b>${event && attribute ? `: ${attribute}` : undefined}
      ${values}
      <span class="aside">${CAUSES[cause]}</span>
    </p>
  </li>`;
}

function verdictItem(picture: Picture, topic: Topic, verdict: Verdict): Html {
  const edits = (verdict.values ?? []).map(({ attribute, from, to }, index) => {
    const [before, after] = spellMasked(picture, from, to);
    const both = before !== after && html` from <code>${before}</code> to <code>${after}</code>`;
    return [index > 0 ? ', ' : ' ', attribute, from === undefined ? html` <code>${after}</code>` : both];
  });
  const reasons = verdict.reasons.map(({ message, remedy }) => {
    const text = remedy === undefined ? message : `${message}; ${remedy}`;
    return html`<span class="reason">${picture.mask(text)}</span>`;
  });
  return html`<li>
    ${badge(ratingOf(verdict))}
    <p>
      ${partOf(topic, verdict)}<b>${actionOf(verdict) || 'cannot be planned'}</b>${edits}
      <span class="aside">Planned for ${verdict.address}</span> ${reasons}
    </p>
  </li>`;
}

export const worstFirst = (verdicts: readonly Verdict[]): Verdict[] =>
  verdicts.toSorted((a, b) => severity(b) - severity(a));

/** An object's drift, then what the guard says of the changes planned for it. */
export function remarks(picture: Picture, topic: Topic): Html {
  const rest = (all: readonly unknown[], noun: string, command: string): Content =>
    all.length > MOST_SHOWN &&
    html`<li class="aside">
      And ${count(all.length - MOST_SHOWN, `more ${noun}`)}: see maastf ${command}.
    </li>`;
  const { findings, verdicts } = topic;
  const items = [
    findings.slice(0, MOST_SHOWN).map((finding) => findingItem(picture, topic, finding)),
    rest(findings, 'finding', 'drift'),
    worstFirst(verdicts)
      .slice(0, MOST_SHOWN)
      .map((verdict) => verdictItem(picture, topic, verdict)),
    rest(verdicts, 'change', 'plan'),
  ];
  return html`<ul class="remarks">
    ${items}
  </ul>`;
}
