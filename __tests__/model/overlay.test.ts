import { Estate } from '../../lib/model/estate';
import { overlay } from '../../lib/model/overlay';

const zone = (key: string, attrs = {}, controls = {}): any => ({
  kind: 'zone',
  key,
  attrs: { name: key, ...attrs },
  ...controls,
});
const laid = (declared: any[], recorded: any[]) =>
  overlay(new Estate(declared), new Estate(recorded)).entries();

test("the code's attributes win, and the record's id and other attributes fill in", () => {
  const declared = zone('a', { name: 'new', description: undefined }, { id: '1' });
  const recorded = zone('a', { name: 'old', description: 'kept' }, { id: '7', existing: true });
  expect(laid([declared], [recorded])).toStrictEqual([
    zone('a', { name: 'new', description: 'kept' }, { id: '7' }),
  ]);
});

test('an object that is only recorded is existing, unless it is a lookup', () => {
  expect(laid([zone('a')], [zone('b'), zone('c', {}, { lookup: true })])).toStrictEqual([
    zone('a'),
    zone('b', {}, { existing: true }),
    zone('c', {}, { lookup: true }),
  ]);
});

test('a token stays unknown unless the record has its value', () => {
  const declared = zone('a', {}, { unresolved: ['id', 'description'] });
  expect(laid([declared], [zone('a', {}, { id: '2' })])).toStrictEqual([
    zone('a', {}, { id: '2', unresolved: ['description'] }),
  ]);
  expect(laid([declared], [zone('a', { description: 'x' })])).toStrictEqual([
    zone('a', { description: 'x' }, { unresolved: ['id'] }),
  ]);
});

test('power settings of one driver blend, and those of another do not', () => {
  const machine = (power: object): any => ({
    kind: 'machine',
    key: 'a',
    attrs: { group: 'g', hostname: 'a', power },
  });
  const recorded = machine({ type: 'ipmi', address: 'old', user: 'maas', parameters: { a: '1', b: '2' } });
  expect(
    laid([machine({ type: 'ipmi', address: 'new', user: undefined, parameters: { b: '3' } })], [recorded]),
  ).toStrictEqual([machine({ type: 'ipmi', address: 'new', user: 'maas', parameters: { a: '1', b: '3' } })]);
  expect(laid([machine({ type: 'manual' })], [recorded])).toStrictEqual([machine({ type: 'manual' })]);
});
