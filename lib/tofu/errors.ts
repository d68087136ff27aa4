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
}

/** OpenTofu failed. No diagnostic holds a secret. */
export class TofuError extends UserError {
  constructor(
    readonly diagnostics: readonly Diagnostic[],
    setting: Setting,
  ) {
    super(folded(diagnostics).map((diagnostic) => explain(diagnostic, setting)));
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
  [
    /cannot overwrite existing state|cannot import state with serial/,
    'another run changed the state meanwhile, so run this again',
  ],
  [
    /Failed to (query available|install) provider/,
    "check that this machine reaches the provider's registry or your mirror",
  ],
  [
    /Failed to (save|persist) state/,
    'the unsaved state is in the project folder as errored.*.tfstate: push it with `tofu state push` before anything else',
  ],
  [/^interrupted/, 'run the command again to see what is left to do'],
];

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
