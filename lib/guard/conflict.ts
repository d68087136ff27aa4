import type { Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { blocked, type Reason } from './verdict';

/** Finds why MAAS would refuse a write to an object of one kind. A required attribute may not be known yet. */
export type Refuser<K extends KindName> = (
  write: ObjectChange & { readonly wanted: Entry<K> },
  outcome: Outcome,
) => readonly (Reason | false | undefined)[];

/** Whether the change makes the object, or gives one of these attributes another value. */
export const sets = ({ action, attributes }: ObjectChange, ...names: string[]): boolean =>
  action !== 'update' || names.some((name) => attributes.includes(name));

/** Blocks a write for another object that is in its way, which the same plan may be about to change. */
export function conflict(
  outcome: Outcome,
  other: Entry,
  rule: string,
  message: string,
  remedy: string,
): Reason {
  const isPending =
    outcome.before.get(other.kind, other.key) === other &&
    outcome.changesTo(other).some(({ via }) => via === 'opentofu');
  return isPending
    ? blocked(rule, `${message}, and OpenTofu may change that only afterwards`, {
        remedy: `apply the change to ${other.key} first, or write a moved block (movedFrom) if it is the same object`,
      })
    : blocked(rule, message, { remedy });
}
