import { holdsToken } from '../text';

/** A part of a machine is keyed by its name there, as in an inventory, unless that is not known yet. */
export function partKey(name: string | undefined): string | undefined {
  return holdsToken(name) ? undefined : name;
}
