import { emptyProject, type LiveProject } from '../support';

let project: LiveProject;
beforeAll(async () => (project = await emptyProject('empty')));
afterAll(() => project.close());

const repeated = (megabytes: number, line: (at: number) => string) =>
  Array.from({ length: (megabytes * 2 ** 20) / line(10_000).length }, (_, at) => line(at)).join('');
const machine = (at: number) =>
  `    node-${at}:\n      id: id${at}\n      status: Deployed\n      interfaces:\n        eno1: { id: ${at}, mac: ${(2e11 + at).toString()} }\n`;
const yaml = (megabytes: number) => `machines:\n  rack:\n${repeated(megabytes, machine)}`;

function check(file: string, text: string, heap: number) {
  const folder = `${heap}-${text.length}`;
  project.write({ [`${folder}/inventory/${file}`]: text });
  const env = { NODE_OPTIONS: `--max-old-space-size=${heap}` };
  return project.sandbox.run('maastf', ['check'], { cwd: `${project.dir}/${folder}`, env });
}

// The manual promises 8 MB under a heap of 1,024 MB. This is the same rule at a size that a test can afford.
test('a file of 1.5 MB is read under a heap of 256 MB', async () => {
  expect(await check('a.yaml', yaml(1.5), 256)).toMatchObject({ exitCode: 0, stderr: '' });
});

test.each([
  ['a.yaml', () => yaml(40)],
  ['b.yaml', () => `x-a: [${'{},'.repeat(500_000)}]`],
  ['c.csv', () => `hostname,id\n${repeated(10, (at) => `n${at},i${at}\n`)}`],
])('%s, which that heap cannot hold, is refused with a remedy instead of a crash', async (file, text) => {
  const { exitCode, stderr } = await check(file, text(), 256);
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: .* MB of memory.*--max-old-space-size=\d+\n$/),
  ]);
});
