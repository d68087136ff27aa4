import { isDeepStrictEqual } from 'node:util';
import { nameOf } from '../../model/entry';
import { ASPECTS, KIND_NAMES, type Aspect, type KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { LiveEstate } from '../../model/live';
import { chooseFrom, suggest, UserError, type Problem } from '../../model/problem';
import type { ProjectSettings } from '../../model/project';
import { fits } from '../../model/scope';

/** The filters that flags can give. */
export type Scope = Omit<NonNullable<ProjectSettings['scope']>, 'declaredOnly'>;

const FILTERS = {
  pools: ['pool'],
  zones: ['zone'],
  tags: ['tag'],
  hostnames: ['machine', 'vm'],
} as const satisfies Record<string, readonly KindName[]>;

/** Reads a scope and the parts to manage as they were typed. A kind may go by its inventory section too. */
export function readChoices(typed: Partial<Record<keyof Scope | 'manage', readonly string[]>>): {
  scope?: Scope;
  manage?: Aspect[];
} {
  const problems: Problem[] = [];
  const choose = <T extends string>(
    words: readonly string[],
    what: string,
    choices: readonly T[],
    alias = (one: T): string => one,
  ): T[] =>
    words.flatMap((word) => {
      const bare = word.replace(/[_-]/g, '').toLowerCase();
      const chosen = choices.find((one) =>
        [one, alias(one), `${one}s`].some((name) => name.toLowerCase() === bare),
      );
      if (!chosen) problems.push({ message: `"${word}" is not ${what}`, remedy: chooseFrom(word, choices) });
      return chosen ?? [];
    });
  const { manage: parts, kinds: words, ...filters } = typed;
  const manage = parts && choose(parts, 'a part to manage', ASPECTS);
  const kinds = words && choose(words, 'a kind of object', KIND_NAMES, (kind) => KINDS[kind].section);
  if (problems.length > 0) throw new UserError(problems);
  const given = Object.entries({ ...filters, kinds }).flatMap(([name, values]) =>
    values ? [[name, [...new Set(values)].sort()]] : [],
  );
  return { manage, ...(given.length > 0 && { scope: Object.fromEntries(given) as Scope }) };
}

/** Refuses a name that MAAS does not know, which would otherwise give an empty inventory. */
export function checkScope(scope: Scope, { estate }: Pick<LiveEstate, 'estate'>, where = 'MAAS'): void {
  const problems = Object.entries(FILTERS).flatMap(([filter, kinds]) => {
    const names = kinds.flatMap((kind) => estate.all(kind).flatMap((entry) => nameOf(entry) ?? []));
    const unknown = scope[filter as keyof typeof FILTERS]?.filter(
      (pattern) => !names.some((name) => fits(pattern, name)),
    );
    return (unknown ?? []).map((pattern) => {
      const meant = suggest(pattern, names);
      return {
        message: `${where} has no ${kinds[0]} called ${pattern}`,
        remedy: meant === undefined ? 'give its name as MAAS shows it' : `did you mean ${meant}?`,
      };
    });
  });
  if (problems.length > 0) throw new UserError(problems);
}

/**
 * The inventory's scope after a run with another one, if it changes. Filters of different sorts narrow one
 * another, so only more values for the same filters can be kept.
 */
export function widened(kept: ProjectSettings['scope'], given: Scope | undefined): Scope | undefined {
  if (!kept || !given || kept.declaredOnly) return undefined;
  const filters = Object.keys(kept) as (keyof Scope)[];
  const isCompatible = (filter: string): boolean => filter in kept === filter in given;
  if (!Object.keys(FILTERS).every(isCompatible) || ('kinds' in given && !('kinds' in kept))) return undefined;
  const union = filters.map((filter) => [
    filter,
    [...new Set([...(kept[filter] ?? []), ...(given[filter] ?? [])])].sort(),
  ]);
  const scope = Object.fromEntries(union) as Scope;
  return isDeepStrictEqual(scope, kept) ? undefined : scope;
}
