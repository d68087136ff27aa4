// A paged or narrowed read gives the same findings as one listing of all machines.
import { nextBaseline } from '../../lib/engine/baseline';
import { compareWith, type Comparison } from '../../lib/engine/compare';
import { compareConcerned, type Concern } from '../../lib/engine/concern';
import { driftOf } from '../../lib/engine/drift';
import { explain } from '../../lib/engine/findings';
import { withSession, type Session } from '../../lib/engine/session';
import { StateIndex } from '../../lib/engine/state-index';
import { editInventory } from '../../lib/inventory';
import { readSnapshot } from '../../lib/maas';
import { refText } from '../../lib/model/object-ref';
import { openProject } from '../../lib/project/project';
import { choose } from '../../lib/workflows/pull/choose';
import { pullConcern } from '../../lib/workflows/pull/concern';
import { editsFor } from '../../lib/workflows/pull/edits';
import { fleet, type Simulator } from '../../sandbox/simulator';
import { Random } from '../laws/random';
import { maas, owned } from '../maas/support';
import { TestProject } from '../support';

const SEEDS = (process.env.NARROWING_SEEDS ?? '1 2 3 4').split(' ');

/** Edits MAAS at random. One that MAAS refuses is simply not made. */
function editByHand(simulator: Simulator, random: Random) {
  const call = (method: string, path: string, form?: any) => simulator.call<any>(method, path, form).body;
  const any = (path: string): any => random.pick(call('GET', path));
  const enlist = (form: object) =>
    call('POST', 'machines/', {
      architecture: 'amd64/generic',
      power_type: 'manual',
      commission: false,
      pool: any('resourcepools/').name,
      zone: any('zones/').name,
      mac_addresses: `02:03${random.bytes().toString('hex', 0, 4).replace(/../g, ':$&')}`,
      ...form,
    });
  const edits: ((machine: any, path: string, word: string) => unknown)[] = [
    (_, path, description) => call('PUT', path, { description }),
    (_, path, hostname) => call('PUT', path, { hostname }),
    (_, path) => call('PUT', path, { pool: any('resourcepools/').name }),
    (_, path) => call('PUT', path, { zone: any('zones/').name }),
    (_, path) => call('PUT', path, { power_parameters_power_user: 'other' }),
    (_, path) => call('POST', `${path}?op=release`),
    (_, path) => call('DELETE', path),
    (_, __, hostname) => enlist({ hostname }),
    ({ system_id }, _, name) => [
      call('POST', 'tags/', { name }),
      call('POST', `tags/${name}/?op=update_nodes`, { add: system_id }),
    ],
    ({ system_id }) => call('POST', `tags/${any('tags/')?.name}/?op=update_nodes`, { add: system_id }),
    ({ system_id: parent }, _, hostname) =>
      call('POST', 'devices/', {
        hostname,
        parent,
        mac_addresses: `02:04:00:00:00:${random.integer(10, 99)}`,
      }),
    ({ hostname, boot_interface }, path, word) => {
      call('DELETE', path);
      enlist(
        random.chance(50) ? { hostname } : { hostname: word, mac_addresses: boot_interface?.mac_address },
      );
    },
    ({ hostname }, path, word) => [call('PUT', path, { hostname: word }), enlist({ hostname })],
    () => call('DELETE', `zones/${any('zones/').name}/`),
    () => call('DELETE', `tags/${any('tags/')?.name}/`),
  ];
  for (const [index, edit] of [...random.shuffled(edits), ...random.shuffled(edits).slice(8)].entries()) {
    const machine = any('machines/');
    edit(machine, `machines/${machine.system_id}/`, `by-hand-${index}`);
  }
}

/** A project that was discovered with `flags`, after which both its files and MAAS were edited. */
async function drifted(
  seed: string,
  estate: Parameters<typeof maas>[0],
  flags: (random: Random) => string[],
) {
  const random = new Random(seed);
  const { simulator, client } = await maas(estate);
  const files = owned(new TestProject());
  const env = { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey };
  await files.succeed(['discover', ...flags(random)], { env });
  const known = (await openProject(files.dir, env).load()).declared.all('machine');
  const editor = editInventory(files.dir);
  for (const { key } of random.some(known)) editor.set('machine', key, 'description', 'Edited in the code');
  editor.save();
  editByHand(simulator, random);

  const project = openProject(files.dir, env);
  const noState = new StateIndex();
  const listing = simulator.call<any[]>('GET', 'machines/').body;
  const whole = await compareWith(project, { ...(await readSnapshot(client)), machines: listing }, noState);
  const compare = (concern?: (session: Session) => Concern) =>
    withSession(project, { access: 'read' }, (session) =>
      compareConcerned(session, concern?.(session), async () => noState),
    );
  return { random, simulator, whole, compare };
}

const findings = (comparison: Comparison) => driftOf(comparison).findings;
const sorted = (entries: any[]) => entries.toSorted((a, b) => refText(a).localeCompare(refText(b)));

describe.each(SEEDS)('seed %s', (seed) => {
  test('pages of any size give the findings of one listing', async () => {
    const { random, simulator, whole, compare } = await drifted(seed, fleet(60), () => []);
    const most = random.integer(3, 30);
    simulator.intercept(({ path }) =>
      path.split('id=').length - 1 > most ? { status: 504, body: '' } : undefined,
    );
    expect(findings(whole).length).toBeGreaterThan(10);
    expect(findings(await compare())).toEqual(findings(whole));
  });

  test.each([
    [
      'a fleet',
      fleet(40),
      [
        ['--pool', 'batch'],
        ['--zone', 'room-a'],
        ['--pool', '*e', '--zone', 'room-b'],
        ['--hostname', 'node-00007'],
      ],
    ],
    [
      'campus',
      'campus-3.7',
      [
        ['--tag', 'worker'],
        ['--pool', 'k8s'],
        ['--only', 'subnets'],
        ['--pool', 'ceph'],
      ],
    ],
  ])('a scope in %s gives the findings and the baseline of a whole read', async (_, estate, scopes) => {
    const { whole, compare } = await drifted(seed, estate, (random) => random.pick(scopes)!);
    const narrowed = await compare();
    expect(narrowed.snapshot.machines.length).toBeLessThan(whole.snapshot.machines.length);
    expect(findings(narrowed)).toEqual(findings(whole));
    expect(nextBaseline(narrowed)).toEqual(nextBaseline(whole));
  });

  test('pull KEY takes the same, and leaves the same baseline, as after a whole read', async () => {
    const { random, whole, compare } = await drifted(seed, 'campus-3.7', () => []);
    const pulled = (comparison: Comparison, keys: string[]) => {
      const chosen = choose(comparison, explain(comparison), { keys });
      try {
        return [
          chosen,
          editsFor(
            comparison,
            chosen.flatMap(({ differences }) => differences),
          ),
        ];
      } catch (error) {
        return [chosen, String(error)];
      }
    };
    let narrowedCount = 0;
    for (const name of random.shuffled([...new Set(findings(whole).map(refText))]).slice(0, 8)) {
      const narrowed = await compare((session) => pullConcern(session, [name]));
      expect(pulled(narrowed, [name])).toEqual(pulled(whole, [name]));
      expect(findings(narrowed)).toEqual(
        findings(whole).filter(
          (one) =>
            !narrowed.isUnread(one) &&
            (narrowed.live.get(one.kind, one.key) || whole.expected.get(one.kind, one.key)),
        ),
      );
      expect(sorted(nextBaseline(narrowed))).toEqual(sorted(nextBaseline(whole)));
      if (narrowed.snapshot.machines.length < whole.snapshot.machines.length / 2) narrowedCount++;
    }
    expect(narrowedCount).toBeGreaterThan(0);
  });
});
