import { objectNames, parseNames } from '../../lib/engine/names';
import { StateIndex } from '../../lib/engine/state-index';
import { Estate } from '../../lib/model/estate';

const estate = new Estate([
  { kind: 'pool', key: 'ceph', id: '1', attrs: { name: 'ceph' } },
  { kind: 'subnet', key: 'ceph', id: '2', attrs: { name: 'ceph', cidr: '10.0.0.0/24' } },
  { kind: 'vlan', key: 'core/14', parent: 'core', attrs: { vid: 14 } },
  { kind: 'dhcp', key: 'core/14', parent: 'core/14', attrs: {} },
  { kind: 'domain', key: 'pool.ceph', attrs: { name: 'pool.ceph' } },
  { kind: 'machine', key: 'db', id: 'abc123', attrs: { hostname: 'db', group: 'rack' } },
  { kind: 'zone', key: 'east', id: '5', attrs: { name: 'east' } },
]);

const held = (type: string, name: string, id: string, more = {}) => ({
  mode: 'managed',
  type,
  name,
  provider: 'provider["registry.opentofu.org/canonical/maas"]',
  instances: [{ attributes: { id, name } }],
  ...more,
});

const index = new StateIndex([
  {
    name: 'maas',
    resources: [
      { address: 'maas_machine.rack["db"]', type: 'maas_machine', kind: 'machine', key: 'db' },
      { address: 'maas_instance.db', type: 'maas_instance', kind: 'deployment', key: 'db' },
      { address: 'maas_resource_pool.ceph', type: 'maas_resource_pool', kind: 'pool', key: 'ceph' },
    ],
    config: {
      moved: [{ from: 'maas_resource_pool.before', to: 'maas_resource_pool.ceph' }],
      resource: { maas_zone: { raw: {} } },
      module: { kept: {} },
    },
    state: {
      resources: [
        held('maas_resource_pool', 'before', '1'),
        held('maas_zone', 'raw', '3'),
        held('maas_zone', 'dropped', '4'),
        held('maas_zone', 'inner', '5', { module: 'module.gone["a"]' }),
        held('maas_zone', 'inner', '6', { module: 'module.kept[0].module.deeper' }),
        held('maas_zone', 'far', '5', { provider: 'provider["registry.opentofu.org/canonical/maas"].far' }),
        held('helm_release', 'argo', 'argo'),
      ],
    } as any,
  },
]);

test('the state index knows moves, orphans, modules and other providers', () => {
  expect(index.instances().map(({ movedTo, owner }) => `${movedTo} ${owner}`)).toEqual([
    'maas_resource_pool.ceph code',
    'maas_zone.raw app',
    'maas_zone.dropped nobody',
    'module.gone["a"].maas_zone.inner nobody',
    'module.kept[0].module.deeper.maas_zone.inner app',
    'maas_zone.far otherProvider',
    'helm_release.argo otherProvider',
  ]);
  expect(index.idOf(estate.get('pool', 'ceph')!)).toBe('1');
  expect(index.holding(estate, estate.get('zone', 'east')!, 'nobody')?.address).toBe(
    'module.gone["a"].maas_zone.inner',
  );
});

const names = objectNames([estate], index);

test.each([
  ['db', 'machine db'],
  ['machine.db', 'machine db'],
  ['maas_machine.rack["db"]', 'machine db'],
  ['maas_machine.rack[db]', 'machine db'],
  ['maas_instance.db', 'deployment db'],
  ['deployment.db', 'deployment db'],
  ['core/14', 'vlan core/14'],
  ['dhcp.core/14', 'dhcp core/14'],
  ['pool.ceph', 'pool ceph'],
  ['domain.pool.ceph', 'domain pool.ceph'],
  ['module.gone[a].maas_zone.inner', 'zone east'],
  ['dropped', 'maas_zone.dropped'],
])('%s names %s', (text, meant) => {
  const [{ ref, addresses }] = parseNames(names, [text]);
  expect(ref ? `${ref.kind} ${ref.key}` : addresses[0]).toBe(meant);
});

test('every name that fits several objects, or none, is reported at once', () => {
  expect(() => parseNames(names, ['ceph', 'db', 'eest'], '--push')).toThrow(
    '--push: ceph could mean several objects; write one of pool.ceph, subnet.ceph\n' +
      '--push: nothing has the key eest; did you mean east?',
  );
});
