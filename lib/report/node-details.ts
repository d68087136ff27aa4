// What the row of a machine, a controller or a device opens to.
import type { Holder, Holding } from '../lookup/holdings';
import { naturally } from '../lookup/order';
import type { Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { dotted, html, type Content, type Html } from './html';
import type { Picture } from './picture';
import type { Details } from './table';
import { count } from './words';

/** A line of a list whose parts stand in columns. */
export function line(...parts: Content[]): Html {
  return html`<li>${parts.map((part) => html`<span>${part} </span>`)}</li>`;
}

export function block(title: string, lines: readonly Html[], style = ''): Content {
  return (
    lines.length > 0 &&
    html`<h3>${title}</h3>
      <ul class="lines ${style}">
        ${lines}
      </ul>`
  );
}

export function valuesOf(holdings: readonly Holding[], wanted: Holding['type']): string[] {
  return [...new Set(holdings.filter(({ type }) => type === wanted).map(({ value }) => value))];
}

function nicLines(
  { estate }: Picture,
  holder: Pick<Holder, 'kind' | 'key'>,
  holdings: readonly Holding[],
): Html[] {
  const nics = holder.kind === 'machine' ? estate.children('interface', holder.key) : [];
  const described = new Map(nics.map(({ attrs }) => [attrs.name, attrs]));
  const onWire = holdings.filter(({ type, use }) => (type === 'ip' || type === 'mac') && use !== 'BMC');
  const byNic = groupBy(onWire, ({ part = '' }) => part);
  return [...new Set([...described.keys(), ...byNic.keys()])].sort(naturally).map((name) => {
    const held = byNic.get(name) ?? [];
    const { type = 'physical', parents = [], vlan } = described.get(name) ?? {};
    const built = type !== 'physical' && `${type} on ${parents.join(', ')}`;
    return line(
      name,
      valuesOf(held, 'mac').join(' '),
      valuesOf(held, 'ip').join(' '),
      dotted([built, vlan && `VLAN ${vlan}`]),
    );
  });
}

function storageLines({ estate }: Picture, { key }: Entry<'machine'>): { disks: Html[]; groups: Html[] } {
  const disks = estate
    .children('disk', key)
    .map(({ attrs: { name, sizeGB, model, serial, boot } }) =>
      line(name, `${sizeGB} GB`, dotted([model, serial]), boot && 'boot disk'),
    );
  const groups = [
    ...estate
      .children('raid', key)
      .map(({ attrs }) => line(attrs.name, `RAID ${attrs.level}`, attrs.members?.join(', '))),
    ...estate
      .children('volumeGroup', key)
      .map(({ attrs }) => line(attrs.name, 'volume group', attrs.members?.join(', '))),
  ];
  return { disks, groups };
}

export function nodeDetails(picture: Picture, holder: Pick<Holder, 'kind' | 'key'>): Details | undefined {
  const holdings = picture.directory.holdings.of(holder);
  const machine = holder.kind === 'machine' ? picture.estate.get('machine', holder.key) : undefined;
  const nics = nicLines(picture, holder, holdings);
  const { disks = [], groups = [] } = machine ? storageLines(picture, machine) : {};
  const type = machine && (machine.attrs.power?.type ?? 'manual');
  // Only the BMC's host is shown: the rest of its address can hold a token.
  const bmc = holdings.filter(({ use }) => use === 'BMC').map(({ value }) => value);
  if (nics.length === 0 && !machine) return undefined;
  return {
    summary: dotted([
      count(nics.length, 'interface'),
      machine && count(disks.length, 'disk'),
      type && `${type} power`,
    ]),
    body: [
      block('Interfaces', nics),
      block('Storage', [...disks, ...groups]),
      block('Power', type ? [line(type, bmc.join(' '))] : []),
    ],
  };
}
