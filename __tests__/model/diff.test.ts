import { diffEstates } from '../../lib/model/diff';
import { Estate } from '../../lib/model/estate';
import { fits } from '../../lib/model/scope';

const top = (kind: string, key: string, attrs: object = {}, controls: object = {}) => ({
  kind,
  key,
  id: key,
  attrs: { name: key, ...attrs },
  ...controls,
});
const machine = (attrs: object = {}, controls: object = {}, key = 'm') => ({
  kind: 'machine',
  key,
  id: key,
  attrs: { group: 'g', hostname: key, ...attrs },
  ...controls,
});
const nested = (kind: string, parent: string, own: string, attrs: object) => ({
  kind,
  key: `${parent}/${own}`,
  parent,
  id: own,
  attrs,
});
const nic = nested('interface', 'm', 'eno1', { name: 'eno1' });
const link = nested('link', 'm/eno1', 'pxe', { subnet: 'pxe', ip: '10.0.0.2' });

const diff = (expected: any[], live: any[], settings = {}, facts = {}) =>
  diffEstates(new Estate(expected), new Estate(live), settings, facts).map(
    ({ type, key, attribute, declared, live }) =>
      type === 'changed' ? [key, attribute, declared, live] : `${type} ${key}`,
  );

test('an omitted attribute means its default, or is unknown if it has none', () => {
  expect(diff([machine()], [machine({ pool: 'default', os: 'ubuntu/noble', locked: true })])).toEqual([
    ['m', 'locked', false, true],
  ]);
  expect(diff([machine({ os: 'ubuntu/noble' })], [machine()])).toEqual([['m', 'os', 'ubuntu/noble', null]]);
});

test('local and unresolved attributes, and those of a lookup, are not compared', () => {
  const live = [machine({ group: 'other', zone: 'b' })];
  expect(diff([machine({ role: 'x' }, { unresolved: ['zone'] })], live)).toEqual([]);
  expect(diff([machine({}, { lookup: true })], live)).toEqual([]);
  expect(diff([machine({ pool: 'a' })], [machine({}, { unresolved: ['pool'] })])).toEqual([]);
});

test('spellings that mean the same are no difference', () => {
  const record = (data: string) => top('dnsRecord', 'a', { type: 'A/AAAA', data });
  const disk = (partition: object) =>
    nested('disk', 'm', 'sda', { name: 'sda', partitions: [{ sizeGB: 1, ...partition }] });
  const ours = [
    machine(),
    record('10.0.0.2 10.0.0.1'),
    disk({ bootable: false }),
    top('setting', 's', { value: 'True' }),
  ];
  expect(
    diff(ours, [machine(), record('10.0.0.1 10.0.0.2'), disk({}), top('setting', 's', { value: 'true' })]),
  ).toEqual([]);
});

test('an object that was made anew differs in its id', () => {
  expect(diff([machine()], [machine({}, { id: 'new' })])).toEqual([['m', 'id', 'm', 'new']]);
});

describe('power', () => {
  const ipmi = (more: object) => [machine({ power: { type: 'ipmi', address: '10.0.0.1', ...more } })];
  const [ours, theirs] = [
    ipmi({ password: { variable: 'ours' } }),
    ipmi({ password: { variable: 'theirs' } }),
  ];
  const facts = (saved?: string) => ({
    secrets: new Map([['theirs', 'new']]),
    savedSecrets: new Map(saved ? [['ours', saved]] : []),
  });

  test("is compared part by part, with the driver's defaults", () => {
    expect(
      diff(
        ipmi({ parameters: { power_driver: 'LAN_2_0' } }),
        ipmi({ address: '10.0.0.2', parameters: { cipher_suite_id: '17' } }),
      ),
    ).toEqual([
      ['m', 'power.address', '10.0.0.1', '10.0.0.2'],
      ['m', 'power.parameters.cipher_suite_id', '3', '17'],
    ]);
    expect(diff(ours, [machine()])).toEqual([['m', 'power.type', 'ipmi', 'manual']]);
  });

  test('a password differs only from a saved one, and is never shown', () => {
    expect(diff(ours, theirs, {}, facts())).toEqual([]);
    expect(diff(ours, theirs, {}, facts('new'))).toEqual([]);
    expect(diff(ipmi({}), theirs, {}, facts())).toEqual([]);
    expect(diff(ours, theirs, {}, facts('old'))).toEqual([['m', 'power.password', '(secret)', '(secret)']]);
    expect(diff(ours, ipmi({}), {}, facts())).toEqual([['m', 'power.password', '(secret)', null]]);
  });
});

test('a declared ip may be on any interface, or a lease, or still to come', () => {
  const deployed = machine({ status: 'Deployed', ip: '10.0.0.1' });
  const ours = [machine({ ip: '10.0.0.2' })];
  expect(diff(ours, [deployed])).toEqual([['m', 'ip', '10.0.0.2', '10.0.0.1']]);
  expect(diff(ours, [deployed, nic, link])).toEqual([]);
  expect(
    diff(ours, [deployed], {}, { hosts: new Map([['m', { addresses: ['10.0.0.2'], tags: [] }]]) }),
  ).toEqual([]);
  expect(diff(ours, [machine({ status: 'Ready' })])).toEqual([]);
});

test('what is nested in a missing or unmanaged object is not repeated', () => {
  const whole = [machine({ status: 'Ready' }), nic, link];
  expect(diff(whole, [])).toEqual(['missing m']);
  expect(diff([], whole)).toEqual(['unmanaged m']);
  expect(diff(whole.slice(0, 1), whole)).toEqual(['unmanaged m/eno1']);
  expect(diff([machine({ status: 'Ready' }, { lookup: true })], whole)).toEqual([]);
});

test('an object that could not be read is not missing', () => {
  expect(
    diff([machine()], [], {}, { leftOut: [{ kind: 'machine', name: 'm', id: 'm', reason: '' }] }),
  ).toEqual([]);
});

test('built-ins are unmanaged only once touched, but what is put in them is', () => {
  const untagged = nested('vlan', 'fabric-0', '0', { vid: 0, name: 'untagged' });
  const made = [top('zone', 'default'), top('fabric', 'fabric-0'), untagged];
  expect(diff([], made)).toEqual([]);
  const dhcp = { kind: 'dhcp', key: 'fabric-0/0', parent: 'fabric-0/0', attrs: {} };
  expect(
    diff(
      [],
      [
        ...made,
        top('zone', 'default', { description: 'x' }),
        nested('vlan', 'fabric-0', '5', { vid: 5 }),
        dhcp,
      ],
    ),
  ).toEqual(['unmanaged default', 'unmanaged fabric-0/5', 'unmanaged fabric-0/0']);
});

test("MAAS's own domain is not unmanaged for giving way to the default domain of the code", () => {
  const live = [top('domain', 'maas', {}, { id: '0' }), top('domain', 'lab.example', { isDefault: true })];
  expect(diff(live.slice(1), live)).toEqual([]);
  expect(diff([top('domain', 'lab.example')], live)).toContain('unmanaged maas');
});

test('the scope decides what is unmanaged', () => {
  const live = [
    top('pool', 'p', { name: 'k8s' }),
    machine({ pool: 'p' }, {}, 'web-1'),
    machine({}, {}, 'db-1'),
  ];
  const hosts = new Map([['db-1', { addresses: [], tags: ['gpu'] }]]);
  const within = (scope: object) => diff([], live, { scope }, { hosts }).join();
  expect(within({ pools: ['k8s'] })).toBe('unmanaged web-1');
  expect(within({ tags: ['gpu'] })).toBe('unmanaged db-1');
  expect(within({ pools: ['k8s'], hostnames: ['db-*'] })).toBe('');
  expect(within({ kinds: ['pool'] })).toBe('unmanaged p');
});

test('an ignore rule matches what has all of its fields', () => {
  const ours = [machine({ power: { type: 'ipmi', address: 'a' } })];
  const theirs = [machine({ power: { type: 'ipmi', address: 'b' }, locked: true }), top('zone', 'lab-1')];
  const left = (rule: object) =>
    diff(ours, theirs, { ignore: [rule] }).map((one) => (typeof one === 'string' ? one : one[1]));
  expect(left({ attribute: 'power' })).toEqual(['unmanaged lab-1', 'locked']);
  expect(left({ kind: 'machine' })).toEqual(['unmanaged lab-1']);
  expect(left({ kind: 'zone', key: 'lab-*' })).toEqual(['locked', 'power.address']);
  expect(left({ kind: 'zone', attribute: '*' })).toHaveLength(3);
});

test.each([
  ['a*', 'a', true],
  ['*b*c', 'abxc', true],
  ['a*a', 'a', false],
  ['a.c', 'abc', false],
  ['*b', 'abc', false],
])('%s fits %s: %s', (pattern, text, result) => expect(fits(pattern, text)).toBe(result));
