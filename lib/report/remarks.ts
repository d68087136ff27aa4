import type { Finding } from '../engine/findings';
import type { Verdict } from '../guard';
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

/** Programs and configuration often hold keys, and a page gets passed on. */
const NEVER_QUOTED = ['script content', 'dhcpSnippet value'];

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

function findingItem(picture: Picture, topic: Topic, finding: Finding): Html {
  const { type, kind, attribute, cause } = finding;
  // Before the values are cut short, which could leave half a password.
  const masked = (value: unknown): unknown => (typeof value === 'string' ? picture.mask(value) : value);
  const [declared, live] = spellBoth(masked(finding.declared), masked(finding.live));
  const event = eventOf(finding);
  const described = type === 'missing' ? declared : live;
  const values =
    attribute === null
      ? !finding.key.endsWith(described) && html`<code>${described}</code>`
      : declared === live || NEVER_QUOTED.includes(`${kind} ${attribute}`)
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

function verdictItem({ mask }: Picture, topic: Topic, verdict: Verdict): Html {
  const edits = verdict.edits.map(({ attribute, from = '', to }, index) => [
    index > 0 ? ', ' : ' ',
    attribute,
    to !== undefined && html` from <code>${mask(from)}</code> to <code>${mask(to)}</code>`,
  ]);
  const reasons = verdict.reasons.map(({ message, remedy }) => {
    const text = remedy === undefined ? message : `${message}; ${remedy}`;
    return html`<span class="reason">${mask(text)}</span>`;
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
