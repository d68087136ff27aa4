import { addressesIn } from '../../lib/lookup/from-estate';
import { compareKeys, sortKey } from '../../lib/lookup/order';
import { parseQuery } from '../../lib/lookup/query';

test.each([
  '52:54:00:0A:B8:03',
  '52-54-00-0a-b8-03',
  '5254.000a.b803',
  '5254-000a-b803',
  '525400-0ab803',
  '5254000AB803',
  '52:54:0:a:b8:3',
  ' 52 54 00 0a b8 03 ',
  '01-52-54-00-0a-b8-03',
])('%s is a MAC', (text) => expect(parseQuery(text).mac).toBe('52:54:00:0a:b8:03'));

test.each([
  ['10.0.0.5/24', '10.0.0.5'],
  ['10.0.0.5/32', '10.0.0.5'],
  ['10.0.0.5:623', '10.0.0.5'],
  ['::ffff:10.0.0.5', '10.0.0.5'],
  ['2001:0DB8:0:0::0001', '2001:db8::1'],
  ['[2001:db8::1]:443', '2001:db8::1'],
  ['fe80::1%eno1', 'fe80::1'],
])('%s is the address %s', (text, ip) => expect(parseQuery(text).ip?.text).toBe(ip));

test.each(['node-1', '10.0.0', '010.0.0.1', '10.0.0.0/24', '52:54:00', '100.100.100.300', ''])(
  '%j is neither',
  (text) => {
    expect(parseQuery(text)).toEqual({ terms: [text] });
  },
);

test.each([
  ['https://10.0.0.9:8443/redfish', ['10.0.0.9']],
  ['qemu+ssh://virsh@[2001:DB8::1]/system', ['2001:db8::1']],
  ['10.0.0.1, ntp.example 10.0.0.2:123', ['10.0.0.1', '10.0.0.2']],
  [
    'host a { hardware ethernet 02:00:00:00:00:AA; fixed-address 10.0.0.3; }',
    ['02:00:00:00:00:aa', '10.0.0.3'],
  ],
  ['10.0.0.0/8 1.2.3.4.5 12:30:00', []],
])('%s holds %j', (text, values) => expect(addressesIn(text).map(({ value }) => value)).toEqual(values));

test('addresses sort by value, and what is empty comes last in either direction', () => {
  const ordered = ['10.0.0.9', '10.0.0.10', '2001:db8::9', '2001:db8::a', '2001:db8::10'];
  const sorted = (descending: boolean) =>
    ['', ...ordered].reverse().sort((a, b) => compareKeys(sortKey(a), sortKey(b), descending));
  expect(sorted(false)).toEqual([...ordered, '']);
  expect(sorted(true)).toEqual([...ordered.toReversed(), '']);
});
