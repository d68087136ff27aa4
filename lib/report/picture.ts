import type { Comparison } from '../engine/compare';
import type { Finding } from '../engine/findings';
import type { Verdict } from '../guard';
import type { Segment } from '../lookup/address-map';
import { Directory } from '../lookup/directory';
import { holderSlot } from '../lookup/holdings';
import type { Subnet } from '../lookup/subnets';
import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KIND_NAMES, type KindName } from '../model/kind';
import { isUntouched } from '../model/live';
import { isManaged, machineBehind } from '../model/management';
import type { Survey } from './gather';
import { masker, secretsIn } from './secrets';

export const STANDINGS = ['managed', 'recorded', 'unknown'] as const;
export type Standing = (typeof STANDINGS)[number];
export type Coverage = Record<Standing, number>;

/** An object; without a kind, a Terraform address that stands for none. */
export interface Subject {
  readonly kind?: string;
  readonly key: string;
}

/** What there is to say about one object, and about what is nested in it. */
export interface Topic extends Subject {
  /** The id of its row. */
  readonly anchor: string;
  readonly findings: Finding[];
  readonly verdicts: Verdict[];
}

/** The kinds that have a row whether or not there is something to say. */
const PICTURED: readonly (KindName | undefined)[] = [
  'fabric',
  'vlan',
  'subnet',
  'zone',
  'machine',
  'vm',
  'rack',
  'region',
  'device',
];

/** The id of an object's row, in characters that a URL's fragment takes as they are. */
export function anchorOf({ kind = 'address', key }: Subject): string {
  return holderSlot({ kind, key }).replace(/[^\w.:/-]/g, (character) => `~${character.charCodeAt(0)}~`);
}

/** A survey, arranged by the objects that the page shows. */
export class Picture {
  readonly comparison: Comparison;
  /** What MAAS holds, and what only the code does. */
  readonly estate: Estate;
  readonly verdicts: readonly Verdict[];
  /** Takes known secrets out of free text. */
  readonly mask: (text: string) => string;
  readonly directory: Directory;
  private readonly segments = new Map<Subnet, Segment[]>();
  private readonly topics = new Map<string, Topic>();

  constructor(readonly survey: Survey) {
    const { comparison, findings } = survey.drift;
    this.comparison = comparison;
    this.estate = new Estate([...comparison.expected.entries(), ...comparison.live.entries()]);
    this.directory = new Directory(comparison.expected, { ...comparison, replies: survey.addresses });
    this.verdicts = typeof survey.plan === 'string' ? [] : survey.plan.changes;
    this.mask = masker(secretsIn(comparison));
    for (const finding of findings) this.topicFor(finding).findings.push(finding);
    for (const verdict of this.verdicts) this.topicOfVerdict(verdict).verdicts.push(verdict);
  }

  topicOf(subject: Subject): Topic | undefined {
    return this.topics.get(anchorOf(subject));
  }

  topicOfVerdict({ kind, key, address }: Verdict): Topic {
    return this.topicFor({ kind, key: key ?? address });
  }

  topicOfFinding(finding: Finding): Topic {
    return this.topicFor(finding);
  }

  segmentsOf(subnet: Subnet): Segment[] {
    const segments = this.segments.get(subnet) ?? this.directory.segmentsOf(subnet);
    this.segments.set(subnet, segments);
    return segments;
  }

  allTopics(): Topic[] {
    return [...this.topics.values()];
  }

  isInMaas({ kind, key }: Entry): boolean {
    return this.comparison.live.get(kind, key) !== undefined;
  }

  /** Nothing for what MAAS made by itself and nobody has touched or declared. */
  standingOf(entry: Entry): Standing | undefined {
    const { declared, expected, facts } = this.comparison;
    const written = declared.get(entry.kind, entry.key);
    if (written && isManaged(declared, written)) return 'managed';
    const known = expected.get(entry.kind, entry.key);
    if (known && !known.lookup) return 'recorded';
    // A rack registers itself, so referring to it is all that a project can do.
    if (entry.kind === 'rack' && known) return 'recorded';
    return isUntouched(entry, facts) ? undefined : 'unknown';
  }

  /** How the objects in MAAS are held, for each kind that has any. */
  coverage(): Map<KindName, Coverage> {
    const byKind = new Map<KindName, Coverage>();
    for (const kind of KIND_NAMES) {
      const counts = { managed: 0, recorded: 0, unknown: 0 };
      for (const standing of this.comparison.live.all(kind).map((entry) => this.standingOf(entry))) {
        if (!standing) continue;
        counts[standing]++;
        byKind.set(kind, counts);
      }
    }
    return byKind;
  }

  private topicFor(subject: { kind?: KindName; key: string }): Topic {
    const { kind, key } = this.homeOf(subject) ?? subject;
    const anchor = anchorOf({ kind, key });
    const topic = this.topicOf({ kind, key }) ?? { kind, key, anchor, findings: [], verdicts: [] };
    this.topics.set(anchor, topic);
    return topic;
  }

  /** The nearest object around it that has a row anyway. */
  private homeOf({ kind, key }: { kind?: KindName; key: string }): Entry | undefined {
    if (kind === 'deployment') return machineBehind(this.estate, { kind, key });
    let entry: Entry | undefined = kind && this.estate.get(kind, key);
    while (entry && !PICTURED.includes(entry.kind)) entry = this.estate.parentOf(entry);
    return entry;
  }
}

export function totalOf(coverage: ReadonlyMap<KindName, Coverage>): Coverage {
  const sum = (standing: Standing): number => [...coverage.values()].reduce((n, one) => n + one[standing], 0);
  return { managed: sum('managed'), recorded: sum('recorded'), unknown: sum('unknown') };
}
