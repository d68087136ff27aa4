import type { Holder } from '../lookup/holdings';
import { naturally } from '../lookup/order';
import { attrsOf, type Entry } from '../model/entry';
import { KIND_NAMES } from '../model/kind';
import { dotted, html } from './html';
import { nodeDetails, valuesOf } from './node-details';
import type { Picture } from './picture';
import { kindText } from './remarks';
import { cell, STANDING_COLUMN, Table, type Cell } from './table';

const TYPES: Readonly<Record<string, string | undefined>> = {
  rack: 'Rack controller',
  region: 'Region controller',
};

/** The nodes that the table of machines does not have: controllers, devices, and any that no project can hold. */
export function controllerTable(picture: Picture): Table[] {
  const { estate, directory, mask } = picture;
  const entryOf = ({ kind, key }: Holder): Entry | undefined => {
    const known = KIND_NAMES.find((name) => name === kind);
    return known && estate.get(known, key);
  };
  const isHost = (holder: Holder): boolean => ['machine', 'vm'].includes(entryOf(holder)?.kind ?? '');
  const nodes = directory.holdings
    .holders()
    .filter((holder) => holder.isNode && !isHost(holder))
    .sort((a, b) => naturally(b.kind, a.kind) || naturally(a.name, b.name));
  const table = new Table(picture, {
    id: 'controllers',
    title: 'Controllers and devices',
    noun: 'controller or device',
    plural: 'controllers and devices',
    lead: 'Controllers run MAAS itself. A device is something that MAAS names but does not deploy.',
    columns: [
      { title: 'Name', name: 'name' },
      { title: 'Type', name: 'type' },
      { title: 'Addresses', name: 'address' },
      { title: 'MACs', name: 'mac' },
      STANDING_COLUMN,
    ],
  });
  for (const holder of nodes) {
    const entry = entryOf(holder);
    const description = entry && (attrsOf(entry).description as string | undefined);
    const all = (type: 'ip' | 'mac'): Cell => cell(valuesOf(directory.holdings.of(holder), type).join(' '));
    const cells = [
      cell(holder.name, dotted([holder.id, description && html`<q>${mask(description)}</q>`])),
      cell(TYPES[holder.kind] ?? kindText(holder.kind)),
      all('ip'),
      all('mac'),
    ];
    table.addObject(entry ?? holder, cells, nodeDetails(picture, holder));
  }
  return nodes.length > 0 ? [table] : [];
}
