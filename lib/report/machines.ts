import { naturally } from '../lookup/order';
import { nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { DEPLOYED } from '../model/management';
import { dotted, html, type Content, type Html } from './html';
import { nodeDetails } from './node-details';
import type { Picture } from './picture';
import { cell, STANDING_COLUMN, Table, type Cell } from './table';
import { count } from './words';

type Host = Entry<'machine' | 'vm'>;

const hostnameOf = ({ attrs, key }: Host): string => attrs.hostname ?? key;

function statusOf(picture: Picture, host: Host): string {
  return picture.isInMaas(host) ? (host.attrs.status ?? 'Unknown') : 'Not in MAAS';
}

function statusMark(status: string): Html {
  const tone =
    status === DEPLOYED ? 'running' : /fail|broken|rescue|not in/i.test(status) ? 'trouble' : 'idle';
  return html`<span class="status ${tone}">${status}</span>`;
}

function hostCells(picture: Picture, host: Host): Cell[] {
  const { estate, comparison, mask } = picture;
  const { ip, mac, os, locked, tags = [], description } = host.attrs;
  const role = comparison.expected.get(host.kind, host.key)?.attrs.role;
  const poolKey = String(valueOf(host, 'pool'));
  const pool = estate.get('pool', poolKey)?.attrs.name ?? poolKey;
  const tagNames = tags.map((key) => estate.get('tag', key)?.attrs.name ?? key);
  const small = (content: Content): Content => content && html` <small>${content}</small>`;
  const identity = dotted([host.id, host.kind === 'vm' && `VM on ${host.attrs.host}`]);
  const zoneKey = String(valueOf(host, 'zone'));
  const zone = html`<small class="when-sorted"
    >Zone ${estate.get('zone', zoneKey)?.attrs.name ?? zoneKey}</small
  >`;
  const [hostname, status] = [hostnameOf(host), statusOf(picture, host)];
  return [
    {
      key: hostname,
      content: [hostname, small(identity), small(description && html`<q>${mask(description)}</q>`), zone],
    },
    { key: status, content: [statusMark(status), small(dotted([os, locked && 'locked']))] },
    cell(role),
    cell(pool, tagNames.join(', ')),
    cell(ip, mac),
  ];
}

/** Physical and virtual machines, by zone. */
export function machineTable(picture: Picture): Table {
  const { estate } = picture;
  const hosts = [...estate.all('machine'), ...estate.all('vm')].sort((a, b) =>
    naturally(hostnameOf(a), hostnameOf(b)),
  );
  const statuses = [...groupBy(hosts, (host) => statusOf(picture, host))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(
      ([status, { length }]) =>
        html`<li>${statusMark(String(status))} <b>${length.toLocaleString('en')}</b></li>`,
    );
  const table = new Table(picture, {
    id: 'machines',
    title: 'Machines',
    noun: 'machine',
    lead: html`<ul class="legend">
      ${statuses}
    </ul>`,
    columns: [
      { title: 'Machine', name: 'name' },
      { title: 'Status', name: 'state' },
      { title: 'Role', name: 'role' },
      { title: 'Pool and tags', name: 'pool' },
      { title: 'Address', name: 'address' },
      STANDING_COLUMN,
    ],
  });

  const inZone = groupBy(hosts, (host) => estate.get('zone', String(valueOf(host, 'zone')))?.key);
  const addHosts = (zone?: string, under?: number): void => {
    for (const host of inZone.get(zone) ?? []) {
      table.addObject(host, hostCells(picture, host), nodeDetails(picture, host), under);
    }
  };
  // Those whose zone is not known.
  addHosts();
  for (const zone of estate.all('zone')) {
    const size = count(inZone.get(zone.key)?.length ?? 0, 'machine');
    const detail = dotted([
      size,
      zone.attrs.description && html`<q>${picture.mask(zone.attrs.description)}</q>`,
    ]);
    addHosts(zone.key, table.addHeading(zone, `Zone ${nameOf(zone) ?? zone.key}`, detail));
  }
  return table;
}
