// Tells unit tests from the rest, by their text. Jest's configuration loads this file as CommonJS.
/* eslint-disable @typescript-eslint/no-require-imports */
const { existsSync, readFileSync, readdirSync } = require('node:fs');
const { dirname, join, resolve, sep } = require('node:path');

const TESTS = resolve(__dirname, '..', '__tests__');
/** Every test imports this file, and few use the part of it that starts things. */
const SUPPORT = join(TESTS, 'support', 'index.ts');
/** What a test calls to get OpenTofu or a server. */
const STARTS =
  /\b(startSandbox|startSimulator|startGateway|createToolchain|openTofu|findOpenTofu|emptyProject|adoptedProject|createServer|replay)\(/;

function startsSomething(file, seen = new Set([SUPPORT])) {
  if (seen.has(file) || !file.startsWith(TESTS + sep)) return false;
  seen.add(file);
  const text = readFileSync(file, 'utf8');
  const helpers = [...text.matchAll(/from '(\.[^']*)'/g)]
    .map(([, path]) => resolve(dirname(file), path))
    .flatMap((path) => [`${path}.ts`, join(path, 'index.ts')].filter(existsSync));
  return STARTS.test(text) || helpers.some((helper) => startsSomething(helper, seen));
}

/** A `*.test.ts` is a unit test unless it is a `*.e2e.test.ts`, or it or a helper that it imports starts something. */
function isUnitTest(file) {
  return file.endsWith('.test.ts') && !file.endsWith('.e2e.test.ts') && !startsSomething(file);
}

function unitTests() {
  return readdirSync(TESTS, { recursive: true })
    .map((path) => join(TESTS, path))
    .filter(isUnitTest);
}

module.exports = { isUnitTest, unitTests };
