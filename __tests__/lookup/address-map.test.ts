import fc from 'fast-check';
import { firstFree, usageOf as count } from '../../lib/lookup/address-map';
import { Directory } from '../../lib/lookup/directory';
import { Estate } from '../../lib/model/estate';

function segmentsOf(
  cidr: string,
  ips: string[] = [],
  ranges: string[][] = [],
  managed = true,
  others: any[] = [],
) {
  const directory = new Directory(
    new Estate([
      { kind: 'subnet', key: 's', attrs: { cidr, managed } },
      { kind: 'device', key: 'd', attrs: { hostname: 'd', ips } },
      ...ranges.map(([type, start, end]) => ({
        kind: 'ipRange',
        key: `s/${start}`,
        parent: 's',
        attrs: { type, start, end },
      })),
      ...others,
    ]),
  );
  return directory.segmentsOf(directory.subnets.find(({ key }) => key === 's')!);
}

const usageOf = (...given: Parameters<typeof segmentsOf>) => count(segmentsOf(...given));

test.each([
  ['10.0.0.0/24', 254n],
  ['10.0.0.0/30', 2n],
  ['10.0.0.0/31', 2n],
  ['10.0.0.7/32', 1n],
  ['2001:db8::/63', 2n ** 65n - 1n],
  ['2001:db8::/126', 3n],
  ['2001:db8::/127', 2n],
  ['2001:db8::1/128', 1n],
])('%s has %s host addresses', (cidr, total) => {
  expect(usageOf(cidr)).toEqual({
    total,
    free: total,
    assigned: 0n,
    dynamic: 0n,
    reserved: 0n,
    unmanaged: 0n,
  });
});

test('both addresses of a /31 can be assigned', () => {
  expect(usageOf('10.0.0.0/31', ['10.0.0.0', '10.0.0.1', '10.0.0.2'])).toMatchObject({
    assigned: 2n,
    free: 0n,
  });
});

test('IPv6 is exact beyond 2^53, an address counts once however it is spelt, and families stay apart', () => {
  const addresses = ['2001:db8::1', '2001:DB8:0:0::0001', '2001:db8::8000:0:0:5', '0.0.0.1', 'bmc.example'];
  const usage = usageOf('2001:db8::/64', addresses, [
    ['dynamic', '2001:db8::8000:0:0:0', '2001:db8::ffff:ffff:ffff:ffff'],
  ]);
  expect(usage).toMatchObject({ assigned: 2n, dynamic: 2n ** 63n - 1n, free: 2n ** 63n - 2n ** 32n });
  expect(usageOf('::/96', ['10.0.0.1']).assigned).toBe(0n);
});

test('the figures are those of looking at each address in turn', () => {
  const octet = fc.integer({ min: 0, max: 31 });
  const ip = (n: number) => `10.0.0.${n}`;
  const cuts = fc.uniqueArray(octet, { minLength: 4, maxLength: 4 }).map((all) => all.sort((a, b) => a - b));
  const addresses = fc.array(fc.integer({ min: 0, max: 40 }));
  const property = fc.property(cuts, addresses, fc.boolean(), ([a, b, c, d], taken, managed) => {
    const expected = { total: 30n, assigned: 0n, dynamic: 0n, reserved: 0n, unmanaged: 0n, free: 0n };
    const [inside, outside] = managed ? (['reserved', 'free'] as const) : (['free', 'unmanaged'] as const);
    const free: string[] = [];
    for (let n = 1; n <= 30; n++) {
      const use = taken.includes(n)
        ? 'assigned'
        : n >= a && n <= b
          ? 'dynamic'
          : n >= c && n <= d
            ? inside
            : outside;
      expected[use]++;
      if (use === 'free') free.push(ip(n));
    }
    const ranges = [
      ['dynamic', ip(a), ip(b)],
      ['reserved', ip(c), ip(d)],
    ];
    const segments = segmentsOf('10.0.0.0/27', taken.map(ip), ranges, managed);
    expect(count(segments)).toEqual(expected);
    expect(firstFree(segments, 99)).toEqual(free);
  });
  fc.assert(property, { seed: 1 });
});

test('gateways and BMCs hold addresses, whether a BMC is given bare or as a URL, and a description holds none', () => {
  const machine = (key: string, address: string) => ({
    kind: 'machine',
    key,
    attrs: { hostname: key, power: { type: 'redfish', address }, description: 'was 10.0.0.4' },
  });
  const others = [
    machine('a', 'https://10.0.0.1:8443/redfish'),
    machine('b', '10.0.0.2'),
    { kind: 'staticRoute', key: 'r', attrs: { gatewayIp: '10.0.0.3' } },
  ];
  expect(firstFree(segmentsOf('10.0.0.0/24', [], [], true, others), 1)).toEqual(['10.0.0.4']);
});

test('the addresses of a subnet inside another are not free in the outer one', () => {
  const inner = { kind: 'subnet', key: 'inner', attrs: { cidr: '10.0.0.0/24' } };
  expect(firstFree(segmentsOf('10.0.0.0/16', [], [], true, [inner]), 1)).toEqual(['10.0.1.0']);
});
