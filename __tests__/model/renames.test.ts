import type { Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { followRenames } from '../../lib/model/renames';

const MAC = '52:54:00:00:00:01';
const machine = (key: string, more: object = {}, attrs: object = {}) =>
  ({ kind: 'machine', key, ...more, attrs: { group: 'rack', hostname: key, ...attrs } }) as Entry;
const nic: Entry = { kind: 'interface', key: 'old/eno1', parent: 'old', attrs: { name: 'eno1', mac: MAC } };

const keysAfter = (declared: Entry, recorded: Entry) =>
  followRenames(new Estate([declared]), new Estate([recorded, nic]))
    .entries()
    .map(({ key, parent }) => [key, parent]);

test.each([
  ['its id', machine('new', { id: 'abc123' }), machine('old', { id: 'abc123' })],
  ['its hostname', machine('new', {}, { hostname: 'old' }), machine('old')],
  ['the MAC of a recorded NIC', machine('new', { id: 'abc123' }, { mac: MAC }), machine('old')],
])('a record follows a machine by %s, with what is nested in it', (_, declared, recorded) => {
  expect(keysAfter(declared, recorded)).toEqual([
    ['new', undefined],
    ['new/eno1', 'new'],
  ]);
});

test('a record stays where the new machine is another one', () => {
  const other = machine('new', { id: 'xyz789' }, { mac: '52:54:00:00:00:02' });
  expect(keysAfter(other, machine('old', { id: 'abc123' }))).toEqual([
    ['old', undefined],
    ['old/eno1', 'old'],
  ]);
});
