import fc from 'fast-check';
import { KIND_NAMES } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { parseEntry } from '../../lib/model/parse';
import { suggest } from '../../lib/model/problem';
import * as values from '../../lib/model/values';

const REFUSED = undefined;

describe.each<[string, any, [unknown, unknown][]]>([
  [
    'integer',
    values.integer(0, 4094),
    [
      ['0', 0],
      ['-0', 0],
      ['4094', 4094],
      [' 07 ', 7],
      [4095, REFUSED],
      ['-1', REFUSED],
      ['1e3', REFUSED],
      ['', REFUSED],
    ],
  ],
  [
    'flag',
    values.flag,
    [
      ['TRUE', true],
      ['no', false],
      [false, false],
      ['1', REFUSED],
    ],
  ],
  [
    'choice',
    values.choice(['auto', '5']),
    [
      [' AUTO', 'auto'],
      [5, '5'],
      ['aut', REFUSED],
    ],
  ],
  [
    'cidr',
    values.cidr,
    [
      ['2001:DB8::/64', '2001:db8::/64'],
      ['10.0.0.1/24', REFUSED],
    ],
  ],
  [
    'hostname',
    values.hostname,
    [
      ['a'.repeat(63), 'a'.repeat(63)],
      ['a'.repeat(64), REFUSED],
      ['a-', REFUSED],
      ['a.b', REFUSED],
      ['a\n', REFUSED],
    ],
  ],
  [
    'architecture',
    values.architecture,
    [
      ['X86_64', 'amd64/generic'],
      ['aarch64/hwe-22.04', 'arm64/hwe-22.04'],
      ['amd64/', REFUSED],
      ['vax', REFUSED],
    ],
  ],
  [
    'set',
    values.set(values.word),
    [
      [
        ['b', 'a', 'b'],
        ['a', 'b'],
      ],
      ['a', ['a']],
      ['', []],
      [[['a']], REFUSED],
    ],
  ],
])('%s', (_, schema, cases) => {
  test.each(cases)('%j reads as %j', (input, expected) =>
    expect(schema.safeParse(input).data).toEqual(expected),
  );
});

test('the key stands for the name, and values are spelt as MAAS spells them', () => {
  expect(parseEntry({ kind: 'vlan', parent: 'core', ownKey: '14', values: { id: 5, mtu: '9000' } })).toEqual({
    entry: { kind: 'vlan', key: 'core/14', parent: 'core', id: '5', attrs: { vid: 14, mtu: 9000 } },
    problems: [],
  });
});

test('every problem of an object is reported, and what was refused is unresolved', () => {
  const { entry, problems } = parseEntry({
    kind: 'subnet',
    ownKey: 'a',
    values: { gatewayIp: 'x', dns: [] },
  });
  expect(problems.map(({ attribute }) => attribute)).toEqual(['cidr', 'gatewayIp', 'dns']);
  expect(problems[2].remedy).toBe('did you mean dnsServers?');
  expect(entry.unresolved).toEqual(['cidr', 'gatewayIp']);
});

test('a lookup needs only what finds it', () => {
  expect(parseEntry({ kind: 'repository', ownKey: 'a', values: { lookup: true } }).problems).toEqual([]);
  expect(parseEntry({ kind: 'subnet', ownKey: 'a', values: { lookup: true } }).problems).toHaveLength(1);
});

test.each(['', 'a\nb', '__proto__', 'x'.repeat(201)])('the key %j is refused', (ownKey) => {
  expect(parseEntry({ kind: 'sshKeys', ownKey, values: {} }).problems).toHaveLength(1);
});

test.each<[any, object]>([
  ['machine', { power: { type: 'ipmi', password: 'hunter2' } }],
  ['machine', { power: { type: 'ipmi', parameters: { k_g: 'hunter2' } } }],
  ['machine', { power: { type: 'virsh', address: 'qemu+ssh://u:hunter2@host/system' } }],
  ['machine', { power: { type: 'ipmi', password: { variable: 'hunter2!' } } }],
  ['repository', { url: 'http://u:hunter2@mirror/' }],
  ['repository', { url: 'http://u:hunter2/x@mirror/' }],
  ['repository', { url: 'u:hunter2@mirror/' }],
  ['sshKeys', { keys: 'BEGIN PRIVATE KEY hunter2' }],
])('a secret in %s %j is refused and not quoted', (kind, given) => {
  const parsed = parseEntry({
    kind,
    ownKey: 'a',
    values: { ...(kind === 'machine' && { group: 'g' }), ...given },
  });
  expect(parsed.problems).toHaveLength(1);
  expect(JSON.stringify(parsed)).not.toContain('hunter2');
});

test('no value makes a field throw, and reading a value again changes nothing', () => {
  const fields = KIND_NAMES.flatMap((kind) => Object.values(KINDS[kind].fields));
  const odd = { toString: 'a' };
  const input = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom<unknown>(odd, [odd], { type: odd }));
  const property = fc.property(input, (value) => {
    for (const { schema } of fields) {
      const { success, data } = schema.safeParse(value);
      if (success) expect(schema.parse(data)).toEqual(data);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test.each([
  ['gateway_ip', 'gatewayIp'],
  ['macAddress', 'mac'],
  ['zoen', 'zone'],
  ['colour', undefined],
])('%s suggests %s', (word, meant) => expect(suggest(word, ['gatewayIp', 'mac', 'zone', 'id'])).toBe(meant));

test('text is spelled as MAAS stores it, so that no plan finds a difference', () => {
  const attrs = (kind: any, values: any): any => parseEntry({ kind, ownKey: 'a', values }).entry.attrs;
  const text = ' one\r\ntwo\n';
  expect(attrs('zone', { description: text }).description).toBe('one\r\ntwo');
  expect(attrs('dhcpSnippet', { value: text }).value).toBe(' one\ntwo\n');
  expect(attrs('deployment', { userData: text }).userData).toBe(text);
});
