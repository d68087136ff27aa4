import { usageOf, USES, type Segment, type Use } from '../lookup/address-map';
import type { Range, Subnet } from '../lookup/subnets';
import { compareIps } from '../model/address';
import { nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { amountText, bar, legend, percentText, swatch, type Fill } from './bars';
import { PAGE_SIZE } from './data';
import { heldAs, holderTitle } from './directory';
import { dotted, html, type Content, type Html } from './html';
import { block, line } from './node-details';
import type { Picture } from './picture';
import { STANDING_COLUMN, Table, type Cell, type Details } from './table';
import { count, sentence } from './words';

const MEANINGS: Readonly<Record<Use, { fill: Fill; meaning: string }>> = {
  assigned: { fill: 'solid', meaning: 'something holds it, even inside a range' },
  dynamic: { fill: 'hatched', meaning: 'DHCP may lease it' },
  reserved: { fill: 'dotted', meaning: 'MAAS leaves it alone' },
  unmanaged: { fill: 'shade', meaning: 'outside what MAAS hands out' },
  free: { fill: 'empty', meaning: 'MAAS can give it to a host' },
};

function vlanDetail({ estate, comparison }: Picture, vlan: Entry<'vlan'>): Content {
  const named = (kind: KindName, key: string): string => {
    const entry: Entry | undefined = estate.get(kind, key);
    return (entry && nameOf(entry)) ?? key;
  };
  const { name, space, vid } = vlan.attrs;
  const dhcp = comparison.live.get('dhcp', vlan.key);
  const { relay, primaryRack, secondaryRack } = dhcp && valueOf(dhcp, 'enabled') ? dhcp.attrs : {};
  const racks = [primaryRack, secondaryRack].flatMap((key) => (key ? named('rack', key) : []));
  return dotted([
    vid !== 0 && name,
    space && `space ${named('space', space)}`,
    `MTU ${valueOf(vlan, 'mtu')}`,
    relay ? `DHCP relayed to ${relay}` : racks.length > 0 ? `DHCP from ${racks.join(' and ')}` : 'no DHCP',
  ]);
}

const spanText = ({ first, last }: Range | Segment): string =>
  first.value === last.value ? first.text : `${first.text} – ${last.text}`;

const commentOn = ({ mask }: Picture, range: Range | undefined): Content =>
  range?.comment && html`<q>${mask(range.comment)}</q>`;

function segmentLine(picture: Picture, segment: Segment): Html {
  const { use, size, range, holdings } = segment;
  const holders = holdings.map((holding) => `${holderTitle(holding.holder)}: ${heldAs(holding)}`).join('; ');
  const amount = size > 1n && `${amountText(size)} `;
  return line(
    spanText(segment),
    [amount, use === 'free' ? html`<b>free</b>` : use],
    holders || commentOn(picture, range),
  );
}

function subnetDetails(picture: Picture, subnet: Subnet): Details {
  const segments = picture.segmentsOf(subnet);
  const ranges = subnet.ranges
    .toSorted((a, b) => compareIps(a.first, b.first))
    .map((range) =>
      line(
        spanText(range),
        range.type,
        dotted([commentOn(picture, range), range.onlyInProject && 'not in MAAS']),
      ),
    );
  const lines = segments.map((segment) => segmentLine(picture, segment));
  const amountOf = (wanted: Use): number => segments.filter(({ use }) => use === wanted).length;
  const more = lines.slice(PAGE_SIZE);
  return {
    summary: dotted([
      count(ranges.length, 'range'),
      count(amountOf('assigned'), 'held address', 'held addresses'),
      count(amountOf('free'), 'free gap'),
    ]),
    body: [
      block('Ranges', ranges, 'spans'),
      block('Addresses', lines.slice(0, PAGE_SIZE), 'spans continued'),
      more.length > 0 &&
        html`<button type="button" class="more">
          Show more (${more.length.toLocaleString('en')} left)
        </button>`,
    ],
    more,
  };
}

function subnetCells(picture: Picture, subnet: Subnet, entry: Entry<'subnet'> | undefined): Cell[] {
  const { name, network, managed, vlan } = subnet;
  const { gatewayIp, description } = entry?.attrs ?? {};
  const detail = dotted([name !== network.text && name, gatewayIp && `gateway ${gatewayIp}`]);
  const title = {
    key: network.text,
    content: html`${network.text}
      <small>${detail}</small> ${!managed && html`<small>MAAS assigns only from reserved ranges</small>`}
      ${description && html`<small><q>${picture.mask(description)}</q></small>`}
      ${vlan && html`<small class="when-sorted">VLAN ${vlan}</small>`}`,
  };
  if (subnet.onlyInProject)
    return [title, { content: html`<span class="aside">Not in MAAS</span>` }, { content: false }];
  const usage = usageOf(picture.segmentsOf(subnet));
  const shares = USES.map((use) => ({ label: use, amount: usage[use], fill: MEANINGS[use].fill }));
  const taken = usage.total - usage.free;
  return [
    title,
    {
      key: String(usage.free),
      content: [bar(shares), legend(shares.filter(({ amount, label }) => amount > 0n || label === 'free'))],
    },
    {
      key: String((taken * 10_000n) / usage.total),
      content: html`<b>${percentText(taken, usage.total)}</b> <small>of ${amountText(usage.total)}</small>`,
    },
  ];
}

/** Fabrics, their VLANs, and the subnets on each. */
export function networkTable(picture: Picture): Table {
  const { estate, directory } = picture;
  const inUse = new Set(
    directory.subnets.flatMap((subnet) => picture.segmentsOf(subnet).map(({ use }) => use)),
  );
  const terms = USES.filter((use) => inUse.has(use)).map(
    (use) => html`<li>${swatch(MEANINGS[use].fill)}<b>${sentence(use)}:</b> ${MEANINGS[use].meaning}</li>`,
  );
  const table = new Table(picture, {
    id: 'network',
    title: 'Network',
    noun: 'subnet',
    lead: html`<ul class="legend terms">
      ${terms}
    </ul>`,
    columns: [
      { title: 'Subnet', name: 'name' },
      { title: 'Addresses', name: 'use' },
      { title: 'Not free', name: 'figure' },
      STANDING_COLUMN,
    ],
  });
  const onVlan = groupBy(directory.subnets, ({ vlan }) => estate.get('vlan', vlan ?? '')?.key);
  const addSubnets = (vlan?: string, under?: number): void => {
    for (const subnet of onVlan.get(vlan) ?? []) {
      const entry = estate.get('subnet', subnet.key);
      const details = subnet.onlyInProject ? undefined : subnetDetails(picture, subnet);
      table.addObject(
        entry ?? { kind: 'subnet', key: subnet.key },
        subnetCells(picture, subnet, entry),
        details,
        under,
      );
    }
  };

  // Those whose VLAN is not known.
  addSubnets();
  for (const fabric of estate.all('fabric')) {
    const vlans = estate.children('vlan', fabric.key).sort((a, b) => a.attrs.vid - b.attrs.vid);
    const size = picture.isInMaas(fabric) ? count(vlans.length, 'VLAN') : 'Not in MAAS';
    const top = table.addHeading(fabric, `Fabric ${nameOf(fabric) ?? fabric.key}`, size);
    for (const vlan of vlans) {
      const title = vlan.attrs.vid === 0 ? 'Untagged' : `VLAN ${vlan.attrs.vid}`;
      const detail = picture.isInMaas(vlan) ? vlanDetail(picture, vlan) : 'Not in MAAS';
      addSubnets(vlan.key, table.addHeading(vlan, title, detail, top));
    }
  }
  return table;
}
