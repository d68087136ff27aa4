import fc from 'fast-check';
import { checkEstate } from '../../lib/model/checks';
import { Estate } from '../../lib/model/estate';
import { isManaged } from '../../lib/model/management';
import { splitEstate } from '../../lib/model/split';

const named = (kind: string, key: string, attrs = {}): any => ({ kind, key, attrs: { name: key, ...attrs } });
const machine = (key: string, attrs = {}): any => ({
  kind: 'machine',
  key,
  id: `id-${key}`,
  attrs: { group: 'rack', hostname: key, ...attrs },
});
const managed = (estate: Estate) =>
  estate
    .entries()
    .filter((entry) => isManaged(estate, entry))
    .map(({ kind, key }) => `${kind} ${key}`);

test('a machine takes its parts, its deployment and its VMs along; the rest is shared', () => {
  const estate = new Estate([
    named('pool', 'gpu'),
    named('pool', 'spare'),
    machine('a', { pool: 'gpu', manage: ['storage'] }),
    machine('b'),
    { ...named('disk', 'a/sda', { name: 'sda' }), parent: 'a', id: '1' },
    { kind: 'deployment', key: 'os', attrs: { machine: 'b' } },
    { kind: 'deployment', key: 'any', attrs: { pool: 'gpu' } },
    named('vmHost', 'lxd', { type: 'lxd', machine: 'a' }),
    named('vmHost', 'far', { type: 'lxd', address: 'https://far' }),
    { kind: 'vm', key: 'guest', attrs: { hostname: 'guest', host: 'lxd' } },
  ]);
  const parts = splitEstate(estate, 'pool', 'maas');
  expect(parts.map(({ name, estate: part }) => [name, managed(part)])).toEqual([
    ['maas', ['pool gpu', 'pool spare', 'vmHost far']],
    ['maas-pool-default', ['machine b', 'deployment os']],
    ['maas-pool-gpu', ['machine a', 'disk a/sda', 'deployment any', 'vmHost lxd', 'vm guest']],
    ['maas-pool-spare', []],
  ]);
});

test('every object is managed by exactly one stack, each with a safe name and references that resolve', () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-cé1][a-cé _-]{0,3}$/), { minLength: 1, maxLength: 5 });
  const property = fc.property(names, fc.array(fc.nat(5), { maxLength: 8 }), (zones, picks) => {
    const estate = new Estate([
      ...zones.map((zone) => named('zone', zone)),
      ...picks.map((pick, n) => machine(`m${n}`, { zone: zones[pick] })),
    ]);
    const parts = splitEstate(estate, 'zone', 'maas');
    expect(parts.flatMap((part) => managed(part.estate)).sort()).toEqual(managed(estate).sort());
    expect(parts.flatMap((part) => checkEstate(part.estate))).toEqual([]);
    expect(new Set(parts.map(({ name }) => name).filter((name) => /^[\w-]+$/.test(name))).size).toBe(
      zones.length + 2,
    );
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});

test('an exclusive tag is refused, since the base would untag every machine', () => {
  const estate = new Estate([named('tag', 'gpu', { exclusive: true })]);
  expect(() => splitEstate(estate, 'pool', 'maas')).toThrow(/^tag gpu: .*remove exclusive, or splitBy/);
});
