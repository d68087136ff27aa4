import { nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { amountText, bar, legend, percentText, type Fill } from './bars';
import { dotted, html, type Content } from './html';
import type { Picture } from './picture';
import { naturally, Table } from './table';
import { addressesInUse, usages, USES, type Usage } from './usage';
import { count } from './words';

const RANGES_SHOWN = 8;

const FILLS: Readonly<Record<(typeof USES)[number], Fill>> = {
  assigned: 'solid',
  dynamic: 'hatched',
  reserved: 'dotted',
  free: 'empty',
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

function rangeList({ comparison, mask }: Picture, subnet: Entry<'subnet'>): Content {
  const ranges = comparison.live
    .children('ipRange', subnet.key)
    .sort((a, b) => naturally(a.attrs.start, b.attrs.start));
  const items = ranges.slice(0, RANGES_SHOWN).map(({ attrs: { type, start, end, comment } }) => {
    return html`<li>${dotted([`${start} – ${end}`, type, comment && html`<q>${mask(comment)}</q>`])}</li>`;
  });
  const rest = ranges.length - items.length;
  if (rest > 0) items.push(html`<li>and ${count(rest, 'more range')}</li>`);
  return (
    items.length > 0 &&
    html`<ul class="ranges">
      ${items}
    </ul>`
  );
}

function subnetCells(picture: Picture, subnet: Entry<'subnet'>, usage: Usage | undefined): Content {
  const { cidr, name, gatewayIp, managed, description } = subnet.attrs;
  const detail = dotted([name !== cidr && name, gatewayIp && `gateway ${gatewayIp}`]);
  const title = html`<th scope="row">
    ${cidr ?? subnet.key} <small>${detail}</small>
    ${managed === false && html`<small>MAAS assigns only from reserved ranges</small>`}
    ${description && html`<small><q>${picture.mask(description)}</q></small>`}
  </th>`;
  if (!usage) return [title, html`<td colspan="2" class="aside">Not in MAAS</td>`];
  const shares = USES.map((use) => ({ label: use, amount: usage[use], fill: FILLS[use] }));
  const figures = legend(shares.filter(({ amount, label }) => amount > 0n || label === 'free'));
  return html`${title}
    <td class="use">${bar(shares)}${figures}${rangeList(picture, subnet)}</td>
    <td class="figure">
      <b>${percentText(usage.total - usage.free, usage.total)}</b>
      <small>of ${amountText(usage.total)}</small>
    </td>`;
}

/** Fabrics, their VLANs, and the subnets on each. */
export function networkTable(picture: Picture): Table {
  const { estate, comparison } = picture;
  const usage = usages(comparison.live, addressesInUse(comparison.snapshot, comparison.live));
  const table = new Table(picture, {
    id: 'network',
    title: 'Network',
    noun: 'subnet',
    lead: 'By fabric and VLAN. An address that something holds counts as assigned, even inside a range.',
    columns: ['Subnet', 'Addresses', 'Taken', 'Held as'],
  });
  const subnets = estate.all('subnet').sort((a, b) => naturally(a.attrs.cidr, b.attrs.cidr));
  const vlanOf = (subnet: Entry): string | undefined =>
    estate.get('vlan', String(valueOf(subnet, 'vlan')))?.key;
  const onVlan = groupBy(subnets, vlanOf);
  const addSubnets = (vlan?: string, under?: number): void => {
    for (const subnet of onVlan.get(vlan) ?? []) {
      table.addObject(subnet, subnetCells(picture, subnet, usage.get(subnet.key)), under);
    }
  };

  // Those of the code alone, on a VLAN that does not exist yet either.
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
