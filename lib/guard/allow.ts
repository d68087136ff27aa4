import { fits } from '../model/scope';
import type { Verdict } from './verdict';

/** Shells eat the quotes of `maas_machine.rack["a"]`, so they count for nothing. */
const unquoted = (address: string): string => address.replaceAll('"', '');

/** The address that allows a destructive change together with all the others of its host. */
export const exactAddressFor = ({ address, machine }: Verdict): string =>
  (machine?.deleted && machine.address) || address;

/**
 * Whether a change may go ahead. A destructive one needs its exact address, or that of its host if the host is
 * deleted. A disruptive one may also be
 * named by its group, by a pattern, or by the address of the machine that it belongs to.
 */
export function isAllowed(verdict: Verdict, allow: readonly string[]): boolean {
  if (verdict.blocked) return false;
  if (verdict.rating === 'safe') return true;
  const patterns = allow.map(unquoted);
  if (verdict.rating === 'destructive')
    return [verdict.address, exactAddressFor(verdict)].some((name) => patterns.includes(unquoted(name)));
  const names = [verdict.address, verdict.machine?.address ?? verdict.address].map(unquoted);
  return patterns.some((pattern) =>
    names.some((name) => fits(pattern, name) || name.startsWith(`${pattern}[`)),
  );
}
