import { distance } from 'fastest-levenshtein';
import { withoutUrlSecrets } from './url-secrets';

/** One thing that is wrong with what a user wrote, and how to put it right. */
export interface Problem {
  readonly message: string;
  readonly remedy: string;
  readonly kind?: string;
  readonly key?: string;
  /** The attribute at fault; a nested one is dotted, as in `power.address`. */
  readonly attribute?: string;
  readonly file?: string;
  readonly line?: number;
  /** The construct that declared the object. */
  readonly path?: string;
}

export function formatProblem(problem: Problem): string {
  const { file, line, path, kind, key, message, remedy } = problem;
  const place = file === undefined ? path : [file, line].filter((part) => part !== undefined).join(':');
  // A key that was refused may hold a line break or a terminal's escape code.
  const name = /\p{Cc}/u.test(key ?? '') ? JSON.stringify(key) : key;
  const object = kind === undefined ? undefined : `${kind} ${name}`;
  return [place, object, `${message}; ${remedy}`].filter((part) => part !== undefined).join(': ');
}

/** A failure that the user can put right. The command line prints it without a stack trace. */
export class UserError extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    // A message may quote a URL of the user's, of MAAS's or of OpenTofu's.
    const all = [problems]
      .flat()
      .map((problem) => ({ ...problem, message: withoutUrlSecrets(problem.message, '(sensitive)') }));
    super(all.map(formatProblem).join('\n'));
    this.name = 'UserError';
    this.problems = all;
  }
}

/** The candidate that a misspelt word most likely meant, if any is close. */
export function suggest(word: string, candidates: Iterable<string>): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const typed = bare(word);
  let best: string | undefined;
  let bestScore = Math.max(1, Math.floor(typed.length / 3)) + (typed.length > 3 ? 1.5 : 0.5);
  for (const candidate of candidates) {
    const meant = bare(candidate);
    // `gateway` for `gatewayIp`, or `macAddress` for `mac`, is many edits away but plain to a reader.
    const isPrefix =
      Math.min(typed.length, meant.length) > 2 && (meant.startsWith(typed) || typed.startsWith(meant));
    const score = Math.min(distance(typed, meant), isPrefix ? 1.25 : Infinity);
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The remedy for a word that is not one of a few choices. */
export function chooseFrom(word: string, choices: readonly string[]): string {
  const meant = suggest(word, choices);
  return meant === undefined ? `use one of ${choices.join(', ')}` : `did you mean ${meant}?`;
}
