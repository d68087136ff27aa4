import fc from 'fast-check';
import { align } from '../../lib/model/align';
import { Estate } from '../../lib/model/estate';

const estate = (...entries: any[]) => new Estate(entries);
const top = (kind: string, key: string, id: string | undefined, attrs: object = {}) => ({
  kind,
  key,
  id,
  attrs: { name: key, ...attrs },
});
const machine = (key: string, id: string | undefined, attrs: object = {}) => ({
  kind: 'machine',
  key,
  id,
  attrs: { group: 'g', hostname: key, ...attrs },
});
const nested = (kind: string, parent: string, own: string, id: string | undefined, attrs: object) => ({
  kind,
  key: `${parent}/${own}`,
  parent,
  id,
  attrs,
});
const keysById = (aligned: Estate, kind: any) =>
  Object.fromEntries(aligned.all(kind).map(({ id, key }) => [id, key]));

test('a renamed object keeps its key, and so do references to it and objects in it', () => {
  const expected = estate(top('fabric', 'core', '1'), top('subnet', 'a', '2', { cidr: '10.0.0.0/24' }));
  const live = estate(
    top('fabric', 'spine', '1'),
    nested('vlan', 'spine', '14', '9', { vid: 14 }),
    top('subnet', 'b', '2', { cidr: '10.0.0.0/24', vlan: 'spine/14' }),
  );
  expect(align(expected, live).entries()).toEqual([
    top('fabric', 'core', '1', { name: 'spine' }),
    nested('vlan', 'core', '14', '9', { vid: 14 }),
    top('subnet', 'a', '2', { name: 'b', cidr: '10.0.0.0/24', vlan: 'core/14' }),
  ]);
});

test("state's id comes first, then the object's own, then its identity", () => {
  const live = estate(top('zone', 'a', '1'), top('zone', 'b', '2'), top('zone', 'c', '3'));
  const expected = estate(top('zone', 'ours', '2', { name: 'c' }));
  expect(
    keysById(
      align(expected, live, () => '1'),
      'zone',
    )[1],
  ).toBe('ours');
  expect(keysById(align(expected, live, { idOf: () => '99' }), 'zone')[2]).toBe('ours');
  expect(keysById(align(expected, live, { identityOnly: true }), 'zone')[3]).toBe('ours');
});

test('a machine is known by its MAC before its hostname, and a newcomer never takes a declared key', () => {
  const expected = estate(
    machine('a', undefined, { mac: 'm1' }),
    machine('B', undefined),
    machine('gone', 'old', { hostname: 'x' }),
  );
  const live = estate(
    machine('a', '1', { mac: 'm2' }),
    machine('renamed', '2', { mac: 'm1' }),
    machine('b', '3'),
    machine('gone', '4'),
    machine('gone-2', '5'),
  );
  expect(keysById(align(expected, live), 'machine')).toEqual({
    1: 'a-2',
    2: 'a',
    3: 'B',
    4: 'gone-3',
    5: 'gone-2',
  });
});

test("a bond's parents follow their keys", () => {
  const nics = (host: string, name: string) => [
    machine(host, 'm'),
    nested('interface', host, name, '1', { name }),
    nested('interface', host, 'bond0', '2', { name: 'bond0', type: 'bond', parents: [name] }),
  ];
  expect(
    align(estate(...nics('a', 'eth0')), estate(...nics('b', 'eno1'))).get('interface', 'a/bond0')?.attrs
      .parents,
  ).toEqual(['eth0']);
});

test('address records and other records may share an id', () => {
  const records = (address: string, text: string) => [
    top('domain', 'd', '1'),
    nested('dnsRecord', 'd', address, '1', { name: address, type: 'A/AAAA', data: '10.0.0.1' }),
    nested('dnsRecord', 'd', text, '1', { name: text, type: 'TXT', data: 'x' }),
  ];
  expect(
    align(estate(...records('a', 'b')), estate(...records('z', 'y'))).get('dnsRecord', 'd/a')?.attrs.name,
  ).toBe('z');
});

test('SSH keys are grouped as they were declared', () => {
  const keys = (key: string, id: string | undefined, ...all: string[]) => ({
    kind: 'sshKeys',
    key,
    id,
    attrs: { keys: all },
  });
  const live = estate(keys('x', '1', 'k1'), keys('ops', '2', 'k2'), keys('z', '3', 'k3'));
  expect(align(estate(keys('ops', undefined, 'k1', 'k3', 'k4')), live).entries()).toEqual([
    keys('ops', '1/3', 'k1', 'k3'),
    keys('ops-2', '2', 'k2'),
  ]);
});

test('a renamed built-in keeps its key only where the estate leans on it', () => {
  const live = estate(top('domain', 'example.com', '0'), machine('a', '1', { domain: 'example.com' }));
  expect(keysById(align(estate(), live), 'domain')).toEqual({ 0: 'example.com' });
  expect(align(estate(machine('a', '1')), live).get('machine', 'a')?.attrs.domain).toBe('maas');
});

test('a composed VM that is declared as a machine is one', () => {
  const live = estate({ kind: 'vm', key: 'v', id: '1', attrs: { hostname: 'v', host: 'kvm' } });
  expect(align(estate(machine('a', '1')), live).entries()).toMatchObject([
    { kind: 'machine', key: 'a', id: '1' },
  ]);
});

test('no live object is lost or merged, and an id that both sides have decides the key', () => {
  const zones = fc
    .uniqueArray(fc.tuple(fc.constantFrom('a', 'b', 'a-2', 'c', 'b-2'), fc.nat(6)), {
      comparator: ([a, x], [b, y]) => a === b || x === y,
    })
    .map((pairs) => estate(...pairs.map(([key, id]) => top('zone', key, String(id)))));
  const property = fc.property(zones, zones, (expected, live) => {
    const keys = keysById(align(expected, live), 'zone');
    expect(Object.keys(keys).sort()).toEqual(
      live
        .all('zone')
        .map(({ id }) => id)
        .sort(),
    );
    for (const { id, key } of expected.all('zone')) expect(keys[id!] ?? key).toBe(key);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
