// What the page holds as JSON for its script. Both sides import this file.

/** The most rows that a table has in the document, whatever the estate's size. */
export const PAGE_SIZE = 100;

/** One object of a table. */
export interface Row {
  /** A `tbody`. */
  readonly markup: string;
  /** The id of the `tbody`. It is the same in every report, so a link to it keeps working. */
  readonly anchor: string;
  /** The index of the heading that it is under. */
  readonly under?: number;
  /** For a heading, its name as markup: a search that finds this finds all that is under it. */
  readonly heading?: string;
  /** Set where it has drift or a verdict. */
  readonly changed?: true;
  /** What it sorts by, for each column. A heading has none. */
  readonly keys?: readonly string[];
  /** The items of a long list that `markup` leaves out. */
  readonly more?: readonly string[];
}

export interface SubnetData {
  readonly cidr: string;
  readonly title: string;
  readonly anchor?: string;
  /** The runs of addresses that nothing holds, each with the words that follow such an address. */
  readonly gaps: readonly (readonly [first: string, last: string, words: string])[];
}

/** The index of addresses, MACs and names. It is plain text, never markup. */
export interface DirectoryData {
  readonly holders: readonly (readonly [title: string, anchor?: string])[];
  /** `value` is in lower case, and `holder` is an index. */
  readonly holdings: readonly (readonly [value: string, holder: number, use: string])[];
  readonly subnets: readonly SubnetData[];
}
