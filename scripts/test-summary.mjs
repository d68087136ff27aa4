// Prints the totals of a `jest --json` result file as one line.
import { readFileSync } from 'node:fs';

const text = readFileSync(process.argv[2], 'utf8');
if (!text) {
  console.error('Jest ended without a result.');
  process.exit(1);
}
const { numPassedTests, numFailedTests, numRuntimeErrorTestSuites } = JSON.parse(text);
// A file that does not load has no tests to count, and must not read as "0 failed".
console.log(`${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed`);
