import fc from 'fast-check';
import { ipFromValue, parseIp, parseMac, parseNetwork, SpanIndex } from '../../lib/model/address';

const seeded = { seed: 7, numRuns: 300 };

test.each([
  ['0.0.0.0', '0.0.0.0'],
  ['255.255.255.255', '255.255.255.255'],
  ['2001:0DB8:0:0:0:0:0:1', '2001:db8::1'],
  ['1:0:0:2:0:0:0:3', '1:0:0:2::3'],
  ['1:0:2:3:4:5:6:7', '1:0:2:3:4:5:6:7'],
  ['::', '::'],
  ['::ffff:10.0.0.1', '::ffff:a00:1'],
  ['::10.0.0.1', '::a00:1'],
  ...[
    '',
    '10.1',
    '010.0.0.1',
    '0x1.0.0.1',
    '10.0.0.256',
    '10.0.0.1/24',
    'fe80::1%eth0',
    '1::2::3',
    '::ffff:010.0.0.1',
    '00001::',
  ].map((text) => [text, undefined]),
])('the address %j reads as %s', (text, expected) => expect(parseIp(text)?.text).toBe(expected));

test('every address survives being written and read', () => {
  const v4 = fc.bigInt(0n, 2n ** 32n - 1n).map((value) => ipFromValue(4, value));
  const v6 = fc.array(fc.constantFrom(0n, 0n, 1n, 0xffffn), { minLength: 8, maxLength: 8 }).map((groups) =>
    ipFromValue(
      6,
      groups.reduce((sum, group) => (sum << 16n) + group),
    ),
  );
  fc.assert(
    fc.property(fc.oneof(v4, v6), (ip) => void expect(parseIp(ip.text)).toEqual(ip)),
    seeded,
  );
});

test.each([
  ['10.0.0.0/24', '10.0.0.1', '10.0.0.254', true],
  ['10.0.0.5/30', '10.0.0.5', '10.0.0.6', false],
  ['10.0.0.0/31', '10.0.0.0', '10.0.0.1', true],
  ['10.0.0.7/32', '10.0.0.7', '10.0.0.7', true],
  ['0.0.0.0/0', '0.0.0.1', '255.255.255.254', true],
  ['2001:db8::/64', '2001:db8::1', '2001:db8::ffff:ffff:ffff:ffff', true],
  ['2001:db8::/127', '2001:db8::', '2001:db8::1', true],
])('the hosts of %s run from %s to %s', (text, first, last, aligned) => {
  expect(parseNetwork(text)).toMatchObject({ firstHost: { text: first }, lastHost: { text: last }, aligned });
});

test.each(['10.0.0.0', '10.0.0.0/33', '::/129', '10.0.0.0/024', '10.0.0.0/-1', '10.0.0.0/255.0.0.0'])(
  '%s is no network',
  (text) => expect(parseNetwork(text)).toBeUndefined(),
);

test.each(['52:54:00:AB:CD:EF', '52-54-00-ab-cd-ef', '5254.00ab.cdef', '525400ABCDEF'])(
  '%s is a MAC',
  (text) => expect(parseMac(text)).toBe('52:54:00:ab:cd:ef'),
);

test.each(['52:54:00:ab:cd', '52:54:00:ab:cd:eg', '5:254:00:ab:cd:ef', '5.254E+11'])('%s is no MAC', (text) =>
  expect(parseMac(text)).toBeUndefined(),
);

test('the span index agrees with comparing every pair', () => {
  const span = fc.tuple(fc.constantFrom<4 | 6>(4, 6), fc.bigInt(0n, 30n), fc.bigInt(0n, 8n));
  const property = fc.property(fc.array(span, { maxLength: 8 }), fc.bigInt(0n, 40n), (raw, value) => {
    const spans = raw.map(([family, start, size], owner) => {
      return { first: ipFromValue(family, start), last: ipFromValue(family, start + size), owner };
    });
    const meet = (a: any, b: any) =>
      a.first.family === b.first.family && a.first.value <= b.last.value && b.first.value <= a.last.value;
    const index = new SpanIndex(spans);
    const ip = ipFromValue(4, value);
    const holders = spans.filter((each) => meet(each, { first: ip, last: ip }));
    expect(holders.length > 0 ? holders : [undefined]).toContain(index.find(ip));
    const involved = spans.filter((a) => spans.some((b) => a !== b && meet(a, b)));
    expect(new Set(index.overlaps().flat())).toEqual(new Set(involved));
  });
  fc.assert(property, seeded);
});
