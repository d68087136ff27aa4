// The box above the tables that says who holds what was typed, or that it is free.
import { parseQuery, type Query } from '../../lookup/query';
import { isBetween, parseIp, parseNetwork, type Ip, type Network } from '../../model/address';
import { groupBy } from '../../model/group-by';
import type { DirectoryData, SubnetData } from '../data';
import { dataIn, element, find } from './dom';

const MOST_SHOWN = 50;

type Holding = DirectoryData['holdings'][number];

const link = (title: string, anchor: string | undefined): HTMLElement =>
  anchor === undefined ? element('b', title) : Object.assign(element('a', title), { href: `#${anchor}` });

function gapWords({ gaps }: SubnetData, ip: Ip): string | undefined {
  return gaps.find(([start, end]) => {
    const [first, last] = [parseIp(start), parseIp(end)];
    return first && last && isBetween(ip, first, last);
  })?.[2];
}

export class Answer {
  private readonly box = find('#answer');
  private readonly data = dataIn<DirectoryData>(find('#directory'));
  private readonly byValue = groupBy(this.data.holdings, ([value]) => value);
  private networks?: (Network | undefined)[];

  /** Shows the answer, and gives the anchors of the rows that match exactly. */
  show(text: string): Set<string> {
    const query = parseQuery(text);
    const holdings = query.terms.flatMap((term) => this.byValue.get(term) ?? []);
    const byHolder = groupBy(holdings, ([, holder]) => holder);
    const subnet = query.ip && this.subnetAround(query.ip);
    const items = [...byHolder].slice(0, MOST_SHOWN).map(([holder, held]) => this.item(holder, held));
    if (byHolder.size > MOST_SHOWN)
      items.push(element('li', `And ${(byHolder.size - MOST_SHOWN).toLocaleString('en')} more.`));
    const headline = this.headline(query, text, subnet, holdings.length > 0);
    this.box.hidden = headline.length === 0;
    this.box.replaceChildren(element('p', ...headline), element('ul', ...items));
    const anchors = [subnet?.anchor, ...[...byHolder.keys()].map((holder) => this.data.holders[holder][1])];
    return new Set(anchors.filter((anchor) => anchor !== undefined));
  }

  private item(holder: number, held: readonly Holding[]): HTMLElement {
    const [title, anchor] = this.data.holders[holder];
    return element('li', link(title, anchor), ` ${[...new Set(held.map(([, , use]) => use))].join(', ')}`);
  }

  private headline(
    { ip, mac }: Query,
    text: string,
    subnet: SubnetData | undefined,
    isHeld: boolean,
  ): (Node | string)[] {
    const value = element('code', ip?.text ?? mac ?? text.trim());
    if (!ip) return isHeld ? [value, ' belongs to:'] : mac ? ['Nothing here has the MAC ', value, '.'] : [];
    if (!subnet)
      return [
        value,
        isHeld ? ' is in no subnet of this MAAS, and is held by:' : ' is in no subnet of this MAAS.',
      ];
    const where = link(subnet.title, subnet.anchor);
    if (isHeld) return [value, ' is in ', where, ', and is held by:'];
    return [value, ` ${gapWords(subnet, ip) ?? 'is no host address'} in `, where, '.'];
  }

  /** Subnets may nest, and they come in order of address, so the last that holds it is the smallest. */
  private subnetAround(ip: Ip): SubnetData | undefined {
    this.networks ??= this.data.subnets.map(({ cidr }) => parseNetwork(cidr));
    return this.data.subnets[
      this.networks.findLastIndex((network) => network && isBetween(ip, network.first, network.last))
    ];
  }
}
