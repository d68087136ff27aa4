/** Who feels a change. Only a change that nobody feels is safe whatever the estate holds. */
export type Felt =
  | {
      readonly by: 'nobody';
      /** Why no running host, name or address can feel it. */
      readonly because: string;
    }
  | {
      readonly by: 'hosts';
      /** A phrase for a plan, such as "changes the gateway of its hosts". */
      readonly how: string;
    };

export const byNobody = (because: string): Felt => ({ by: 'nobody', because });
export const byHosts = (how: string): Felt => ({ by: 'hosts', how });

// The reasons that several kinds share.
export const LABEL = byNobody('it is a label that no host is given');
export const NAME_IN_MAAS = byNobody('it names the object in MAAS, and no running host uses that name');
export const ONLY_IN_CODE = byNobody('it exists only in the code');
export const ONLY_REPORTED = byNobody('it only records what MAAS reports');
export const AT_INSTALLATION = byNobody('it takes effect only when the host is next installed');
export const UNUSED = byNobody('nothing uses it yet');
