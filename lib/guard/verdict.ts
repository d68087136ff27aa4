import type { Action } from '../engine/planned-change';
import type { KindName } from '../model/kind';

/** From the mildest to the worst. */
export const RATINGS: readonly Rating[] = ['safe', 'disruptive', 'destructive'];
export type Rating = 'safe' | 'disruptive' | 'destructive';

/** One consequence of a change. */
export interface Reason {
  /** A stable name for scripts, such as `machine-deleted`. */
  readonly rule: string;
  readonly rating: Rating;
  /** It would fail, be dropped or hit the wrong object, so no `--allow` lets it through. */
  readonly blocks: boolean;
  readonly message: string;
  readonly attribute?: string;
  readonly remedy?: string;
}

/** An attribute that changes. The values are text for a reader, and absent where they could be secret. */
export interface Edit {
  readonly attribute: string;
  readonly from?: string;
  readonly to?: string;
}

/** A value that a change sets, in the inventory's words. A secret is the text `(secret)`, and nothing is `null`. */
export interface ShownValue {
  readonly attribute: string;
  /** Absent for a new object. */
  readonly from?: unknown;
  readonly to: unknown;
}

/** What one change does. It holds no secret. */
export interface Verdict {
  /** The Terraform address; for an object that has none, `KIND.KEY`. */
  readonly address: string;
  readonly action: Action;
  /** Who makes the change. */
  readonly via: 'opentofu' | 'api';
  readonly rating: Rating;
  readonly blocked: boolean;
  readonly reasons: readonly Reason[];
  readonly edits: readonly Edit[];
  /** Set in a plan's report. */
  readonly values?: readonly ShownValue[];
  readonly movedFrom?: string;
  readonly stack?: string;
  readonly kind?: KindName;
  readonly key?: string;
  /** The server that it touches. */
  readonly machine?: {
    readonly hostname: string;
    readonly status?: string;
    readonly address?: string;
    /** The same plan deletes it. */
    readonly deleted?: true;
  };
}

type Advice = Pick<Reason, 'attribute' | 'remedy'>;

const reason =
  (rating: Rating, blocks = false) =>
  (rule: string, message: string, advice: Advice = {}): Reason => ({
    rule,
    rating,
    blocks,
    message,
    ...advice,
  });

export const safe = reason('safe');
/** It boots a server, interrupts a service, or overwrites what somebody else set. */
export const disruptive = reason('disruptive');
/** It loses something that applying the old code does not bring back. */
export const destructive = reason('destructive');
export const blocked = reason('disruptive', true);

export function verdict(subject: Omit<Verdict, 'rating' | 'blocked'>): Verdict {
  const worst = Math.max(0, ...subject.reasons.map(({ rating }) => RATINGS.indexOf(rating)));
  return { ...subject, rating: RATINGS[worst], blocked: subject.reasons.some(({ blocks }) => blocks) };
}
