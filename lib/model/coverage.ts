// Each release that records more of MAAS raises the coverage level. A project notes the level that it was last
// filled in at, and what a later level added is no drift in it until `discover` or `pull` has recorded that too.
import type { Difference } from './diff';
import { attrsOf, referencesOf, valueOf, withoutDefaults, type Entry } from './entry';
import type { Estate } from './estate';
import { KINDS } from './kinds';

/** The level of this release. Raise it with the first `recordedSince` that a release adds. */
export const COVERAGE_LEVEL = 2;

/** Level 1 left out what MAAS accepts and our checks refused: odd names, and objects that repeat another's. */
const ACCEPTS_ALL_SINCE = 2;

/** Something that MAAS holds and no project records, so that a restore loses it. */
export interface NotKept {
  readonly what: string;
  readonly reason: string;
  /** The objects that have it. Empty where nearly all do. */
  readonly holders: readonly string[];
}

/** How much of its MAAS a project records. */
export interface Coverage {
  readonly level: number;
  readonly notKept: readonly NotKept[];
  /** Fields of MAAS's replies that this release does not know, as `SHAPE.FIELD`. They are not recorded. */
  readonly unknownFields: readonly string[];
}

/** That of a project which has noted none. */
export const FIRST_COVERAGE: Coverage = { level: 1, notKept: [], unknownFields: [] };

const isOdd = (entry: Entry, name: string): boolean =>
  attrsOf(entry)[name] !== undefined &&
  KINDS[entry.kind].fields[name].whenNew?.safeParse(attrsOf(entry)[name]).success === false;

/** The kind and values that an object may share with another, now that MAAS is trusted about that. */
function repeatables(entry: Entry): string[] {
  const { fields, identity, mayRepeat } = KINDS[entry.kind];
  const shared = Object.entries(fields).flatMap(([name, field]) => {
    const value = String(valueOf(entry, name));
    return field.mayRepeat ? [`${field.unique} ${field.ignoresCase ? value.toLowerCase() : value}`] : [];
  });
  const whole = JSON.stringify([entry.kind, entry.parent, identity.map((name) => valueOf(entry, name))]);
  return mayRepeat ? [...shared, whole] : shared;
}

/** What a project of an earlier level cannot be expected to say about MAAS. */
export class CoverageGap {
  private counts?: Map<string, number>;

  /** `live` must have been aligned with `expected`. `earlier` is what the code said at the last apply. */
  constructor(
    private readonly level: number,
    private readonly expected: Estate,
    private readonly live: Estate,
    private readonly earlier?: Estate,
  ) {}

  /**
   * Sorts differences into those that are drift, and those that only show what the project has yet to record.
   * The second list also has the new attributes that have no default, and so are never a difference.
   */
  split(differences: readonly Difference[]): { drift: Difference[]; unrecorded: Difference[] } {
    if (this.level >= COVERAGE_LEVEL) return { drift: [...differences], unrecorded: [] };
    const objects = new Set(
      differences.filter(
        ({ type, kind, key }) => type === 'unmanaged' && this.lacksObject(this.live.get(kind, key)),
      ),
    );
    const isDrift = (one: Difference): boolean =>
      !objects.has(one) && !this.lacksAttribute(this.expected.get(one.kind, one.key), one.attribute);
    return { drift: differences.filter(isDrift), unrecorded: [...objects, ...this.attributes()] };
  }

  private attributes(): Difference[] {
    return this.expected.entries().flatMap((entry) => {
      const { kind, key } = entry;
      const found: Entry | undefined = entry.lookup ? undefined : this.live.get(kind, key);
      return Object.entries(found ? withoutDefaults(found).attrs : {})
        .filter(([attribute]) => this.lacksAttribute(entry, attribute))
        .map(([attribute, live]): Difference => ({
          type: 'changed',
          kind,
          key,
          attribute,
          declared: null,
          live,
        }));
    });
  }

  /** An attribute that the code has written, now or at the last apply, is covered at any level. */
  private lacksAttribute(entry: Entry | undefined, attribute = ''): boolean {
    const field = entry && KINDS[entry.kind].fields[attribute];
    if (!entry || !field) return false;
    const writes = (one: Entry | undefined): boolean =>
      one !== undefined &&
      (attrsOf(one)[attribute] !== undefined || one.unresolved?.includes(attribute) === true);
    if (writes(entry) || writes(this.earlier?.get(entry.kind, entry.key))) return false;
    const found: Entry | undefined = this.live.get(entry.kind, entry.key);
    const wasRefused = this.level < ACCEPTS_ALL_SINCE && found !== undefined && isOdd(found, attribute);
    return (field.recordedSince ?? 1) > this.level || wasRefused;
  }

  /** An object that needs one that the project lacks was left out with it. */
  private lacksObject(found: Entry | undefined): boolean {
    if (!found || this.expected.get(found.kind, found.key) || this.earlier?.get(found.kind, found.key))
      return false;
    const needed = referencesOf(found).filter(
      ({ attribute }) => KINDS[found.kind].fields[attribute].required,
    );
    return (
      (KINDS[found.kind].recordedSince?.(found.attrs) ?? 1) > this.level ||
      (this.level < ACCEPTS_ALL_SINCE && this.wasRefused(found)) ||
      this.lacksObject(this.live.parentOf(found)) ||
      needed.some(({ kind, key }) => this.lacksObject(this.live.get(kind, key)))
    );
  }

  private wasRefused(found: Entry): boolean {
    const counts = (this.counts ??= this.countRepeatables());
    return (
      Object.entries(KINDS[found.kind].fields).some(
        ([name, { required }]) => required && isOdd(found, name),
      ) || repeatables(found).some((value) => (counts.get(value) ?? 0) > 1)
    );
  }

  private countRepeatables(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const value of this.live.entries().flatMap(repeatables))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    return counts;
  }
}
