import { groupBy } from '../model/group-by';
import { UserError, type Problem } from '../model/problem';

export interface Diagnostic {
  readonly summary: string;
  readonly detail: string;
  /** The resource instance that it is about. */
  readonly address?: string;
}

/** What is needed to word a remedy. */
export interface Setting {
  readonly stack: string;
  readonly backend: string;
  /** What to do once a write of the state has failed. */
  recoveryAdvice(): string;
}

/** OpenTofu failed. No diagnostic holds a secret. */
export class TofuError extends UserError {
  constructor(
    readonly diagnostics: readonly Diagnostic[],
    setting: Setting,
  ) {
    super(problemsOf(diagnostics, setting));
    this.name = 'TofuError';
  }
}

const ADDRESSES_NAMED = 5;

/** Turns diagnostics with the same text into one that names their resources. */
function folded(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...groupBy(diagnostics, ({ summary, detail }) => `${summary}\n${detail}`).values()].map((same) => {
    const addresses = [...new Set(same.flatMap(({ address }) => address ?? []))];
    const more = addresses.length > ADDRESSES_NAMED ? ` and ${addresses.length - ADDRESSES_NAMED} more` : '';
    return { ...same[0], address: addresses.slice(0, ADDRESSES_NAMED).join(', ') + more };
  });
}

/** The errors in what a command without JSON output wrote. */
export function diagnosticsIn(stderr: string): Diagnostic[] {
  const [before, ...errors] = stderr.split(/^Error: /m);
  return (errors.length > 0 ? errors : [before])
    .map((text) => text.trim().split('\n'))
    .filter(([summary]) => summary !== '')
    .map(([summary, ...detail]) => ({ summary, detail: detail.join('\n').trim() }));
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().replace(/\.$/, '');

function explainLock(text: string, { stack, backend }: Setting): Problem {
  // Anchored, because S3 prints a RequestID first.
  const field = (name: string): string | undefined =>
    new RegExp(`^ +${name}: +(\\S.*)$`, 'm').exec(text)?.[1];
  const [id, who, created] = ['ID', 'Who', 'Created'].map(field);
  const locked = `the state of stack ${stack} is locked by another run`;
  // PostgreSQL's error describes the caller, not the holder.
  const holder = who && backend !== 'pg' ? ` (${who}, since ${created?.slice(0, 19)} UTC)` : '';
  if (backend === 'local' || backend === 'pg') {
    return { message: locked + holder, remedy: 'wait for it: this lock ends when its process does' };
  }
  const unlock = `maastf state unlock ${id} --stack ${stack}`;
  return {
    message: locked + holder,
    remedy: `wait for it; if that run is dead, force-unlock the state with \`${unlock}\``,
  };
}

export const STORED_PLAIN = /unencrypted payload/;
export const STORED_ENCRYPTED = /is encrypted and can ?not be read/;
const OVERTAKEN = /cannot overwrite existing state|cannot import state with serial/;
const DISK_FULL = /no space left on device|disk quota exceeded/i;

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [
    /Saved plan is stale|does not match the given state/,
    'state changed after the plan was made, so plan again',
  ],
  [STORED_PLAIN, 'this state is not encrypted yet: run `maastf state migrate`'],
  [
    /decryption failed|message authentication failed/,
    'check the passphrase: it must be the one that encrypted the state',
  ],
  [STORED_ENCRYPTED, 'turn encryptState back on, or decrypt the state with `maastf state migrate`'],
  [
    /maas_state_passphrase|passphrase is too short|Missing passphrase/,
    'set TF_VAR_maas_state_passphrase, with at least 16 characters',
  ],
  [/No value for required variable/, 'set TF_VAR_ followed by the name of that variable'],
  [OVERTAKEN, 'another run changed the state meanwhile, so run this again'],
  [
    /Failed to (query available|install) provider/,
    "check that this machine reaches the provider's registry or your mirror",
  ],
  [DISK_FULL, 'free some space and run the command again'],
  [/^interrupted/, 'run the command again to see what is left to do'],
];

const STATE_NOT_SAVED =
  /(Failed to|Error) (sav|persist|writ|serializ)\w* (the )?state|Failed to create local state file/i;

/** OpenTofu reports a failed write of the state several times over, with advice that ignores our run folder. */
function problemsOf(diagnostics: readonly Diagnostic[], setting: Setting): Problem[] {
  const isRace = (text: string): boolean => OVERTAKEN.test(oneLine(text));
  const unsaved = diagnostics.filter(
    ({ summary, detail }) => STATE_NOT_SAVED.test(summary) && !isRace(`${summary} ${detail}`),
  );
  const others = diagnostics.filter((each) => !unsaved.includes(each));
  const problems = folded(others).map((diagnostic) => explain(diagnostic, setting));
  if (unsaved.length === 0) return problems;
  const [{ summary, detail }] = unsaved;
  const isFull = unsaved.some((each) => DISK_FULL.test(each.summary + each.detail));
  const cause = isFull
    ? 'the disk is full'
    : oneLine(`${summary}: ${detail.split('\n\n')[0]}`).replace(/:$/, '');
  const message = `the state of stack ${setting.stack} could not be saved: ${cause}`;
  const remedy = `${isFull ? 'free some space' : 'put that right'}, then ${setting.recoveryAdvice()}`;
  return [...problems, { message, remedy }];
}

function explain({ summary, detail, address }: Diagnostic, setting: Setting): Problem {
  const text = `${summary}\n${detail}`;
  const held = /^ +ID: +\S/m.test(text) || /already locked|resource temporarily unavailable/.test(text);
  if (/acquiring the state lock/.test(text) && held) return explainLock(text, setting);
  const known = REMEDIES.find(([pattern]) => pattern.test(oneLine(text)));
  return {
    message: [address, summary, detail].flatMap((part) => (part ? [oneLine(part)] : [])).join(': '),
    remedy: known?.[1] ?? `put that right and run the command again (stack ${setting.stack})`,
  };
}
