import type { z } from 'zod';
import { problemsOf } from '../model/parse';
import { UserError } from '../model/problem';

/** Checks flags or props, each under the name that the user knows it by. One that is left out passes. */
export function checkValues(values: Record<string, readonly [z.ZodType, unknown]>, path?: string): void {
  const problems = Object.entries(values).flatMap(([name, [schema, value]]) =>
    value === undefined ? [] : problemsOf(name, schema.safeParse(value).error?.issues ?? []),
  );
  if (problems.length > 0) throw new UserError(problems.map((problem) => ({ ...problem, path })));
}
