import fc from 'fast-check';
import { estateFrom, readSnapshot } from '../../lib/maas';
import { Estate } from '../../lib/model/estate';
import { amountText, percentText, widthsOf } from '../../lib/report/bars';
import { addressesInUse, usages } from '../../lib/report/usage';
import { edit, maas } from '../maas/support';

function usageOf(cidr: string, addresses: string[] = [], ranges: string[][] = []) {
  const entries: any[] = [
    { kind: 'subnet', key: 's', attrs: { cidr } },
    ...ranges.map(([type, start, end]) => ({
      kind: 'ipRange',
      key: `s/${start}`,
      parent: 's',
      attrs: { type, start, end },
    })),
  ];
  return usages(new Estate(entries), addresses).get('s')!;
}

test.each([
  ['10.0.0.0/24', 254n],
  ['10.0.0.0/30', 2n],
  ['10.0.0.0/31', 2n],
  ['10.0.0.7/32', 1n],
  ['2001:db8::/64', 2n ** 64n - 1n],
  ['2001:db8::/126', 3n],
  ['2001:db8::/127', 2n],
  ['2001:db8::1/128', 1n],
])('%s has %s host addresses', (cidr, total) => {
  expect(usageOf(cidr)).toEqual({ total, free: total, assigned: 0n, dynamic: 0n, reserved: 0n });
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
  expect(usage).toMatchObject({ assigned: 2n, dynamic: 2n ** 63n - 1n, free: 2n ** 63n - 2n });
  expect(usageOf('::/96', ['10.0.0.1']).assigned).toBe(0n);
});

test('the figures are those of looking at each address in turn', () => {
  const octet = fc.integer({ min: 0, max: 31 });
  const ip = (n: number) => `10.0.0.${n}`;
  const cuts = fc.uniqueArray(octet, { minLength: 4, maxLength: 4 }).map((all) => all.sort((a, b) => a - b));
  const property = fc.property(cuts, fc.array(fc.integer({ min: 0, max: 40 })), ([a, b, c, d], taken) => {
    const expected = { total: 30n, assigned: 0n, dynamic: 0n, reserved: 0n, free: 0n };
    for (let n = 1; n <= 30; n++) {
      const range = n >= a && n <= b ? 'dynamic' : n >= c && n <= d ? 'reserved' : 'free';
      expected[taken.includes(n) ? 'assigned' : range]++;
    }
    const ranges = [
      ['dynamic', ip(a), ip(b)],
      ['reserved', ip(c), ip(d)],
    ];
    expect(usageOf('10.0.0.0/27', taken.map(ip), ranges)).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test('gateways and BMCs hold addresses, whether a BMC is given bare or as a URL', async () => {
  const { simulator, client } = await maas();
  const address = 'https://10.20.0.9:8443/redfish';
  edit(simulator, 'PUT', 'machines/nbaabd/', { power_parameters_power_address: address });
  edit(simulator, 'PUT', 'subnets/4/', { gateway_ip: '10.20.0.1' });
  const snapshot = await readSnapshot(client);
  const { estate } = estateFrom(snapshot);
  const usage = usages(estate, addressesInUse(snapshot, estate));
  expect(usage.get('ceph')).toMatchObject({ assigned: 2n, free: 252n });
  expect(usage.get('bmc')).toMatchObject({ assigned: 8n, free: 246n });
});

test('a small share stays visible, and nothing is drawn for nothing', () => {
  const [assigned, dynamic, free] = widthsOf([1n, 0n, 2n ** 64n]);
  expect(assigned).toBeCloseTo(1, 1);
  expect(dynamic).toBe(0);
  expect(assigned + free).toBeCloseTo(100);
  expect(widthsOf([1n, 3n])).toEqual([25, 75]);
  expect(widthsOf([0n, 0n])).toEqual([0, 0]);
});

test('figures are never rounded to empty or full', () => {
  const whole = 2n ** 64n;
  const texts = [0n, 1n, whole / 2n, whole - 1n, whole].map((part) => percentText(part, whole));
  expect(texts).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
  expect([65534n, whole].map(amountText)).toEqual(['65,534', '1.8 × 10¹⁹']);
});
