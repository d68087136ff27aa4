import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { History, SNAPSHOTS_KEPT } from '../../lib/tofu/history';
import { stateOf, tempDir } from './fixtures';

function historyIn(projectDir = tempDir()) {
  const plain = { seal: async (state: any) => state, open: async (state: any) => state };
  return {
    history: new History(projectDir, 'maas', plain),
    dir: join(projectDir, '.maastf', 'history', 'maas'),
  };
}

test('keeps the newest snapshots, for the owner alone and out of git, and never reuses a number', async () => {
  const { history, dir } = historyIn();
  const serials = Array.from({ length: SNAPSHOTS_KEPT + 2 }, (_, index) => index + 1);
  await Promise.all(serials.map((serial) => history.save(stateOf({}, { serial }), 'apply')));

  expect(history.list().map(({ number }) => number)).toEqual(serials.slice(2));
  expect(readdirSync(dir).map((name) => statSync(join(dir, name)).mode & 0o777)).toEqual(
    Array(SNAPSHOTS_KEPT).fill(0o600),
  );
  expect(readFileSync(join(dir, '..', '..', '.gitignore'), 'utf8')).toBe('*\n');
  await expect(history.read(2)).rejects.toThrow('stack maas has no snapshot 2');
});

test("a snapshot has no BMC's password, and the state that was given keeps it", async () => {
  const { history } = historyIn();
  const machines = (parameters: object) =>
    stateOf({
      'maas_machine.a': { power_parameters: JSON.stringify(parameters) },
      'maas_machine.b': { power_parameters: '' },
    });
  const state = machines({ power_address: '10.0.0.1', power_pass: 'hunter2', k_g: 'ab', uri: 'x://u:p@h' });
  await history.save(state, 'apply');
  expect(await history.read(1)).toEqual(machines({ power_address: '10.0.0.1' }));
  expect(JSON.stringify(state)).toContain('hunter2');
});

test('reads format 1, and explains a later format or a damaged file without quoting it', async () => {
  const { history, dir } = historyIn();
  const state = stateOf({ 'maas_zone.a': { id: '2' } }, { serial: 4 });
  const facts = {
    time: '2026-01-02T03:04:05.000Z',
    reason: 'apply',
    serial: 4,
    lineage: 'one',
    resources: 1,
  };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, '1.json'), JSON.stringify({ format: 1, ...facts, state }));
  expect(history.list()).toEqual([{ number: 1, ...facts, encrypted: false }]);
  expect(await history.read(1)).toEqual(state);

  writeFileSync(join(dir, '2.json'), '{"format":2}');
  writeFileSync(join(dir, '3.json'), 'hush');
  await expect(history.read(2)).rejects.toThrow('format 2 is not known; upgrade maastf');
  await expect(history.read(3)).rejects.toThrow(
    /3\.json: this snapshot cannot be read; restore or delete the file$/,
  );
});
