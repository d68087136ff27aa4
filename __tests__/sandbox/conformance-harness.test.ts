import { differences, recordedFields } from '../../sandbox/conformance/compare';
import { replay } from '../../sandbox/conformance/replay';
import { loadScenario } from '../../sandbox/conformance/scenario';
import { turnstile } from '../../sandbox/conformance/turnstile';

test('differences name each changed, missing and surplus value', () => {
  expect(differences({ a: [1, 2], b: null, c: '1' }, { a: [1], b: '', c: 1, 'd/': true }, 'x')).toEqual([
    'x.a[1]: recorded 2, got nothing',
    'x.b: recorded null, got ""',
    'x.c: recorded "1", got 1',
    'x[d/]: recorded nothing, got true',
  ]);
});

test('a reply may have more fields than were recorded, but not more entries', () => {
  expect(
    recordedFields(
      [{ a: 1 }],
      [
        { a: 1, b: 2 },
        { a: 3, b: 4 },
      ],
    ),
  ).toEqual([{ a: 1 }, { a: 3 }]);
});

test.each([
  ['in the recorded order', ['c', 'b', 'a'], ['a', 'b', 'c']],
  ['as they come after one that was not recorded', ['c', 'b', 'x'], ['c', 'b', 'x']],
])('writes pass %s', async (_, arriving, expected) => {
  const write = (path: string) => ({ method: 'PUT', path, form: {}, status: 200 });
  const enter = turnstile(['a', 'b', 'c'].map(write));
  const passed: string[] = [];
  await Promise.all(
    arriving.map((path) => Promise.resolve(enter(write(path))).then(() => passed.push(path))),
  );
  expect(passed).toEqual(expected);
});

describe('a replay fails, and says where, on a wrong', () => {
  const configure = { resource: { maas_zone: { a: { name: 'a' } } } };
  const plan = { changes: [{ address: 'maas_zone.a', actions: ['create'] }], reads: { 'version/': 1 } };

  test('plan', async () => {
    const steps = [{ configure }, { plan: { changes: [], reads: {} } }];
    await expect(replay({ estate: 'empty', steps })).rejects.toThrow(
      /^steps\[1\].*\n {2}changes\[maas_zone\.a\]: recorded nothing.*\n {2}reads\[version\/\]: recorded nothing, got 1$/,
    );
  });

  test('write or state', async () => {
    const writes = [{ method: 'POST', path: 'zones/?op=', form: { name: 'b' }, status: 200 }];
    const steps = [{ configure }, { plan }, { apply: { writes, state: {} } }];
    await expect(replay({ estate: 'empty', steps })).rejects.toThrow(
      /^steps\[2\].*\n.*form\.name: recorded "b", got "a"\n {2}state\[maas_zone\.a\]: recorded nothing/,
    );
  });

  test('reply', async () => {
    const steps = loadScenario('reimport').steps.filter(
      (step) => 'maas' in step && step.maas.method === 'GET',
    );
    await expect(replay({ estate: 'campus', steps })).rejects.toThrow(
      'reply.name: recorded "oob-2", got "bmc"',
    );
  });
});
