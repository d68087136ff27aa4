import { layOut } from '../../lib/maas';
import { AS_MIRRORED, bareHost, layOutInTurn, MIRRORED, summary } from './lay-out-story';
import { failure, maas } from './support';

test('a host goes from one layout to another, and back to a recorded one', async () => {
  await layOutInTurn((await maas('empty-3.7')).client);
});

test('after each write whose reply is lost, the next run goes on', async () => {
  const { client, simulator } = await maas('empty-3.7');
  const { id, live } = await bareHost(client);
  simulator.clearLog();
  simulator.intercept(({ method }) => (method === 'GET' ? undefined : 'drop-after'));
  let runs = 1;
  while (runs < 99 && (await failure(layOut({ client, live }, id, MIRRORED))) !== 'no error') runs++;
  expect(await summary(client, id)).toEqual(AS_MIRRORED);
  expect(simulator.writes().filter(({ status }) => status >= 300)).toEqual([]);
  expect(simulator.writes()).toHaveLength(runs - 1);
});

test('nothing is written to a host that lacks a part, or that is not Ready', async () => {
  const { client, simulator } = await maas('empty-3.7');
  const { id, live } = await bareHost(client);
  const storage = { disks: [{ name: 'sdz', partitions: [] }], raids: [], volumeGroups: [] };
  simulator.clearLog();
  expect(await failure(layOut({ client, live }, id, { ...MIRRORED, storage }))).toContain('no disk sdz');
  simulator.call('POST', 'machines/?op=allocate', { system_id: id });
  expect(await failure(layOut({ client, live }, id, MIRRORED))).toContain('it is Allocated');
  expect(simulator.writes()).toEqual([]);
});
