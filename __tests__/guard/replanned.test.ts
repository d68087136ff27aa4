import { MaasClient, readSnapshot } from '../../lib/maas/index';
import { beyondJudged } from '../../lib/guard/replanned';
import { changesOf } from '../../lib/engine/planned-change';
import { MaasIndex } from '../../lib/guard/maas-index';
import { loadEstate, startSimulator } from '../../sandbox/simulator/index';

let live: MaasIndex;
beforeAll(async () => {
  const simulator = await startSimulator({ estate: loadEstate('campus-3.7') });
  const client = new MaasClient(simulator);
  live = new MaasIndex(
    await readSnapshot(client).finally(() => client.close().then(() => simulator.close())),
  );
});

const ADDRESS = 'maas_machine.a';
const plan = (id: string, edit: object, more = {}) => {
  const before = { id, pool: 'k8s', zone: 'rack-a', power_parameters: '{}' };
  const change = { actions: ['update'], before, after: { ...before, ...edit }, ...more };
  const resource_changes = [{ address: ADDRESS, type: 'maas_machine', change }];
  return changesOf({ format_version: '1.2', planned_values: {}, resource_changes });
};
const [CP_2, LOCKED] = ['87n866', '7n87kf'];
const ceph = { pool: 'ceph' };

test.each([
  ['the same change', plan(CP_2, ceph), plan(CP_2, ceph), true],
  ['less than was judged', plan(CP_2, { ...ceph, zone: 'rack-b' }), plan(CP_2, ceph), true],
  [
    'a value that has become known',
    plan(CP_2, {}, { after_unknown: { pool: true } }),
    plan(CP_2, ceph),
    true,
  ],
  ['a change that was not judged', [], plan(CP_2, ceph), false],
  ['a further attribute', plan(CP_2, ceph), plan(CP_2, { ...ceph, zone: 'rack-b' }), false],
  ['another value', plan(CP_2, ceph), plan(CP_2, { pool: 'default' }), false],
  ['another object', plan('ek8em6', ceph), plan(CP_2, ceph), false],
  ['another action', plan(CP_2, ceph), plan(CP_2, ceph, { actions: ['delete', 'create'] }), false],
  ['the same change, on a machine that has been locked', plan(LOCKED, ceph), plan(LOCKED, ceph), false],
])('a later plan with %s', (_, changes, later, isWithin) => {
  const judged = { changes, verdicts: [], repaired: new Set([ADDRESS]) };
  expect(beyondJudged(later, live, judged)).toEqual(isWithin ? [] : [ADDRESS]);
});
