import { execute } from '../../lib/engine/execute';
import { Journal } from '../../lib/engine/journal';
import type { Operation } from '../../lib/engine/operations';
import { withSession } from '../../lib/engine/session';
import { openProject } from '../../lib/project/project';
import { TestProject } from '../support';

let project: TestProject;
beforeEach(() => void (project = new TestProject().write({ 'inventory/a.yaml': 'zones:\n  a: {}\n' })));
afterEach(() => project.close());

const run = (operations: Operation[], signal?: AbortSignal) =>
  withSession(openProject(project.dir, {}), { access: 'none', signal }, (session) =>
    execute(session, operations, { command: 'test' }),
  );
const file = (name: string): Operation => ({ op: 'createFile', file: name, text: name });
const written = () => Object.keys(project.files()).filter((name) => !name.includes('/'));

test('a debt is on disk before its step, and after a failure only the steps that pay debts run', async () => {
  const debt = { type: 'create', stack: 'maas', kind: 'zone', key: 'a' } as const;
  const edits = [{ op: 'set', kind: 'zone', key: 'a', attribute: 'name', value: '?' }] as const;
  const failing: Operation = { op: 'record', edits, owes: [debt] };
  await expect(
    run([file('before'), failing, file('after'), { ...file('owed'), always: true }]),
  ).rejects.toThrow('zone a');
  expect(written()).toEqual(['before', 'owed']);
  expect(new Journal(openProject(project.dir, {})).all('create')).toEqual([debt]);
});

test('no step begins after an abort', async () => {
  await expect(run([file('never')], AbortSignal.abort())).rejects.toThrow(/abort/);
  expect(written()).toEqual([]);
});

test('a damaged journal is named, with what to do', () => {
  project.write({ '.maastf/journal.json': '{"version": 2' });
  expect(() => new Journal(openProject(project.dir, {}))).toThrow(
    /journal\.json: .*delete the file and check maastf drift/,
  );
});
