import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { loadInventory } from '../lib';
import { COMMANDS } from '../lib/cli/main';
import { runProgram } from '../lib/cli/program';
import { ROOT } from '../sandbox/tools';
import { constructsReference, REFERENCE_FILE } from '../scripts/constructs-reference';
import { RATINGS_FILE, withRatings } from '../scripts/ratings';
import { RECORDED_PAGE, whatIsRecorded } from '../scripts/what-is-recorded';
import { runCli, TestProject } from './support';
import { argumentsIn, codeBlocks, LINKS, manualCommands, PAGES } from './support/docs';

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
  expect(LINKS.filter(({ path }) => !existsSync(join(ROOT, path)))).toEqual([]);
  const listed = LINKS.filter(({ page }) => page === 'README.md').map(({ path }) => path);
  expect(listed).toEqual(expect.arrayContaining(PAGES.slice(1).map(({ page }) => page)));
});

test('every link to a heading finds it', () => {
  const anchorsOf = (path: string) =>
    [...readFileSync(join(ROOT, path), 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  expect(LINKS.filter(({ path, anchor }) => anchor && !anchorsOf(path).includes(anchor))).toEqual([]);
});

test('every npm script in the manual exists', () => {
  const known = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).scripts);
  const named = PAGES.flatMap(({ text }) => [...text.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name));
  expect(known).toEqual(expect.arrayContaining(named));
});

const specs = COMMANDS.flatMap((spec: any) => spec.commands ?? [spec]);

test('the README lists every command, and the manual has a line to run for each', () => {
  const nameOf = ({ usage }: any) => usage.split(' ')[0];
  const table = PAGES[0].text.match(/^\| `.*?\|/gm)!.join('');
  expect(COMMANDS.map(nameOf).filter((name) => !table.includes(`\`${name}\``))).toEqual([]);
  const names = COMMANDS.flatMap(
    (spec: any) => spec.commands?.map((inner: any) => `${nameOf(spec)} ${nameOf(inner)}`) ?? nameOf(spec),
  );
  const lines = manualCommands().map(({ line }) => `${line} `);
  expect(names.filter((name) => !lines.some((line) => line.startsWith(`${name} `)))).toEqual([]);
});

// The manual's own command lines are run in manual.e2e.test.ts.
test.each<string>(specs.flatMap((spec) => spec.examples))('the help example %s is accepted', async (line) => {
  const run = jest.fn(async () => ({ json: {} }));
  const dry = (spec: any) =>
    spec.commands ? { ...spec, commands: spec.commands.map(dry) } : { ...spec, run };
  const args = argumentsIn(line);
  const result = await runCli(ROOT, args, {}, (given, host) => runProgram(COMMANDS.map(dry), given, host));
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  expect(run).toHaveBeenCalledTimes(1);
});

test.each(codeBlocks('yaml').filter(({ code }) => !['jobs', 'stages'].some((key) => key in parse(code))))(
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
