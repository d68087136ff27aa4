import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { buildOnce, ROOT, TOOLS } from './tools';

const LOADER = 'sandbox/cached-start.cjs';

export interface Program {
  readonly name: string;
  readonly entry: string;
  /** Every file and folder of ours that the entry imports from. */
  readonly sources: readonly string[];
  /** Packages left in `node_modules`. */
  readonly external?: readonly string[];
}

/** Lets a bundled file find its neighbours where the source finds them. */
const keepDirname: Plugin = {
  name: 'keep-dirname',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(/\b__dirname\b/g, () => JSON.stringify(dirname(path))),
      loader: 'ts',
    }));
  },
};

/**
 * Compiles a program to one file and returns its path. Tests start these programs hundreds of times, and
 * one file loads in a fraction of the time that tsx takes.
 */
export async function bundle({ name, entry, sources, external = [] }: Program): Promise<string> {
  const hash = hashOf([...sources, 'package-lock.json', 'sandbox/bundle.ts', LOADER]);
  const folder = await buildOnce(join(TOOLS, 'bundles', `${name}-${hash}`), async (target) => {
    await build({
      absWorkingDir: ROOT,
      entryPoints: [entry],
      outfile: join(target, 'bundle.js'),
      bundle: true,
      platform: 'node',
      target: 'node20',
      external: [...external],
      supported: { 'dynamic-import': false },
      plugins: [keepDirname],
      logLevel: 'silent',
    });
    await copyFile(join(ROOT, LOADER), join(target, `${name}.js`));
  });
  return join(folder, `${name}.js`);
}

export function hashOf(sources: readonly string[]): string {
  const hash = createHash('sha256');
  const add = (path: string): void => {
    if (statSync(path).isDirectory()) {
      for (const name of readdirSync(path).sort()) add(join(path, name));
    } else {
      hash.update(`${path}\0`).update(readFileSync(path));
    }
  };
  for (const source of sources) add(join(ROOT, source));
  return hash.digest('hex').slice(0, 16);
}
