import { isBetween, parseIp, parseNetwork } from './address';

/** One object, as the `check` of its kind sees it. */
export interface Checked<A> {
  /** A value that was refused, or is not known yet, is absent, even a required one. */
  readonly attrs: A;
  readonly unresolved?: readonly string[];
  readonly parent?: string;
  readonly existing?: boolean;
  readonly lookup?: boolean;
  readonly resourceName?: string;
  readonly isAdopted: boolean;
  /** Whether applying would create it. Rules for creation must not refuse what MAAS already holds. */
  readonly isNew: boolean;
  /** Whether an attribute was written, even if its value is not known. */
  readonly has: (attribute: string) => boolean;
  /** Notes a problem, at one of its attributes if there is one to blame. */
  readonly report: (attribute: string | undefined, message: string, remedy: string) => void;
}

/** Reports an address that no host of the network can have. */
export function checkInside(
  { isNew, report }: Checked<unknown>,
  attribute: string,
  address: string | undefined,
  cidr: string | undefined,
): void {
  const [ip, network] = [parseIp(address), parseNetwork(cidr)];
  if (!ip || !network || isBetween(ip, network.firstHost, network.lastHost)) return;
  const inside = isBetween(ip, network.first, network.last);
  // MAAS is more lenient about the network's own first and last address than a new object should be.
  if (inside && !isNew) return;
  report(
    attribute,
    `${attribute} ${ip.text} is ${inside ? 'not a host address of' : 'outside'} ${network.text}`,
    `choose an address from ${network.firstHost.text} to ${network.lastHost.text}`,
  );
}

export function checkExactlyOne({ has, report }: Checked<unknown>, first: string, second: string): void {
  if (has(first) !== has(second)) return;
  const message = has(first) ? `it has both ${first} and ${second}` : `it has neither ${first} nor ${second}`;
  report(has(second) ? second : undefined, message, 'give one of the two');
}
