import { diffStates, instancesOf, removeInstances } from '../../lib/tofu';
import { stateOf } from './fixtures';

test('names what was added, removed and changed, down to a nested attribute', () => {
  const before = stateOf({
    'maas_zone.old': { id: '2' },
    'maas_block_device.sda': { id: '7', partitions: [{ size: 1 }] },
  });
  const after = stateOf({
    'maas_machine.rack/a': { id: 'abc' },
    'maas_block_device.sda': { id: '7', partitions: [{ size: 2 }] },
  });
  expect(diffStates(before, after)).toEqual([
    {
      address: 'maas_block_device.sda',
      action: 'change',
      id: '7',
      attributes: [{ attribute: 'partitions.0.size', before: 1, after: 2 }],
    },
    { address: 'maas_machine.rack["a"]', action: 'add', id: 'abc', attributes: [] },
    { address: 'maas_zone.old', action: 'remove', id: '2', attributes: [] },
  ]);
  expect(diffStates(before, before)).toEqual([]);
});

test('shows that an instance became tainted', () => {
  const [before, after] = [1, 2].map(() => stateOf({ 'maas_instance.a': { id: 'abc' } }));
  after.resources[0].instances[0].status = 'tainted';
  expect(diffStates(before, after)[0].attributes).toEqual([
    { attribute: '(status)', before: null, after: 'tainted' },
  ]);
});

test.each<[string, (secret: string) => object]>([
  ['maas_machine', (secret) => ({ power_parameters: JSON.stringify({ power_pass: secret }) })],
  ['maas_instance', (secret) => ({ deploy_params: [{ user_data: secret }] })],
  ['maas_vm_host', (secret) => ({ deploy_params: [{ user_data: secret }] })],
  ['maas_vm_host', (secret) => ({ power_pass: secret, password: secret, certificate: secret, key: secret })],
  [
    'maas_vm_host',
    (secret) => ({ power_address: `qemu+ssh://virsh:${secret}@host/system`, cores: secret.length }),
  ],
  ['maas_user', (secret) => ({ password: secret })],
  ['maas_package_repository', (secret) => ({ key: secret })],
  ['maas_configuration', (secret) => ({ value: secret })],
  ['maas_node_script', (secret) => ({ script: secret })],
  ['maas_boot_source', (secret) => ({ keyring_data: secret })],
  ['maas_zone', (secret) => ({ description: secret, marked: secret.includes('old') ? ['description'] : [] })],
  ['helm_release', (secret) => ({ values: [secret] })],
])('reports a changed secret of %s without either value', (type, attributes) => {
  const [before, after] = ['hush-old', 'hush-newer'].map((secret) =>
    stateOf({ [`${type}.a`]: attributes(secret) }),
  );
  const shown = JSON.stringify(diffStates(before, after));
  expect(shown).toContain('(sensitive)');
  expect(shown).not.toContain('hush');
});

test('masks a sensitive output with its keys, and shows a plain one', () => {
  const [before, after] = ['1', '2'].map((n) =>
    stateOf(
      {},
      { outputs: { ip: { value: n }, logins: { value: { [`hush${n}`]: 'hush' }, sensitive: true } } },
    ),
  );
  expect(diffStates(before, after).map(({ attributes }) => attributes)).toEqual([
    [{ attribute: 'value', before: '1', after: '2' }],
    [{ attribute: 'value', before: '(sensitive)', after: '(sensitive)' }],
  ]);
});

test('removes one instance or a whole resource, and nothing with a like name', () => {
  const state = stateOf({
    'maas_machine.a/x': {},
    'maas_machine.a/${y}': {},
    'maas_machine.ab/x': {},
    'maas_machine.b/x': {},
  });
  expect(
    removeInstances(state, ['maas_machine.a["$${y}"]', 'maas_machine.b', 'maas_zone.absent']),
  ).toHaveLength(2);
  expect([...instancesOf(state).keys()]).toEqual(['maas_machine.a["x"]', 'maas_machine.ab["x"]']);
  expect(state.resources).toHaveLength(2);
});
