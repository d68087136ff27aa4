import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { loadInventory } from '../lib';
import { COMMANDS } from '../lib/cli/main';
import { runProgram } from '../lib/cli/program';
import { ROOT } from '../sandbox/tools';
import { constructsReference, REFERENCE_FILE } from '../scripts/constructs-reference';
import { RATINGS_FILE, withRatings } from '../scripts/ratings';
import { RECORDED_PAGE, whatIsRecorded } from '../scripts/what-is-recorded';
import { runCli, TestProject } from './support';
import { codeBlocks, PAGES } from './support/docs';

// The manual's TypeScript is compiled against the installed package, in `npm run test:package`.

test('the constructs reference is current; if not, run npm run reference', () => {
  expect(readFileSync(REFERENCE_FILE, 'utf8')).toBe(constructsReference());
});

test('the table of ratings is current; if not, run npm run ratings', () => {
  const page = readFileSync(RATINGS_FILE, 'utf8');
  expect(page).toBe(withRatings(page));
});

test('the page of what is recorded is current; if not, run npm run reference', () => {
  expect(readFileSync(RECORDED_PAGE, 'utf8')).toBe(whatIsRecorded());
});

test('every link leads to a file, and the README lists every page', () => {
  const targets = PAGES.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({
      page,
      path: join(dirname(page), target),
    })),
  );
  expect(targets.filter(({ path }) => !existsSync(join(ROOT, path)))).toEqual([]);
  const listed = targets.filter(({ page }) => page === 'README.md').map(({ path }) => path);
  expect(listed).toEqual(expect.arrayContaining(PAGES.slice(1).map(({ page }) => page)));
});

const scripts = ['sh', 'console', 'yaml']
  .flatMap(codeBlocks)
  .map(({ code }) => code)
  .join('\n');

test('every npm script in the manual exists', () => {
  const known = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).scripts);
  const named = PAGES.flatMap(({ text }) => [...text.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name));
  expect(known).toEqual(expect.arrayContaining(named));
});

const specs = COMMANDS.flatMap((spec: any) => spec.commands ?? [spec]);
const commandLines = [
  ...[...scripts.matchAll(/^(?:\$ |npx |.*npx --no -- )?(maastf .*)/gm)].map(([, line]) => line),
  ...specs.flatMap((spec) => spec.examples),
];

test.each([...new Set(commandLines)])('%s is accepted', async (line) => {
  const words = line
    .replace(/^.*?maastf /, '')
    .replace(/\s+[#>|&].*/, '')

    .match(/'[^']*'|\S+/g)!;
  const run = jest.fn(async () => ({ json: {} }));
  const dry = (spec: any) =>
    spec.commands ? { ...spec, commands: spec.commands.map(dry) } : { ...spec, run };
  const args = words.map((word) => word.replace(/^'|'$/g, ''));
  const result = await runCli(ROOT, args, {}, (given, host) => runProgram(COMMANDS.map(dry), given, host));
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  expect(run).toHaveBeenCalledTimes(1);
});

test.each(codeBlocks('yaml').filter(({ code }) => !('jobs' in parse(code))))(
  'an inventory in $page has no problem',
  async ({ code }) => {
    // A fragment's groups need a machine each.
    const { groups = {}, machines = {} } = parse(code);
    const bare = Object.keys(groups).filter((group) => !(group in machines));
    const rows = bare.map((group, index) => `doc-${index},52:54:00:00:ff:0${index},${group}`);
    const project = new TestProject().write({
      'inventory/example.yaml': code,
      ...(rows.length > 0 && { 'inventory/rows.csv': ['hostname,mac,group', ...rows].join('\n') }),
    });
    expect(loadInventory(project.dir).problems).toEqual([]);
    await project.close();
  },
);
