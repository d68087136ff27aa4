import type { Finding } from '../engine/findings';
// How findings and verdicts are worded, on the page and on the terminal alike.
import type { Verdict } from '../guard';
import { RATINGS } from '../guard/verdict';
import { HIDDEN } from '../model/url-secrets';

/** `1 machine`, `2 machines`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;
}

export const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}`;

export const CAUSES: Readonly<Record<Finding['cause'], string>> = {
  maas: 'Changed in MAAS',
  code: 'Changed in code, not applied',
  both: 'Changed in both',
  unknown: 'Cause unknown',
  restore: 'Not back since the restore',
};

/** How the project holds an object. */
export const STANDING_MEANINGS = {
  managed: 'OpenTofu has a resource for it.',
  recorded: 'The project knows it and sees its drift, without a resource.',
  unknown: 'MAAS has it, and the project does not hold it.',
  'built in': 'MAAS made it, and nobody has changed it.',
  'not counted': 'MAAS has it, and no project can hold it.',
} as const;

const LONGEST_VALUE = 100;

function spell(value: unknown): string {
  if (value === null || value === undefined) return '(none)';
  if (Array.isArray(value)) return value.length === 0 ? '(none)' : value.map(spell).join(', ');
  if (typeof value !== 'object') return value === '' ? '""' : String(value);
  return `{${Object.entries(value)
    .map(([name, part]) => `${name}: ${spell(part)}`)
    .join(', ')}}`;
}

/** Two values, each cut down to the part around where they begin to differ. */
export function spellBoth(declared: unknown, live: unknown): string[] {
  const [ours, theirs] = [spell(declared), spell(live)];
  let same = 0;
  while (same < ours.length && ours[same] === theirs[same]) same++;
  const from = Math.max(ours.length, theirs.length) > LONGEST_VALUE ? Math.max(0, same - 30) : 0;
  return [ours, theirs].map(
    (text) =>
      (from > 0 ? '...' : '') +
      text.slice(from, from + LONGEST_VALUE) +
      (text.length > from + LONGEST_VALUE ? '...' : ''),
  );
}

/** A change's values as text: `mtu: 1500 -> 9000`, or for a new object `mtu: 9000`. */
export function valueTexts({ values, edits }: Verdict): string[] {
  const all = values ?? edits.map(({ attribute, from = HIDDEN, to = HIDDEN }) => ({ attribute, from, to }));
  return all.map(({ attribute, from, to }) => {
    if (from === undefined) return `${attribute}: ${spell(to)}`;
    const [before, after] = spellBoth(from, to);
    return before === after ? `${attribute} changes` : `${attribute}: ${before} -> ${after}`;
  });
}

/** What happened, where that is more than one attribute's change. */
export function eventOf({ type, cause }: Finding): string | undefined {
  if (type === 'released') return 'released';
  if (type === 'rescue') return 'in rescue mode';
  if (type === 'missing') return { maas: 'deleted', code: 'not created yet' }[cause as string] ?? 'missing';
  if (type === 'unmanaged') return cause === 'code' ? 'removed from the code' : 'unmanaged';
  return undefined;
}

/** From the mildest to the worst. */
export const LEVELS = [...RATINGS, 'blocked'] as const;
export type Level = (typeof LEVELS)[number];

export const LEVEL_MEANINGS: Readonly<Record<Level, string>> = {
  safe: 'no running host feels it',
  disruptive: 'running hosts may feel it',
  destructive: 'something is lost for good',
  blocked: 'it cannot be applied as written',
};

export const ratingOf = ({ blocked, rating }: Verdict): Level => (blocked ? 'blocked' : rating);
export const severity = (change: Verdict): number => LEVELS.indexOf(ratingOf(change));

export function actionOf({ action, via, movedFrom }: Verdict): string {
  const verb = action === 'unknown' ? '' : via === 'api' ? `${action} through the API` : action;
  return movedFrom === undefined
    ? verb
    : `${action === 'move' ? 'move' : `${verb}, moved`} from ${movedFrom}`;
}
