import type { Segment } from '../lookup/address-map';
import { holderSlot, useText, type Holder, type Holding } from '../lookup/holdings';
import type { DirectoryData } from './data';
import { anchorOf, type Picture } from './picture';
import { kindText } from './remarks';

/** What is said of an address that nothing holds, before "in" and its subnet. */
function gapWords({ use, range }: Segment): string {
  if (use === 'free') return 'is free';
  if (!range) return 'has no known holder, and is outside the ranges that MAAS hands out';
  return `has no known holder, but is not free: it is in the ${use} range ${range.first.text} – ${range.last.text}`;
}

export const holderTitle = ({ kind, name }: Holder): string => `${kindText(kind)} ${name}`;

export const heldAs = (holding: Holding): string =>
  useText(holding) + (holding.onlyInProject ? ' (not in MAAS)' : '');

/** The index that the page's search answers from. `anchors` are the rows that the page has. */
export function directoryData(picture: Picture, anchors: ReadonlySet<string>): DirectoryData {
  const { holdings, subnets } = picture.directory;
  const rowOf = (subject: Pick<Holder, 'kind' | 'key'>): string | undefined =>
    anchors.has(anchorOf(subject)) ? anchorOf(subject) : undefined;
  const holders = holdings.holders();
  const numbers = new Map(holders.map((holder, at) => [holderSlot(holder), at]));
  return {
    holders: holders.map((holder) => {
      const anchor = rowOf(holder);
      return anchor ? [holderTitle(holder), anchor] : [holderTitle(holder)];
    }),
    holdings: holdings
      .all()
      .map((one) => [one.value.toLowerCase(), numbers.get(holderSlot(one.holder)) ?? 0, heldAs(one)]),
    subnets: subnets.map((subnet) => {
      const { key, name, network } = subnet;
      const gaps = picture.segmentsOf(subnet).filter(({ use }) => use !== 'assigned');
      return {
        cidr: network.text,
        title: `subnet ${name === network.text ? name : `${name} (${network.text})`}`,
        anchor: rowOf({ kind: 'subnet', key }),
        gaps: gaps.map((gap) => [gap.first.text, gap.last.text, gapWords(gap)]),
      };
    }),
  };
}
