import { dependentsOf } from '../../lib/model/dependents';
import { keyOf } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';

const top = (kind: any, key: string, attrs: object = {}) => ({ kind, key, attrs: { name: key, ...attrs } });
const nested = (kind: any, parent: string, own: string, attrs: object = {}) => ({
  ...top(kind, own, attrs),
  key: keyOf(kind, parent, own),
  parent,
});

const ENTRIES: any[] = [
  top('zone', 'default'),
  top('pool', 'gpu'),
  top('fabric', 'core'),
  nested('vlan', 'core', '14', { vid: 14 }),
  nested('dhcp', 'core/14', '', { primaryRack: 'rack' }),
  top('subnet', 'pxe', { cidr: '10.0.0.0/24', vlan: 'core/14' }),
  nested('ipRange', 'pxe', 'leases', { type: 'dynamic' }),
  nested('ipRange', 'pxe', 'kept', { type: 'reserved' }),
  top('subnet', 'vips', { cidr: '10.0.1.0/24' }),
  nested('ipRange', 'vips', 'leases', { type: 'dynamic' }),
  nested('reservedIp', 'vips', '10.0.1.9', { ip: '10.0.1.9' }),
  top('dhcpSnippet', 'ntp', { subnet: 'vips' }),
  top('staticRoute', 'out', { source: 'pxe', destination: 'vips' }),
  top('domain', 'lab'),
  nested('dnsRecord', 'lab', 'api', { type: 'A/AAAA', data: '10.0.0.5 10.0.1.5' }),
  nested('dnsRecord', 'lab', 'api-txt', { name: 'api', type: 'TXT', data: 'hello' }),
  top('domain', 'other'),
  nested('dnsRecord', 'other', 'api', { type: 'TXT', data: 'hello' }),
  top('machine', 'cp-1', { pool: 'gpu' }),
  nested('interface', 'cp-1', 'eno1', { vlan: 'core/14' }),
  nested('interface', 'cp-1', 'eno2'),
  nested('interface', 'cp-1', 'bond0', { type: 'bond', parents: ['eno1', 'eno2'] }),
  nested('interface', 'cp-1', 'bond0.14', { type: 'vlan', parents: ['bond0'], vlan: 'core/14' }),
  nested('link', 'cp-1/bond0.14', 'pxe', { subnet: 'pxe', mode: 'static', ip: '10.0.0.5' }),
  nested('disk', 'cp-1', 'sda'),
  nested('volumeGroup', 'cp-1', 'vg0', { members: ['sda-part2'] }),
  nested('logicalVolume', 'cp-1/vg0', 'root'),
  top('machine', 'cp-2', { zone: 'east' }),
  nested('interface', 'cp-2', 'br0', { type: 'bridge', parents: ['bond0'] }),
  nested('volumeGroup', 'cp-2', 'vg0', { members: ['sda'] }),
];
const estate = new Estate(ENTRIES);

const effectsOf = (kind: any, key: string) =>
  dependentsOf(estate, estate.get(kind, key)!).map(
    ({ entry, effect }) => `${effect} ${entry.kind} ${entry.key}`,
  );

test.each([
  ['zone', 'default', ['moved machine cp-1']],
  ['pool', 'gpu', ['refuses machine cp-1']],
  ['domain', 'other', ['refuses dnsRecord other/api']],
  ['dnsRecord', 'lab/api', ['deleted dnsRecord lab/api-txt']],
  ['dnsRecord', 'lab/api-txt', []],
  [
    'subnet',
    'vips',
    [
      'deleted ipRange vips/leases',
      'deleted reservedIp vips/10.0.1.9',
      'deleted staticRoute out',
      'deleted dhcpSnippet ntp',
      'cleared dnsRecord lab/api',
    ],
  ],
  [
    'subnet',
    'pxe',
    [
      'refuses ipRange pxe/leases',
      'deleted ipRange pxe/kept',
      'deleted staticRoute out',
      'refuses link cp-1/bond0.14/pxe',
      'cleared dnsRecord lab/api',
    ],
  ],
  [
    'vlan',
    'core/14',
    [
      'deleted dhcp core/14',
      'moved subnet pxe',
      'deleted interface cp-1/bond0.14',
      'moved interface cp-1/eno1',
      'deleted link cp-1/bond0.14/pxe',
      'cleared dnsRecord lab/api',
    ],
  ],
  [
    'fabric',
    'core',
    [
      'refuses subnet pxe',
      'refuses interface cp-1/bond0.14',
      'refuses interface cp-1/eno1',
      'deleted vlan core/14',
      'deleted dhcp core/14',
    ],
  ],
  ['interface', 'cp-1/eno1', ['cleared interface cp-1/bond0']],
  [
    'interface',
    'cp-1/bond0',
    ['deleted interface cp-1/bond0.14', 'deleted link cp-1/bond0.14/pxe', 'cleared dnsRecord lab/api'],
  ],
  ['disk', 'cp-1/sda', ['cleared volumeGroup cp-1/vg0']],
  ['volumeGroup', 'cp-1/vg0', ['refuses logicalVolume cp-1/vg0/root']],
])('deleting %s %s', (kind, key, expected) => {
  expect(effectsOf(kind, key)).toEqual(expected);
});

test('a machine takes all its parts along, and its address leaves the names that share it', () => {
  const parts = estate.family(estate.get('machine', 'cp-1')!).slice(1);
  expect(effectsOf('machine', 'cp-1').sort()).toEqual(
    ['cleared dnsRecord lab/api', ...parts.map(({ kind, key }) => `deleted ${kind} ${key}`)].sort(),
  );
});
