import { Testing } from 'cdktf';
import { everything } from '../../examples/everything/main';
import { network } from '../../examples/network/main';
import { MaasStack, MachineGroup, Zone } from '../../lib';
import { addressesOf, synthStack } from '../../lib/testing';
import { lab } from '../../main';

// An address that changes here is an object that a user's next plan would destroy. Ship a moved block with it.
test.each([
  ['lab', lab],
  ['network', network],
  ['everything', everything],
])('the addresses of %s are pinned', (_, make) => {
  expect(addressesOf(make(Testing.app()))).toMatchSnapshot();
});

test('the names made from keys that are not plain are pinned', () => {
  const stack = new MaasStack(Testing.app(), 's');
  new Zone(stack, 'a', { key: '10.0.0.0/24', name: 'a' });
  new MachineGroup(stack, 'rack 1', { machines: { 'a"${b}': { id: 'x', hostname: 'a' } } });
  expect(addressesOf(stack)).toMatchSnapshot();
  expect(addressesOf(stack)).toEqual(
    stack
      ._record()
      .resources.map(({ address }) => address)
      .sort(),
  );
});

test('the testing helper runs validations', () => {
  const stack = new MaasStack(Testing.app(), 's');
  new MachineGroup(stack, 'g', { machines: { a: { id: 'x' }, b: { id: 'x' } } });
  expect(() => synthStack(stack)).toThrow('id x is also that of machine a');
});
