import { checkEstate } from '../../lib/model/checks';
import { Estate } from '../../lib/model/estate';
import type { KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { parseEntry } from '../../lib/model/parse';

type Row = [kind: KindName, key: string, values?: Record<string, unknown>];

function messages(rows: Row[]): string[] {
  const entries = rows.map(([kind, key, values = {}]) => {
    const cut = KINDS[kind].single ? key.length : key.lastIndexOf('/');
    const parent = KINDS[kind].parent && key.slice(0, cut);
    const { entry, problems } = parseEntry({ kind, parent, ownKey: key.slice(cut + 1), values });
    expect(problems).toEqual([]);
    return entry;
  });
  return checkEstate(new Estate(entries)).map(({ message }) => message);
}

const subnet = (values = {}): Row => ['subnet', 's', { cidr: '10.0.0.0/24', ...values }];
const range = (start: number, end: number, type = 'dynamic'): Row => [
  'ipRange',
  `s/r${start}`,
  { type, start: `10.0.0.${start}`, end: `10.0.0.${end}` },
];
const v6 = (end: string): Row[] => [
  subnet({ cidr: 'fd00::/64' }),
  ['ipRange', 's/r', { type: 'dynamic', start: 'fd00::100', end }],
];
const machine = (key: string, values = {}): Row => ['machine', key, { group: 'g', id: key, ...values }];
const hostAt = (last: number, type?: string): Row[] => [
  subnet(),
  range(10, 20, type),
  machine('a', { ip: `10.0.0.${last}` }),
];
const MAC = '52:54:00:00:00:01';
const raid = (members: string[]): Row[] => [machine('a'), ['raid', 'a/md0', { level: 5, members }]];
const record = (key: string, type: string, data: string): Row => [
  'dnsRecord',
  `maas/${key}`,
  { name: 'w', type, data },
];

test.each<[string, Row[]]>([
  ['a gateway on the first host address', [subnet({ gatewayIp: '10.0.0.1' })]],
  ['a gateway on the last host address', [subnet({ gatewayIp: '10.0.0.254' })]],
  ['an adopted gateway on the network address', [subnet({ id: 1, gatewayIp: '10.0.0.0' })]],
  ['a link-local IPv6 gateway', [subnet({ cidr: 'fd00::/64', gatewayIp: 'fe80::1' })]],
  ['adjacent subnets', [subnet(), ['subnet', 't', { cidr: '10.0.1.0/24' }]]],
  ['nested subnets that MAAS holds', [subnet({ id: 1 }), ['subnet', 't', { id: 2, cidr: '10.0.0.0/8' }]]],
  ['adjacent ranges, one of a single address', [subnet(), range(9, 9), range(10, 100)]],
  ['a dynamic IPv6 range of 256', v6('fd00::1ff')],
  ['an address just below a dynamic range', hostAt(9)],
  ['an address just above a dynamic range', hostAt(21)],
  ['an address in a reserved range', hostAt(15, 'reserved')],
  ["a NIC with its machine's MAC", [machine('a', { mac: MAC }), ['interface', 'a/eno1', { mac: MAC }]]],
  ['references to what every MAAS has', [machine('a', { zone: 'default' }), subnet({ vlan: 'fabric-0/0' })]],
  ['RAID 5 of three', raid(['a', 'b', 'c'])],
  ['two TXT records of one name', [record('a', 'TXT', 'x'), record('b', 'TXT', 'y')]],
  ['an adopted machine with unknown power', [machine('a', { power: { type: 'future' } })]],
])('%s passes', (_, rows) => expect(messages(rows)).toEqual([]));

test.each<[RegExp, Row[]]>([
  [/not a host address/, [subnet({ gatewayIp: '10.0.0.0' })]],
  [/not a host address/, [subnet({ gatewayIp: '10.0.0.255' })]],
  [/is outside/, [subnet({ gatewayIp: '10.0.1.0' })]],
  [/is outside/, [subnet({ gatewayIp: '::a00:1' })]],
  [/overlaps/, [subnet(), ['subnet', 't', { cidr: '10.0.0.255/32' }]]],
  [/overlaps/, [subnet(), range(9, 10), range(10, 100)]],
  [/comes before start/, [subnet(), range(10, 9)]],
  [/needs 256/, v6('fd00::1fe')],
  [/inside the dynamic range/, hostAt(10)],
  [/inside the dynamic range/, hostAt(20)],
  [/macs .* is also that of machine a/, [machine('a', { mac: MAC }), ['device', 'd', { macs: MAC }]]],
  [/hostname a is also/, [machine('a'), machine('b', { hostname: 'A', id: undefined, mac: MAC })]],
  [/hostname a is also/, [machine('a'), machine('b', { hostname: 'a' })]],
  [/id a is also/, [machine('a'), machine('b', { id: 'a' })]],
  [/neither id nor mac/, [machine('a', { id: undefined })]],
  [/lacks address/, [machine('a', { id: undefined, mac: MAC, power: { type: 'ipmi' } })]],
  [/not a known zone/, [machine('a', { zone: 'z' })]],
  [/is automatic/, [['tag', 't', { definition: '//a' }], machine('a', { tags: 't' })]],
  [/built on itself/, [machine('a'), ['interface', 'a/b', { type: 'bond', parents: 'b' }]]],
  [/needs 3 members/, raid(['a', 'b'])],
  [/is also that of dnsRecord/, [record('a', 'A', '10.0.0.1'), record('b', 'AAAA', '::1')]],
  [
    /relayed to itself/,
    [
      ['vlan', 'fabric-0/5'],
      ['dhcp', 'fabric-0/5', { relay: 'fabric-0/5' }],
    ],
  ],
  [/any free machine/, [['deployment', 'd', { tags: [] }]]],
  [/every MAAS has default/, [['zone', 'default']]],
  [/movedFrom names/, [machine('a'), machine('b', { movedFrom: 'a' })]],
  [
    /its address .* is also/,
    [
      ['zone', 'a'],
      ['zone', 'b', { resourceName: 'a' }],
    ],
  ],
])('%s is the one problem of case %#', (pattern, rows) => {
  expect(messages(rows)).toEqual([expect.stringMatching(pattern)]);
});
