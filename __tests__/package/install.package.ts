import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { utils, write } from '@e965/xlsx';
import execa from 'execa';
import { pageScript } from '../../lib/report/script';
import { startSandbox, type Sandbox } from '../../sandbox';
import { ROOT } from '../../sandbox/tools';
import { codeBlocks, LINKS, PAGES } from '../support/docs';

const tool = (name: string) => join(ROOT, 'node_modules', '.bin', name);
const versionOf = (name: string) =>
  `${name}@${JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version}`;
const QUIET = ['--prefer-offline', '--no-audit', '--no-fund', '--no-update-notifier'];

const blocks = codeBlocks('ts');
const APP = blocks.find(({ page }) => page === 'README.md')!.code;
const SNAPSHOT_TEST = blocks.find(({ code }) => code.includes('cdktf-maas/testing'))!.code;

let sandbox: Sandbox;
let checkout: string;
let tarball: string;

async function folderWith(name: string, install: string[]) {
  const cwd = join(sandbox.dir, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  // npm keeps the caller's own settings: it needs their registry and cache.
  await execa('npm', ['install', ...QUIET, ...install], { cwd });
  const PATH = [join(cwd, 'node_modules', '.bin'), sandbox.env.PATH].join(delimiter);
  const run = async (command: string, args: string[], where = cwd) => {
    const result = await sandbox.run(command, args, { cwd: where, env: { PATH } });
    if (result.exitCode !== 0) throw new Error(`${command} ${args.join(' ')}:\n${result.all}`);
    return result.all;
  };
  const compile = (files: Record<string, string>) => {
    for (const [file, code] of Object.entries(files)) writeFileSync(join(cwd, file), code);
    const types = ['--typeRoots', join(ROOT, 'node_modules', '@types'), '--types', 'node,jest'];
    return run(tool('tsc'), [
      '--strict',
      '--skipLibCheck',
      '--module',
      'node16',
      ...types,
      ...Object.keys(files),
    ]);
  };
  const synthesized = () => JSON.parse(readFileSync(join(cwd, 'cdktf.out/stacks/lab/cdk.tf.json'), 'utf8'));
  return { cwd, run, compile, synthesized };
}

beforeAll(async () => {
  sandbox = await startSandbox({ estate: 'campus' });
  // A repository of the files as they are now, so that uncommitted work is tested too.
  checkout = join(sandbox.dir, 'checkout');
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(checkout, file));
  }
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: checkout });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '-m', 'test');
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
  await execa('npm', ['pack', '--pack-destination', sandbox.dir], { cwd: checkout });
  tarball = join(
    sandbox.dir,
    readdirSync(sandbox.dir).find((name) => name.endsWith('.tgz'))!,
  );
});
afterAll(() => sandbox.close());

describe.each([
  ['packed file', () => ['--ignore-scripts', tarball]],
  ['git URL', () => [`git+${pathToFileURL(checkout)}`]],
])('installed from the %s', (name, source) => {
  let user: Awaited<ReturnType<typeof folderWith>>;
  beforeAll(async () => {
    user = await folderWith(name.replace(' ', '-'), [
      versionOf('cdktf'),
      versionOf('constructs'),
      ...source(),
    ]);
  });

  test('it ships types, bindings and the schema, and no sandbox or tests', () => {
    const files = readdirSync(join(user.cwd, 'node_modules/cdktf-maas'), { recursive: true }) as string[];
    const shipped = [
      'dist/lib/index.d.ts',
      'dist/imports/providers/maas/machine/index.js',
      'schema/inventory.schema.json',
    ];
    expect(files).toEqual(expect.arrayContaining(shipped));
    expect(files.filter((file) => /^(dist\/)?(sandbox|__tests__|scripts|bench)/.test(file))).toEqual([]);
  });

  test('it ships the manual, and all that the manual links to', () => {
    const paths = [...PAGES.map(({ page }) => page), ...LINKS.map(({ path }) => path)];
    expect(paths.filter((path) => !existsSync(join(user.cwd, 'node_modules/cdktf-maas', path)))).toEqual([]);
  });

  test('require and import give the same classes', async () => {
    const script = `
      import { createRequire } from 'node:module';
      import { MaasStack } from 'cdktf-maas';
      import { addressesOf } from 'cdktf-maas/testing';
      import { machine } from 'cdktf-maas/bindings';
      const required = createRequire(import.meta.url)('cdktf-maas');
      console.log(MaasStack === required.MaasStack, typeof addressesOf, machine.Machine.tfResourceType);`;
    writeFileSync(join(user.cwd, 'both.mjs'), script);
    expect(await user.run('node', ['both.mjs'])).toBe('true function maas_machine\n');
  });

  test('maastf adopts campus, and the folder then works with plain CDKTF', async () => {
    const site = join(user.cwd, 'site');
    mkdirSync(site);
    expect(await user.run(join(user.cwd, 'node_modules/.bin/maastf'), ['adopt'], site)).toContain(
      'No changes',
    );
    expect(sandbox.simulator.writes()).toEqual([]);
    const dynamic = join(user.cwd, 'node_modules/.bin/maastf-inventory');
    expect(await user.run(dynamic, ['--host', 'cp-1'], site)).toContain('7n87kf');
    expect(await user.run('cdktf', ['synth'], site)).toContain(
      'Generated Terraform code for the stacks: maas',
    );
  });

  test('it reads a workbook, and writes a report with the script that a checkout bundles', async () => {
    const site = join(user.cwd, 'sheets');
    mkdirSync(join(site, 'inventory'), { recursive: true });
    const sheet = utils.aoa_to_sheet([
      ['hostname', 'id'],
      ['cp-1', '7n87kf'],
    ]);
    writeFileSync(join(site, 'inventory/rack.xlsx'), write(utils.book_new(sheet), { type: 'buffer' }));
    await user.run(join(user.cwd, 'node_modules/.bin/maastf'), ['report', '--no-plan'], site);
    expect(readFileSync(join(site, 'maas-report.html'), 'utf8')).toContain(
      `<script>${pageScript()}</script>`,
    );
  });

  test("the README's app type-checks, synthesizes and passes its snapshot", async () => {
    await user.compile({ 'main.ts': APP, 'main.test.ts': SNAPSHOT_TEST });
    await user.run('node', ['main.js']);
    expect(user.synthesized().import).toHaveLength(2);
    const jest = (...args: string[]) => user.run(tool('jest'), ['--transform={}', 'main.test.js', ...args]);
    expect(await jest('--updateSnapshot')).toContain('2 written');
    expect(await jest('--ci')).toMatch(/Snapshots: +2 passed/);

    const app = join(user.cwd, 'main.js');
    writeFileSync(app, readFileSync(app, 'utf8').replace("'set-hog'", "'hog'"));
    await expect(jest('--ci')).rejects.toThrow('maas_machine.cluster["hog"]');
  });
});

test('every TypeScript example of the manual compiles, and the app is the same under cdktn', async () => {
  const cdktf = await folderWith('cdktf', [
    '--ignore-scripts',
    versionOf('cdktf'),
    versionOf('constructs'),
    tarball,
  ]);
  // The sandbox's page is about this repository's own tests.
  const examples = blocks.filter(({ page }) => page !== 'docs/sandbox.md');
  await cdktf.compile({
    'main.ts': APP,
    ...Object.fromEntries(
      examples.map(({ page, code }, index) => [`${page.replace(/\W/g, '-')}-${index}.ts`, code]),
    ),
  });
  await cdktf.run('node', ['main.js']);

  const alias = ['cdktn@0.24', 'cdktf@npm:cdktn@0.24', versionOf('constructs')];
  const cdktn = await folderWith('cdktn', ['--ignore-scripts', ...alias, tarball]);
  await cdktn.compile({ 'main.ts': APP.replace("from 'cdktf'", "from 'cdktn'") });
  await cdktn.run('node', ['main.js']);

  const [{ '//': before, ...expected }, { '//': after, ...actual }] = [
    cdktf.synthesized(),
    cdktn.synthesized(),
  ];
  expect([before.metadata.version, after.metadata.version]).toEqual([
    '0.21.0',
    expect.stringMatching(/^0\.24\./),
  ]);
  expect(actual).toEqual(expected);
});

test("the README's way to an app works with nothing but what its package.json lists", async () => {
  const { cwd, run } = await folderWith('generated', ['--ignore-scripts', tarball]);
  const bin = (name: string) => join(cwd, 'node_modules', '.bin', name);
  expect(await run(bin('maastf'), ['discover', '--language', 'typescript'])).toContain('npm install');
  await execa('npm', ['install', ...QUIET, '--ignore-scripts'], { cwd });
  expect(await run(bin('maastf'), ['adopt'])).toContain('No changes');
  await run(bin('tsc'), ['--noEmit']);
  await run(bin('prettier'), ['--check', 'main.ts', 'lib', '__tests__', 'tsconfig.json']);
  expect(await run(bin('jest'), ['--ci'])).toMatch(/Snapshots: +2 passed/);
  expect(sandbox.simulator.writes()).toEqual([]);
});
