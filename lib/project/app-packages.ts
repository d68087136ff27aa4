import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UserError } from '../model/problem';

export const MANIFEST_FILE = 'package.json';

type Versions = Readonly<Record<string, string>>;

interface Manifest {
  readonly scripts?: Versions;
  readonly dependencies?: Versions;
  readonly devDependencies?: Versions;
  readonly jest?: unknown;
}

/** What an app needs in order to synthesize. */
const NEEDED = ['cdktf-maas', 'cdktf', 'constructs', 'tsx'];
const RUNTIME = ['cdktf', 'constructs'];
const TOOLS = [
  '@jest/globals',
  '@swc/core',
  '@swc/jest',
  '@types/node',
  'jest',
  'prettier',
  'tsx',
  'typescript',
];
const SCRIPTS = { synth: 'tsx main.ts', test: 'jest', typecheck: 'tsc --noEmit' };
const JEST = { testMatch: ['**/*.test.ts'], transform: { '\\.ts$': '@swc/jest' } };

function ancestorsOf(dir: string): string[] {
  return dirname(dir) === dir ? [dir] : [dir, ...ancestorsOf(dirname(dir))];
}

/** The folder of a package that the project can load. */
export function packageFolder(dir: string, name: string): string | undefined {
  return ancestorsOf(dir)
    .map((folder) => join(folder, 'node_modules', name))
    .find((folder) => existsSync(join(folder, MANIFEST_FILE)));
}

export function missingPackages(dir: string): string[] {
  return NEEDED.filter((name) => !packageFolder(dir, name));
}

/** The project's `package.json` with the entries that a generated app needs. Those that it has stay as they are. */
export function manifestFor(dir: string, text = '{ "private": true }\n'): string {
  let manifest: Manifest;
  try {
    manifest = JSON.parse(text.replace(/^\uFEFF/, '')) as Manifest;
  } catch (error) {
    throw new UserError({
      file: MANIFEST_FILE,
      message: (error as Error).message,
      remedy: 'make it valid JSON',
    });
  }
  const ownFolder = ancestorsOf(__dirname).find((folder) => existsSync(join(folder, MANIFEST_FILE))) ?? dir;
  const own = JSON.parse(readFileSync(join(ownFolder, MANIFEST_FILE), 'utf8')) as Manifest;
  const versions: Versions = {
    ...own.dependencies,
    ...own.devDependencies,
    '@jest/globals': own.devDependencies?.jest ?? '*',
    // No registry has this library, so a version would fetch nothing, or a stranger's package.
    'cdktf-maas': `file:${relative(dir, ownFolder)}`,
  };
  const listed = { ...manifest.dependencies, ...manifest.devDependencies };
  const withMore = (had: Versions = {}, names: readonly string[]): Versions => {
    const more = names.filter((name) => !(name in listed)).map((name) => [name, versions[name]]);
    return more.length > 0 ? Object.fromEntries([...Object.entries(had), ...more].sort()) : had;
  };
  const { test, ...others } = manifest.scripts ?? {};
  // This is the script that `npm init` writes.
  const scripts = test?.includes('no test specified') ? others : manifest.scripts;
  const hasJest =
    manifest.jest !== undefined || readdirSync(dir).some((name) => name.startsWith('jest.config.'));
  const next = {
    ...manifest,
    scripts: { ...scripts, ...SCRIPTS, ...scripts },
    dependencies: withMore(manifest.dependencies, ['cdktf-maas', ...RUNTIME]),
    devDependencies: withMore(manifest.devDependencies, TOOLS),
    ...(!hasJest && { jest: JEST }),
  };
  return `${JSON.stringify(next, undefined, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
}
