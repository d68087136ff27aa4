import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { hashOf } from './bundle';
import { buildOnce, ROOT, TOOLS } from './tools';

const ENTRIES = { '.': 'index', './testing': 'testing' };

/** This clone as the package `cdktf-maas`. It is bundled, which loads fast, and its types are its sources. */
async function writeLibrary(folder: string): Promise<void> {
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
  await symlink(join(ROOT, 'lib'), join(folder, 'source'));
  const exports = Object.entries(ENTRIES).map(([path, entry]) => [
    path,
    { types: `./source/${entry}.ts`, default: `./${entry}.js` },
  ]);
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ name, version, exports: Object.fromEntries(exports) }),
  );
}

/**
 * Gives a folder, and every project under it, what `npm install` would: this library and the clone's own
 * packages. Without `jest`, `maastf` leaves the first snapshot of a generated test unwritten, which saves seconds.
 */
export async function installPackages(dir: string, { jest = false } = {}): Promise<void> {
  const name = `packages-${hashOf(['lib', 'imports', 'package-lock.json', 'sandbox/packages.ts'])}${jest ? '-jest' : ''}`;
  const folder = await buildOnce(join(TOOLS, 'bundles', name), async (target) => {
    const modules = join(target, 'node_modules');
    await mkdir(modules, { recursive: true });
    await writeLibrary(join(modules, 'cdktf-maas'));
    for (const installed of await readdir(join(ROOT, 'node_modules'))) {
      if (existsSync(join(modules, installed)) || (installed === 'jest' && !jest)) continue;
      await symlink(join(ROOT, 'node_modules', installed), join(modules, installed));
    }
  });
  await symlink(join(folder, 'node_modules'), join(dir, 'node_modules'));
}
