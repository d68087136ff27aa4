import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import execa from 'execa';
import { hashOf } from './bundle';
import { buildOnce, ROOT, TOOLS } from './tools';

const ENTRIES = { '.': 'index', './testing': 'testing' };

/** This clone as the package `cdktf-maas`. It is bundled, which loads fast. */
async function writeLibrary(folder: string, declarations = false): Promise<void> {
  const { name, version } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8')) as Record<
    string,
    string
  >;
  await build({
    absWorkingDir: ROOT,
    entryPoints: Object.values(ENTRIES).map((entry) => `lib/${entry}.ts`),
    outdir: folder,
    bundle: true,
    keepNames: true,
    platform: 'node',
    target: 'node20',
    external: ['cdktf', 'constructs', '@cdktf/*', '@e965/xlsx'],
    logLevel: 'silent',
  });
  const types = join(folder, 'types');
  const flags = ['--emitDeclarationOnly', '--noCheck', '--incremental', 'false', '--tsBuildInfoFile', 'null'];
  if (declarations)
    await execa('tsc', ['-p', 'tsconfig.build.json', ...flags, '--outDir', types], {
      cwd: ROOT,
      preferLocal: true,
    });
  else await mkdir(types).then(() => symlink(join(ROOT, 'lib'), join(types, 'lib')));
  const exports = Object.entries(ENTRIES).map(([path, entry]) => [
    path,
    { types: `./types/lib/${entry}${declarations ? '.d' : ''}.ts`, default: `./${entry}.js` },
  ]);
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ name, version, exports: Object.fromEntries(exports) }),
  );
}

export interface PackageOptions {
  /** Without Jest, `maastf` leaves the first snapshot of a generated test unwritten, which saves seconds. */
  readonly jest?: boolean;
  /** Compiles the library's declarations, so that `tsc` on an app does not check the library's sources too. */
  readonly declarations?: boolean;
}

/** Gives a folder, and every project under it, what `npm install` would: this library and the clone's packages. */
export async function installPackages(
  dir: string,
  { jest, declarations }: PackageOptions = {},
): Promise<void> {
  const hash = hashOf(['lib', 'imports', 'package-lock.json', 'sandbox/packages.ts']);
  const name = ['packages', hash, jest && 'jest', declarations && 'declarations'].filter(Boolean).join('-');
  const folder = await buildOnce(join(TOOLS, 'bundles', name), async (target) => {
    const modules = join(target, 'node_modules');
    await mkdir(modules, { recursive: true });
    await writeLibrary(join(modules, 'cdktf-maas'), declarations);
    for (const installed of await readdir(join(ROOT, 'node_modules'))) {
      if (existsSync(join(modules, installed)) || (installed === 'jest' && !jest)) continue;
      await symlink(join(ROOT, 'node_modules', installed), join(modules, installed));
    }
  });
  await symlink(join(folder, 'node_modules'), join(dir, 'node_modules'));
}
