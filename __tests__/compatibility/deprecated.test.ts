import { join } from 'node:path';
import { Estate, loadInventory } from '../../lib';

// api/ shows these exports only by name, so their released members are pinned here.

test('Estate keeps its released methods', () => {
  const released = 'all children delete entries family get machineOf parentOf resolve set toJSON'.split(' ');
  expect(Object.getOwnPropertyNames(Estate.prototype)).toEqual(expect.arrayContaining(released));
});

test('loadInventory keeps its released members, and gives an Estate', () => {
  const inventory = loadInventory(join(__dirname, '../../examples/network'));
  const released = ['estate', 'files', 'locate', 'problems', 'settings', 'sourceOf'];
  expect(Object.keys(inventory)).toEqual(expect.arrayContaining(released));
  expect(inventory.estate).toBeInstanceOf(Estate);
  expect(inventory.estate.all('subnet')).toMatchObject([
    { kind: 'subnet', attrs: { cidr: '10.88.88.0/24' } },
  ]);
});
