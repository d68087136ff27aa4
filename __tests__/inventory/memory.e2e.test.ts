import { YAML_FILES } from '../../bench/yaml-files';
import { emptyProject, type LiveProject } from '../support';

let project: LiveProject;
beforeAll(async () => (project = await emptyProject('empty')));
afterAll(() => project.close());

const MB = 2 ** 20;

let folders = 0;

function check(file: string, text: string, heap: number) {
  const folder = `folder-${folders++}`;
  project.write({ [`${folder}/inventory/${file}`]: text });
  const env = { NODE_OPTIONS: `--max-old-space-size=${heap}` };
  return project.sandbox.run('maastf', ['check'], { cwd: `${project.dir}/${folder}`, env });
}

const REFUSAL = /^error: .* MB of memory.*--max-old-space-size=(\d+)\n$/;

// The manual promises 50 MB under a heap of 2,048 MB. This is the same rule at a size that a test can afford.
test.each(['machines', 'machines, and a bracket under its key', 'comments', 'one long text'] as const)(
  '4.5 MB of %s are read under a heap of 256 MB',
  async (shape) => {
    expect(await check('a.yaml', YAML_FILES[shape](4.5 * MB), 256)).toMatchObject({
      exitCode: 0,
      stderr: '',
    });
  },
);

test.each([
  ['machines', 40],
  ['short keys', 5],
  ['objects of one word', 1.5],
  ['empty maps in one list', 5],
  ['one long list', 5],
  ['aliases of many objects', 0.03],
] as const)(
  '%s that this heap cannot hold are refused with a remedy instead of a crash',
  async (shape, megabytes) => {
    const { exitCode, stderr } = await check('a.yaml', YAML_FILES[shape](megabytes * MB), 256);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(REFUSAL)]);
  },
);

test('the heap that a refusal names is enough', async () => {
  const text = YAML_FILES['short keys'](3 * MB);
  const [, heap] = REFUSAL.exec((await check('a.yaml', text, 256)).stderr)!;
  expect(await check('a.yaml', text, Number(heap))).toMatchObject({ exitCode: 0, stderr: '' });
});

test('a CSV file that this heap cannot hold is refused too', async () => {
  const rows = Array.from({ length: 700_000 }, (_, at) => `n${at},i${at}\n`);
  const { exitCode, stderr } = await check('a.csv', `hostname,id\n${rows.join('')}`, 256);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(REFUSAL)]);
});
