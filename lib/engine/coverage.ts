import type { Survey } from '../maas';
import { COVERAGE_LEVEL, CoverageGap, type Coverage } from '../model/coverage';
import type { Difference } from '../model/diff';
import { compareText, Estate } from '../model/estate';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { readBaselineFile } from '../project/baseline-file';
import type { Loaded, Project } from '../project/project';

/** An object, or one attribute of it, that an earlier release could not record and this run has. */
export interface FilledIn {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute: string | null;
}

export const filledIn = (unrecorded: readonly Difference[]): FilledIn[] =>
  unrecorded.map(({ kind, key, attribute = null }) => ({ kind, key, attribute }));

/** Sorts differences into drift, and what the project has yet to record because an earlier release wrote it. */
export function splitByCoverage(
  project: Project,
  { coverage: { level }, expected }: Loaded,
  live: Estate,
  differences: readonly Difference[],
): { drift: Difference[]; unrecorded: Difference[] } {
  const earlier = level < COVERAGE_LEVEL ? new Estate(readBaselineFile(project)?.entries) : undefined;
  return new CoverageGap(level, expected, live, earlier).split(differences);
}

/**
 * The coverage of a project that has just been filled in. What `before` noted stays, if it is given: after a
 * restore, that note is the only trace of what MAAS had.
 */
export function coverageAfter(survey: Survey, before?: Coverage): Coverage {
  const union = (texts: readonly string[]): string[] => [...new Set(texts)].sort(compareText);
  const losses = groupBy([...(before?.notKept ?? []), ...survey.notKept], ({ what }) => what);
  return {
    level: Math.max(COVERAGE_LEVEL, before?.level ?? 0),
    unknownFields: union([...(before?.unknownFields ?? []), ...survey.unknownFields]),
    notKept: [...losses.values()].map((same) => ({
      ...same[same.length - 1],
      holders: union(same.flatMap(({ holders }) => holders)),
    })),
  };
}
