// Runs a TypeScript script on a fresh clone. It imports no package, because it is what installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = resolve(dirname(fileURLToPath(import.meta.url)), '..');
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

function fail(message) {
  console.error(message);
  process.exit(1);
}

function packagesAreInstalled() {
  // npm writes this file last, so an interrupted install does not count.
  if (!existsSync(join(root, 'node_modules', '.package-lock.json'))) return false;
  const { packages } = readJson('package-lock.json');
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    return (
      existsSync(join(root, folder, 'package.json')) &&
      readJson(folder, 'package.json').version === packages[folder].version
    );
  });
}

if (Number.parseInt(process.versions.node) < 20)
  fail(`Node 20 or later is needed; this is ${process.version}.`);

if (!packagesAreInstalled()) {
  console.error('Installing packages...');
  // No package here needs its install script.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const { status } = spawnSync('npm', ['install', '--no-save', ...flags], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0)
    fail('The packages could not be installed. Fix what npm reports above and run this again.');
}

// The script runs in this process, so that a signal reaches it and its clean-up.
const script = resolve(root, process.argv[2]);
process.argv.splice(1, 2, script);
const require = createRequire(import.meta.url);
require('tsx/cjs');
try {
  await require(script).main(process.argv.slice(2));
} catch (error) {
  fail(error.message);
}
