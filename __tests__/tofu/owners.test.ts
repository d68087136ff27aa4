import { Owners } from '../../lib/tofu/owners';
import { stateOf } from './fixtures';

const stack = (name: string, addresses: string[], ids: string[]): any => ({
  stack: name,
  resources: addresses.map((address) => ({ address })),
  entries: ids.map((id) => ({ kind: 'machine', id })),
});

test('an instance belongs where its machine is, whatever its address, and else where its address is', () => {
  const owners = new Owners('old', [
    stack('old', ['maas_machine.rack["a"]'], ['stays1']),
    stack('new', ['maas_machine.rack["renamed"]', 'maas_vm_host_machine.guest'], ['moves1']),
  ]);
  const state = stateOf({
    'maas_machine.rack/a': { id: 'moves1' },
    'maas_machine.rack/b': { id: 'stays1' },
    'maas_machine.rack/deleted': { id: 'gone11' },
    'maas_network_interface_link.a_eno1_pxe': { id: '7', machine: 'moves1' },
    'null_resource.a_after_deploy': { id: '42', triggers: { system_id: 'moves1' } },
    'null_resource.b_after_deploy': { id: '43', triggers: { system_id: 'stays1' } },
    'null_resource.users_own': { id: '44', triggers: { system_id: 'moves1' } },
    'maas_vm_host_machine.guest': { id: 'guest1' },
  });
  expect(owners.straysIn(state).map(({ address, owner }) => `${address} ${owner}`)).toEqual([
    'maas_machine.rack["a"] new',
    'maas_network_interface_link.a_eno1_pxe new',
    'null_resource.a_after_deploy new',
    'maas_vm_host_machine.guest new',
  ]);
});
