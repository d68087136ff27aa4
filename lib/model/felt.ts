/**
 * What the estate must hold for a change to be felt.
 * - `users`: a running host that uses the object, or DHCP that serves it.
 * - `names`: a name that resolves through the object today, as that of any host with an address does.
 * - `everyHost`: any running host.
 * - `always`: nothing, because MAAS cannot show who would feel it.
 */
export type Reach = 'users' | 'names' | 'usersOrNames' | 'everyHost' | 'always';

type Attributes = Readonly<Record<string, unknown>>;

export interface FeltByHosts {
  readonly by: 'hosts';
  /** A phrase for a plan, such as "changes the gateway of its hosts". */
  readonly how: string;
  readonly reach: Reach;
  /** The edits that nobody feels after all. */
  readonly unless?: { readonly when: string; holds(before: Attributes, after: Attributes): boolean };
}

/** Who feels a change. Only a change that nobody feels is safe whatever the estate holds. */
export type Felt =
  | FeltByHosts
  | {
      readonly by: 'nobody';
      /** Why no running host, name or address can feel it. */
      readonly because: string;
    };

export const byNobody = (because: string): Felt => ({ by: 'nobody', because });
export const byHosts = (how: string, reach: Reach = 'users', unless?: FeltByHosts['unless']): Felt => ({
  by: 'hosts',
  how,
  reach,
  unless,
});

// The reasons that several kinds share.
export const LABEL = byNobody('it is a label that no host is given');
export const NAME_IN_MAAS = byNobody('it names the object in MAAS, and no running host uses that name');
export const ONLY_IN_CODE = byNobody('it exists only in the code');
export const ONLY_REPORTED = byNobody('it only records what MAAS reports');
export const AT_INSTALLATION = byNobody('it takes effect only when the host is next installed');
export const UNUSED = byNobody('nothing uses it yet');

export const WHILE_DISABLED: FeltByHosts['unless'] = {
  when: 'it is not enabled, before or after',
  holds: (...sides) => sides.every(({ enabled }) => enabled === false),
};
