import { problemsOf } from '../model/parse';
import { UserError } from '../model/problem';
import { projectSettings, type ProjectSettings } from '../model/project';

/** The part of MAAS that a stack covers. A machine must pass every filter that is given. */
export interface MaasScope {
  /** @default - every pool */
  readonly pools?: readonly string[];
  /** @default - every zone */
  readonly zones?: readonly string[];
  /** @default - machines with any tags, or none */
  readonly tags?: readonly string[];
  /**
   * `*` stands for any text.
   * @default - every hostname
   */
  readonly hostnames?: readonly string[];
  /**
   * Kinds of object, such as `subnet`.
   * @default - every kind
   */
  readonly kinds?: readonly string[];
  /**
   * It covers nothing but the objects that it declares.
   * @default false
   */
  readonly declaredOnly?: boolean;
}

/** Drift to leave out. A rule matches what has all of its fields; `*` stands for any text. */
export interface IgnoreRule {
  /** @default - any kind */
  readonly kind?: string;
  /** @default - any key */
  readonly key?: string;
  /** @default - the whole object */
  readonly attribute?: string;
}

/** @internal A stack's `scope` and `ignore`, checked as an inventory's are. */
export function driftSettings(
  path: string,
  scope?: MaasScope,
  ignore?: readonly IgnoreRule[],
): ProjectSettings {
  const parsed = projectSettings.safeParse({ ...(scope && { scope }), ...(ignore && { ignore }) });
  if (parsed.success) return parsed.data;
  throw new UserError(problemsOf('', parsed.error.issues).map((problem) => ({ ...problem, path })));
}
